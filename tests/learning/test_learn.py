"""`afp learn`, from a file and from reviewed outcomes."""

import json
import random
import subprocess

import numpy as np
import pytest

from afp_engine import Helpdesk, InputError, progress
from afp_engine.knowledge import KnowledgeBase
from afp_engine.learning import approval, comparison
from afp_engine.learning.label_check import looks_shuffled
from afp_engine.learning.update import learn_file, learn_reviewed
from afp_engine.store.outcomes import Outcomes
from afp_engine.store.reviews import Reviews
from tests.learning.recorded import TO_THE_VPN, RecordedChat, answers
from tests.renaming import edited
from tests.support import AFP, afp, causes, write_kb

CASE = {"recommendation": "no_access", "answers": {"network_ok": "no"}}


def write_cases(path, cases):
    records = (
        c if isinstance(c, dict) else {"recommendation": c[0], "answers": c[1]} for c in cases
    )
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records))
    return path


def learned(folder):
    path = folder / "learned.jsonl"
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def kb(desk):
    return desk.knowledge.folder


def test_lookalikes_each_count_and_a_file_counts_once(kb, tmp_path):
    file = write_cases(tmp_path / "new.jsonl", [CASE] * 3)
    assert learn_file(kb, file).added == 3
    before = contents(kb)
    again = learn_file(kb, file)
    assert (again.added, again.known, contents(kb)) == (0, 3, before)
    (longer := tmp_path / "export.csv").write_text(
        "recommendation,network_ok\n" + "no_access,N\n" * 4
    )
    assert learn_file(kb, longer).added == 1
    assert learn_file(kb, write_cases(file, [{**CASE, "id": 77}])).added == 1
    assert len(Helpdesk.load(kb).knowledge.cases) == 4 + 5


def test_bad_input_is_placed_and_changes_nothing(kb, tmp_path):
    before = contents(kb)
    file = write_cases(tmp_path / "new.jsonl", [CASE, {**CASE, "recommendation": "no_acess"}])
    result = afp("learn", "--kb", kb, "--from", file)
    assert result.returncode == 2
    assert result.stderr.startswith(f"{file}:2: unknown recommendation 'no_acess'. Did you mean")
    for path, cause in [(kb / "cases.jsonl", "already"), (tmp_path / "none.csv", "no such file")]:
        with pytest.raises(InputError, match=cause):
            learn_file(kb, path)
    assert contents(kb) == before


def test_a_clear_regression_is_refused_unless_forced(tmp_path):
    ids, cases = causes(160, each=1, questions=8)
    kb = write_kb(tmp_path / "kb", ids, cases[:45], unrecorded="no")
    others = {"fix0": "fix1", "fix1": "fix2", "fix2": "fix0"}
    wrong = write_cases(tmp_path / "wrong.jsonl", [(others[fix], said) for fix, said in cases[45:]])
    before, result = contents(kb), afp("learn", "--kb", kb, "--from", wrong, "--json")
    report = json.loads(result.stdout)
    assert (result.returncode, report["refused"], contents(kb)) == (1, True, before)
    assert report["existing"]["is_held_out"]
    assert report["existing"]["before"] > 0.8 > 0.3 > report["existing"]["after"]
    # The wrong cases agree with each other, which must not excuse them.
    assert report["new"]["after"] > report["new"]["before"]
    assert "despite a regression" in learn_file(kb, wrong, force=True).summary
    assert len(learned(kb)) == 115


def test_accuracy_is_measured_on_cases_that_were_not_fitted(tmp_path):
    # Each case has a symptom of its own and nothing else, so only memory could tell its fix.
    cases = [(f"fix{n % 4}", {f"s{n}": "yes"}) for n in range(32)]
    records = [{"recommendation": f, "answers": a, "initial": list(a)} for f, a in cases]
    kb = write_kb(tmp_path / "kb", [f"s{n}" for n in range(32)], records[:4], unrecorded="no")
    update = learn_file(kb, write_cases(tmp_path / "new.jsonl", records[4:]), force=True)
    assert (update.existing.is_held_out, update.existing.before) == (False, 1)
    assert (update.new.cases, update.new.after <= 0.5) == (8, True)


def test_descriptions_are_learned_and_sampled_for_the_comparison(kb, tmp_path, monkeypatch):
    monkeypatch.setattr(comparison, "MAX_DESCRIPTIONS", 5)
    cases = [
        {"recommendation": "no_access", "description": f"My library card {n} has run out"}
        for n in range(20)
    ]
    update = learn_file(kb, write_cases(tmp_path / "new.jsonl", cases))
    assert (update.new.cases, update.new.after, update.refused) == (6, 1, False)
    assert [case["description"] for case in learned(kb)] == [c["description"] for c in cases]


