"""The lines of an article that say when it applies."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import takewhile

from lxml.html import HtmlElement

from afp_engine.mining.articles.html.tree import level_of, text_of
from afp_engine.text.lang.en import help_sites

EXAMPLES = 6
MIN_WORDS, MAX_WORDS = 3, 60
BLOCKS_SEARCHED, INTRODUCTION_LINES = 200, 4


def symptoms(blocks: Sequence[HtmlElement]) -> list[str]:
    """What stands under a heading such as "Symptoms", or else in the introduction. Best first."""
    sections: list[tuple[str, list[HtmlElement]]] = [("", [])]
    for block in blocks[:BLOCKS_SEARCHED]:
        if label := section_label(block):
            sections.append((label, []))
        else:
            sections[-1][1].append(block)
    named = [body for label, body in sections if help_sites.SYMPTOMS.match(label)]
    lines = [line for body in named for line in _lines(body, is_named=True)]
    if lines:
        return sorted(dict.fromkeys(lines), key=_rank)[:EXAMPLES]
    openings = [body for label, body in sections if not label or help_sites.OVERVIEW.match(label)]
    lines = [line for body in openings for line in _lines(body, is_named=False)]
    if not lines and sections[1:] and not _is_about_the_remedy(sections[1][0]):
        lines = list(_lines(sections[1][1], is_named=False))
    # Use only an introduction's first lines, because later ones are seldom about the symptom.
    lines = list(dict.fromkeys(lines))[:INTRODUCTION_LINES]
    return sorted(lines, key=lambda line: _rank(line)[0])


def _rank(line: str) -> tuple[bool, bool]:
    """A sort key: self-contained lines first, and among them those that name a problem."""
    is_vague = help_sites.REFERS_BACK.match(line) or line.endswith(help_sites.A_MESSAGE)
    return bool(is_vague), not help_sites.TROUBLE.search(line)


def section_label(block: HtmlElement) -> str:
    """The text of a heading, or of a short paragraph that serves as one."""
    if level_of(block):
        return text_of(block)
    if block.tag != "p" or len((text := text_of(block)).split()) > MIN_WORDS or text.endswith("."):
        return ""
    kinds = (help_sites.SYMPTOMS, help_sites.CAUSE, help_sites.REMEDY)
    return text if any(kind.match(text) for kind in kinds) else ""


def _is_about_the_remedy(label: str) -> bool:
    kinds = (help_sites.REMEDY, help_sites.INSTRUCTION, help_sites.SUPPORTING)
    return any(kind.match(label) for kind in kinds)


def _lines(blocks: Sequence[HtmlElement], *, is_named: bool) -> Iterator[str]:
    lead = ""
    for block in blocks if is_named else takewhile(lambda block: block.tag != "ol", blocks):
        if block.tag in ("blockquote", "pre"):
            is_message = help_sites.MESSAGE_FOLLOWS.search(lead) or (
                is_named and block.tag != "pre"
            )
            if is_message and "data-label" not in block.attrib:
                yield from _message(block)
        elif block.tag in ("ul", "ol"):
            if is_named or (lead.endswith(":") and help_sites.SYMPTOMS_FOLLOW.search(lead)):
                for item in block:
                    yield from _lines(list(item), is_named=True)
        elif block.tag == "p" and (found := _sentences(block)):
            lead = found[-1]
            for line in found:
                if line.endswith(":") and help_sites.STEPS_FOLLOW.search(line) and not is_named:
                    return
                if line.endswith(":"):
                    line = _without_lead_in(line)
                is_whole = is_named or line.rstrip("\"”')").endswith((".", "!", "?"))
                if is_whole and MIN_WORDS <= len(line.split()) <= MAX_WORDS and not _is_noise(line):
                    yield line


def _without_lead_in(line: str) -> str:
    """What comes before "you see the following error:", if that says enough to be a symptom."""
    start, found = help_sites.LEAD_IN.subn("", line)
    return start + help_sites.A_MESSAGE if found and len(start.split()) > 2 * MIN_WORDS else ""


def _message(block: HtmlElement) -> Iterator[str]:
    text = " ".join(line for part in block for line in _sentences(part))
    if len(text.split()) > MAX_WORDS:
        text = help_sites.SENTENCE_END.split(text)[0]
    if 1 < len(text.split()) <= MAX_WORDS and not help_sites.BOILERPLATE.match(text):
        yield text


def _sentences(block: HtmlElement) -> list[str]:
    block = deepcopy(block)
    for line_break in block.iter("br"):
        line_break.tail = f"\u2028{line_break.tail or ''}"
    lines = (" ".join(line.split()) for line in block.text_content().split("\u2028"))
    return [part for line in lines for part in help_sites.SENTENCE_END.split(line) if part]


def _is_noise(line: str) -> bool:
    return bool(
        help_sites.BOILERPLATE.search(line)
        or help_sites.INSTRUCTION.match(line)
        or help_sites.CONDITIONAL_STEP.match(line)
    )
