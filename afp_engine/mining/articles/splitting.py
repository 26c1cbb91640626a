"""Divides a page that lists separate problems. One that treats a single problem stays whole."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from textwrap import shorten
from typing import NamedTuple

from lxml.html import HtmlElement

from afp_engine.mining.articles.html.conversion import row_blocks
from afp_engine.mining.articles.html.tree import element, level_of, slug, text_of
from afp_engine.mining.articles.symptoms import section_label
from afp_engine.text.lang.en import help_sites

TITLE_CHARACTERS = 150
# Text that the problems share is repeated in each, up to this length.
SHARED_WORDS = 100
_CODE = re.compile(r"(?:0x[\da-f]{4,}|[a-z]{0,8}[-_]?\d{3,}|\d+ \d{3})\b", re.IGNORECASE)


class Part(NamedTuple):
    title: str
    anchor: str
    """Where on the page it is. The rows of a table have their section's."""
    own: list[HtmlElement]
    blocks: list[HtmlElement]
    """Its own blocks, with the page's text that all its problems share."""
    groups: list[str]
    """The headings above it."""
    is_row: bool


@dataclass(eq=False)
class _Section:
    heading: HtmlElement | None
    parent: _Section | None = None
    own: list[HtmlElement] = field(default_factory=list)
    children: list[_Section] = field(default_factory=list)

    @property
    def title(self) -> str:
        return "" if self.heading is None else text_of(self.heading)

    @property
    def anchor(self) -> str:
        return "" if self.heading is None else self.heading.get("id") or slug(self.title)

    @property
    def path(self) -> list[_Section]:
        return [*self.parent.path, self] if self.parent else [self]

    def walk(self) -> Iterator[_Section]:
        yield self
        for child in self.children:
            yield from child.walk()

    def blocks(self) -> list[HtmlElement]:
        """All below its heading."""
        return [b for s in self.walk() for b in (s.heading, *s.own) if b is not self.heading]


class _Problem(NamedTuple):
    title: str
    section: _Section
    blocks: list[HtmlElement]
    source: list[HtmlElement]
    """The page's blocks that it replaces."""

    @property
    def is_row(self) -> bool:
        return bool(self.source[0].tag == "table")


def split(title: str, body: HtmlElement) -> tuple[list[Part], list[HtmlElement]]:
    """The problems, and what remains as an article of its own."""
    root = _outline(body)
    problems = list(_problems(root, title))
    if len(problems) < 2 or not _lists_problems(title, root, problems):
        return [], list(body)
    taken = {block for problem in problems for block in problem.source}
    holders = {section for problem in problems for section in problem.section.path}
    left = [
        (section, block)
        for section in root.walk()
        if any(b not in taken and not level_of(b) and b.tag != "hr" for b in section.blocks())
        for block in (section.heading, *section.own)
        if block is not None and block not in taken and block.tag != "hr"
    ]
    rest = [block for _, block in left]
    if _words(rest) > SHARED_WORDS:
        left = []
    order = {block: position for position, block in enumerate(body)}
    parts = []
    for problem in problems:
        path = problem.section.path
        # The introduction of one group of problems is not for those of another.
        shared = [
            block
            for section, block in left
            if holders.intersection(section.path) <= {*path}
            and not (section in holders and block is section.heading)
        ]
        before = [block for block in shared if order[block] < order[problem.source[0]]]
        blocks = [*before, *_raised(problem.blocks), *_raised(shared[len(before) :])]
        groups = [above.title for above in path[1:] if above.heading not in problem.source]
        anchor = problem.section.anchor
        parts.append(Part(problem.title, anchor, problem.blocks, blocks, groups, problem.is_row))
    return parts, [] if left else rest


def _outline(body: HtmlElement) -> _Section:
    current = root = _Section(None)
    for block in body:
        if level := _level(block):
            while current.parent and _level(current.heading) >= level:
                current = current.parent
            section = _Section(block, current)
            current.children.append(section)
            current = section
        else:
            current.own.append(block)
    return root


def _level(block: HtmlElement) -> int:
    """A block's heading level. A question in bold counts as a heading of the lowest level."""
    is_bold = block.tag == "p" and len(block) == 1 and block[0].tag == "strong"
    if is_bold and text_of(block) == text_of(block[0]) and text_of(block).endswith("?"):
        return 7
    return level_of(block)


