"""Each converter, on a tiny made-up sample in its source's format, from a local server."""

import io
import json
import pickle
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import unquote

import numpy as np
import pytest
from scipy import sparse
from scipy.io import savemat

from afp_engine.knowledge import KnowledgeBase
from benchmarks.common import read_lines, read_rows
from benchmarks.data import __main__ as command
from benchmarks.data import documents, flodial, messages, tables
from tests.support import ROOT


@pytest.fixture
def github(tmp_path, monkeypatch):
    files, requests = {}, []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(path := unquote(self.path))
            self.send_response(200 if path in files else 404)
            self.end_headers()
            self.wfile.write(files.get(path, b""))

        def log_message(self, *_):
            pass

    def publish(repository, path, content):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        data = text.encode() if isinstance(text, str) else text
        files[f"/{repository.name}/{repository.commit}/{path}"] = data

    def run(*sets):
        mirror = f"http://127.0.0.1:{server.server_port}"
        return command.main([str(tmp_path), *sets, "--mirror", mirror])

    monkeypatch.setenv("no_proxy", "*")
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield SimpleNamespace(publish=publish, run=run, files=files, requests=requests)
        server.shutdown()


def table(folder):
    """Fails unless the product can read it."""
    knowledge = KnowledgeBase.read(folder)
    return knowledge, read_lines(folder / "cases.jsonl"), read_lines(folder / "test.jsonl")


def slots(volunteered, asked):
    return {"explicit_inform_slots": volunteered, "implicit_inform_slots": asked}


def test_gmd12(github, tmp_path):
    for part, disease in (("train", "Hay fever"), ("dev", "Cold"), ("test", "Hay fever")):
        row = {"disease_tag": disease, **slots({"Runny nose": True}, {"Fever": False})}
        path = f"dataset/gmd-12/EnglishVersion/{part}.pk"
        github.publish(tables.BR_AGENT, path, pickle.dumps([row]))
    assert github.run("gmd12") == 0
    knowledge, cases, tests = table(tmp_path / "gmd12")
    answers = {"fever": "no", "runny_nose": "yes"}
    assert cases == [{"recommendation": "hay_fever", "answers": answers, "initial": ["runny_nose"]}]
    assert [test["recommendation"] for test in tests] == ["cold", "hay_fever"]
    assert knowledge.questions["fever"].ask == "Do you have this symptom: fever?"
    assert knowledge.questions["fever"].unrecorded == "no"


def test_symcat90_samples_its_tests(github, tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "MAX_TESTS", 2)
    row = {"disease_tag": "Sprain", "goal": slots({"Ankle pain": True}, {"Swelling": True})}
    goals = pickle.dumps({"train": [row] * 4, "test": [row] * 3})
    github.publish(tables.DIAFORMER, "data/synthetic_dataset/goal_set.p", goals)
    assert github.run("symcat90") == 0
    _, cases, tests = table(tmp_path / "symcat90")
    assert (len(cases), len(tests)) == (4, 2)
    assert tests[0]["answers"] == {"swelling": "yes", "ankle_pain": "yes"}


def test_a_pickle_that_holds_an_object_is_refused(github, tmp_path, capsys):
    github.publish(tables.DIAFORMER, "data/synthetic_dataset/goal_set.p", pickle.dumps(Path("a")))
    assert github.run("symcat90") == 1
    assert "only plain data is loaded" in capsys.readouterr().err
    assert not (tmp_path / "symcat90").exists()


@pytest.mark.parametrize("matrix", [np.array, sparse.csc_array])
def test_news20(github, tmp_path, matrix):
    variables = {
        "vocab": np.array([["orbit", "puck", "description"]], dtype=object),
        "class_names": np.array([["sci.space"], ["rec.sport.hockey"]], dtype=object),
        "trainW": matrix([[2.0, 0, 1], [0, 3, 0]]),
        "trainC": matrix([[1.0, 0], [0, 1]]),
        "testW": matrix([[0.0, 1, 0]]),
        "testC": matrix([[0.0, 1]]),
    }
    savemat(file := io.BytesIO(), variables)
    github.publish(tables.PMTK, "20news_w1000/20news_w1000.mat", file.getvalue())
    assert github.run("news20") == 0
    knowledge, cases, tests = table(tmp_path / "news20")
    assert cases[0]["answers"] == {"orbit": "yes", "description_2": "yes"}
    assert tests == [
        {"recommendation": "rec_sport_hockey", "answers": {"puck": "yes"}, "initial": ["puck"]}
    ]
    assert knowledge.recommendations[cases[0]["recommendation"]].title == "sci.space"


