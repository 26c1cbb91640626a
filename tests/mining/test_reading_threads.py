import json
from collections import Counter

import pytest

from afp_engine import InputError
from afp_engine.mining.sources.columns import people
from afp_engine.mining.sources.tickets import read_tickets, without_duplicates
from tests.mining.exports import read, save, tickets

OPENING, QUESTION, ANSWER = "The scanner skips pages.", "Is the feeder full?", "It is full."
NOTE, FIX, GOODBYE = "Their model is out of warranty.", "Cleaned the rollers.", "Glad to help!"
THREAD = [
    ("customer", OPENING, False),
    ("agent", QUESTION, False),
    ("customer", ANSWER, False),
    ("agent", FIX, False),
    ("agent", NOTE, True),
    ("agent", GOODBYE, False),
]
NAMES = {"customer": "Ann Other", "agent": "Tom Fixit"}
IDS = {"customer": 11, "agent": 22}
TOPICS = ("Scanning", "Printing")


def dump(folder, records):
    (path := folder / "t.jsonl").write_text("\n".join(map(json.dumps, records)))
    return path


def thread(*messages, **fields):
    keys = ("author", "body", "private")
    return {"id": 1, **fields, "messages": [dict(zip(keys, m, strict=False)) for m in messages]}


def said(ticket):
    return [(message.author, message.body, message.private) for message in ticket.messages]


def document(text):
    words = [{"type": "text", "text": text}]
    return {"type": "doc", "version": 1, "content": [{"type": "paragraph", "content": words}]}


def journal(entries):
    return "".join(
        f"13/01/2027 09:0{minute}:00 - {NAMES[who]} "
        f"({'Work notes' if private else 'Additional comments'})\n{body}\n\n"
        for minute, (who, body, private) in reversed(entries)
    )


def native(folder):
    return dump(folder, [thread(*THREAD, category=topic) for topic in TOPICS])


def zendesk(folder):
    comments = [{"author_id": IDS[w], "body": b, "public": not p} for w, b, p in THREAD]
    trigger = {"author_id": -1, "body": "", "public": True}
    listed = [{"description": OPENING, "comments": [*comments, trigger], "group": {"name": t}} for t in TOPICS]  # fmt: skip
    return dump(folder, [{"tickets": listed, "next_page": None}])


def jira(folder, written=document):
    def person(who):
        return {"accountId": f"5f{IDS[who]}a", "displayName": NAMES[who]}

    comments = [{"author": person(w), "body": written(b), "jsdPublic": not p} for w, b, p in THREAD[1:]]  # fmt: skip
    fields = {"description": written(OPENING), "reporter": person("customer"), "comment": {"comments": comments}}  # fmt: skip
    issues = [{"key": "A-1", "fields": {**fields, "components": [{"name": t}]}} for t in TOPICS]
    return dump(folder, [{"startAt": 0, "issues": [issue]} for issue in issues])


def jira_v2(folder):
    return jira(folder, str)


def freshdesk(folder):
    conversations = [
        {"body": f"<div>{body}</div>", "incoming": who == "customer", "private": private, "created_at": f"2027-01-13T09:0{minute}:00Z"}
        for minute, (who, body, private) in enumerate(THREAD[1:])
    ]  # fmt: skip
    ticket = {"description": f"<p>{OPENING}</p>", "conversations": conversations[::-1]}
    return dump(
        folder, [{"ticket": {**ticket, "custom_fields": {"cf_category": t}}} for t in TOPICS]
    )


def servicenow(folder):
    entries = list(enumerate(THREAD[1:]))
    notes = journal([entry for entry in entries if entry[1][2]])
    comments = journal([entry for entry in entries if not entry[1][2]])
    header = ["description", "category", "caller_id", "work_notes", "comments"]
    table = [[OPENING, topic, NAMES["customer"], notes, comments] for topic in TOPICS]
    return save(folder / "t.csv", table, header)


def servicenow_combined(folder):
    entries = list(enumerate(THREAD[1:]))
    record = {
        "description": OPENING,
        "assigned_to": {"display_value": NAMES["agent"], "link": "https://example.com"},
        "comments_and_work_notes": journal(entries),
        "work_notes": journal([entry for entry in entries if entry[1][2]]),
    }
    return dump(folder, [{"result": [{**record, "category": topic} for topic in TOPICS]}])


