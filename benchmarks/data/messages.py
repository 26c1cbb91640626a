"""Single messages and tickets, as people wrote them."""

import csv
import io
import json
import re
from pathlib import Path

from afp_engine.text.addresses import EMAIL
from benchmarks.data.building import DataSet, sample, write, write_lines
from benchmarks.data.fetching import Fetcher, Repository

CIRCA = Repository("google-research-datasets/circa", "02ad965518ab2fbd8bb24463d312ebb03bac5368")
CLINC = Repository("clinc/oos-eval", "828f8093932c8fe6ca7936c3d2e52903b1c523de")
POLYAI = Repository("PolyAI-LDN/task-specific-datasets", "9d081458ff52e53cf7e848f414e6e9344e4e6696")
IT_DESK = Repository(
    "ShyamMuralidharan/Automatic-Ticket-Assignment-NLP", "969f6f94c914423cc3da7bbdb966484eebbcb621"
)
IT_THREADS = Repository("laxhoni/it-mail-service-desk", "f9447b2d7f6b857c4ecbe7ecb04c202415831c69")
CIRCA_ROWS = 9_024
_CIRCA_ANSWERS = {
    "yes": "yes",
    "no": "no",
    "probably yes / sometimes yes": "probably yes",
    "probably no": "probably no",
    "in the middle, neither yes nor no": "neither",
}
_TICKET_COLUMNS = ("Short description", "Description", "Assignment group")
_LONG_NUMBER = re.compile(r"\+?\d[\d ().-]{7,}\d")


def circa(fetcher: Fetcher, out: Path) -> None:
    """Conditional answers, and those on which the labellers disagreed, are left out."""
    with fetcher.file(CIRCA, "circa-data.tsv").open(encoding="utf-8", newline="") as file:
        rows = [
            {"ask": row["question-X"], "text": row["answer-Y"], "answer": answer}
            for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
            if (answer := _CIRCA_ANSWERS.get(row["goldstandard1"].lower()))
        ]
    write_lines(out / "circa.jsonl", sample(rows, CIRCA_ROWS))


def off_topic(fetcher: Fetcher, out: Path) -> None:
    parts = json.loads(fetcher.file(CLINC, "data/data_full.json").read_bytes())
    out_of_scope = parts["oos_train"] + parts["oos_val"]
    write(out / "off_topic.txt", "".join(f"{text}\n" for text, _ in out_of_scope))


def banking77(fetcher: Fetcher, out: Path) -> None:
    for part in ("train", "test"):
        content = fetcher.file(POLYAI, f"banking_data/{part}.csv").read_bytes()
        write(out / f"tickets/banking77_{part}.csv", content)


def it_service_desk(fetcher: Fetcher, out: Path) -> None:
    """Drops the callers' names, and masks e-mail addresses and long numbers."""
    writer = csv.writer(table := io.StringIO(), lineterminator="\n")
    writer.writerow(_TICKET_COLUMNS)
    source = fetcher.file(IT_DESK, "input_data.csv")
    with source.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            writer.writerow(
                _LONG_NUMBER.sub("000-0000", EMAIL.sub("user@example.com", row[column]))
                for column in _TICKET_COLUMNS
            )
    write(out / "tickets/it_service_desk.csv", table.getvalue())


def service_desk_threads(fetcher: Fetcher, out: Path) -> None:
    content = fetcher.file(IT_THREADS, "data/raw/sample_utterances.csv").read_bytes()
    write(out / "threads/service_desk_utterances.csv", content)


SETS = {
    "circa": DataSet(
        ("circa.jsonl",),
        circa,
        "Circa (Louis, Roth and Radlinski, 2020), written and labelled by crowd workers",
        "CC BY-SA 4.0",
        f"The {CIRCA_ROWS:,} answers are a different sample.",
    ),
    "off_topic": DataSet(
        ("off_topic.txt",), off_topic, "CLINC150 (Larson and others, 2019)", "CC BY 3.0"
    ),
    "banking77": DataSet(
        ("tickets/banking77_train.csv", "tickets/banking77_test.csv"),
        banking77,
        "Banking77 (Casanueva and others, 2020), PolyAI",
        "CC BY 4.0",
    ),
    "it_service_desk": DataSet(
        ("tickets/it_service_desk.csv",),
        it_service_desk,
        f"An IT service desk's tickets, from {IT_DESK.name}",
        "none stated",
        "A few addresses and numbers may be masked differently.",
    ),
    "service_desk_threads": DataSet(
        ("threads/service_desk_utterances.csv",),
        service_desk_threads,
        f'"Help Desk Tickets" on Mendeley Data, from {IT_THREADS.name}',
        "see Mendeley Data",
    ),
}
