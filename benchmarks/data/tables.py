"""The six tables of answers and diagnoses on which inference is measured."""

import json
import pickle
import random
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from io import StringIO
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from scipy import sparse
from scipy.io import arff, loadmat

from afp_engine.knowledge.questions import CASE_COLUMNS
from afp_engine.knowledge.writing import new_id
from benchmarks.data.building import SEED, DataSet, Json, sample, split, write_knowledge_base
from benchmarks.data.fetching import Fetcher, Repository

BR_AGENT = Repository("lwgkzl/BR-Agent", "300b6d1e637db81e67012c10ebb1797a1931f74f")
DIAFORMER = Repository("jymChen/Diaformer", "45491f33145003290278d0eacdc87a1d1d786b2d")
DXFORMER = Repository("lemuria-wchen/DxFormer", "da85c1aa6377bb2ea9919a3729202245f1fe425f")
PMTK = Repository("probml/pmtkdata", "2a4061e254f38590838bb362cc99a64f52af0704")
WEKA_FILES = Repository(
    "garfieldnate/Weka_AnalogicalModeling", "e1b2acc3d60b34743a4393c985f13ac160c32902"
)
MAX_TESTS = 2_000
_CONSULTATION_ANSWERS = {"1": "yes", "0": "no", "2": "unsure"}


class Record(NamedTuple):
    """One row of a source, in the source's own names."""

    label: str
    answers: dict[str, str]
    initial: list[str]
    """The questions that the user answers without being asked."""


def gmd12(fetcher: Fetcher, out: Path) -> None:
    train, dev, test = (
        [
            _from_slots(row["disease_tag"], row)
            for row in _unpickle(fetcher.file(BR_AGENT, f"dataset/gmd-12/EnglishVersion/{part}.pk"))
        ]
        for part in ("train", "dev", "test")
    )
    _write_table(out / "gmd12", train, dev + test, _symptom, unrecorded="no")


def symcat90(fetcher: Fetcher, out: Path) -> None:
    goals = _unpickle(fetcher.file(DIAFORMER, "data/synthetic_dataset/goal_set.p"))
    train, test = (
        [_from_slots(row["disease_tag"], row["goal"]) for row in goals[part]]
        for part in ("train", "test")
    )
    _write_table(out / "symcat90", train, sample(test, MAX_TESTS), _symptom, unrecorded="no")


def news20(fetcher: Fetcher, out: Path) -> None:
    matlab = loadmat(fetcher.file(PMTK, "20news_w1000/20news_w1000.mat"), spmatrix=False)
    words, groups = (
        [str(cell.item()) for cell in matlab[key].ravel()] for key in ("vocab", "class_names")
    )
    chance = random.Random(SEED)

    def records(part: str) -> Iterable[Record]:
        """The counts have shape (documents, words), and the one-hot labels (documents, groups)."""
        counts, labels = (sparse.lil_array(matlab[f"{part}{kind}"]) for kind in "WC")
        for columns, (group,) in zip(counts.rows, labels.rows, strict=True):
            present = [words[column] for column in columns]
            yield Record(groups[group], dict.fromkeys(present, "yes"), [chance.choice(present)])

    _write_table(
        out / "news20",
        list(records("train")),
        sample(list(records("test")), MAX_TESTS),
        lambda word: {"ask": f"Does it mention '{word}'?"},
        unrecorded="no",
    )


def consultations(name: str, fetcher: Fetcher, out: Path) -> None:
    """As in the published protocol, a symptom that never came up has an answer of its own."""

    def record(row: Json) -> Record:
        symptoms = row["imp_sxs"] | row["exp_sxs"]
        answers = {symptom: _CONSULTATION_ANSWERS[code] for symptom, code in symptoms.items()}
        return Record(row["label"], answers, list(row["exp_sxs"]))

    files = (fetcher.file(DXFORMER, f"data/{name}/{part}_set.json") for part in ("train", "test"))
    train, test = ([record(row) for row in json.loads(file.read_bytes())] for file in files)
    answers = [*_CONSULTATION_ANSWERS.values(), "unmentioned"]
    _write_table(
        out / name,
        train,
        test,
        lambda symptom: {"ask": f"有{symptom}吗?", "answers": list(answers)},
        unrecorded="unmentioned",
        numbered=True,
    )