@pytest.mark.parametrize("name", ["dxy", "mz4"])
def test_consultations(github, tmp_path, name):
    row = {"pid": "1", "exp_sxs": {"头晕": "1"}, "imp_sxs": {"口干": "0"}, "label": "中暑"}
    for part in ("train", "test"):
        github.publish(tables.DXFORMER, f"data/{name}/{part}_set.json", [row])
    assert github.run(name) == 0
    knowledge, cases, tests = table(tmp_path / name)
    expected = {"recommendation": "r0", "answers": {"q0": "no", "q1": "yes"}, "initial": ["q1"]}
    assert cases == tests == [expected]
    assert knowledge.questions["q1"].ask == "有头晕吗?"
    assert knowledge.questions["q1"].unrecorded == "unmentioned"


def test_soybean(github, tmp_path):
    header = (
        "% A comment, with a comma\n@RELATION beans\n\n@ATTRIBUTE leaf-size \t\t{small,mid, large}\n"
        "@ATTRIBUTE hail\t{yes,no}\n@ATTRIBUTE class \t\t{leaf-spot, root-rot}\t\n\n@DATA\n\n"
    )
    github.publish(tables.WEKA_FILES, "data/soybean.arff", header + "large, ?, root-rot\n" * 10)
    assert github.run("soybean") == 0
    knowledge, cases, tests = table(tmp_path / "soybean")
    assert (len(cases), len(tests)) == (7, 3)
    assert cases[0] == {
        "recommendation": "root_rot",
        "answers": {"leaf_size": "large"},
        "initial": [],
    }
    assert knowledge.questions["leaf_size"].answers == ("small", "mid", "large")


def test_circa(github, tmp_path):
    rows = [
        "id\tcontext\tquestion-X\tcanquestion-X\tanswer-Y\tjudgements\tgoldstandard1\tgoldstandard2",
        '0\tc\tHungry?\tI am.\t"A bit\tx\tProbably yes / sometimes yes\tYes',
        "1\tc\tComing?\tI am.\tIf it is dry.\tx\tYes, subject to some conditions\tx",
        "2\tc\tTired?\tI am.\tWho knows.\tx\tNA\tNA",
    ]
    github.publish(messages.CIRCA, "circa-data.tsv", "\n".join(rows))
    assert github.run("circa") == 0
    expected = {"ask": "Hungry?", "text": '"A bit', "answer": "probably yes"}
    assert read_lines(tmp_path / "circa.jsonl") == [expected]


def test_off_topic(github, tmp_path):
    parts = {f"oos_{part}": [[f"a {part} line", "oos"]] for part in ("val", "test", "train")}
    github.publish(messages.CLINC, "data/data_full.json", parts)
    assert github.run("off_topic") == 0
    assert (tmp_path / "off_topic.txt").read_text() == "a train line\na val line\n"


def test_it_tickets_lose_names_addresses_and_long_numbers(github, tmp_path):
    export = (
        "Short description,Description,Caller,Assignment group\n"
        'no sound,"from: a.b@mail.test\r\ncall +44 20 7946 0000 about error 1603",abc def,GRP_3\n'
    )
    github.publish(messages.IT_DESK, "input_data.csv", export)
    assert github.run("it_service_desk") == 0
    body = "from: user@example.com\r\ncall 000-0000 about error 1603"
    assert read_rows(tmp_path / "tickets/it_service_desk.csv") == [["no sound", body, "GRP_3"]]


def test_files_that_are_copied(github, tmp_path):
    microsoft = documents.MICROSOFT
    copies = {
        "threads/service_desk_utterances.csv": (
            messages.IT_THREADS,
            "data/raw/sample_utterances.csv",
        ),
        "articles/teams/articles/calls/no sound.md": (microsoft, "Teams/calls/no sound.md"),
        **{f"flowcharts/{name}": chart[:2] for name, chart in documents.CHARTS.items()},
    }
    for name, source in copies.items():
        github.publish(*source, name)
    tree = [{"path": "calls", "type": "tree"}, {"path": "calls/no sound.md", "type": "blob"}]
    listing = f"/repos/{microsoft.name}/git/trees/{microsoft.commit}:Teams?recursive=1"
    github.files[listing] = json.dumps({"tree": tree}).encode()
    assert github.run("service_desk_threads", "teams", "flowcharts") == 0
    assert [(tmp_path / name).read_text() for name in copies] == list(copies)


def test_wix(github, tmp_path):
    id = "0123456789abcdef"
    article = {"id": id, "title": "Adding a page", "text": "Adding a page\nClick Add. "}
    row = {"question": "How do I add a page?", "article_ids": [id], "contexts": [article]}
    github.publish(documents.WIX_SAMPLE, "data/public/wixqa_public_rag_sample.jsonl", row)
    assert github.run("wix") == 0
    (question,) = read_lines(tmp_path / "articles/wix/questions.jsonl")
    assert question == {"kind": "clear", "opening": row["question"], "articles": ["0123456789a.md"]}
    page = tmp_path / "articles/wix/articles/0123456789a.md"
    assert page.read_text() == "# Adding a page\n\nClick Add.\n"


