"""The methods of a fix, and the steps of each."""

import re
import threading
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from cachetools import LRUCache, cached

from afp_engine.articles.markdown import parse
from afp_engine.articles.plain import wording
from afp_engine.articles.sections import Piece, Section, as_item, body, escaped, sections
from afp_engine.knowledge import Recommendation
from afp_engine.text.lang.en import procedures
from afp_engine.text.sentences import paragraphs

_NUMBERED_LINE = re.compile(r"^ *(?:[Ss]tep )?\d{1,3}[.):] +", re.MULTILINE)


class Method(NamedTuple):
    """One way to do it. Its texts are Markdown if the fix has an article, and otherwise plain."""

    headings: tuple[str, ...]
    steps: tuple[str, ...]
    before: str = ""
    """Notes and warnings that come before the steps."""
    after: str = ""

    @property
    def title(self) -> str:
        """Its headings, without generic ones such as "Solution". It may be empty."""
        labels = (_unlabelled(heading) for heading in self.headings)
        return " › ".join(x for x in labels if x and not procedures.REMEDY_HEADING.match(x))

    @property
    def markdown(self) -> str:
        items = [as_item(f"{n}. ", step) for n, step in enumerate(self.steps, 1)]
        return paragraphs(self.before, *(items if items[1:] else self.steps), self.after)


class Guide(NamedTuple):
    introduction: tuple[str, ...]
    """The pieces that stand before the first method, under no heading or one about the problem."""
    preparation: str
    """Its warnings and prerequisites, which hold for every method."""
    methods: tuple[Method, ...]


def guide_of(fix: Recommendation) -> Guide:
    return _from_markdown(fix.markdown) if fix.article else _from_text(fix.text)


def step_wording(fix: Recommendation, step: str) -> str:
    return wording(parse(step)) if fix.article else " ".join(step.split())


def _from_text(text: str) -> Guide:
    before, *steps = map(str.strip, _NUMBERED_LINE.split(text))
    return Guide((), "", (Method((), tuple(steps), before),) if steps[1:] else ())


@cached(LRUCache(256), lock=threading.Lock())
def _from_markdown(markdown: str) -> Guide:
    parts, methods = list(sections(body(markdown))), list[Method]()
    # The text of a section without steps, which applies to every method under that section.
    shared: dict[tuple[str, ...], str] = {}
    introduction, preparation = list[str](), list[str]()
    for parent, group in groupby(enumerate(parts), lambda pair: _parent_of_steps(pair[1])):
        numbered = list(group)
        if parent is not None:
            steps = tuple(_headed_steps([part for _, part in numbered], len(parent)))
            methods.append(Method(parent, steps, _above((*parent, ""), shared)))
            continue
        for at, part in numbered:
            following = parts[at + 1].headings if parts[at + 1 :] else ()
            found = list(_methods(part, is_leaf=len(following) <= len(part.headings)))
            above = _above(part.headings, shared)
            methods += (m._replace(before=paragraphs(above, m.before)) for m in found)
            if not found and part.headings:
                shared[part.headings] = _markdown(part.pieces)
            if any(map(procedures.PREPARATION_HEADING.match, part.headings[:1])):
                preparation += [f"**{escaped(part.headings[-1])}**", _markdown(part.pieces)]
            elif not methods and all(map(procedures.OTHER_HEADING.match, part.headings[:1])):
                for piece in part.pieces:
                    is_warning = procedures.WARNING.match(piece.wording)
                    (preparation if is_warning else introduction).append(piece.markdown)
    return Guide(tuple(introduction), paragraphs(*preparation), tuple(methods))


def _methods(section: Section, *, is_leaf: bool) -> Iterator[Method]:
    """A section's methods: each numbered list, or the section itself if its heading names a remedy."""
    headings, pieces = section
    if any(map(procedures.OTHER_HEADING.match, headings[-1:])):
        return
    before, after = list[Piece](), list[Piece]()
    steps: list[str] = []
    for piece in pieces:
        is_list, is_continued = piece.node.type == "ordered_list", "start" in piece.node.attrs
        if not is_list or not (piece.children[1:] or is_continued or _goes_on(piece, pieces)):
            (after if steps else before).append(piece)
            continue
        if steps and not is_continued:
            # The paragraph before a new list leads into it.
            yield Method(headings, tuple(steps), _markdown(before), _markdown(after[:-1]))
            before, after, steps = after[-1:], [], []
        elif steps:
            steps[-1], after = paragraphs(steps[-1], _markdown(after)), []
        steps += (item.markdown for item in piece.children)
    if steps:
        yield Method(headings, tuple(steps), _markdown(before), _markdown(after))
    elif pieces and is_leaf and any(map(_is_remedy, headings)):
        yield Method(headings, (_markdown(pieces),))


def _goes_on(piece: Piece, pieces: Sequence[Piece]) -> bool:
    """Whether a one-item list continues further down, as after a picture that is not indented."""
    later = (p.node for p in pieces[pieces.index(piece) + 1 :] if p.node.type == "ordered_list")
    return any("start" in node.attrs for node in [*later][:1])


def _is_remedy(heading: str) -> bool:
    return bool(
        procedures.REMEDY_HEADING.match(heading) or procedures.METHOD_HEADING.match(heading)
    )


def _parent_of_steps(section: Section) -> tuple[str, ...] | None:
    """For a section that is headed "Step 2", or stands under one: the headings above that."""
    for depth, heading in enumerate(section.headings):
        if procedures.STEP_HEADING.match(heading):
            return section.headings[:depth]
    return None


def _headed_steps(parts: list[Section], depth: int) -> Iterator[str]:
    for _, group in groupby(parts, lambda part: part.headings[depth]):
        texts = []
        for part in group:
            heading = escaped(_unlabelled(part.headings[-1]))
            texts += [heading and f"**{heading}**", _markdown(part.pieces)]
        yield paragraphs(*texts)


def _above(headings: tuple[str, ...], shared: dict[tuple[str, ...], str]) -> str:
    return paragraphs(*(shared.get(headings[:depth], "") for depth in range(1, len(headings))))


def _unlabelled(heading: str) -> str:
    label = procedures.METHOD_HEADING.match(heading) or procedures.STEP_HEADING.match(heading)
    return heading[label.end() :] if label else heading


def _markdown(pieces: Sequence[Piece]) -> str:
    return paragraphs(*(piece.markdown for piece in pieces))
