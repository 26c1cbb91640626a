"""The reader's scores on the held-out domain, which no weight or threshold is fitted to.

    python -m training.scores [--development]

With `--development`, they are of the development domain, and the mistakes are shown.
"""

import sys
from collections import defaultdict
from pathlib import Path
from unittest import mock

import yaml

from afp_engine import Helpdesk, Prompt, State
from afp_engine.conversation import Conversation
from afp_engine.dialogue import policy
from afp_engine.dialogue.ticketing import KnownTicket, Ticketing
from afp_engine.evaluation.scripts.parsing import Script, read_scripts
from afp_engine.evaluation.scripts.running import run_script
from afp_engine.messages import Option, Reply
from training.corpus import DEVELOPMENT, HELD_OUT, read_lines, read_messages

EXAMPLE = Path(__file__).parent.parent / "data" / "helpdesk"


def share(results: list[bool]) -> str:
    return f"{sum(results) / len(results):.1%} of {len(results)}"


class Staged(Conversation):
    """Where a script opens with a button and an `asks` step, the bot is made to ask that question.

    Those two steps only set the scene for the message that is to be read. Left to itself, the bot
    would fail the script whenever it found a better order for its questions.
    """

    def __init__(self, desk: Helpdesk, script: Script) -> None:
        super().__init__(desk, desk.conversation().state)
        first, second, *_ = script.steps
        is_staged = first.key == "user" and first.value.startswith("/") and second.key == "asks"
        self._wanted = tuple(second.value) if is_staged else ()

    def say(self, message: str | Option) -> Reply:
        wanted, self._wanted, before = self._wanted, (), self.state
        if set(wanted) <= set((reply := super().say(message)).questions):
            return reply
        self.state, prompt = before, Prompt("group" if wanted[1:] else "question", wanted)
        with mock.patch.object(policy, "next_prompt", return_value=prompt):
            return super().say(message)


def conversations(desk: Helpdesk, file: Path, *, show: bool) -> None:
    by_kind = defaultdict(list)
    for script in read_scripts(file, desk.knowledge):
        outcome = run_script(script, chat := Staged(desk, script), desk)
        by_kind[script.name.partition(":")[0]].append(outcome.failure is None)
        if show and outcome.failure and chat.reading:
            moves = [(move.kind, move.text, move.confidence) for move in chat.reading.moves]
            said = [turn.said for turn in outcome.transcript[-2:]]
            print(
                f"  {script.name.partition(':')[0]}: {said}\n    {moves}\n    {outcome.failure[1:]}"[
                    :600
                ]
            )
    print(f"off-script conversations: {share([ok for kind in by_kind.values() for ok in kind])}")
    for kind, results in by_kind.items():
        if sum(results) < 0.7 * len(results):
            print(f"  under 70%: {kind}, {sum(results)} of {len(results)}")


def facts(desk: Helpdesk, file: Path, *, show: bool) -> None:
    """Those that nobody asked for."""
    found, wanted = [], []
    for message in read_messages(file):
        reading = desk.read(message.text, message.asked)
        got = {f.question: f.answer for f in reading.facts if f.question != message.asked}
        stated = {id: answer for id, answer in message.facts.items() if id != message.asked}
        found += [stated.get(id) == answer for id, answer in got.items()]
        wanted += [got.get(id) == answer for id, answer in stated.items()]
        if show and got != stated:
            invented, missed = got.items() - stated.items(), stated.items() - got.items()
            print(f"  {message.asked} | {message.text} | {dict(invented)} for {dict(missed)}")
    print(f"volunteered facts: precision {share(found)}, recall {share(wanted)}")


def follow_ups(file: Path, *, show: bool) -> None:
    """What the bot does with a message that follows a ticket, on the example."""
    desk, results, harmful = Helpdesk.load(EXAMPLE), [], []
    for kind, pairs in yaml.safe_load(file.read_text("utf-8")).items():
        for problem, text in pairs:
            state, reply = State(), Reply("message", "")
            for message in (problem, "/human"):
                if not reply.handoff:
                    reading = desk.reader.read(message, state.pending, state.known, state.context())
                    state, reply = desk.dialogue.step(state, reading, Ticketing("HD-1", "desk 4"))
            assert reply.handoff
            reading = desk.reader.read(
                text, state.pending, state.known, state.context(has_tickets=True)
            )
            after, reply = desk.dialogue.step(
                state, reading, Ticketing("HD-2", "desk 4", (KnownTicket(reply.handoff),))
            )
            done = _deed(after, reply)
            results.append(done == kind)
            harmful.append(done in ("solved", "withdraw") and kind not in ("solved", "withdraw"))
            if show and done != kind:
                moves = [(move.kind, move.confidence) for move in reading.moves]
                print(f"  {kind} as {done}: {problem} | {text} | {moves}")
    print(f"follow-ups to a ticket: {share(results)}; closed wrongly {share(harmful)}")


def emergencies(folder: Path, *, show: bool) -> None:
    """Each message opens a chat with the example."""
    desk = Helpdesk.load(EXAMPLE)
    for kind in ("danger", "stolen", "phished", "ordinary"):
        texts = read_lines(folder / f"{kind}.txt")
        readings = [desk.read(text) for text in texts]
        stopped = [bool(each.urgent) or each.danger == "sure" for each in readings]
        cautioned = [each.danger == "possible" and not each.urgent for each in readings]
        print(f"{kind}: treated as urgent {share(stopped)}, only cautioned {sum(cautioned)}")
        for text, each, is_stopped in zip(texts, readings, stopped, strict=True):
            if show and (is_stopped or bool(each.danger)) == (kind == "ordinary"):
                print(f"  {each.danger} {each.urgent} | {text}")


def _deed(after: State, reply: Reply) -> str:
    if reply.updates:
        return reply.updates[0].kind.replace("withdrawn", "withdraw")
    return "problem" if after.ticket != "HD-1" else "status" if "is open" in reply.text else "other"


def main(*, show: bool) -> None:
    folder = DEVELOPMENT / "watch" if show else HELD_OUT
    desk = Helpdesk.load(folder)
    conversations(desk, folder / "conversations.yml", show=show)
    facts(desk, folder / "messages.txt", show=show)
    follow_ups((DEVELOPMENT if show else HELD_OUT) / "follow_ups.yml", show=show)
    emergencies((DEVELOPMENT if show else HELD_OUT) / "urgent", show=show)


if __name__ == "__main__":
    main(show="--development" in sys.argv)