def publish_flodial(github, copies=1):
    texts = ["Is the lamp on?", "Plug it in.", "Is the fan loud?", "Clean the fan.", "Restart it."]
    chart = {
        "nodes": {
            str(n): {"label": text[:-1], "utterance": text} for n, text in enumerate(texts, 1)
        },
        "edges": {"1": {"no": "2", "yes": "3"}, "3": {"yes": "4", "no": "5"}},
        "supporting_faqs": [{"q": "Which lamp?", "a": "The one at the side.", "id": "0"}],
    }
    for name in flodial.PROBLEMS:
        github.publish(flodial.FLODIAL, f"knowledge-sources/{name}.json", chart)

    def dialogue(name, *turns):
        utterances = [
            {"speaker": ("user", "agent")[n % 2], "utterance": text, "grounded_doc_id": node}
            for n, (text, node) in enumerate(turns)
        ]
        thanks = {"speaker": "user", "utterance": "Thanks."}
        return {"flowchart": name, "utterences": [*utterances, thanks]}

    asks_for_help = dialogue(
        "power",
        *[("It is dead. ", "chart-0"), ("Lamp on?", "chart-1"), ("What lamp?", "chart-1")],
        *[("At the side.", "faq-0"), ("It glows.", "chart-1"), ("Loud fan?", "chart-3")],
        *[("Silent.", "chart-3"), ("Restart it.", "chart-5")],
    )
    skips = dialogue(
        "power",
        *[("Dead, but the lamp is on.", "chart-0"), ("Noisy?", "chart-3")],
        *[("It roars.", "chart-3"), ("Clean it.", "chart-4")],
    )
    sources = [asks_for_help, skips] * copies + [dialogue("car_steering", ("It pulls.", "chart-0"))]
    github.publish(flodial.FLODIAL, "dialogs/test_dialogs.json", dict(enumerate(sources)))


def test_laptops(github, tmp_path):
    publish_flodial(github)
    assert github.run("laptops") == 0
    folder, lamp, fan = tmp_path / "laptops", "power_question_1", "power_question_3"
    knowledge = KnowledgeBase.read(folder)
    assert (len(knowledge.cases), knowledge.area.id) == (18, "problem")
    assert knowledge.questions[lamp].statements["no"] == "The lamp is not on."
    assert knowledge.questions[lamp].help == "The one at the side."
    assert read_lines(folder / "help_requests.jsonl") == [{"asked": lamp, "text": "What lamp?"}]
    answers = [(row["text"], row["answer"]) for row in read_lines(folder / "answers.jsonl")]
    assert answers == [("It glows.", "yes"), ("Silent.", "no"), ("It roars.", "yes")]
    assert read_lines(folder / "dialogues.jsonl")[1] == {
        "opening": "Dead, but the lamp is on.",
        "recommendation": "power_4",
        "agent_questions": 1,
        "answers": {"problem": "power", lamp: "yes", fan: "yes"},
        "replies": {"problem": flodial.PROBLEMS["power"], lamp: "It glows.", fan: "It roars."},
    }


def test_laptop_threads(github, tmp_path):
    publish_flodial(github, copies=5)
    assert github.run("laptop_threads") == 0
    threads, users, lines = (
        read_lines(tmp_path / f"threads/laptops/{name}.jsonl")
        for name in ("threads", "test", "agent_lines")
    )
    assert (len(threads), len(users)) == (7, 3)
    thread = next(each for each in threads if each["category"] == "Restart it (power 5)")
    assert thread["messages"][:2] == [
        {"author": "customer", "body": "It is dead."},
        {"author": "agent", "body": "Lamp on?"},
    ]
    assert {"text": "Noisy?", "node": "power/chart-3"} in lines
    replies = {"power/chart-4": "It roars.", "power/chart-5": "Silent."}
    assert all(user["replies"]["power/chart-3"] == replies[user["node"]] for user in users)


def test_a_failed_set_is_named_and_a_second_run_fetches_only_the_rest(github, tmp_path, capsys):
    github.publish(messages.POLYAI, "banking_data/train.csv", "text,category\nLost it,card\n")
    publish_flodial(github)
    assert github.run("banking77", "laptops") == 1
    output = capsys.readouterr()
    assert "test.csv answered 404" in output.err and "Not built: banking77." in output.err
    assert "CDLA-Sharing-1.0" in output.out and "`messages.jsonl` is missing" in output.out
    assert not (tmp_path / "tickets").exists()

    github.publish(messages.POLYAI, "banking_data/test.csv", "text,category\nNo PIN,pin\n")
    github.requests.clear()
    assert github.run("banking77", "laptops") == 0
    assert [path.rpartition("/")[2] for path in github.requests] == ["test.csv"]
    assert "laptops: already there" in capsys.readouterr().out
    assert read_rows(tmp_path / "tickets/banking77_train.csv") == [["Lost it", "card"]]
    assert read_rows(tmp_path / "tickets/banking77_test.csv") == [["No PIN", "pin"]]


def test_the_readme_credits_every_set():
    readme = (ROOT / "benchmarks/data/README.md").read_text()
    assert [name for name in command.SETS if f"`{name}`" not in readme] == []
