"""How long each `afp` command takes, on the example and on ten copies of it joined into one.

    python -m benchmarks.commands [COMMAND…] [--copies 1 10] [--baseline CHECKOUT]

Each size starts with nothing cached but the converted models, so `train` always runs first, and
fits everything. `evaluate` and `learn` then make fits of their own. `learn` is given 20 cases that
were taken out of the knowledge base.

The baseline is another checkout, with its environment in .venv. It runs each command right after
this one does, on its own example. Its converted models are kept in its .pytest_cache/afp.
"""

import argparse
import csv
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from afp_engine.cache import cache_folder

ROOT = Path(__file__).parent.parent
NEW_CASES = 20
TYPED = "I can't log in from home\nno\n"
COMMANDS = {
    "train": ["train", "--kb", "kb"],
    "help": ["--help"],
    "init": ["init", "project"],
    "tickets": ["tickets", "--kb", "kb"],
    "check": ["check", "--kb", "kb"],
    "search": ["search", "the printer is jammed", "--kb", "kb"],
    "chat": ["chat", "--kb", "kb"],
    "generate": ["test", "--generate", "tests.yml", "--kb", "kb"],
    "test": ["test", "tests.yml", "--kb", "kb"],
    "evaluate": ["evaluate", "--kb", "kb"],
    "learn": ["learn", "--from", "new.csv", "--kb", "kb"],
}
# Identical copies cannot be told apart, so some generated tests fail, which gives status 1.
MAY_FAIL = ("generate", "test")


class Checkout(NamedTuple):
    root: Path
    python: Path
    networks: Path
    """The folder of its converted models."""


class Timing(NamedTuple):
    wall: float
    processor: float

    def __str__(self) -> str:
        return f"{self.wall:.1f} s ({self.processor:.1f} s of CPU)"


def write_copies(example: Path, folder: Path, copies: int) -> None:
    """`folder`/kb, in which every id ends in the number of its copy, and `folder`/new.csv."""
    kb = Path(shutil.copytree(example, folder / "kb"))
    for name in ("questions", "recommendations"):
        # Without type resolution, yes and no stay words.
        content = yaml.load((kb / f"{name}.yml").read_text("utf-8"), yaml.BaseLoader)
        content[name] = {
            f"{id}_{copy}": _renamed(entry, copy)
            for copy in range(copies)
            for id, entry in content[name].items()
        }
        text = yaml.safe_dump(content, sort_keys=False).replace("'true'", "true")
        (kb / f"{name}.yml").write_text(text, "utf-8")
    with (kb / "cases.csv").open(newline="", encoding="utf-8") as file:
        originals = list(csv.DictReader(file))
    cases = [
        {
            "recommendation": f"{case['recommendation']}_{copy}",
            "description": case["description"],
            **{f"{id}_{copy}": answer for id, answer in list(case.items())[2:]},
        }
        for copy in range(copies)
        for case in originals
    ]
    columns = list({column: None for case in cases[:: len(originals)] for column in case})
    for path, rows in (
        (folder / "new.csv", cases[:NEW_CASES]),
        (kb / "cases.csv", cases[NEW_CASES:]),
    ):
        with path.open("w", newline="", encoding="utf-8") as file:
            writer = csv.DictWriter(file, columns)
            writer.writeheader()
            writer.writerows(rows)


def _renamed(entry: dict[str, Any], copy: int) -> dict[str, Any]:
    """With its conditions on the questions of its own copy, and its numbers as numbers."""
    conditions = entry.keys() & {"requires", "only_if", "always_if"}
    return (
        entry
        | {key: {f"{id}_{copy}": value for id, value in entry[key].items()} for key in conditions}
        | {key: yaml.safe_load(entry[key]) for key in entry.keys() & {"effort", "type_cost"}}
    )


def run(checkout: Checkout, folder: Path, command: str) -> Timing:
    variables = {name: value for name, value in os.environ.items() if not name.startswith("AFP_")}
    variables |= {
        "PYTHONPATH": str(checkout.root),
        "AFP_CACHE_DIR": str(folder / "cache"),
        "AFP_DATA_DIR": str(folder / "store"),
    }
    before, started = os.times(), time.perf_counter()
    result = subprocess.run(
        [checkout.python, "-m", "afp_cli", *COMMANDS[command]],
        input=TYPED,
        capture_output=True,
        text=True,
        cwd=folder,
        env=variables,
        check=False,
    )
    wall, after = time.perf_counter() - started, os.times()
    if result.returncode not in (0, int(command in MAY_FAIL)):
        sys.exit(f"{command} failed in {checkout.root}:\n{result.stdout}{result.stderr[-2_000:]}")
    user = after.children_user - before.children_user
    return Timing(wall, user + after.children_system - before.children_system)


def prepare(checkout: Checkout, folder: Path, copies: int) -> None:
    write_copies(checkout.root / "data" / "helpdesk", folder, copies)
    checkout.networks.mkdir(parents=True, exist_ok=True)
    (folder / "cache").mkdir()
    (folder / "cache" / "networks").symlink_to(checkout.networks)


def measure(checkouts: Sequence[Checkout], copies: int, commands: Sequence[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folders = [Path(scratch, str(number)) for number in range(len(checkouts))]
        for checkout, folder in zip(checkouts, folders, strict=True):
            prepare(checkout, folder, copies)
        for command in commands:
            ours, *others = (run(*pair, command) for pair in zip(checkouts, folders, strict=True))
            beside = (f"; baseline {other}; {ours.wall / other.wall:.2f}×" for other in others)
            print(f"  {command}: {ours}{''.join(beside)}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("commands", nargs="*", choices=COMMANDS)
    parser.add_argument("--copies", type=int, nargs="+", default=[1, 10])
    parser.add_argument("--baseline", type=Path)
    arguments = parser.parse_args()
    checkouts = [Checkout(ROOT.resolve(), Path(sys.executable), cache_folder() / "networks")]
    if arguments.baseline:
        root = arguments.baseline.resolve()
        checkouts.append(
            Checkout(root, root / ".venv/bin/python", root / ".pytest_cache/afp/networks")
        )
    wanted = {"train", *(arguments.commands or COMMANDS)}
    wanted |= {"generate"} if "test" in wanted else set()
    for copies in arguments.copies:
        print(f"\nthe example × {copies}", flush=True)
        measure(checkouts, copies, [command for command in COMMANDS if command in wanted])


if __name__ == "__main__":
    main()
