import json
from collections import Counter

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from afp_engine import InputError
from afp_engine.knowledge.ledger import Columns
from afp_engine.mining.labels import readable
from afp_engine.mining.sources import exports
from afp_engine.mining.sources.columns import askable, notes, people
from afp_engine.mining.sources.tickets import BOILERPLATE, read_tickets, without_duplicates
from afp_engine.text.boilerplate import is_boilerplate
from afp_engine.text.cleaning import clean, clean_subject
from tests.mining.exports import HEADER, read, rows, save, tickets


@pytest.mark.parametrize(
    ("raw", "cleaned"),
    [
        ("<html><style>p{}</style><p>Wi-Fi &amp; VPN<br>drop</p><blockquote>old</blockquote>", "Wi-Fi & VPN\ndrop"),
        ("Hi team,\n\nIt crashes.\n\nBest regards\nA. N. Other\nSales", "It crashes."),
        ("Hi printer jammed, please help", "printer jammed, please help"),
        ("Hello VPN down! Call back", "VPN down! Call back"),
        ("hey Outlook crashes\nsince Monday", "Outlook crashes\nsince Monday"),
        ("Hi wi-fi drops", "Hi wi-fi drops"),
        ("Dear IT support, it crashes", "it crashes"),
        ("Hi Mark,\nIt crashes.", "It crashes."),
        ("It crashes.\nThanks\nA. N. Other\nPS: the VPN too", "It crashes.\nPS: the VPN too"),
        ("It crashes.\nThanks\nA. N. Other", "It crashes."),
        ("It crashes.\n\nOn Mon, 4 Jan 2027, Support wrote:\n> Did you restart?", "It crashes."),
        ("It crashes.\n\nFrom: a@example.com\nSent: Monday\nSubject: old\n\nOlder text", "It crashes."),
        ("From: a@example.com\nSent: Monday\nSubject: x\n\nForwarded text", "Forwarded text"),
        ("It crashes.\n--\nService desk", "It crashes."),
        ("It crashes.\nSent from my iPhone", "It crashes."),
        ("Tried:\n- a restart\n- a new cable", "Tried:\na restart\na new cable"),
        ("Warning: your mailbox is full\nWhat now?", "Warning: your mailbox is full\nWhat now?"),
        ("Mail a.b@example.com or ring +44 20 7946 0958", "Mail [address] or ring [phone]"),
        ("Call me on 5550100123, or (202) 555-0143", "Call me on [phone], or [phone]"),
        ("Send it to 12 Mill Road from 192.0.2.7", "Send it to [address] from [address]"),
        ("my password is Tr0ub4dor! and it fails", "my password is [hidden] and it fails"),
        ("See https://example.com/reset?token=abc", "See https://example.com/reset"),
        ("Error 0x80070005 and 2147942405 on 2027-01-04", "Error 0x80070005 and 2147942405 on 2027-01-04"),
        ("a < b and fÃ¼r {code}x{code} [cid:image1]", "a < b and für x"),
    ],
)  # fmt: skip
def test_cleaning(raw, cleaned):
    assert clean(raw) == cleaned


def test_a_subject_loses_its_reply_marks():
    assert clean_subject("RE: Fwd: [EXTERNAL] VPN  down") == "VPN down"


@given(st.lists(st.sampled_from(["<p>", "<!", "<![", "&#", "\n", "From:", "On ", " wrote:", "a@b.cc", "+1 ", "555", "--", "Thanks,", "\ud7ff"]) | st.text(max_size=4)))  # fmt: skip
def test_any_text_can_be_cleaned_and_keeps_no_address(parts):
    assert " a@b.cc " not in f" {clean(''.join(parts))} "


@pytest.mark.parametrize(
    ("label", "title"),
    [
        ("card_arrival", "Card arrival"),
        ("vpn-access", "VPN access"),
        ("PasswordReset", "Password reset"),
        ("PRINTER_JAM", "Printer jam"),
        ("iPhone set-up", "iPhone set-up"),
        ("GRP_8", "GRP 8"),
        ("_", "_"),
    ],
)
def test_labels_are_made_readable(label, title):
    assert readable(label) == title


@pytest.mark.parametrize(
    ("header", "values", "expected"),
    [
        (["Summary", "Issue Type", "Resolution", "Description", "Labels", "Labels"], ["Bug", "Done", "b", "", "{}"], ("Summary", "Description", "Labels", None)),
        (["Subject", "Tags", "Group", "Type"], ["{}", "{}", "Incident"], ("Subject", None, "Group", None)),
        (["short_description", "description", "category", "close_notes"], ["b", "{}", "Did it"], ("short_description", "description", "category", "close_notes")),
        (["Subject", "Description", "Type"], ["<p>b</p>", "{}"], ("Subject", "Description", "Type", None)),
        (["DESCRIPTION", " Resolution "], ["Did {}"], ("DESCRIPTION", None, None, "Resolution")),
        (["Summary", "Issue Type", "Custom field (Request Type)"], ["{}", "{}"], ("Summary", None, "Custom field (Request Type)", None)),
        (["Subject", "Group", "Topic [list]"], ["{}", "{}"], ("Subject", None, "Topic [list]", None)),
        (["Subject", "Category", "Sub-Category"], ["IT", "{}"], ("Subject", None, "Sub-Category", None)),
        (["Zusammenfassung", "Lösung", "Komponente/n", "Beschreibung"], ["Fertig", "{}", "b"], ("Zusammenfassung", "Beschreibung", "Komponente/n", None)),
        (["Título", "Categoría", "Solución - Solución"], ["{}", "Did it"], ("Título", None, "Categoría", "Solución - Solución")),
    ],
    ids=["Jira", "Zendesk", "ServiceNow", "Freshdesk", "plain", "custom", "list", "one value", "German", "GLPI"],
)  # fmt: skip
def test_columns_are_recognised(tmp_path, header, values, expected):
    table = [["text", *(value.format(name) for value in values)] for name in ("vpn", "print")]
    assert read(save(tmp_path / "t.csv", table, header))[1] == Columns(*expected)


