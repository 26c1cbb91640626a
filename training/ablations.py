"""What each hand-written reading rule earns, measured by switching it off.

    python -m training.ablations

The cases are the development domains' messages and conversations, the development emergencies, and
the example's conversation tests. The rules were written with these in view, so a gain here is an
upper bound, and a rule that gains nothing here has little to be said for it.
"""

import contextlib
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from unittest import mock

from afp_engine import Helpdesk, Prompt
from afp_engine.evaluation.scripts.parsing import Script, read_scripts
from afp_engine.evaluation.scripts.running import run_script
from afp_engine.language import message, reader, spelling
from afp_engine.language.facts import extraction
from afp_engine.language.free_text import opening, reply
from afp_engine.language.moves import arbitration
from afp_engine.language.urgency.reader import UrgencyReader
from afp_engine.text.lang.en import cues
from training.calibrate import with_questions
from training.corpus import DEVELOPMENT, Message, read_domains, read_lines
from training.scores import EXAMPLE, Staged

type Case = Callable[[], bool]


def _always(value: Any) -> Callable[..., Any]:
    return lambda *_, **__: value


def _argument(position: int) -> Callable[..., Any]:
    return lambda *arguments: arguments[position]


# Where each rule is, and the function that stands for doing without it.
RULES: dict[tuple[Any, str], Callable[..., Any]] = {
    (reader, "what_stands"): _argument(0),
    (spelling.Speller, "correct"): _argument(1),
    (message, "says_all_is_well"): _always(False),
    (arbitration, "_standing"): _argument(0),
    (opening, "_asks_for_a_person"): _always(True),
    (opening, "_may_differ"): _always(True),
    (opening, "_is_specific"): _always(True),
    (reply, "_should_have_said"): _always(None),
    (reply, "_test_result"): _always(None),
    (reply, "_second_try"): _always(None),
    (reply, "_is_a_symptom"): _always(False),
    (reply, "_problem_beside_an_answer"): _always(None),
    (reply, "_in_another_unit"): _always(None),
    (reply, "_with_correction"): _argument(1),
    (reply, "_none_of_them"): _argument(1),
    (extraction, "asserts_nothing"): _always(False),
    (extraction._Search, "_strays"): _always(False),
    (extraction._Search, "_following_number"): _always([]),
    (extraction._Search, "_is_explained_away"): _always(False),
    (UrgencyReader, "_denies"): _always(False),
    (UrgencyReader, "_is_ordinary_business"): _always(False),
}
CUES = ("REQUEST", "WHETHER_NEEDED", "CORRECTION", "ANOTHER", "CLOSING", "AS_WELL", "REPAIR")
_NEVER = re.compile("(?!)")


def cases() -> Iterator[Case]:
    watch, example = Helpdesk.load(DEVELOPMENT / "watch"), Helpdesk.load(EXAMPLE)
    for domain in read_domains(DEVELOPMENT):
        own = reader.Reader(with_questions(watch.knowledge, domain.questions))
        yield from (partial(_has_its_facts, own, each) for each in domain.messages)
    files = sorted((EXAMPLE.parents[1] / "tests" / "conversations").glob("*.yml"))
    for desk, file in [(watch, DEVELOPMENT / "watch" / "conversations.yml")] + [
        (example, file) for file in files
    ]:
        yield from (partial(_passes, desk, each) for each in read_scripts(file, desk.knowledge))
    for file in sorted((DEVELOPMENT / "urgent").glob("*.txt")):
        is_urgent = file.stem != "ordinary"
        yield from (partial(_is_triaged, example, text, is_urgent) for text in read_lines(file))


def _has_its_facts(own: reader.Reader, said: Message) -> bool:
    reading = own.read(said.text, Prompt("question", (said.asked,)) if said.asked else None, {})
    return {fact.question: fact.answer for fact in reading.facts} == said.facts


def _passes(desk: Helpdesk, script: Script) -> bool:
    return run_script(script, Staged(desk, script), desk).failure is None


def _is_triaged(desk: Helpdesk, text: str, is_urgent: bool) -> bool:
    reading = desk.read(text)
    return bool(reading.urgent or reading.danger == "sure") == is_urgent


def _watched(
    rule: Callable[..., Any], without: Callable[..., Any], note: Callable[[], None]
) -> Any:
    def call(*arguments: Any) -> Any:
        if (result := rule(*arguments)) != without(*arguments):
            note()
        return result

    return call


def _watched_pattern(pattern: re.Pattern[str], note: Callable[[], None]) -> Any:
    methods = ("search", "sub", "split")
    watched = {m: _watched(getattr(pattern, m), getattr(_NEVER, m), note) for m in methods}
    return mock.Mock(wraps=pattern, **watched)


def main() -> None:
    off = RULES | {(cues, name): _NEVER for name in CUES}
    acted: set[tuple[Any, str]] = set()
    touched = defaultdict(list)
    with contextlib.ExitStack() as stack:
        for key, without in off.items():
            rule, note = getattr(*key), partial(acted.add, key)
            spy = _watched(rule, without, note) if key in RULES else _watched_pattern(rule, note)
            stack.enter_context(mock.patch.object(*key, spy))
        for case in cases():
            acted.clear()
            is_right = case()
            for key in acted:
                touched[key].append((case, is_right))
    print("| rule | cases that it acts on | mends | breaks |\n| --- | --- | --- | --- |")
    for key, without in off.items():
        with mock.patch.object(*key, without):
            gains = [is_right - case() for case, is_right in touched[key]]
        print(f"| `{key[1]}` | {len(gains)} | {gains.count(1)} | {gains.count(-1)} |", flush=True)


if __name__ == "__main__":
    main()
