"""How well and how fast free text is read.

    python -m benchmarks.reading DATA

No laptop text was fitted to. Mistakes were read during development in two of its six flowcharts
(`--development`), so the figures that count are those of the other four.
"""

import argparse
import time
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from afp_engine import Helpdesk, Prompt, Reading
from afp_engine.knowledge import KnowledgeBase, Question
from afp_engine.language.reader import Reader
from benchmarks.common import rate, read_lines, timing
from training import calibrate
from training.circa import polarity, read_circa
from training.corpus import read_domains

DEVELOPMENT_AREAS = {"wireless", "laptop_overheating"}

type Row = dict[str, Any]


def read(reader: Reader, row: Row) -> Reading:
    pending = Prompt("question", (row["asked"],)) if row.get("asked") else None
    return reader.read(row["text"], pending, row.get("known", {}))


def facts_of(reading: Reading) -> dict[str, Any]:
    return {fact.question: fact.answer for fact in reading.facts}


def with_questions(knowledge: KnowledgeBase, questions: dict[str, Question]) -> Reader:
    reader = Reader(calibrate.with_questions(knowledge, questions))
    reader.prepare()
    return reader


def score_answers(name: str, rows: list[Row], got: list[Any]) -> None:
    pairs = [(row["answer"], answer) for row, answer in zip(rows, got, strict=True)]
    print(f"{name}: right {rate([wanted == answer for wanted, answer in pairs])}")
    print(f"  reversed {rate([answer not in (wanted, None) for wanted, answer in pairs])}")
    print(f"  abstained {rate([answer is None for _, answer in pairs])}")


def answers(name: str, reader: Reader, rows: list[Row], show: bool) -> None:
    got = [facts_of(read(reader, row)).get(row["asked"]) for row in rows]
    score_answers(name, rows, got)
    for row, answer in zip(rows, got, strict=True):
        if show and answer != row["answer"]:
            print("   ", row, answer)


def messages(reader: Reader, rows: list[Row], show: bool) -> None:
    found, wanted, corrections, acts = [], [], [], []
    for row in rows:
        reading = read(reader, row)
        got = facts_of(reading)
        found += [row["facts"].get(id) == answer for id, answer in got.items()]
        wanted += [got.get(id) == answer for id, answer in row["facts"].items()]
        corrections += [
            got.get(id) == a for id, a in row["facts"].items() if row["known"].get(id, a) != a
        ]
        acts += [reading.act == row["act"]] if row["act"] != "inform" else []
        if show and (got != row["facts"] or reading.act != row["act"]):
            print("   ", row, reading.act, reading.facts)
    print(f"messages: precision {rate(found)}\n  recall {rate(wanted)}")
    print(f"  corrections {rate(corrections)}\n  acts other than inform {rate(acts)}")


def speed(name: str, reader: Reader, rows: list[Row]) -> None:
    seconds = []
    for row in rows:
        started = time.perf_counter()
        read(reader, row)
        seconds.append(time.perf_counter() - started)
    print(f"{name}: {timing(seconds)}")


def thousand_questions(knowledge: KnowledgeBase) -> dict[str, Question]:
    """The real questions among ungated ones from other domains, each in a few wordings."""
    others = [q for domain in read_domains() for q in domain.questions.values()]
    extra = [
        replace(q, id=f"extra{len(others) * copy + number}", ask=lead + q.ask, requires={})
        for copy, lead in enumerate(["", "Please check. ", "One more thing. ", "Right now: "])
        for number, q in enumerate(others)
    ]
    return knowledge.questions | {q.id: q for q in extra[: 1000 - len(knowledge.questions)]}


def circa(knowledge: KnowledgeBase, data: Path) -> None:
    rows = read_circa(data, held_out=True)
    ids = {
        ask: f"q{number}" for number, ask in enumerate(dict.fromkeys(row["ask"] for row in rows))
    }
    reader = with_questions(knowledge, {id: Question(id, ask) for ask, id in ids.items()})
    got = [
        facts_of(reader.read(row["text"], Prompt("question", (ids[row["ask"]],)), {})).get(
            ids[row["ask"]]
        )
        for row in rows
    ]
    # Strictly, no reading of "probably yes", "probably no" or "neither" is right.
    score_answers("circa, held-out questions", rows, got)
    hedged = [{"answer": polarity(row)} for row in rows]
    score_answers("circa, with “probably yes” as yes and “neither” as no answer", hedged, got)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--development", action="store_true", help="the two flowcharts, with mistakes"
    )
    parser.add_argument("--all", action="store_true", help="all six flowcharts")
    options = parser.parse_args()
    folder, show = options.data / "laptops", options.development
    desk = Helpdesk.load(folder)
    knowledge, reader = desk.knowledge, desk.reader
    reader.prepare()

    def rows_of(name: str) -> list[Row]:
        rows = read_lines(folder / f"{name}.jsonl")
        return [row for row in rows if options.all or is_development(row) == options.development]

    def is_development(row: Row) -> bool:
        ids = [row.get("asked"), *row.get("known", {}), *row.get("facts", {})]
        areas = {
            area
            for id in filter(None, ids)
            for area in knowledge.questions[id].requires.get("problem", ())
        }
        return bool({*areas, row.get("answers", {}).get("problem")} & DEVELOPMENT_AREAS)

    answers("answers", reader, rows_of("answers"), show)
    bare = {id: replace(q, statements={}) for id, q in knowledge.questions.items()}
    answers(
        "answers without statements", with_questions(knowledge, bare), rows_of("answers"), False
    )
    passed = [
        (row, row["asked"] not in facts_of(read(reader, row))) for row in rows_of("help_requests")
    ]
    print(f"help requests not taken as an answer: {rate([ok for _, ok in passed])}")
    if show:
        print(*(f"    {row}" for row, ok in passed if not ok), sep="\n")
    # They are model-written, so data that was rebuilt from public sources lacks them.
    mixed = rows_of("messages") if (folder / "messages.jsonl").exists() else []
    if mixed:
        messages(reader, mixed, show)
    openings = [{"text": row["opening"]} for row in rows_of("dialogues")]
    print(
        f"real openings turned away: {rate([read(reader, row).act != 'inform' for row in openings])}"
    )
    if options.development:
        return
    unrelated = (options.data / "off_topic.txt").read_text("utf-8").splitlines()
    print(
        f"off topic, caught: {rate([read(reader, {'text': text}).act == 'off_topic' for text in unrelated])}"
    )
    speed("plain answers", reader, [{**row, "text": row["answer"]} for row in rows_of("answers")])
    free_text = rows_of("answers") + mixed + openings
    speed("free text", reader, free_text)
    speed(
        "free text, 1,000 questions",
        with_questions(knowledge, thousand_questions(knowledge)),
        free_text,
    )
    speed("openings alone", reader, openings)
    if not options.all:
        circa(knowledge, options.data)


if __name__ == "__main__":
    main()