def start_learning(kb, file):
    command = [*AFP, "learn", "--kb", kb, "--from", file, "--json"]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_a_kill_leaves_the_old_cases_and_two_runs_at_once_lose_none(kb, tmp_path):
    learn_file(kb, write_cases(tmp_path / "first.jsonl", [CASE]))
    files = [
        write_cases(tmp_path / f"{name}.jsonl", [{**CASE, "id": name}] * 9) for name in ("a", "b")
    ]
    before = contents(kb)
    with start_learning(kb, files[0]) as run:
        assert run.stderr.readline().startswith("Fitting")
        run.kill()
    assert (run.returncode, contents(kb)) == (-9, before)
    runs = [start_learning(kb, file) for file in files]
    assert [json.loads(run.communicate()[0])["added"] for run in runs] == [9, 9]
    assert len(learned(kb)) == 19


def test_a_kill_in_the_middle_of_writing_leaves_the_old_file(kb, tmp_path):
    learn_file(kb, write_cases(tmp_path / "first.jsonl", [CASE]))
    before, file = learned(kb), write_cases(tmp_path / "new.jsonl", [CASE] * 3)
    dying = "import os; os.fsync = lambda _: os.kill(os.getpid(), 9); import afp_cli.__main__"
    run = subprocess.run([AFP[0], "-c", dying, "learn", "--kb", kb, "--from", file], check=False)
    assert (run.returncode, learned(kb)) == (-9, before)
    assert learn_file(kb, file).added == 2


def test_an_edit_during_the_comparison_is_not_written_over(kb, tmp_path):
    def edit(*_):
        write_cases(kb / "learned.jsonl", [CASE])

    with progress.listening(edit), pytest.raises(InputError, match="edited meanwhile"):
        learn_file(kb, write_cases(tmp_path / "new.jsonl", [CASE] * 2))
    assert learned(kb) == [CASE]


def test_only_what_a_person_accepted_is_learned(desk, kb, either_engine):
    reviews, fixes = Reviews(either_engine), desk.knowledge.recommendations
    chat = RecordedChat(desk, either_engine).says(*TO_THE_VPN, "/solved")

    def learn(**options):
        update = learn_reviewed(kb, reviews, "owner", **options)
        assert reviews.count_to_learn() == 0
        return update.added, update.removed, [case["recommendation"] for case in learned(kb)]

    assert learn() == (0, 0, [])
    outcome = Outcomes(either_engine).find(chat.id)
    approval.accept(reviews, outcome, fixes["install_vpn"], "agent")
    # What the user says after the review is not what was approved.
    chat.says("/undo", answers(vpn_running="yes"))
    assert learn() == (1, 0, ["install_vpn"])
    assert (learned(kb)[0]["id"], learned(kb)[0]["answers"]["vpn_running"]) == (chat.id, "no")
    assert learn() == learn(again=True) == (0, 0, ["install_vpn"])

    (kb / "learned.jsonl").unlink()
    assert learn() == (0, 0, [])
    assert learn(again=True) == (1, 0, ["install_vpn"])
    approval.accept(reviews, outcome, fixes["no_access"], "agent")
    assert learn(force=True) == (1, 1, ["no_access"])
    approval.dismiss(reviews, outcome, "agent")
    assert learn() == (0, 1, [])
    assert [deed.person for deed in reviews.history(limit=2)] == ["owner", "agent"]


def test_a_ticket_takes_its_true_fix_and_outlives_an_edit(desk, kb, engine):
    chat = RecordedChat(desk, engine).says(*TO_THE_VPN)
    reference = chat.say("/human").handoff.reference
    fixes = kb / "recommendations.yml"
    original = fixes.read_text()
    fixes.write_text(f"{original}  renew_it:\n    title: Renew it\n")
    assert afp("tickets", reference, "--fix", "renew_it", "--kb", kb).returncode == 0
    with_it = fixes.read_text()
    fixes.write_text(original)
    assert learn_reviewed(kb, Reviews(engine), "owner").skipped == [chat.id]
    fixes.write_text(with_it)
    assert afp("learn", "--kb", kb).stdout.startswith("Learned 1 case.")
    assert learned(kb)[0]["recommendation"] == "renew_it"


def test_a_description_is_learned_without_its_people(kb, tmp_path):
    description = "Ask Priya Kowalski at p.k@example.com or +44 20 7946 0958, the VPN drops"
    cases = [
        {
            "recommendation": next(iter(KnowledgeBase.read(kb).recommendations)),
            "description": description,
        }
    ]
    learn_file(kb, write_cases(tmp_path / "new.jsonl", cases), force=True)
    assert learned(kb)[0]["description"] == "Ask [name] at [address] or [phone], the VPN drops"


def test_a_case_whose_fix_is_deleted_is_skipped_and_named_and_stays(kb, tmp_path):
    fixes = kb / "recommendations.yml"
    original = fixes.read_text()
    fixes.write_text(f"{original}  renew:\n    title: Renew it\n")
    learn_file(kb, write_cases(tmp_path / "a.jsonl", [CASE | {"recommendation": "renew"}]))
    name = learned(kb)[0]["id"]
    fixes.write_text(original)
    assert Helpdesk.load(kb).model.case_count == 4
    assert f"no longer exists: {name} (renew)." in afp("learn", "--kb", kb).stdout
    update = learn_file(kb, write_cases(tmp_path / "b.jsonl", [CASE]))
    assert (update.added, update.orphans, update.existing.cases) == (1, {name: "renew"}, 4)
    assert [case["recommendation"] for case in learned(kb)] == ["renew", "no_access"]


