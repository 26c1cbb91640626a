"""Flowcharts, in a file or a folder → a knowledge base, or a part of one."""

import json
import os
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from afp_engine.errors import InputError, quoted
from afp_engine.knowledge import YES, KnowledgeBase, Question, ledger
from afp_engine.knowledge.base import find_cases
from afp_engine.knowledge.former_ids import by_any_id
from afp_engine.knowledge.ledger import Chart, ImportedNode
from afp_engine.knowledge.notices import NOTICES_FILE, read_notices
from afp_engine.knowledge.questions import CASE_COLUMNS, UNKNOWN, fold, parse_questions
from afp_engine.knowledge.recommendations import parse_recommendations, read_recommendations
from afp_engine.knowledge.writing import replace_file
from afp_engine.mining import writing
from afp_engine.mining.articles.merging.identity import digest
from afp_engine.mining.articles.page import MARKDOWN_SUFFIXES
from afp_engine.mining.flowcharts.entries import MENU, Asked, Entries, Key, Link, Offered
from afp_engine.mining.flowcharts.merging import Entry, Listing
from afp_engine.mining.flowcharts.sources import Source, read_charts, relative
from afp_engine.mining.report import Report
from afp_engine.mining.sheet import Sheet, open_sheet
from afp_engine.mining.terms import either

_HEADERS = {
    "questions.yml": """\
# From flowcharts. `next` says where each answer leads: the steps to `do`, then what to `ask`, or the `fix`.
# Reword the questions and statements as you like: `afp import --update` keeps whatever you have changed.

questions:
""",
    "recommendations.yml": """\
# The charts' ends. Users see each `title`, so add the details as `text`. `escalate: true` files a ticket.

recommendations:
""",
}
# The share of texts that two charts must have in common for one to count as moved, and as copied.
MOVED, COPIED = 0.5, 0.9


def import_charts(location: Path, out: Path) -> Report:
    source = _read(location, out)
    with writing.new_folder(out) as folder:
        for name, header in _HEADERS.items():
            (folder / name).write_text(header, "utf-8")
        (folder / "cases.jsonl").touch()
        return _Import(folder, out).run(source, location)


def update_charts(location: Path, folder: Path) -> Report:
    KnowledgeBase.read(folder)
    return _Import(folder, folder).run(_read(location, folder), location)


def _read(location: Path, folder: Path) -> Source:
    source = read_charts(location, folder)
    if not source.charts:
        errors = (f"{Path(name).name}: {why}" for name, why in source.errors.items())
        hint = (
            "A chart is a Mermaid flowchart, a Graphviz graph or a draw.io page, with arrows, "
            "and in Markdown with a decision. For articles, name their folder."
        )
        why = next(iter([*errors, *source.problems]), hint)
        raise InputError("there is no flowchart to import", why, file=location)
    return source


