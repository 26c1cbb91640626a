"""What the benchmarks share."""

import csv
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from afp_engine import Reply
from afp_engine.evaluation.intervals import Rate
from afp_engine.evaluation.turns import Exchange


def read_rows(path: Path) -> list[list[str]]:
    """Without the header."""
    with path.open(newline="", encoding="utf-8") as file:
        return [row for row in csv.reader(file) if any(row)][1:]


def read_lines(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def rate(outcomes: Sequence[Any]) -> str:
    """The share that is true, with its 95% interval."""
    return f"{Rate.of(outcomes)} of {len(outcomes):,}"


def transcript(exchanges: Sequence[Exchange[str, Reply]]) -> list[str]:
    return [line for said, reply in exchanges for line in (f"user: {said}", f"bot: {reply.text}")]


def timing(seconds: Sequence[float]) -> str:
    median, p95 = np.percentile(seconds, [50, 95]) * 1000
    return f"median {median:.1f} ms, p95 {p95:.1f} ms"
