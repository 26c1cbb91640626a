"""Setting, renaming, merging and reverting, by what the bot then loads."""

from datetime import UTC, datetime, timedelta

import pytest

from afp_engine import InputError
from afp_engine.editing import Clash, Revert, Set, Subject, drafted, notices, plan
from afp_engine.knowledge import KnowledgeBase, articles
from afp_engine.store import schema
from tests.editing.desk import FILES, picture

FIXES = "recommendations.yml"


def test_steps_and_pictures_take_the_place_of_a_text(desk):
    (desk.folder / "articles/My-Shot.png").write_bytes(theirs := picture("blue"))
    pictures = {"../My shot.jpg": picture()}
    edit = desk.set("fix restart", markdown="See ![](<../My shot.jpg>)", pictures=pictures)
    fix = desk.knowledge.recommendations["restart"]
    assert (fix.text, fix.markdown) == ("", "See ![](my-shot-2.png)\n")
    assert articles.picture(desk.folder, fix.article, "my-shot-2.png").read_bytes() == picture()
    assert desk.files()["articles/My-Shot.png"] == theirs

    undone = desk.revert(edit)
    assert desk.text(FIXES) == FILES[FIXES] and fix.article not in desk.files()
    desk.revert(undone)
    assert desk.knowledge.recommendations["restart"] == fix


def test_a_draft_is_a_whole_knowledge_base_and_changes_nothing(desk):
    for name in ("kb/model", "nlu.yml"):
        (desk.folder.parent / name).mkdir()
    (desk.folder / "settings.yml").write_text(
        "embedding_model: model\nentailment_model: ../nlu.yml"
    )
    (desk.folder / "articles/old.png").write_bytes(picture())
    before = desk.files()
    change = plan(desk.folder, desk.setting("fix vpn", markdown="New"), desk.edits)
    assert list(change.files) == ["articles/vpn.md"]
    with drafted(desk.folder, change) as draft:
        knowledge = KnowledgeBase.read(draft)
        assert knowledge.recommendations["vpn"].markdown == "New\n"
        assert (len(knowledge.cases), knowledge.settings) == (4, desk.knowledge.settings)
        assert articles.picture(draft, "articles/vpn.md", "old.png")
        assert (draft.resolve().parent / "nlu.yml").exists()
    assert desk.files() == before


def test_a_renamed_question_keeps_its_cases_and_what_depends_on_it(desk):
    edit = desk.save(desk.renaming("question in_office", "at_work"))
    for name in ("notices.yml", FIXES):
        assert desk.text(name) == FILES[name].replace("in_office", "at_work")
    assert desk.knowledge.cases[0].answers["at_work"] == "yes"
    assert desk.entry("question in_office").subject.id == "at_work"

    desk.set("fix call", only_if={"at_work": "yes"})
    desk.revert(edit)
    expected = FILES["questions.yml"].replace("Mac]}\n", "Mac]}\n    formerly: [at_work]\n")
    assert desk.text("questions.yml") == expected
    assert desk.entry("fix call").fields["only_if"] == {"in_office": "yes"}
    assert len(desk.edits.history(desk.folder, Subject("question", "in_office"))) == 2


def test_a_merged_fix_hands_on_its_examples_ids_and_references(desk):
    before = desk.files()
    edit = desk.save(desk.merging("fix reboot", "restart"))
    fixes = desk.knowledge.recommendations
    assert fixes["restart"].examples == ("it hangs", "it is frozen", "nothing moves")
    assert fixes["restart"].formerly == ("power_cycle", "reboot")
    assert desk.entry("fix call").fields["after"] == "restart"
    assert desk.knowledge.cases[1].recommendation == "restart"

    undone = desk.revert(edit)
    assert desk.files() == before
    desk.revert(undone)
    assert desk.knowledge.recommendations == fixes


def test_a_fix_does_not_wait_for_one_that_is_merged_into_it(desk):
    desk.save(desk.merging("fix restart", "vpn"))
    assert "after" not in desk.entry("fix vpn").fields
    assert desk.entry("question lit").fields["next"]["yes"] == {"fix": "vpn"}


def test_answers_are_renamed_and_merged_everywhere(desk):
    former = {"Mac": "Unix", "Linux": "Unix"}
    desk.set("question system", answers=["Windows", "Unix"], former_answers=former)
    assert desk.entry("question system").fields["keywords"] == {"Unix": ["macbook", "ubuntu"]}
    assert desk.entry("question in_office").fields["requires"] == {"system": ["Windows", "Unix"]}
    assert desk.entry("fix call").fields["always_if"] == {"system": "Unix"}

    edit = desk.set(
        "question system", answers=["Windows", "Other"], former_answers={"Unix": "Other"}
    )
    assert {desk.knowledge.cases[row].answers["system"] for row in (1, 3)} == {"Other"}
    desk.revert(edit)
    assert desk.knowledge.questions["system"].former_answers == former | {"Other": "Unix"}
    assert desk.entry("notice down").fields["when"]["system"] == "Unix"


