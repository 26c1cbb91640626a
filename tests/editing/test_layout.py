"""What an edit does to the text of a file, and what it leaves alone."""

import codecs
import random
import re
from pathlib import Path

import pytest

from afp_engine.editing.applying.setting import as_typed
from afp_engine.knowledge.yaml_editing import content_of, with_content
from tests.editing.desk import FILES

FIXES, PATH = "recommendations.yml", Path("file.yml")
LAYOUTS = [
    FILES[FIXES],
    FILES["questions.yml"],
    'a:\n    b: "x"  #2 note\n    c:\n    - p  # one\n    -\n    - >-  # two\n      q\n      r\n'
    "      # text\n     # three\n    d:  # four\n    e: |\n        s\n\n\n    # five\n? f\n: last",
    "---\n{a: {b: x,  # one\n  c: [p,  # two\n   q,\n   # three\n   r,], d: }, e: []}  # four\n...\n",
    "a: &a\n  b: &b x  # one\n  c: &c [p, *b]\nd:\n  <<: *a  # two\n  e: *c\nf: {<<: *a, b: y}\ng: *a\n",
    "# one\n",
]
PIECES = [
    *("#", " #", " #2", ": ", ":", "- ", "? ", "'", '"', "\\", "{}", "[a]", "]", ",", "&a", "*a"),
    *("!", "|", ">", "%", "@", "`", "~", "null", "<<", "yes", "1.10", "---", "...", "a", "word"),
    *(" ", "   ", "\n", "\n\n", "\n  ", " \n", "\t", "\r", "\0", "\x07", "\x1b", "\x7f", "\x85"),
    *("\xa0", "\u2028", "\ufeff", "\ufffe", "\u200b", "é", "e\u0301", "😀", "\ud800"),
]


def typed(rng):
    return as_typed("".join(rng.choices(PIECES, k=rng.randint(1, 6)))).strip() or "x"


def mutated(value, rng):
    """With one value somewhere in it added, removed, moved or replaced."""
    items = list(value.items()) if isinstance(value, dict) else list(enumerate(value))
    key = typed(rng) + "k"
    fresh = rng.choice([typed(rng), typed(rng), [typed(rng), typed(rng)], {key: typed(rng)}])
    at, deed = rng.randrange(len(items) or 1), rng.random()
    if not items or deed < 0.12:
        items.insert(rng.randint(0, len(items)), (key, fresh))
    elif deed < 0.24 and len(items) > 1:
        del items[at]
    elif deed < 0.3:
        rng.shuffle(items)
    else:
        key, inner = items[at]
        is_deeper = inner and not isinstance(inner, str) and deed < 0.95
        items[at] = key, mutated(inner, rng) if is_deeper else fresh
    return dict(items) if isinstance(value, dict) else [inner for _, inner in items]


def emptied(value):
    if isinstance(value, dict):
        return {key: emptied(inner) for key, inner in value.items()} or ""
    return [*map(emptied, value)] or "" if isinstance(value, list) else value


@pytest.mark.parametrize("layout", LAYOUTS, ids=range(len(LAYOUTS)))
def test_any_text_stays_that_text_and_no_comment_is_lost(layout):
    rng = random.Random(21)
    comments = set(re.findall(r"# (?!text)\w.*|#2 note", layout))
    for _ in range(40):
        text = layout
        for _ in range(3):
            wanted = mutated(content_of(PATH, text), rng)
            text = with_content(PATH, text, wanted)
            assert emptied(content_of(PATH, text)) == emptied(wanted)
            assert all(comment in text for comment in comments), text


def test_typed_text_reaches_the_bot_as_it_was_typed(desk):
    rng = random.Random(21)
    for _ in range(8):
        title, text, example, statement, sentence = (typed(rng) for _ in range(5))
        desk.set("fix restart", title=title, text=text, examples=[example])
        desk.set("question on_campus", answers={"yes": statement, "no": ""})
        desk.set("wording welcome", text=sentence)
        fix = (knowledge := desk.knowledge).recommendations["restart"]
        assert (fix.title, fix.text, fix.examples) == (title, text, (example,))
        assert knowledge.questions["on_campus"].statements == {"yes": statement}
        assert desk.entry("wording welcome").fields == {"text": sentence}