def message_rows(folder):
    table = [
        [number, topic, f"1/13/2027 9:0{minute} AM", NAMES[who], body, "yes" if private else "no"]
        for minute, (who, body, private) in enumerate(THREAD)
        for number, topic in enumerate(TOPICS)
    ]
    header = ["Ticket ID", "Category", "Created at", "Author", "Comment body", "Internal"]
    return save(folder / "t.csv", [*table[::-1], ["End of report"]], header)


@pytest.mark.parametrize(
    "export",
    [native, zendesk, jira, jira_v2, freshdesk, servicenow, servicenow_combined, message_rows],
)
def test_every_tool_gives_the_same_thread(tmp_path, export):
    found = tickets(export(tmp_path))
    assert {ticket.label for ticket in found} == {*TOPICS}
    for ticket in found:
        assert (ticket.description, ticket.resolution) == (OPENING, FIX)
        assert said(ticket) == THREAD


@pytest.mark.parametrize("export", [jira, servicenow, message_rows])
def test_the_writers_of_comments_are_known_by_name(tmp_path, export):
    assert people(read(export(tmp_path))[0]) == {*NAMES.values()}


def test_a_thread_needs_neither_label_nor_resolution(tmp_path):
    other = [*THREAD[:2], ("customer", "It is empty.")]
    records = [thread(*THREAD), thread(*other), thread(*THREAD), thread(("agent", "Anyone?"))]
    dropped = Counter()
    found = read_tickets(*read(dump(tmp_path, records)), dropped)
    assert {(ticket.label, ticket.resolution) for ticket in found} == {("", "")}
    assert [t.messages[2].body for t in without_duplicates(found, dropped)] == [
        ANSWER,
        "It is empty.",
    ]
    assert dropped == {"duplicate": 1, "no text": 1}


def test_a_synced_thread_keeps_its_subject_and_resolution(tmp_path):
    records = [
        thread(*THREAD, category="", subject="Scanner", resolution="Replaced the feeder."),
        thread(*THREAD[1:], category="", subject="Copier", resolution="Resolved, closing."),
    ]
    found = [
        (t.description, t.resolution, t.messages[1].body) for t in tickets(dump(tmp_path, records))
    ]
    assert found == [
        (f"Scanner\n{OPENING}", "Replaced the feeder.", QUESTION),
        ("Copier", "", QUESTION),
    ]


def test_the_opening_is_neither_a_greeting_nor_a_note(tmp_path):
    before = [("customer", NOTE, True), ("customer", "Hello?"), ("agent", "How can I help?")]
    (ticket,) = tickets(dump(tmp_path, [thread(*before, *THREAD)]))
    assert said(ticket) == THREAD


def test_sentences_are_joined_in_order(tmp_path):
    header = ["issueid", "id", "comment_seq", "utr_seq", "author", "is_private", "actionbody", "author_role"]  # fmt: skip
    table = [
        ["7.0", "90.0", 0, 1, "u1", "0.0", "it skips pages", "reporter"],
        ["7.0", "90.0", 0, 0, "u1", "0.0", "my scanner is new", "reporter"],
        ["7.0", "12.0", 10, 0, "u3", "0.0", "mine as well", "others"],
        ["7.0", "11.0", 2, 0, "u2", "0.0", "is the feeder full?", "assignee"],
        ["7.0", "10.0", 1, 0, "u4", "1.0", "out of warranty", "others"],
    ]
    (ticket,) = tickets(save(tmp_path / "t.csv", table, header))
    assert said(ticket) == [
        ("customer", "my scanner is new\nit skips pages", False),
        ("agent", "out of warranty", True),
        ("agent", "is the feeder full?", False),
        ("customer", "mine as well", False),
    ]