def test_a_renamed_answer_stays_what_silence_means(desk):
    desk.by_hand("questions.yml", "# What we ask", "unrecorded: probably BSD")
    desk.by_hand("questions.yml", "on campus?", "on campus?\n    answers: [BSD, other]")
    desk.set("question on_campus", answers=["Unix", "other"], former_answers={"BSD": "Unix"})
    question = desk.knowledge.questions["on_campus"]
    assert (question.unrecorded, question.is_unrecorded_weak) == ("Unix", True)


def without_rules_on_linux(desk):
    desk.set("fix call", always_if="")
    return desk.setting("question system", answers=["Windows", "Mac"], keywords="")


def with_opposite_rules(desk):
    desk.set("fix vpn", only_if={"in_office": "no", "on_campus": "yes"})
    return desk.merging("question in_office", "on_campus")


def into_a_cycle(desk):
    desk.set("fix reboot", after=["vpn"])
    return desk.merging("fix restart", "call")


@pytest.mark.parametrize(
    ("operation", "message"),
    [
        (lambda d: d.setting("fix vpn", title=" "), "^a fix needs a title"),
        (lambda d: d.setting("fix vpn", url="ftp://x"), "^'ftp://x' is not a web address"),
        (lambda d: d.setting("fix restart", after=["vpn"]), "cycle"),
        (lambda d: d.setting("fix", title="call US", text="Now"), "a fix with this title"),
        (lambda d: d.setting("fix vpn", article="../x.md"), "cannot be set"),
        (lambda d: d.setting("fix vpn", pictures={"a.png": b"<svg/>"}), "not a whole PNG"),
        (lambda d: d.setting("fix vpn", pictures={"a.png": picture()[:45]}), "not a whole PNG"),
        (lambda d: d.setting("fix vpn", pictures={"a.png": bytes(10**7 + 1)}), "over 10 MB"),
        (lambda d: d.setting("wording scope", text="{topic}"), "^'scope' has no placeholder"),
        (lambda d: d.setting("notice down", until="soon"), "^'until' cannot be"),
        (lambda d: d.setting("question", ask="Ticket"), r"cannot be read \(cases.csv, line 3"),
        (lambda d: d.setting("question in_office", withdrawn=True), "VPN” depends on this q"),
        (
            lambda d: d.setting("question system", answers=["Windows", "Mac"], keywords=""),
            "^the fix “Call us” depends on the answer",
        ),
        (without_rules_on_linux, "^past cases have the answer “Linux”. Keep it, or merge it"),
        (lambda d: d.setting("question system", former_answers={"Mac": "BSD"}), "both stay"),
        (lambda d: d.renaming("fix vpn", "Call"), "has the id call"),
        (lambda d: d.renaming("fix vpn", "power_cycle"), "had the id"),
        (lambda d: d.renaming("fix vpn", "a b"), "cannot be an id"),
        (lambda d: d.merging("fix vpn", "vpn"), "into itself"),
        (lambda d: d.merging("question system", "on_campus"), "has no answer “Windows”"),
        (lambda d: d.merging("question lit", "on_campus"), "different places"),
        (with_opposite_rules, "needs different answers"),
        (into_a_cycle, "cycle"),
        (lambda d: Revert(10**12), "no such edit"),
    ],
)
def test_what_cannot_be_right_is_refused_and_changes_nothing(desk, operation, message):
    operation = operation(desk)
    before = desk.files(), desk.edits.history(desk.folder)
    with pytest.raises(InputError, match=message) as caught:
        desk.save(operation)
    assert caught.value.file is None
    assert (desk.files(), desk.edits.history(desk.folder)) == before


def test_cases_are_read_only_if_the_change_could_spoil_them(desk):
    (desk.folder / "cases.csv").write_text("recommendation\nno_such_fix\n")
    desk.save(desk.merging("fix reboot", "restart"))
    desk.set("question system", ask="Which?", answers=["Windows", "Mac", "Linux", "BSD", "iOS"])
    with pytest.raises(InputError, match="no_such_fix"):
        desk.save(desk.renaming("question system", "os"))


