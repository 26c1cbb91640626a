"""Which column says what a ticket's problem was, going by its heading and by its values."""

import re
import warnings
from collections import Counter
from collections.abc import Collection, Sequence

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import cohen_kappa_score
from sklearn.model_selection import KFold, cross_val_predict
from sklearn.naive_bayes import ComplementNB

from afp_engine.knowledge.questions import fold
from afp_engine.mining.sources.exports import Export
from afp_engine.mining.sources.headings import TRANSLATED_KINDS, TRANSLATED_OUTCOMES, heading
from afp_engine.text.lang.en import headings

MIN_FILLED = 0.2
# How many tickets it takes to measure how well their text predicts a column, and how many are used.
MIN_MEASURED, MAX_MEASURED, CHARACTERS = 40, 2_000, 300
MAX_VALUES, MAX_COMPARED = 200, 30
# In Cohen's kappa: the least score for a column with an unknown heading, and the lead by which a
# column beats one with a better heading, provided that its score is also twice as high.
PREDICTABLE, LEAD = 0.4, 0.2

_LABELS = headings.TOPIC + headings.TEAM + headings.KIND
_KINDS = {*headings.STOCK_KINDS, *TRANSLATED_KINDS}
_OUTCOMES = {*headings.STOCK_OUTCOMES, *TRANSLATED_OUTCOMES}
_REFERENCE = re.compile(r"[\da-f]{32}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|\d{9,}", re.I)
_NUMBER_OR_TIME = re.compile(r"[\W\d]+|.*\d:\d\d.*|\d\d?/\w+/\d+")


def ranked_labels(export: Export, texts: Sequence[str], taken: Collection[str | None]) -> list[str]:
    """The columns that could be the label, best first. `texts` are those that hold the problem."""
    usable = [
        column
        for column in export.columns
        if column not in taken
        and _tells_tickets_apart(export, column)
        and not (is_stock(export, column) or holds_references(export, column))
    ]
    named = sorted(filter(is_named_as_label, usable), key=lambda c: _LABELS.index(heading(c)))
    others = [c for c in usable if c not in named and might_be_topic(export, c)]
    if len(export.rows) < MIN_MEASURED or (len(named) < 2 and not others):
        return named
    scores = _predictability(export, texts, (named + others)[:MAX_COMPARED])
    others = [column for column in others if scores.get(column, 0) >= PREDICTABLE]
    candidates = named + sorted(others, key=scores.__getitem__, reverse=True)
    best = max((scores.get(column, 0) for column in candidates), default=0)
    # The sort is stable, so this only moves the columns that score far below the best to the end.
    return sorted(candidates, key=lambda c: scores.get(c, 0) < min(best - LEAD, best / 2))


def is_named_as_label(column: str) -> bool:
    return heading(column) in _LABELS


def is_stock(export: Export, column: str) -> bool:
    """Whether it holds the values that tools ship with, such as "Incident" or "Won't Do"."""
    values = Counter(export.values(column))
    shipped = _OUTCOMES if heading(column) in headings.RESOLUTION else _KINDS
    stock = sum(n for value, n in values.items() if fold(value) in shipped or "[System]" in value)
    # Allow for a few values that a site has added to the stock ones.
    is_short_list = len(values) <= 12 and all(len(value.split()) <= 3 for value in values)
    return stock > (0.6 if is_short_list else 0.8) * values.total()


def holds_references(export: Export, column: str) -> bool:
    """Whether a column holds records' ids instead of their names."""
    return _mostly(_REFERENCE, export.values(column))


def holds_numbers(export: Export, column: str) -> bool:
    """Whether a column holds numbers, dates or times."""
    return _mostly(_NUMBER_OR_TIME, export.values(column))


def _mostly(pattern: re.Pattern[str], values: Sequence[str]) -> bool:
    sample = [value[:CHARACTERS] for value in values[:MAX_MEASURED]]
    return sum(bool(pattern.fullmatch(value)) for value in sample) > 0.8 * len(sample)


def _tells_tickets_apart(export: Export, column: str) -> bool:
    values = export.values(column)
    return len(values) >= MIN_FILLED * len(export.rows) and len({*values}) > 1


def might_be_topic(export: Export, column: str) -> bool:
    """Whether a column has a few short values that are not people, places or numbers."""
    values, name = export.values(column), heading(column)
    known = (headings.PEOPLE, headings.AT_CLOSING, headings.NOT_THE_USERS, headings.CIRCUMSTANCES)
    return (
        1 < len({*values}) <= min(MAX_VALUES, len(values) / 4)
        and not any(pattern.search(name) for pattern in known)
        and not holds_numbers(export, column)
        and sum(map(len, values)) <= 60 * len(values)
    )


def _predictability(export: Export, texts: Sequence[str], columns: list[str]) -> dict[str, float]:
    """Cohen's kappa of a cross-validated naive Bayes classifier: 0 by chance, 1 if always right.

    It is scaled by the share of tickets that have a value, since the others would be dropped.
    """
    rows = export.rows[:: -(-len(export.rows) // MAX_MEASURED)]
    documents = [" ".join(row.get(column, "")[:CHARACTERS] for column in texts) for row in rows]
    # The constant word keeps the vocabulary from being empty.
    features = TfidfVectorizer(sublinear_tf=True, max_features=5_000).fit_transform(
        f"{document} __" for document in documents
    )
    scores = {}
    for column in columns:
        filled = [at for at, row in enumerate(rows) if column in row]
        labels = [fold(rows[at][column]) for at in filled]
        if len(filled) >= MIN_FILLED * MIN_MEASURED and 1 < len({*labels}) <= len(labels) / 2:
            folds = KFold(4, shuffle=True, random_state=0)
            with warnings.catch_warnings(action="ignore"):
                predicted = cross_val_predict(ComplementNB(), features[filled], labels, cv=folds)
            scores[column] = cohen_kappa_score(labels, predicted) * len(filled) / len(rows)
    return scores