class _Import:
    def __init__(self, folder: Path, home: Path) -> None:
        """`home` is the folder's final location, which the ledger's paths are relative to."""
        self._folder, self._home, self._record = folder, home, ledger.Ledger.read(folder)
        self._before = self._record.flowcharts
        self._questions = Listing(folder / "questions.yml", self._before.questions)
        self._fixes = Listing(folder / "recommendations.yml", self._before.fixes)
        self._is_mixed = bool(self._fixes.present.keys() - self._before.fixes.keys())
        self._ids: dict[Key, str] = {}
        self._report = Report(unit="chart")

    def run(self, source: Source, location: Path) -> Report:
        here = relative(location, self._home)
        kept = [chart for chart in self._before.charts if self._stands(chart, source, here)]
        try:
            entries = Entries([*kept, *source.charts])
        except InputError as error:
            raise error.at(location, None) from None
        self._merge(entries)
        self._retire()
        self._record.flowcharts = replace(
            self._before,
            locations=list(dict.fromkeys([*self._before.locations, here])),
            charts=[*kept, *source.charts],
            questions=self._questions.imported,
            fixes=self._fixes.imported,
            paths=list(self._before.paths),
        )
        self._save(entries)
        has_pages = any(chart.file.lower().endswith(MARKDOWN_SUFFIXES) for chart in source.charts)
        how = either(
            "run this again with --update --articles", "upload them again, and read them so"
        )
        hint = f"To import the pages as articles too, {how}."
        is_site = any(site.location == here for site in self._record.sites)
        hints = [hint] * (has_pages and location.is_dir() and not is_site)
        return replace(
            self._report,
            read=len(source.charts),
            recommendations=list(self._fixes.entries),
            questions={id: entry["ask"] for id, entry in self._questions.entries.items()},
            conflicts=self._questions.conflicts | self._fixes.conflicts,
            errors={os.path.relpath(self._home / n): why for n, why in source.errors.items()},
            notes=[*source.problems, *_problems(entries, first=len(kept)), *hints],
        )

    def _stands(self, chart: Chart, source: Source, here: str) -> bool:
        """Whether a chart of an earlier import is neither replaced nor removed by this one."""
        path = (self._home / chart.file).resolve()
        if path.is_relative_to((self._home / here).resolve()):
            return chart.file in source.errors
        needed, texts = COPIED if path.exists() else MOVED, _texts(chart)
        return all(
            len(texts & other) < needed * len(texts | other) for other in map(_texts, source.charts)
        )

    def _merge(self, entries: Entries) -> None:
        def node(at: Key, text: str, answers: Mapping[str, str]) -> ImportedNode:
            if at.node == MENU:
                return ImportedNode("", MENU.id, MENU.id, answers=tuple(answers))
            chart = entries.graph.charts[at.node.chart].title
            variant = f"{at.round or ''} {at.after}".strip()
            return ImportedNode(chart, at.node.id, text, variant, tuple(answers))

        asked = {at: node(at, q.ask, q.statements) for at, q in entries.questions.items()}
        offered = {at: node(at, fix.title, {}) for at, fix in entries.fixes.items()}
        self._ids = self._questions.identify(asked, {*CASE_COLUMNS, *self._record.written})
        self._ids |= self._fixes.identify(offered, {*self._record.fixes.values()})
        follow = partial(Listing.follow, is_gone=self._leads_nowhere, as_imported=self._as_imported)
        for at, question in entries.questions.items():
            follow(self._questions, self._ids[at], self._question(question, entries))
        for at, fix in entries.fixes.items():
            follow(self._fixes, self._ids[at], _fix(fix))
        self._report.changed = [*self._questions.changes, *self._fixes.changes]

    def _question(self, question: Asked, entries: Entries) -> Entry:
        first = entries.questions[entries.start]
        # A problem area is read from every opening, so the first choice can be the area only if
        # every opening is about one of the charts.
        is_area = not (self._is_mixed or first.is_retest or YES in first.statements)
        is_within = is_area and 0 < len(question.areas) < len(first.statements)
        return {
            "ask": question.ask,
            "answers": question.statements,
            "help": question.help,
            "requires": is_within and {self._ids[entries.start]: tuple(question.areas)},
            "unrecorded": self._is_mixed and UNKNOWN,
            "steps": list(question.steps),
            "retest": question.is_retest and "true",
            "next": {answer: self._route(link) for answer, link in question.links.items()},
        }

    def _route(self, link: Link) -> Entry:
        route: Entry = {"do": list(link.steps), "solved": link.is_solved and "true"}
        if link.target:
            route["fix" if link.target.is_fix else "ask"] = self._ids[link.target]
        return {name: value for name, value in route.items() if value}

    def _leads_nowhere(self, route: Any) -> bool:
        return isinstance(route, dict) and (
            self._questions.is_deleted(route.get("ask", ""))
            or self._fixes.is_deleted(route.get("fix", ""))
        )

    def _as_imported(self, route: Entry | None) -> Entry:
        listings = {"ask": self._questions, "fix": self._fixes}
        return {
            key: listings[key].imported_id(value) if key in listings else value
            for key, value in (route or {}).items()
        }

    def _retire(self) -> None:
        """Removes the questions that no chart has any more.

        Fixes are only withdrawn, since cases name them.
        """
        questions, fixes, report = self._questions, self._fixes, self._report
        questions.removed = questions.gone
        # Keep a question if the owner has redirected an answer to it.
        while needed := [id for id in questions.removed if id in self._targets("ask")]:
            questions.imported |= {id: questions.known[id] for id in needed}
            questions.removed = questions.gone
        for id in fixes.imported:
            if id in fixes.known and fixes.known[id].withdrawn and id in fixes.present:
                fixes.changes.setdefault(id, {})["withdrawn"] = False
                report.restored.append(id)
        needed = list(self._targets("fix"))
        for id in fixes.gone:
            fixes.imported[id] = fixes.known[id]
            if not (fixes.known[id].withdrawn or id in needed):
                fixes.imported[id] = replace(fixes.known[id], withdrawn=True)
                fixes.changes[id] = {"withdrawn": True}
                report.withdrawn.append(id)

    def _targets(self, kind: str) -> set[str]:
        arrows = (entry.get("next") or {} for entry in self._questions.outcome.values())
        routes = (self._as_imported(route) for each in arrows for route in each.values())
        return {route[kind] for route in routes if kind in route}

    def _save(self, entries: Entries) -> None:
        """In an order that leaves a valid knowledge base after each file."""
        record, folder = self._record, self._folder
        texts = {listing.path: listing.text() for listing in (self._fixes, self._questions)}
        questions = by_any_id(self._validated(texts))
        sheet = open_sheet(find_cases(folder) or folder / "cases.csv")
        written = set(self._before.paths)
        for end, way in entries.cases():
            steps = ((self._ids[at], answer) for at, answer in way.items())
            # Use the imported names, so that a later update recognises the cases that were written.
            answers = {
                id: a for id, a in steps if id in questions and fold(a) in questions[id].spellings
            }
            if isinstance(sheet, Sheet):
                # Leave out answers that a table would escape as formulas, since "'+5 V" would not
                # load.
                answers = {id: a for id, a in answers.items() if a[0].isalnum() and ";" not in a}
            mark = digest(json.dumps([fix := self._ids[end], answers]))
            if mark not in written and not self._fixes.is_deleted(fix):
                sheet.add(fix, "", answers)
                record.flowcharts.paths.append(mark)
        if record.flowcharts.paths != self._before.paths:
            texts[sheet.path] = sheet.text()
        retired = self._questions.names_of(self._questions.removed)
        record.written = list(dict.fromkeys([*record.written, *self._questions.imported, *retired]))
        pending = replace(
            self._before, questions=self._questions.pending(), fixes=self._fixes.pending()
        )
        replace_file(folder / ledger.FILE, replace(record, flowcharts=pending).text())
        for path, text in (texts | {folder / ledger.FILE: record.text()}).items():
            replace_file(path, text)

    def _validated(self, texts: Mapping[Path, str]) -> dict[str, Question]:
        try:
            parse_recommendations(self._fixes.path, texts[self._fixes.path])
            questions = parse_questions(self._questions.path, texts[self._questions.path])
            read_notices(self._folder / NOTICES_FILE, questions)
            if self._fixes.present:
                read_recommendations(self._fixes.path, questions)
        except InputError as error:
            raise InputError(
                f"the charts no longer fit what you have written here ({error.cause})",
                "Nothing was changed. Take that edit back, update, and make it again.",
                file=error.file,
            ) from None
        return questions


def _fix(fix: Offered) -> Entry:
    return {
        "title": fix.title,
        "text": fix.text,
        "url": fix.url,
        "examples": fix.examples,
        "escalate": fix.escalate and "true",
    }


def _texts(chart: Chart) -> set[str]:
    return {box.text for box in chart.boxes.values()}


def _problems(entries: Entries, *, first: int) -> list[str]:
    """What could not be read as drawn, in the charts from index `first` on."""
    graph = entries.graph
    return [
        f"{Path(chart.file).name}, “{chart.title}”: {quoted(graph.boxes[node].text or node.id)} {problem}."
        for node, problem in sorted(graph.problems, key=lambda found: found[0].chart)
        if node.chart >= first and (chart := graph.charts[node.chart])
    ]