def test_an_old_edit_is_reverted_around_later_ones(desk):
    merged = desk.save(desk.merging("fix reboot", "restart"))
    changed = desk.set("fix vpn", title="Tunnel", only_if="")
    desk.set("fix call", title="Ring us")
    desk.by_hand(FIXES, "# Network", "# Networks")
    desk.revert(merged)
    assert desk.revert(changed).reverts == changed.id
    expected = FILES[FIXES].replace("Call us", "Ring us").replace("# Network", "# Networks")
    assert desk.text(FIXES) == expected


def test_a_revert_overwrites_no_later_edit_or_comment(desk):
    first = desk.set("fix call", title="Ring us")
    second = desk.set("fix call", title="Phone us")
    with pytest.raises(Clash) as caught:
        desk.revert(first)
    assert caught.value.theirs == second.after
    desk.revert(second)
    renamed = desk.save(desk.renaming("fix call", "phone"))
    desk.by_hand(FIXES, "Ring us", "Ring us  # by day")
    desk.revert(renamed)
    desk.revert(first)
    assert "  call:\n    title: Call us  # by day\n" in desk.text(FIXES)
    assert desk.knowledge.fix_id("phone") == "call"


@pytest.mark.parametrize("use", ["case", "rule", "conversation"])
def test_a_new_fix_that_has_been_used_is_withdrawn_by_a_revert(desk, database, use):
    edit = desk.set("fix", title="Wait", markdown="A while.")
    if use == "case":
        desk.by_hand("learned.jsonl", '"call"', '"wait"')
    elif use == "rule":
        desk.set("fix call", after=["wait"])
    else:
        row = {"sender": "a", "turns": 1, "session_start": 0, "heard": edit.at + 1}
        with database.begin() as connection:
            connection.execute(schema.conversations.insert().values(**row, state='["wait"]'))
    assert "kept as withdrawn" in desk.revert(edit).summary
    fix = desk.knowledge.recommendations["wait"]
    assert (fix.withdrawn, fix.markdown) == (True, "A while.\n")


def test_a_clash_is_per_entry_and_a_form_sent_twice_is_none(desk):
    mine, other = desk.setting("fix vpn", title="Mine"), desk.setting("fix call", title="Other")
    addition = Set(Subject("fix", ""), {"title": "New"}, "")
    desk.by_hand("articles/vpn.md", "Open", "Start")
    for operation in (other, addition):
        assert desk.save(operation).id and not desk.save(operation).id
    with pytest.raises(Clash) as caught:
        desk.save(mine)
    assert caught.value.theirs.fields["markdown"].startswith("1. Start")

    mine = desk.setting("fix vpn", title="Mine")
    desk.save(desk.renaming("fix vpn", "tunnel"))
    with pytest.raises(Clash) as caught:
        desk.save(mine)
    assert caught.value.theirs.subject.id == "tunnel"


@pytest.mark.parametrize(
    "before",
    [
        "notices: {}  # Ours\n",
        "# Ours\r\nnotices:\r\n    old:\r\n        title: Old\r\n",
        "\ufeffnotices:\n  old: {title: 'Room #4', until: 2999-01-31}  # Ours",
    ],
)
def test_notices_are_posted_and_ended_on_the_record(desk, before):
    (desk.folder / "notices.yml").write_text(before)
    by = (knowledge := desk.knowledge), desk.edits, "editor"
    fields = {"title": "VPN: down #2", "text": "no\n- {a}", "examples": "yes\n\n*it"}
    posted = notices.post(*by, **fields)
    assert notices.post(*by, **fields) == posted, "a form that is sent twice"
    assert (posted.text, posted.examples) == (fields["text"], ("yes", "*it"))
    assert desk.knowledge.notices == knowledge.notices | {posted.id: posted}
    now = datetime.now(UTC)
    assert posted.is_in_force(now) and not posted.is_in_force(now + timedelta(hours=4))

    for id in desk.knowledge.notices:
        assert not notices.end(*by, id).is_in_force(datetime.now(UTC))
        assert notices.end(*by, id) is None
    assert "# Ours" in desk.text("notices.yml")
    assert len(desk.edits.history(desk.folder)) == 2 + len(knowledge.notices)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"title": " \0"}, "needs a title"),
        ({"title": "x" * 201}, "too long"),
        ({"title": "Up", "until": datetime(2001, 1, 1, tzinfo=UTC)}, "has passed"),
        ({"title": "DOWN"}, "End it first"),
    ],
)
def test_a_notice_that_is_refused_changes_nothing(desk, fields, cause):
    with pytest.raises(InputError, match=cause):
        notices.post(desk.knowledge, desk.edits, "editor", **fields)
    assert desk.text("notices.yml") == FILES["notices.yml"]