@pytest.mark.parametrize(
    ("subject", "fields", "old", "new"),
    [
        ("fix restart", {"title": "Off: on"}, "Restart it  #", "'Off: on'  #"),
        ("fix vpn", {"title": "Use it", "escalate": False}, "'Start the VPN'", "'Use it'"),
        ("fix restart", {"text": "1. Switch it off.\r\n2. Wait."}, "Switch it on", "Wait"),
        ("fix restart", {"examples": ["it stalls", "it is frozen"]}, "it hangs", "it stalls"),
        ("fix restart", {"examples": ["it is frozen"]}, "- it hangs  # often", "# often"),
        ("fix reboot", {"examples": ["It hangs", "a, b"]}, "nothing moves", "'a, b'"),
        ("fix call", {"after": ["reboot"], "urgent": True}, "# The", "    urgent: true\n# The"),
        ("fix vpn", {"after": []}, "    after: [restart]\n", ""),
        ("fix", {"title": "New"}, "# The", "\n  new:\n    title: New\n# The"),
        ("notice down", {"text": "Soon"}, "Mac}}", "Mac}, text: Soon}"),
        ("question system", {"ask": "Which one?"}, "Which system?", "Which one?"),
    ],
)
def test_only_what_changed_is_rewritten(desk, subject, fields, old, new):
    before = desk.files()
    edit = desk.set(subject, **fields)
    name = {"fix": FIXES}.get(edit.subject.kind, f"{edit.subject.kind}s.yml")
    assert desk.files() == before | {name: FILES[name].replace(old, new).encode()}
    desk.revert(edit)
    assert desk.files() == before


def test_answers_take_their_comments_along(desk):
    answers = {"Mac": "I use a Mac.", "Windows": "A PC.", "Linux": "I use Linux."}
    desk.set("question system", answers=answers)
    expected = "      Mac: I use a Mac.\n      # Most have this\n      Windows: A PC.  # 10 or 11\n"
    assert f"    answers:\n{expected}      Linux: I use Linux.\n    key" in desk.text(
        "questions.yml"
    )


def test_an_alias_keeps_its_value_when_its_anchor_is_edited(desk):
    desk.by_hand(FIXES, "[It hangs, nothing moves]", "&common [It hangs]")
    desk.by_hand(FIXES, "Call us\n", "Call us\n    examples: *common\n")
    desk.set("fix call", title="Ring us")
    assert "*common" in desk.text(FIXES)
    desk.set("fix reboot", examples=["other"])
    fixes = desk.knowledge.recommendations
    assert (fixes["reboot"].examples, fixes["call"].examples) == (("other",), ("It hangs",))


def test_an_entry_that_inherits_is_edited_and_reverted(desk):
    desk.by_hand(FIXES, "  restart:", "  restart: &usual")
    desk.by_hand(FIXES, "    title: Call us", "    <<: *usual\n    title: Call us")
    before = desk.files()
    edits = [desk.set("fix call", examples=[], urgent=True), desk.set("fix restart", text="New")]
    fix = desk.knowledge.recommendations["call"]
    assert (fix.examples, fix.text) == ((), "1. Switch it off.\n2. Switch it on.")
    for edit in reversed(edits):
        desk.revert(edit)
    assert desk.files() == before


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", "\r\n", 3).encode(),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("windows-1252"),
    ],
)
def test_a_file_keeps_its_encoding_and_line_endings(desk, encode):
    text, article = f"# Café \xa0€\n{FILES[FIXES]}", "Café\n\n\n\n\n\n1. Open.\n"
    (desk.folder / FIXES).write_bytes(encode(text))
    (desk.folder / "articles/vpn.md").write_bytes(encode(article))
    before = desk.files()
    edit = desk.set("fix vpn", title="Réglez", markdown=article.replace("Open", "Ça"))
    assert desk.files() == before | {
        FIXES: encode(text.replace("Start the VPN", "Réglez")),
        "articles/vpn.md": encode(article.replace("Open", "Ça")),
    }
    desk.revert(edit)
    assert desk.files() == before


def test_a_windows_file_becomes_utf8_for_a_letter_that_it_cannot_hold(desk):
    (desk.folder / FIXES).write_bytes(f"# Café\n{FILES[FIXES]}".encode("windows-1252"))
    desk.set("fix call", title="Łódź")
    assert desk.text(FIXES) == f"# Café\n{FILES[FIXES]}".replace("Call us", "Łódź")


@pytest.mark.parametrize(
    ("subject", "name", "fields"),
    [
        ("wording welcome", "wording.yml", {"text": "Hi"}),
        ("notice", "notices.yml", {"title": "Up"}),
    ],
)
@pytest.mark.parametrize("text", [None, "# Ours\n"])
def test_an_optional_file_comes_and_goes(desk, subject, name, fields, text):
    (desk.folder / name).unlink(missing_ok=True)
    if text:
        (desk.folder / name).write_text(text)
    before = desk.files()
    edit = desk.set(subject, **fields)
    assert edit.after.fields == fields and desk.text(name).startswith(text or "")
    desk.revert(edit)
    assert desk.files() == before
