"""Helps a user to choose between a help site's likeliest articles."""

from collections import defaultdict
from textwrap import shorten

from afp_engine.articles.blocks import blocks_of
from afp_engine.articles.codes import codes_in
from afp_engine.articles.platforms import platforms_in, platforms_of
from afp_engine.inference.probe import Probe
from afp_engine.knowledge import KnowledgeBase, Recommendation
from afp_engine.language.exact.keywords import content_stems
from afp_engine.messages import Prompt
from afp_engine.text.lang.en.platforms import ERROR
from afp_engine.text.sentences import sentences

LEADING = 8
# A detail is worth asking for if it could rule out this share of the leading articles' probability.
SEPARATED = 0.15
LINE_CHARACTERS = 220
OPENING_BLOCKS, MIN_WORDS = 3, 4


def detail_prompt(probe: Probe, knowledge: KnowledgeBase, said: str) -> Prompt:
    """Asks for a platform or an error's text if the articles differ in one that is not yet known."""
    ranked = probe.recommendations(LEADING)
    total = sum(each.probability for each in ranked) or 1
    shares: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    with_errors = 0.0
    for id, probability in ranked:
        fix = knowledge.recommendations[id]
        with_errors += probability / total * bool(ERROR.search(" ".join(fix.examples) + fix.title))
        for kind, names in platforms_of(fix).items():
            for name in names:
                shares[kind][name] += probability / total / len(names)
    for kind, by_name in shares.items():
        second = sorted(by_name.values())[-2:-1]
        if kind not in platforms_in(said) and sum(second) >= SEPARATED:
            return Prompt("detail", detail=kind, platforms=tuple(by_name))
    is_error_untold = with_errors >= 2 * SEPARATED and not codes_in(said)
    return Prompt("detail", detail="error" if is_error_untold else "symptom")


def when_it_applies(fix: Recommendation, said: str) -> str:
    """The line of an article to show in a shortlist.

    It is the one with the user's error code, or else the one with most of their words.
    """
    lines, words = list(fix.examples), content_stems(said) - content_stems(fix.title)
    codes = codes_in(said) - codes_in(fix.title)
    if codes or not lines:
        blocks = blocks_of(fix)
        coded = [block.wording for block in blocks if codes & codes_in(block.wording)]
        opening = (line for b in blocks[:OPENING_BLOCKS] for line in sentences(b.wording))
        lines = coded[:1] or lines or [line for line in opening if len(line.split()) >= MIN_WORDS]
    best = max(lines, key=lambda line: len(words & content_stems(line)) // 2, default="")
    return shorten(best, LINE_CHARACTERS, placeholder="…")