def test_a_rename_neither_loses_nor_repeats_what_is_learned(desk, kb, engine, tmp_path):
    reviews, vpn = Reviews(engine), desk.knowledge.recommendations["install_vpn"]

    def accept(sender):
        chat = RecordedChat(desk, engine, sender).says(*TO_THE_VPN, "/solved")
        approval.accept(reviews, Outcomes(engine).find(chat.id), vpn, "agent")

    accept("learned")
    learn_reviewed(kb, reviews, "owner")
    learn_file(kb, file := write_cases(tmp_path / "new.jsonl", [CASE] * 2), force=True)
    accept("waiting")
    before = learned(kb)
    edited(kb, "recommendations", "install_vpn", "vpn")
    edited(kb, "recommendations", "no_access", "denied")
    edited(kb, "questions", "network_ok", "online")
    edited(kb, "questions", "on_campus", "on_site")
    update = learn_reviewed(kb, reviews, "owner", again=True)
    assert (update.added, update.removed, update.skipped, learned(kb)[:3]) == (1, 0, [], before)
    assert (learned(kb)[3]["recommendation"], learned(kb)[3]["answers"]["on_site"]) == ("vpn", "no")
    update = learn_file(kb, write_cases(file, [CASE] * 3), force=True)
    assert (update.added, update.known) == (1, 2)


def test_harmless_cases_are_learned_one_by_one_and_shuffled_ones_are_not(tmp_path):
    ids, cases = causes(200, fixes=4, each=1, questions=8, noise=0.1)
    kb = write_kb(tmp_path / "kb", ids, cases[:80], unrecorded="no", unknown_problems=0)
    for id, (fix, said) in enumerate(cases[80:86], 1):
        case = {"id": id, "recommendation": fix, "answers": said}
        update = learn_file(kb, write_cases(tmp_path / "new.jsonl", [case]))
        assert (update.added, update.refused) == (1, False)
        assert update.existing.lost <= 1
    labels, said = zip(*cases[88:], strict=True)
    wrong = zip(random.Random(0).sample(labels, len(labels)), said, strict=True)
    assert learn_file(kb, write_cases(tmp_path / "new.jsonl", wrong)).refused


def test_a_small_shuffled_batch_is_refused_though_accuracy_holds(tmp_path):
    ids, cases = causes(175, fixes=8, each=1, questions=12)
    kb = write_kb(tmp_path / "kb", ids, cases[:160], unrecorded="no", unknown_problems=0)
    labels, said = zip(*cases[160:], strict=True)
    wrong = zip(random.Random(0).sample(labels, len(labels)), said, strict=True)
    update = learn_file(kb, write_cases(tmp_path / "new.jsonl", wrong))
    assert (update.regression, update.mislabelled, learned(kb)) == (False, True, [])
    assert "their fixes look unrelated" in update.summary
    assert not learn_file(kb, write_cases(tmp_path / "new.jsonl", cases[160:])).refused


def test_labels_that_the_bot_only_disagrees_with_do_not_look_shuffled():
    labels, sure = np.arange(20), np.eye(20)
    confused = 0.7 * np.roll(sure, 1, axis=1) + 0.01
    assert looks_shuffled(confused, labels)
    # The bot is wrong every time, but the right fix comes second.
    assert not looks_shuffled(confused + 0.1 * sure, labels)
    assert not looks_shuffled(np.full((20, 20), 0.05), labels)
    assert not looks_shuffled(confused, np.zeros(20, dtype=int))


@pytest.mark.parametrize(
    ("change", "is_clear"),
    [
        ({"belief_before": 0.54, "belief_after": 0.5, "surer": 94, "less_sure": 305}, True),
        ({"belief_before": 0.54, "belief_after": 0.53, "surer": 94, "less_sure": 305}, False),
        ({"belief_before": 0.54, "belief_after": 0.5, "surer": 195, "less_sure": 205}, False),
        ({"turns_before": 2.5, "turns_after": 8, "quicker": 1, "slower": 78}, True),
        ({"turns_before": 2.5, "turns_after": 3, "quicker": 1, "slower": 78}, False),
    ],
)
def test_a_bot_that_is_as_accurate_may_still_be_clearly_worse(change, is_clear):
    tried = comparison.Comparison(400, 0.69, 0.69, 12, 12, is_held_out=True, **change)
    assert tried.is_clear_regression == is_clear


def test_a_case_keeps_its_hash_among_other_cases(tmp_path):
    ids, cases = causes(30)
    few, more = (
        KnowledgeBase.read(write_kb(tmp_path / name, ids, listed)).cases.hashes().tolist()
        for name, listed in (("few", cases[10:]), ("more", [*cases[::-1], cases[0]]))
    )
    assert set(few) < set(more)
    assert len(set(more)) == 31
