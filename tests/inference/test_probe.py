import subprocess
import sys

import pytest

from afp_engine import Helpdesk, InputError, Probe
from afp_engine.cache import cache_folder
from afp_engine.knowledge import KnowledgeBase
from tests.support import EXAMPLE, LOGIN_CASES, LOGIN_QUESTIONS, probabilities, write_kb

TWO = [("x", {"a": "yes"}), ("y", {"a": "no"})]


def observed(desk, *observation, **keywords):
    probe = desk.probe()
    probe.observe(*observation, **keywords)
    return probe


def test_wrong_answers_are_expected(make_desk):
    probe = observed(make_desk(["a"], TWO, answer_error=0.2), "a", "yes")
    assert probabilities(probe)["x"] == pytest.approx(0.8, abs=0.005)
    assert not probe.done


def test_dont_know_closes_the_question_and_is_no_evidence(make_desk):
    desk = make_desk(["a"], TWO)
    probe = observed(desk, "a", None)
    assert probabilities(probe) == probabilities(desk.probe())
    assert probe.questions() == []


@pytest.mark.parametrize("rule", [{"only_if": {"b": "yes"}}, {"always_if": {"b": "yes"}}])
def test_dont_know_leads_where_a_new_probe_would(make_desk, rule):
    desk = make_desk(["a", "b"], TWO, fixes={"x": {"title": "X", **rule}})
    probe = desk.probe()
    probe.questions()
    probe.observe("b", None)
    anew = make_desk(["a", "b"], TWO, fixes={"x": {"title": "X", **rule}}).probe()
    anew.observe("b", None)
    assert (probabilities(probe), probe.questions()) == (probabilities(anew), anew.questions())
    assert ("x" in probabilities(probe)) == ("always_if" in rule)


@pytest.mark.parametrize("volunteered", [False, True])
def test_confidence_scales_evidence(make_desk, volunteered):
    desk = make_desk(["a"], TWO)
    chances = [probabilities(observed(desk, "a", "yes", c, volunteered))["x"] for c in (0, 0.5, 1)]
    assert chances == pytest.approx([0.5, 0.74, 0.975], abs=0.015)


def test_a_missing_answer_is_not_a_no_unless_the_file_says_so(make_desk):
    cases = [*TWO, ("silent", {})]
    unknown, no = (
        probabilities(observed(make_desk(["a"], cases, unrecorded=u), "a", "no"))
        for u in ("unknown", "no")
    )
    assert unknown["y"] > unknown["silent"] > unknown["x"]
    assert no["silent"] == pytest.approx(no["y"])


def test_a_rare_volunteered_fact_keeps_its_weight(make_desk):
    cases = [(f"fix{index}", {f"s{index}": "yes"}) for index in range(60)]
    desk = make_desk([f"s{index}" for index in range(60)], cases, unrecorded="no")
    assert observed(desk, "s7", "yes", volunteered=True).done
    assert not observed(desk, "s7", "yes").done


GATED = {"gate": {}, "inner": {"requires": {"gate": "yes"}}, "weak": {}}
GATED_CASES = [
    ("x", {"gate": "yes", "inner": "yes", "weak": "yes"}),
    ("x", {"gate": "yes", "inner": "yes", "weak": "no"}),
    *[("y", {"gate": "yes", "inner": "no", "weak": "no"})] * 2,
]


def test_a_gate_is_worth_what_it_unlocks(make_desk):
    desk = make_desk(GATED, GATED_CASES)
    gate, weak = desk.probe().questions()
    assert (gate.id, weak.id) == ("gate", "weak")
    assert gate.gain < 0.001 < weak.gain
    assert [q.id for q in observed(desk, "gate", "yes").questions()] == ["inner", "weak"]
    for shut in ("no", None):
        assert [q.id for q in observed(desk, "gate", shut).questions()] == ["weak"]


def test_a_gate_that_lists_unknown_is_passed_by_not_knowing(make_desk):
    desk = make_desk(GATED | {"inner": {"requires": {"gate": ["yes", "unknown"]}}}, GATED_CASES)
    assert "inner" not in [q.id for q in desk.probe().questions()]
    for answer, is_open in (("yes", True), (None, True), ("no", False)):
        assert ("inner" in [q.id for q in observed(desk, "gate", answer).questions()]) == is_open