def guessed(path, header, extra):
    """The invented tickets' text, and other columns made from each one's number and topic."""
    table = [[*row[:2], *extra(number, row[2])] for number, row in enumerate(rows(15))]
    export, columns = read(save(path / "t.csv", table, ["Subject", "Description", *header]))
    return columns.label, notes(export, Columns(), columns)


def test_a_label_that_the_text_does_not_predict_loses_to_one_that_it_does(tmp_path):
    assert guessed(tmp_path, ["Category", "Group"], lambda n, topic: ["ABC"[n % 3], topic]) == (
        "Group",
        ["The label “Group” is a guess. --label could also name “Category”."],
    )
    assert (
        guessed(tmp_path, ["Group", "Category"], lambda n, topic: [topic, topic])[0] == "Category"
    )
    assert guessed(tmp_path, ["Category", "Shift"], lambda n, t: [t, "ABC"[n % 3]]) == (
        "Category",
        [],
    )


def test_a_column_of_any_name_can_be_the_label(tmp_path):
    label, (note,) = guessed(tmp_path, ["Office", "Area"], lambda n, topic: [topic, topic])
    assert label == "Area"
    assert "is a guess" in note
    label, (note,) = guessed(tmp_path, ["Area", "Solution"], lambda n, t: [t, f"Mended {t}"])
    assert label is None
    assert "could name “Area”" in note


def test_kinds_of_ticket_and_ids_are_labels_only_if_asked_for(tmp_path):
    kinds = [["a", "Task", "Done"], ["b", "[System] Change", "Hardware failure"]]
    path = save(tmp_path / "t.csv", kinds, ["Summary", "Issue Type", "Resolution"])
    with pytest.raises(InputError, match=r"no column says what the problem was.*Export the"):
        read(path)
    assert read(path, label="issue type")[1] == Columns("Summary", label="Issue Type")
    path = save(tmp_path / "t.csv", [["a", "1f" * 16], ["b", "2e" * 16]], ["Summary", "Group"])
    with pytest.raises(InputError, match=r"'Group' holds ids.*display values"):
        read(path)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Auto-closed: no answer within the agreed period.", True),
        ("Dup of INC0042", True),
        ("Caller confirms that it works now. Closing.", True),
        ("You're welcome, Priya! Let us know if you need a hand with anything.", True),
        ("We're so pleased that your scanner behaves. Hope it stays that way!", True),
        ("Glad it scans, but replace the rollers soon.", False),
        ("Restarted.", False),
        ("Fixed the VPN", False),
        ("Thanks. Turn it off and on.", False),
        ("Closed the browser, and the user confirmed.", False),
        ("Removed the duplicate of the calendar entry", False),
        ("Thanks for reaching out, the cable was loose.", False),
    ],
)
def test_boilerplate(text, expected):
    assert is_boilerplate(text) == expected


def test_a_boilerplate_resolution_costs_a_ticket_only_if_it_has_no_label(tmp_path):
    table = [
        ["a b", "vpn", "Issue resolved."],
        ["c d", "mail", "Rebuilt the index."],
        ["e", "vpn", ""],
    ]
    path, dropped = save(tmp_path / "t.csv", table, ["Subject", "Topic", "Solution"]), Counter()
    assert [ticket.resolution for ticket in tickets(path)] == ["", "Rebuilt the index.", ""]
    assert len(read_tickets(*read(path, resolution="Solution"), dropped)) == 1
    assert dropped == {BOILERPLATE: 1, "no resolution": 1}


def test_a_tools_own_columns_are_neither_questions_nor_people(tmp_path):
    header = ["Résumé", "Composants", "Clé de ticket", "Sprint", "Seen", "Responsable", "Requester Location"]  # fmt: skip
    table = [["a", "xy"[n % 2], f"A-{n}", f"S{n % 2}", f"{n % 2 + 1}/1/27", f"Ann {'BC'[n % 2]}", ["Lyon", "Nice"][n % 2]] for n in range(4)]  # fmt: skip
    export, columns = read(save(tmp_path / "t.csv", table, header))
    assert askable(export, columns) == ["Requester Location"]
    assert people(export) == {"Ann B", "Ann C"}