def _problems(section: _Section, title: str) -> Iterator[_Problem]:
    for table in section.own:
        if table.tag == "table":
            yield from _rows(section, table)
    is_faq = any(help_sites.FAQ.search(text) for text in (title, section.title))
    inner = {child: list(_problems(child, title)) for child in section.children}
    candidates = [
        child
        for child in section.children
        if child.blocks()
        and (len(inner[child]) < 2 or _is_certain(child))
        and not _is_supporting(child, is_faq)
    ]
    stated = [
        child
        for child in candidates
        if _is_certain(child)
        or help_sites.TROUBLE.search(help_sites.ERROR_AS_TOPIC.sub("", child.title))
        or (is_faq and child.title.endswith("?"))
    ]
    # If half of the headings clearly state problems, take the others for problems too.
    are_problems = bool(stated) and len(stated) >= len(candidates) / 2
    for child in section.children:
        if are_problems and child in candidates:
            name = help_sites.NUMBERED_PROBLEM.match(child.title)
            blocks = child.blocks()
            yield _Problem(
                child.title[name.end() if name else 0 :], child, blocks, [child.heading, *blocks]
            )
        elif not help_sites.CAUSE.match(child.title) and (
            len(inner[child]) > 1 or any(problem.is_row for problem in inner[child])
        ):
            yield from inner[child]


def _is_supporting(section: _Section, is_faq: bool) -> bool:
    title = section.title
    if section.heading is not None and "data-tab" in section.heading.attrib:
        return True
    if (is_faq and title.endswith("?")) or help_sites.NUMBERED_PROBLEM.match(title):
        return False
    kinds = (help_sites.SYMPTOMS, help_sites.OVERVIEW, help_sites.CAUSE, help_sites.REMEDY)
    is_group = help_sites.MANY_PROBLEMS.search(title) and len(title.split()) < 3
    if is_group or any(kind.match(title) for kind in (*kinds, help_sites.INSTRUCTION)):
        return True
    return bool(help_sites.SUPPORTING.match(title)) and not _is_certain(section)


def _is_certain(section: _Section) -> bool:
    """Whether a section is surely one problem.

    It is if its heading is an error, or it has its own symptom and remedy.
    """
    kinds = (help_sites.NUMBERED_PROBLEM, help_sites.NAMED_ERROR, _CODE)
    labels = [*(child.title for child in section.children), *map(section_label, section.own)]
    return any(kind.match(section.title) for kind in kinds) or (
        any(map(help_sites.REMEDY.match, labels)) and any(map(help_sites.SYMPTOMS.match, labels))
    )


def _rows(section: _Section, table: HtmlElement) -> Iterator[_Problem]:
    header, *rows = table
    names = [text_of(cell) for cell in header]
    named = [at for at, name in enumerate(names[:2]) if help_sites.PROBLEM_COLUMN.match(name)]
    is_even = all(len(row) == len(header) for row in rows)
    if not named or not is_even or not any(map(help_sites.REMEDY.search, names[named[0] + 1 :])):
        return
    if not all(text_of(row[named[0]]) for row in rows):
        return
    for row in rows:
        title = whole = " ".join(map(text_of, row[named[0]]))
        following = named[0] + 1
        if len(title.split()) < 3 and not help_sites.REMEDY.search(names[following]):
            # An error code alone is a poor title, so add the first sentence of the next cell.
            title = f"{title}: {help_sites.SENTENCE_END.split(text_of(row[following]))[0]}"
        elif len(title) > TITLE_CHARACTERS:
            title = help_sites.SENTENCE_END.split(title)[0]
        title = shorten(title, TITLE_CHARACTERS, placeholder="…")
        is_said = whole in title and not row[named[0]].xpath(".//a|.//img")
        cells = [(at, cell) for at, cell in enumerate(row) if at != named[0] or not is_said]
        yield _Problem(title.rstrip(".: "), section, list(row_blocks(header, cells)), [table])


def _lists_problems(title: str, root: _Section, problems: Sequence[_Problem]) -> bool:
    taken = {block for problem in problems for block in problem.source}
    outside = [section_label(block) for block in root.blocks() if block not in taken]
    if any(help_sites.SYMPTOMS.match(label) or help_sites.CAUSE.match(label) for label in outside):
        return False
    share = _words([*taken]) / max(_words(root.blocks()), 1)
    is_certain = all(problem.is_row or _is_certain(problem.section) for problem in problems)
    # Under a title such as "Troubleshoot a printer that won't print", the sections are causes.
    if help_sites.TROUBLE.search(help_sites.MANY_PROBLEMS.sub("", title)):
        return share >= 0.6 and all(help_sites.NAMED_ERROR.match(p.title) for p in problems)
    if help_sites.MANY_PROBLEMS.search(title) or help_sites.FAQ.search(title):
        return share >= 0.3 if is_certain else share >= 0.5 and len(problems) > 2
    return is_certain and share >= 0.6


def _raised(blocks: Sequence[HtmlElement]) -> list[HtmlElement]:
    """The blocks with their headings shifted, so that the highest is at the second level."""
    top = min(filter(None, map(level_of, blocks)), default=2)
    return [
        element(f"h{min(level_of(block) - top + 2, 6)}", text_of(block))
        if level_of(block)
        else block
        for block in blocks
    ]


def _words(blocks: Sequence[HtmlElement]) -> int:
    return sum(len(text.split()) for block in blocks for text in block.itertext())
