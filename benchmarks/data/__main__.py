"""Rebuilds the benchmarks' data from its public sources.

    python -m benchmarks.data DIR [SET ...]

A set that is already in DIR is left alone, so after a failure just run it again.
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from pickle import UnpicklingError

import httpx

from afp_engine import SetupError
from afp_engine.knowledge.scratch import scratch_in
from benchmarks.data import documents, flodial, messages, tables
from benchmarks.data.building import DataSet
from benchmarks.data.fetching import Fetcher

SETS = flodial.SETS | tables.SETS | messages.SETS | documents.SETS
TIMEOUT_SECONDS = 60


def build(data_set: DataSet, fetcher: Fetcher, folder: Path) -> None:
    """Converts in a scratch folder first, so that a failure leaves no half-written set."""
    with scratch_in(folder, "draft") as scratch:
        try:
            data_set.convert(fetcher, scratch)
        except (LookupError, TypeError, ValueError, UnpicklingError) as error:
            raise SetupError(f"the source is not in the expected format ({error!r})") from error
        for output in data_set.outputs:
            if not (target := folder / output).exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                (scratch / output).rename(target)


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        "python -m benchmarks.data",
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument(
        "sets", nargs="*", choices=SETS, metavar="SET", help=f"by default all: {', '.join(SETS)}"
    )
    parser.add_argument("--mirror", help="an address that answers in place of GitHub")
    options = parser.parse_args(arguments)
    try:
        options.folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"cannot make the folder {options.folder} ({error.strerror})")
    failed = []
    with httpx.Client(timeout=TIMEOUT_SECONDS) as client:
        fetcher = Fetcher(client, options.folder / ".downloads", options.mirror)
        for name in options.sets or SETS:
            data_set = SETS[name]
            if all((options.folder / output).exists() for output in data_set.outputs):
                print(f"{name}: already there")
                continue
            print(f"{name}: {data_set.credit}. Licence: {data_set.licence}.", flush=True)
            try:
                build(data_set, fetcher, options.folder)
            except SetupError as error:
                print(f"  Failed: {error}", file=sys.stderr)
                failed.append(name)
            else:
                if data_set.difference:
                    print(f"  Not the copy behind the published figures. {data_set.difference}")
    if failed:
        print(f"Not built: {', '.join(failed)}. Run this again to resume.", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