def test_a_volunteered_fact_supports_its_prerequisite(make_desk):
    desk = make_desk(GATED, [*GATED_CASES, ("z", {"gate": "no"})])
    volunteered, asked = (
        observed(desk, "inner", "yes", volunteered=True),
        observed(desk, "inner", "yes"),
    )
    assert probabilities(volunteered)["z"] < probabilities(asked)["z"] / 5
    assert "gate" not in [question.id for question in volunteered.questions()]


def test_a_ruled_out_fix_gives_way(make_desk):
    probe = observed(make_desk(["a"], TWO), "a", "yes")
    probe.rule_out("x")
    assert probabilities(probe) == {"y": pytest.approx(1 - probe.none_of_ours)}
    probe.rule_out("y")
    assert (probe.recommendations(), probe.done) == ([], False)


def test_probes_share_a_belief_only_if_they_know_the_same(make_desk):
    desk = make_desk(["a", "b"], TWO)
    first, same, hedged, tried = (observed(desk, "a", "yes", c) for c in (1, 1, 0.5, 1))
    same.observe("b", None)
    tried.rule_out("x")
    told = Probe(desk.model, prior={"x": 0.9}, evidence=first.evidence)
    assert first.belief is same.belief
    for other in (hedged, tried, told):
        assert abs(other.belief.probabilities[0] - first.belief.probabilities[0]) > 0.01


def test_the_same_words_count_once(make_desk):
    model = make_desk(["a"], TWO, answer_error=0.2).model
    alone, both = Probe(model), Probe(model, prior={"x": 0.8})
    for probe in (alone, both):
        probe.observe("a", "yes", volunteered=True)
    assert probabilities(both)["x"] == pytest.approx(probabilities(alone)["x"], abs=0.02)


def test_what_else_the_opening_said_is_kept(make_desk):
    model = make_desk(["a"], [*TWO, ("x2", {"a": "yes"})]).model
    probe = Probe(model, prior={"x": 0.8, "x2": 0.1})
    probe.observe("a", "yes", volunteered=True)
    assert probabilities(probe)["x"] / probabilities(probe)["x2"] == pytest.approx(8)


def test_bad_arguments_name_the_fix(make_desk):
    probe = make_desk(LOGIN_QUESTIONS, LOGIN_CASES).probe()
    for arguments, message in [
        (("campus", "no"), "on_campus"),
        (("enrolled", "maybe"), "yes, no"),
        (("enrolled", "no", 2), "0 to 1"),
    ]:
        with pytest.raises(InputError, match=message):
            probe.observe(*arguments)


def test_bases_without_cases_or_questions_work(make_desk):
    fixes = {"x": {"title": "X"}, "y": {"title": "Y"}}
    for questions in ([], ["a"]):
        assert probabilities(make_desk(questions, [], fixes=fixes).probe()) == {"x": 0.5, "y": 0.5}


def test_the_fit_is_cached_by_content_and_survives_damage(tmp_path, monkeypatch):
    monkeypatch.setenv("AFP_CACHE_DIR", str(tmp_path / "cache"))
    folder = write_kb(tmp_path / "kb", ["a"], TWO)
    files = sorted(folder.iterdir())
    first = probabilities(Helpdesk.load(folder).probe())
    with monkeypatch.context() as patch:
        patch.delattr(KnowledgeBase, "read_cases")
        assert probabilities(Helpdesk.load(folder).probe()) == first
    (stored,) = cache_folder().rglob("*.npz")
    stored.write_bytes(stored.read_bytes()[:100])
    assert probabilities(Helpdesk.load(folder).probe()) == first
    assert sorted(folder.iterdir()) == files
    write_kb(folder, ["a"], [*TWO, TWO[0]])
    assert probabilities(Helpdesk.load(folder).probe())["x"] == pytest.approx(2 / 3)


@pytest.mark.usefixtures("example")
def test_inference_and_buttons_load_no_language_model():
    """Once it is fitted. That takes a model, for the fixes that have no cases."""
    program = f"""
import sys
from afp_engine import Helpdesk
desk = Helpdesk.load({str(EXAMPLE)!r})
desk.probe().questions()
desk.conversation().say('/inform{{"answers":{{"on_campus":"no"}}}}')
for text, asked in [("Nope!", "on_campus"), ("windos", "system"), ("12", "battery_age")]:
    assert desk.read(text, asked=asked).facts
print([name for name in ("torch", "onnxruntime", "rasa") if name in sys.modules])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "[]\n"