def soybean(fetcher: Fetcher, out: Path) -> None:
    text = fetcher.file(WEKA_FILES, "data/soybean.arff").read_text("utf-8")
    # SciPy would take the space after a comma for a part of the value.
    rows, attributes = arff.loadarff(StringIO(text.replace(", ", ",")))
    records = []
    for row in rows:
        values = {name: row[name].decode() for name in attributes}
        label = values.pop("class")
        records.append(Record(label, {k: v for k, v in values.items() if v != "?"}, []))
    _write_table(
        out / "soybean",
        *split(records),
        lambda name: {"ask": f"What is the {name}?", "answers": list(attributes[name][1])},
        unrecorded="unknown",
    )


class _PlainUnpickler(pickle.Unpickler):
    """Loads only lists, dictionaries and the like, so that a downloaded pickle cannot run code."""

    def find_class(self, module: str, name: str) -> NoReturn:
        raise ValueError(f"a pickle asks for {module}.{name}, and only plain data is loaded")


def _unpickle(path: Path) -> Any:
    with path.open("rb") as file:
        return _PlainUnpickler(file).load()


def _from_slots(disease: str, slots: Json) -> Record:
    volunteered = slots["explicit_inform_slots"]
    symptoms = slots["implicit_inform_slots"] | volunteered
    answers = {symptom: "yes" if present else "no" for symptom, present in symptoms.items()}
    return Record(disease, answers, list(volunteered))


def _symptom(name: str) -> Json:
    return {"ask": f"Do you have this symptom: {name.lower()}?"}


def _write_table(
    folder: Path,
    train: Sequence[Record],
    test: Sequence[Record],
    question: Callable[[str], Json],
    *,
    unrecorded: str,
    numbered: bool = False,
) -> None:
    """`question` words a source's column. With `numbered`, ids are q0 and r0 instead of names."""
    records = [*train, *test]
    columns = _ids({name for row in records for name in row.answers}, "q" if numbered else "")
    labels = _ids({row.label for row in records}, "r" if numbered else "")

    def case(row: Record) -> Json:
        return {
            "recommendation": labels[row.label],
            "answers": {columns[name]: answer for name, answer in row.answers.items()},
            "initial": [columns[name] for name in row.initial],
        }

    write_knowledge_base(
        folder,
        unrecorded=unrecorded,
        questions={id: question(name) for name, id in columns.items()},
        fixes={id: {"title": name} for name, id in labels.items()},
        cases=map(case, train),
        tests=map(case, test),
    )


def _ids(names: Iterable[str], prefix: str) -> dict[str, str]:
    """A word such as "description" gets a suffix, because a case has a column of that name."""
    ids: dict[str, str] = {}
    for number, name in enumerate(sorted(names)):
        ids[name] = f"{prefix}{number}" if prefix else new_id(name, {*CASE_COLUMNS, *ids.values()})
    return ids


_OTHER_TESTS = f"The {MAX_TESTS:,} test cases are a different random sample."
SETS = {
    "gmd12": DataSet(("gmd12",), gmd12, f"GMD-12, from {BR_AGENT.name}", "MIT (the repository)"),
    "symcat90": DataSet(
        ("symcat90",),
        symcat90,
        f"SymCat-90, synthetic, from {DIAFORMER.name}",
        "none stated",
        _OTHER_TESTS,
    ),
    "news20": DataSet(
        ("news20",),
        news20,
        f"20 Newsgroups, reduced to 1,000 words, from {PMTK.name}",
        "none stated",
        f"{_OTHER_TESTS} So are the words that users open with.",
    ),
    **{
        name: DataSet(
            (name,),
            partial(consultations, name),
            f"{title}, real consultations in Chinese, from {DXFORMER.name}",
            "MIT (the repository)",
        )
        for name, title in (("dxy", "Dxy"), ("mz4", "MZ-4"))
    },
    "soybean": DataSet(
        ("soybean",),
        soybean,
        "Soybean (Michalski and Chilausky, 1980), UCI Machine Learning Repository, "
        f"from the copy in {WEKA_FILES.name}",
        "see UCI",
        "The 70/30 split is a different random one.",
    ),
}
