"""Finds a conversation by its reference, or by words in it."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from flask import redirect, render_template, url_for
from flask.typing import ResponseReturnValue

from afp_console.site import PAGE_SIZE, paging, site
from afp_engine.store.outcomes import Outcome
from afp_engine.store.search import query_stems, stems_in
from afp_engine.store.tickets.records import Line

MAX_CHARACTERS = 200
CHARACTERS_BEFORE, CHARACTERS_AFTER = 60, 120
TRANSCRIPT_TURNS = 200


class Snippet(NamedTuple):
    speaker: str
    pieces: list[str]
    """Plain text and words that were searched for, by turns."""


def results(query: str) -> ResponseReturnValue:
    query = query[:MAX_CHARACTERS]
    if found := site().outcomes.find(query):
        return redirect(url_for("review.conversation", id=found.id))
    stems = query_stems(query)
    outcomes = site().outcomes.search(stems, **paging())
    return render_template(
        "search.html",
        query=query,
        outcomes=outcomes,
        snippets=[_snippet(outcome, stems) for outcome in outcomes[:PAGE_SIZE]],
    )


def _snippet(outcome: Outcome, stems: Collection[str]) -> Snippet | None:
    """Around the first match."""
    for line in _lines(outcome):
        if first := next((word for stem, word in stems_in(line.text) if stem in stems), None):
            start, end = max(first.start() - CHARACTERS_BEFORE, 0), first.end() + CHARACTERS_AFTER
            text = "…" * bool(start) + first.string[start:end] + "…" * (end < len(first.string))
            edges = [at for stem, word in stems_in(text) if stem in stems for at in word.span()]
            spans = zip([0, *edges], [*edges, len(text)], strict=True)
            return Snippet(line.speaker, [text[left:right] for left, right in spans])
    return None


def _lines(outcome: Outcome) -> Iterator[Line]:
    """The user's own words first."""
    yield Line("user", outcome.opening or "")
    transcript = site().outcomes.transcript(outcome.id, most_turns=TRANSCRIPT_TURNS)
    yield from sorted(transcript, key=lambda line: line.speaker != "user")
