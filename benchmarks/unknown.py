"""Problems that the knowledge base has no fix for.

    python -m benchmarks.unknown DATA [banking] [laptops] [tables]

Each part withholds fixes, and counts how often the bot says so, and how often it is sure of another.
"""

import json
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import yaml

from afp_engine import Helpdesk, Reply
from afp_engine.evaluation import unknown
from afp_engine.evaluation.experiment import BOT, Experiment
from afp_engine.knowledge import KnowledgeBase
from afp_engine.knowledge.writing import new_id
from benchmarks.common import rate, read_lines, read_rows
from benchmarks.dialogues import replay
from benchmarks.inference import MAIN, OTHERS, SLIPPING
from benchmarks.tickets import run_import

WITHOUT_FLOWCHARTS = ("laptop_battery", "lcd_problem")
TABLE_USERS = 300


def banking(data: Path, folder: Path) -> None:
    """Every fourth topic, by name, is left out of the import. Every second test message opens a chat."""
    rows = read_rows(data / "tickets" / "banking77_train.csv")
    withheld = set(sorted({label for _, label in rows})[3::4])
    kb = run_import(["text", "category"], [r for r in rows if r[1] not in withheld], folder)
    desk, new, known = Helpdesk.load(kb), [], []
    for text, label in read_rows(data / "tickets" / "banking77_test.csv")[::2]:
        reply = desk.conversation().say(text)
        is_outright = len(reply.recommendations) == 1
        if label in withheld:
            new.append((is_outright, reply.is_turned_away))
        else:
            is_shown = new_id(label, ()) in reply.recommendations
            known.append((is_shown, is_shown and is_outright))
    print(f"  threshold: {desk.knowledge.settings.threshold}")
    names = ("withheld, one fix outright", "withheld, told", "known, shown", "known, outright")
    columns = [*zip(*new, strict=True), *zip(*known, strict=True)]
    for name, column in zip(names, columns, strict=True):
        print(f"  {name}: {rate(column)}")


def laptops(data: Path, folder: Path) -> None:
    whole, dialogues = Helpdesk.load(data / "laptops"), read_lines(data / "laptops/dialogues.jsonl")
    part = Helpdesk.load(_without_flowcharts(whole.knowledge, folder / "kb"))
    misled, before, after = [], [], []
    for dialogue in dialogues:
        if dialogue["answers"]["problem"] in WITHOUT_FLOWCHARTS:
            misled.append(_stated(part, dialogue, whole.knowledge) >= 80)
        else:
            before.append(replay(whole.conversation().say, dialogue, whole.knowledge).right)
            after.append(replay(part.conversation().say, dialogue, whole.knowledge).right)
    print(f"  withheld, a fix stated at 80% or more: {rate(misled)}")
    print(f"  the others, right: {rate(after)}; with all six flowcharts {rate(before)}")


def tables(data: Path, _: Path) -> None:
    """Each fifth of the fixes is withheld in turn, with 5% of answers wrong."""
    for name in (*MAIN, *OTHERS):
        whole = Experiment.split(KnowledgeBase.read(data / name), users=TABLE_USERS)
        groups = [ids for g in range(unknown.GROUPS) if (ids := unknown.withheld_fixes(whole, g))]
        parts = (unknown.without(whole, ids) for ids in groups)
        runs = [part.run(BOT, part.methods()[BOT], SLIPPING, turns=10) for part in parts]
        result = unknown.Unknown.of(len(groups[0]), runs)
        print(
            f"  {name}: stops are right {result.right_when_stopped} of "
            f"{result.right_when_stopped.count}; known users stop {result.others_stopped}; "
            f"told: withheld {result.told}, known {result.others_told}",
            flush=True,
        )


def _stated(desk: Helpdesk, dialogue: dict, knowledge: KnowledgeBase) -> int:
    """The highest percentage in the last reply."""
    chat, replies = desk.conversation(), list[Reply]()

    def say(text: str) -> Reply:
        replies.append(chat.say(text))
        return replies[-1]

    replay(say, dialogue, knowledge)
    return max(map(int, re.findall(r"about (\d+)%", replies[-1].text)), default=0)


def _without_flowcharts(knowledge: KnowledgeBase, folder: Path) -> Path:
    shutil.copytree(knowledge.folder, folder, copy_function=shutil.copyfile)
    cases = read_lines(folder / "cases.jsonl")
    cases = [case for case in cases if case["answers"]["problem"] not in WITHOUT_FLOWCHARTS]
    (folder / "cases.jsonl").write_text("".join(f"{json.dumps(case)}\n" for case in cases))
    used = {
        "questions": {id for case in cases for id in case["answers"]},
        "recommendations": {case["recommendation"] for case in cases},
    }
    for name, ids in used.items():
        content = yaml.safe_load((path := folder / f"{name}.yml").read_text("utf-8"))
        content[name] = {id: entry for id, entry in content[name].items() if id in ids}
        for area in WITHOUT_FLOWCHARTS if name == "questions" else ():
            del content[name]["problem"]["answers"][area]
        path.write_text(yaml.safe_dump(content, sort_keys=False), "utf-8")
    return folder


PARTS: dict[str, Callable[[Path, Path], None]] = {
    "banking": banking,
    "laptops": laptops,
    "tables": tables,
}

if __name__ == "__main__":
    for part in sys.argv[2:] or PARTS:
        print(f"\n{part}", flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[part](Path(sys.argv[1]), Path(scratch))