def test_an_ambiguous_date_does_not_reorder_a_journal(tmp_path):
    entry = "{} 09:00:00 - Tom Fixit ({})\n{}\n\n".format
    comments = entry("01/02/2027", "Comments", FIX) + entry("12/01/2027", "Comments", QUESTION)
    record = {"description": OPENING, "comments": comments, "work_notes": entry("12/01/2027", "Work notes", NOTE)}  # fmt: skip
    (ticket,) = tickets(dump(tmp_path, [record]))
    assert [m.body for m in ticket.messages if not m.private] == [OPENING, QUESTION, FIX]


def test_rows_with_labels_of_their_own_are_not_a_thread(tmp_path):
    table = [[1, "u1", "scanner skips", "scan"], [1, "u1", "printer jams", "print"]]
    path = save(tmp_path / "t.csv", table, ["session_id", "user", "text", "intent"])
    assert [ticket.label for ticket in tickets(path)] == ["scan", "print"]


def test_jiras_cells_are_private_unless_the_customer_answered_them(tmp_path):
    comments = [
        ("tom", QUESTION, False),
        ("ann", ANSWER, False),
        ("tom", "Can you ask her manager about the budget?", True),
        ("ann", "Any news?", False),
        ("tom", NOTE, True),
        ("ann", "Still waiting.", False),
        ("tom", "Cleaned the rollers; both of them.", True),
        ("tom", GOODBYE, True),
    ]
    cells = [f"13/Jan/27 9:0{n} AM;{who};{body}" for n, (who, body, _) in enumerate(comments)]
    header = ["Summary", "Reporter", "Component/s", *["Comment"] * len(cells)]
    path = save(tmp_path / "t.csv", [[OPENING, "ann", t, *cells] for t in TOPICS], header)
    for ticket in (tickets(path)[0], tickets(path, resolution="Comment")[0]):
        assert said(ticket)[1:] == [
            ("customer" if who == "ann" else "agent", body, private)
            for who, body, private in comments
        ]
        assert ticket.resolution == "Cleaned the rollers; both of them."


@pytest.mark.parametrize(
    "flags",
    [
        {"public": True, "private": True},
        {"public": "perhaps"},
        {"jsdPublic": True, "visibility": {"type": "role", "value": "Administrators"}},
        {"properties": [{"key": "sd.public.comment", "value": {"internal": True}}]},
    ],
)
def test_any_sign_of_privacy_counts(tmp_path, flags):
    comments = [{"role": "agent", "body": QUESTION, **flags}, {"role": "end-user", "body": ANSWER}]
    (ticket,) = tickets(dump(tmp_path, [{"description": OPENING, "comments": comments}]))
    assert [message.private for message in ticket.messages] == [False, True, False]


def test_automatic_messages_are_private_and_repeated_questions_and_fixes_are_not(tmp_path):
    records = [
        thread(
            THREAD[0],
            ("agent", "Our offices open at nine, and premium contracts come first."),
            *THREAD[1:4],
            ("agent", f"Your ticket #{number} has been closed."),
        )
        for number in range(20)
    ]
    private = [message.private for message in tickets(dump(tmp_path, records))[0].messages]
    assert private == [False, True, False, False, False, True]


def test_comments_that_are_no_dialogue_are_resolutions(tmp_path):
    table = [[OPENING, f"13/Jan/27 9:00 AM;tom;{FIX}", f"13/Jan/27 9:01 AM;tom;{GOODBYE}"]]
    (ticket,) = tickets(save(tmp_path / "t.csv", table, ["Summary", "Comment", "Comment"]))
    assert ticket.resolution == FIX


def test_a_broken_document_gets_a_message(tmp_path):
    with pytest.raises(InputError, match="not in the Atlassian Document Format"):
        tickets(dump(tmp_path, [{"description": {"type": "doc", "content": [3]}}]))


def test_an_unsigned_first_message_is_the_opening(tmp_path):
    path = dump(tmp_path, [thread((None, OPENING, False), *THREAD[1:], category="Scanning")])
    assert tickets(path)[0].description == OPENING


def test_threads_with_no_customer_are_refused_for_that(tmp_path):
    path = dump(tmp_path, [thread(*[("agent", *rest) for _, *rest in THREAD], category="Scanning")])
    with pytest.raises(InputError, match="a customer's"):
        tickets(path)