def test_a_file_as_people_save_it_gives_the_clean_ones_tickets(tmp_path):
    table = [[*row[:1], f"{row[1]}\nCafé", *row[2:]] for row in rows(3)]
    expected = tickets(save(tmp_path / "clean.csv", table), ask=("site",))
    assert len(expected) == 12
    sloppy = [[f" {cell} " for cell in row] for row in table]
    sloppy[-1][2] = sloppy[-1][2].upper()
    messy = [[], HEADER, *sloppy[:5], [""] * 7, HEADER, *sloppy[5:]]
    workbook = openpyxl.Workbook()
    for row in [["Summary"], *messy]:
        workbook.active.append(row)
    workbook.save(tmp_path / "t.xlsx")
    records = [dict(zip(HEADER, row, strict=True)) for row in table]
    nested = [{**record, "Category": {"name": record["Category"]}} for record in records]
    (tmp_path / "t.jsonl").write_text("\r\n\r\n".join(map(json.dumps, nested)), "utf-8-sig")
    for path in (
        save(tmp_path / "a.csv", messy, ["Summary"], "cp1252", delimiter=";"),
        save(tmp_path / "b.tsv", table, encoding="utf-16", delimiter="\t"),
        save(tmp_path / "c.csv", messy, ["Tickets, January"], "utf-8-sig"),
        tmp_path / "t.xlsx",
        tmp_path / "t.jsonl",
    ):
        assert tickets(path, ask=("site",)) == expected, path


def test_duplicates_keep_their_commonest_label(tmp_path):
    table = [
        ["VPN down", "mail"],
        ["vpn  down!", "vpn"],
        ["VPN down", "vpn"],
        ["", "x"],
        ["a", "-"],
    ]
    dropped = Counter()
    found = read_tickets(*read(save(tmp_path / "t.csv", table, ["text", "category"])), dropped)
    assert [ticket.label for ticket in without_duplicates(found, dropped)] == ["vpn"]
    assert dropped == {"duplicate": 2, "no text": 1, "no label": 1}


def test_only_what_a_user_knows_can_be_asked(tmp_path):
    path = save(tmp_path / "t.csv", rows(3))
    assert askable(*read(path)) == ["Site"]
    with pytest.raises(InputError, match="filled in as the ticket is worked on or closed"):
        read(path, ask=("status",))


@pytest.mark.parametrize(
    ("name", "content", "wanted", "message"),
    [
        ("t.csv", "Aihe,Ryhmä\na,b\n", {}, "only Aihe, Ryhmä. Name the column .* --text"),
        ("t.csv", "text,other\na,b\n", {}, "no column holds a label or a resolution"),
        ("t.csv", "text,category\na,b\n", {"label": "catgory"}, "Did you mean 'category'"),
        ("t.csv", "text,category\na,b\nc,d,e\n", {}, "t.csv:3: this row has 3 cells"),
        ("t.csv", 'text,category\n"a,b\n', {}, "t.csv:2: this row cannot be read"),
        ("t.csv", "text,category\n", {}, "no tickets"),
        ("t.jsonl", '{"text": "a"}\n{"text"\n', {}, "t.jsonl:2: this is not a ticket"),
        ("t.jsonl", '{"text":' * 5000, {}, "t.jsonl:1: this is not a ticket"),
        ("t.xlsx", "text", {}, "not an Excel workbook"),
        ("t.pdf", "text", {}, "cannot be read from this format"),
    ],
    ids=range(10),
)
def test_bad_exports_get_a_message(tmp_path, name, content, wanted, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(InputError, match=message):
        read(tmp_path / name, **wanted)


def test_too_much_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "MAX_TICKETS", 100)
    with (huge := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(501_000_000)
    (many := tmp_path / "many.csv").write_text("text\n" + "a\n" * (exports.MAX_TICKETS + 1))
    for path in (huge, many):
        with pytest.raises(InputError, match="over the limit"):
            read(path)


def test_a_request_type_is_found_in_any_custom_field(tmp_path):
    fields = [
        {"summary": s, "customfield_7": {"requestType": {"name": s}}} for s in ("Fan", "Lamp")
    ]
    (path := tmp_path / "a.json").write_text(
        json.dumps({"issues": [{"fields": f} for f in fields]})
    )
    assert [ticket.label for ticket in tickets(path)] == ["Fan", "Lamp"]


def test_columns_with_a_views_prefix_are_recognised(tmp_path):
    header = ["inc_short_description", "inc_category"]
    path = save(tmp_path / "a.csv", [["It hums", "Fan"], ["It is dark", "Lamp"]], header)
    assert [ticket.label for ticket in tickets(path)] == ["Fan", "Lamp"]


def test_with_no_label_the_message_names_columns_that_could_be_one(tmp_path):
    table = [[f"Fault {n}", ["Incident", "Task"][n % 2], ["Fan", "Lamp"][n % 2]] for n in range(8)]
    with pytest.raises(InputError, match=r"--resolution, such as 'Thing'\."):
        read(save(tmp_path / "a.csv", table, ["Subject", "Type", "Thing"]))
