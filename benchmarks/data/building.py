"""What describes a data set, and the writers that the converters share."""

import json
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from benchmarks.data.fetching import Fetcher

SEED = 0
TRAINING_SHARE = 0.7

type Json = dict[str, Any]


class DataSet(NamedTuple):
    """One public source, and how it becomes files that the benchmarks read.

    Attributes
    ----------
    outputs : tuple of str
        The files or folders that it makes, relative to the data's folder.
    convert : callable
        Takes a `Fetcher` and an empty folder, and writes `outputs` there.
    credit, licence : str
        Whose data it is, and on what terms.
    difference : str
        How the result differs from the copy that the published figures were measured on.
    """

    outputs: tuple[str, ...]
    convert: Callable[[Fetcher, Path], None]
    credit: str
    licence: str
    difference: str = ""


def sample[T](rows: Sequence[T], count: int) -> list[T]:
    """At most `count` of the rows, in a random order that is the same on every run."""
    return random.Random(SEED).sample(rows, min(count, len(rows)))


def split[T](rows: Sequence[T]) -> tuple[list[T], list[T]]:
    """Rows to train on, and rows to test on."""
    shuffled, cut = sample(rows, len(rows)), round(TRAINING_SHARE * len(rows))
    return shuffled[:cut], shuffled[cut:]


def write(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def write_lines(path: Path, rows: Iterable[Json]) -> None:
    write(path, "".join(f"{json.dumps(row, ensure_ascii=False)}\n" for row in rows))


def write_knowledge_base(
    folder: Path,
    *,
    unrecorded: str,
    questions: Mapping[str, Json],
    fixes: Mapping[str, Json],
    cases: Iterable[Json],
    tests: Iterable[Json] | None = None,
) -> None:
    """`unrecorded` is the answer to a question that a case leaves out."""
    for name, content in (
        ("questions", {"unrecorded": unrecorded, "questions": questions}),
        ("recommendations", {"recommendations": fixes}),
    ):
        write(folder / f"{name}.yml", yaml.safe_dump(content, allow_unicode=True, sort_keys=False))
    write_lines(folder / "cases.jsonl", cases)
    if tests is not None:
        write_lines(folder / "test.jsonl", tests)
