"""Reads a correction that names no question, and so is about the last answer."""

from msgspec.structs import replace

from afp_engine.language.exact.plain import read_plain, what_stands
from afp_engine.language.exact.quantities import amounts
from afp_engine.language.free_text.utterance import Utterance
from afp_engine.language.moves.scene import scene_of
from afp_engine.language.moves.tagger import Tagged
from afp_engine.messages import Fact, Prompt
from afp_engine.text.lang.en import cues
from afp_engine.text.sentences import words


def should_have_said(said: Utterance) -> Fact | None:
    """The last answer, as "that should have been a no" restates it."""
    last, found = said.context.previous, cues.SHOULD_HAVE.search(said.text)
    is_yes_no = bool(last) and said.knowledge.questions[last].is_yes_no
    return Fact(last, found[1].casefold()) if found and is_yes_no else None


def in_another_unit(said: Utterance) -> Fact | None:
    """The last number, in the unit that is now named: "3", and then "years, I mean"."""
    last, rest = said.context.previous, words(cues.CORRECTION.sub("", said.text))
    if not isinstance(number := said.known.get(last), float) or len(rest) != 1:
        return None
    found = amounts(f"{number:g} {rest[0]}", said.knowledge.questions[last].unit)
    return next((Fact(last, amount.value) for amount in found if amount.has_unit), None)


def with_correction(said: Utterance, facts: list[Fact], tagged: Tagged) -> list[Fact]:
    """A correction that names no question, as "sorry, no" does not, is of the last answer."""
    last, known, knowledge = said.context.previous, said.known, said.knowledge
    is_placed = any(known.get(fact.question, fact.answer) != fact.answer for fact in facts)
    if is_placed or not last or not tagged.of_kind("correct"):
        return facts
    before = Prompt("question", (last,))
    text = tagged.without([m for m in tagged.moves if m.kind not in ("correct", "inform")])
    text = what_stands(cues.CORRECTION.sub("", text).strip(" ,.*!") or text, before, knowledge)
    if plain := read_plain(text, before, knowledge):
        found = plain.facts
    else:
        scene = scene_of(before, known, replace(said.context, previous=""), knowledge)
        found = said.problems.facts.read(said.parse(text), before, known, {}, said.tag(scene, text))
    changed = [fact for fact in found if fact.question == last and fact.answer != known.get(last)]
    replaced = (last,) if tagged.of_kind("answer") else (last, *said.asked)
    return changed + [f for f in facts if f.question not in replaced] if changed else facts
