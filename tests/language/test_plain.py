"""Replies that are read without a model."""

from datetime import date

import pytest

from afp_engine import Prompt
from afp_engine.language.exact import hedges
from afp_engine.language.exact.groups import read_by_position
from afp_engine.language.exact.plain import read_plain
from afp_engine.language.exact.polarity import bare_answer, echoed_answer
from afp_engine.language.exact.quantities import amounts


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (
            [
                "yes",
                "YES!!!",
                "yesss",
                "yse",
                "yep.",
                "👍",
                "👍🏽",
                "ｙｅｓ",
                "sure",
                "of course",
                "yes it is",
                "it does",
                "oui",
                "I think so",
                "probably",
                "yeah pretty sure",
            ],
            "yes",
        ),
        (
            [
                "no",
                "nah",
                "nooo",
                "👎",
                "not at all",
                "definitely not",
                "of course not",
                "no it doesn’t",
                "it isn't",
                "nope, not yet",
                "没有",
                "I don't think so",
                "probably not",
                "I doubt it",
                "not that I know of",
            ],
            "no",
        ),
        (
            [
                "not sure",
                "no idea",
                "no problem",
                "yeah no",
                "not always",
                "it's not not on",
                "ok",
                "I can't",
                "I can't be sure",
                "thanks",
                "no, it works",
                "not exactly",
                "i don't know",
                "",
                "maybe",
                "I think it is broken",
            ],
            None,
        ),
    ],
)
def test_bare_answers(texts, expected):
    assert {text: bare_answer(text) for text in texts} == dict.fromkeys(texts, expected)


def test_hedges_have_five_levels():
    texts = [
        "it is on",
        "pretty sure it is on",
        "I think it is on",
        "I guess it is on",
        "it might be on",
    ]
    assert [hedges.confidence(text) for text in texts] == [1, 0.9, 0.7, 0.5, 0.3]


@pytest.mark.parametrize(
    ("text", "unit", "expected"),
    [
        ("two years", "months", [24]),
        ("about 18 months", "months", [18]),
        ("a year and a half", "months", [18]),
        ("half a year", "months", [6]),
        ("an hour and a quarter", "minutes", [75]),
        ("three quarters of an hour", "minutes", [45]),
        ("the day before yesterday", "days", [2]),
        ("2 yrs and 3 months", "months", [27]),
        ("two or three years", "months", [30]),
        ("twenty-four", "months", [24]),
        ("1,5 GB", "MB", [1500]),
        ("40mb", "MB", [40]),
        ("1,200", "MB", [1200]),
        ("30%", "months", []),
        ("2 bars", "bars", [2]),
        ("212 f", "celsius", [100]),
        ("-5", "celsius", [-5]),
        ("3 widgets", "widgets", [3]),
        ("9" * 400, "months", []),
        ("no bars at all", "bars", [0]),
        ("a couple", "bars", [2]),
        ("4 photos of 5 MB each", "MB", [20]),
        ("less than a year", "months", [10.8]),
        ("in 2021", "MB", [2021]),
        ("no number here", "months", []),
    ],
)
def test_amounts(text, unit, expected):
    assert [amount.value for amount in amounts(text, unit)] == pytest.approx(expected)


SYSTEMS = {"system": {"answers": ["Windows 10", "Windows 11", "macOS", "Linux"]}}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("LINUX", {"Linux"}),
        ("it's a mac", {"macOS"}),
        ("linx", {"Linux"}),
        ("windos 11", {"Windows 11"}),
        ("windows", {"Windows 10", "Windows 11"}),
        ("2", {"Windows 11"}),
        ("the last one", {"Windows 10"}),
        ("windows 7", None),
    ],
)
def test_choices_by_name_number_or_near_spelling(make_desk, text, expected):
    knowledge = make_desk(SYSTEMS, [("x", {})]).knowledge
    shown = Prompt("question", ("system",), ("Linux", "Windows 11", "macOS", "Windows 10"))
    reading = read_plain(text, shown, knowledge)
    assert (reading and {reading.facts[0].answer, *reading.facts[0].alternatives}) == expected
    if reading:
        assert 0.9 < reading.facts[0].confidence + sum(reading.facts[0].alternatives.values()) <= 1


def test_a_year_is_an_age():
    (amount,) = amounts(f"bought it in {date.today().year - 5}", "years")
    assert (amount.value, amount.is_exact) == (pytest.approx(5, abs=0.51), False)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1 yes, 2 no, 3 no idea", "ynu"),
        ("1. no\n2. yes\n3. no", "nyn"),
        ("y n n", "ynn"),
        ("1y 3n", "y-n"),
        ("yes to 1 and 3, no to the rest", "yny"),
        ("yes 2 no 3", "-yn"),
        ("1 and 2 no, last one yes", "nny"),
        ("not 1, but 2", "ny-"),
        ("1 and 3", None),
        ("yes no", None),
        ("4 yes", None),
        ("no, 2 days ago", None),
    ],
)
def test_a_group_is_answered_by_position(text, expected):
    answers = read_by_position(text, 3)
    assert (answers and "".join(answers.get(at, "-")[0] for at in range(3))) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Yes, that is true.", "yes"),
        ("that's right", "yes"),
        ("No, I don't see it.", "no"),
        ("nope there is nothing", "no"),
        ("No, I don't know", None),
        ("No, that is true", None),
        ("Yes, it is not", None),
        ("yes, is that right?", None),
        ("Yes, I see smoke", None),
    ],
)
def test_words_that_only_repeat_a_yes_or_no_leave_it_plain(text, expected):
    assert echoed_answer(text) == expected
