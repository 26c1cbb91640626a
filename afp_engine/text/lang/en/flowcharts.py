"""The words of flowcharts: starts and ends, answers on edges, instructions, and references."""

import re
from collections.abc import Sequence

from afp_engine.text.lang.en.lexicon import lemmas
from afp_engine.text.lang.en.statements import statements

UNNAMED_PAGE = re.compile(r"(?:page|seite|página|pagina)[- ]?(\d{0,4})", re.IGNORECASE)
LEGEND = re.compile(r"\W*(?:legend|key)\W*", re.IGNORECASE)
NOTE = re.compile(r"\W*(?:note|tip|hint|info|help|comment|warning|see also)s?\W*", re.IGNORECASE)
_ANSWERS = {
    "yes": r"yes|y|yeah|yep|true|ja|oui|s[ií]|sim|да|是的?|はい|예|네|[✓✔✅☑👍]",
    "no": r"no|n|nope|false|nein|nee|non|não|нет|否|不是|いいえ|아니[오요]|[✗✘❌✖👎]",
}
_ANSWER = {
    answer: re.compile(rf"(?:if )?\W*?(?:{spellings})(?!\w|-\w|/)\W*(.*?)[)\]]?", re.IGNORECASE)
    for answer, spellings in _ANSWERS.items()
}
_GENERIC = set(
    """a an the of for and is has my your here start begin begins started starts troubleshoot
    troubleshooting flow flowchart flowcharts chart diagram decision tree main triage guide overview
    quick diagnosis diagnostic process steps step problem issue incident something wrong detected
    reported reports user occurs index readme untitled""".split()
)
START = re.compile(r"\W*(?:start|begin)?(?: here| troubleshooting)?\W*", re.IGNORECASE)
TERMINATOR = re.compile(r"\W*(?:the )?(?:end|stop|finish(?:ed)?|done|exit|complete)?\W*", re.I)
ALL_WELL = re.compile(
    r"\W*(?:(?:end|done|great|good)\W+)?(?:(?:the |your )?(?:problem|issue|incident|it|all|everything)"
    r"(?: is|'s)? )?(?:(?:re)?solved|fixed|success|works|working|good|ok|great|enjoy)\W*",
    re.IGNORECASE,
)
_IS_SOLVED = re.compile(
    r"\W*(?:(?:is |was )?(?:(?:the |your )?(?:problem|issue|incident) |it )?(?:(?:re)?solved|fixed)(?: now)?"
    r"|(?:does it |is it |it )?work(?:s|ing)? now"
    r"|(?:did|does) (?:that|this|it) (?:help|(?:fix|(?:re)?solve) (?:it|the (?:problem|issue))))\W*",
    re.IGNORECASE,
)
START_OVER = re.compile(
    r"\W*(?:start (?:over|again)|(?:go back|back|return|go) to (?:the )?(?:start|beginning|top))\W*",
    re.IGNORECASE,
)
# The arrows that a chart has for "I don't know", and for "none of these".
UNSURE = re.compile(r"\W*(?:(?:i )?(?:don['’]?t|do not) know|not sure|unsure|unknown)\W*", re.I)
OTHER = re.compile(
    r"\W*(?:other(?:s|wise)?|(?:some|any)thing else|else|none of (?:these|the above))"
    r"(?:\W+(?:errors?|issues?|problems?|none|unknown))?\W*",
    re.IGNORECASE,
)
ERROR_CODES = re.compile(
    r"(?:(?:error|code|status|http)\W+)*(?:(?:0x[\da-f]+|[a-z]{1,3}\d{2,}|\d{3,})\b[ ,/]*)+(?:error)?",
    re.IGNORECASE,
)
NEEDS_A_PERSON = re.compile(
    r"\W*(?:escalate\b|(?:contact|call) (?:the |your )?(?:(?-i:IT)\b|help ?desk|service desk|support\W*$)"
    r"|(?:open|raise|submit|file|log|create) an? (?:support |help ?desk |IT )?ticket)",
    re.IGNORECASE,
)
# A question about what came of something.
_OUTCOME = re.compile(
    r"\b(?:now|still|again|fixed|(?:re)?solved|success(?:ful)?|persists?|(?:that|this) (?:help|work|fix))\b",
    re.IGNORECASE,
)
_CHECK = re.compile(
    r"(?:please )?(?:check|verify|confirm|see|test|tell me) (?:if|whether|that) (.+)", re.IGNORECASE
)
REFERENCE = re.compile(
    r"\W*(?:(?:go ?to|see|continue (?:at|with|in|on|to)|jump to|follow|refer to|proceed to|use)\W|[→➡])\W*"
    r"(?:the )?(.+)",
    re.IGNORECASE,
)
A_CHART = re.compile(r"\b(?:(?:flow ?)?chart|flow|tree|diagram)\b", re.IGNORECASE)
# Verbs of steps that only inspect something, and change nothing.
_LOOKING = set(
    """check verify look review inspect examine read confirm identify find note observe determine
    see compare measure view list describe get""".split()
)
_DOING = _LOOKING | set(
    """run test try restart reboot reset update upgrade install fix set use open close turn switch
    power press plug connect change clear replace move add wait start stop call contact launch log
    sign clean charge scan ping go make take put select click enter increase""".split()
)
_OBJECT_STARTS, _AUXILIARIES = ("the", "a", "an", "your"), ("have", "do", "can", "will")
_PREDICATES = set(
    "is are was does has not fails hangs stuck problem problems issue issues error errors failure".split()
)

WHICH_PROBLEM = "What is the problem?"
_WHICH_ONE = "Which of these fits best?"
_WHAT_RESULT = "What do you find?"
_IS_IT_SO, _DID_IT_WORK = "Is that so?", "Does it succeed?"
OTHERWISE = "Otherwise"
PUT_RIGHT = "Put that right, then check again."
OR = ", or: "


def polarity(label: str) -> tuple[str, str] | None:
    """ "No, it hangs" → ("no", "it hangs")."""
    found = ((answer, pattern.fullmatch(label)) for answer, pattern in _ANSWER.items())
    return next(((answer, match[1]) for answer, match in found if match), None)


def bare_answer(label: str) -> str | None:
    """The yes or no of a label that says no more: "Y", "✅ Yes"."""
    found = polarity(label)
    return found[0] if found and (not found[1] or bare_answer(found[1]) == found[0]) else None


def plain_answer(label: str) -> str | None:
    """A label's yes or no, also if punctuation sets it off: "No, it hangs", but not "No data"."""
    found = polarity(re.sub(r"^\W+", "", label))
    is_set_off = not re.match(r"\W*(?!if )\w+ \w", label, re.IGNORECASE)
    return bare_answer(label) or (found[0] if found and is_set_off else None)


def subject(text: str) -> str:
    """What a title is about: its words, without those that any chart's title or start may have."""
    return " ".join(
        word for word in re.findall(r"[^\W_]+", text.casefold()) if word not in _GENERIC
    )


def names_subject(text: str) -> bool:
    return bool(subject(text))


def is_instruction(text: str) -> bool:
    first, second, *_ = [*re.findall(r"[a-z']+", text.casefold().removeprefix("please ")), "", ""]
    if not names_subject(text):
        return False
    if set(lemmas(first)) == {"VERB"} and first in lemmas(first)["VERB"]:
        return True
    # Before an object, a word that may be a noun too is a verb, and so is one such as "reseat".
    is_verb = first in lemmas(first).get("VERB", ()) or first.startswith("re")
    if is_verb and second in _OBJECT_STARTS and first not in _AUXILIARIES:
        return True
    # "Update fails" and "Power is off" are problems.
    is_subject = second.endswith(("n't", "ed")) or second in _PREDICATES
    return first in _DOING and not is_subject


def changes_things(step: str) -> bool:
    return is_instruction(step) and not _LOOKING & {*re.findall(r"[a-z]+", step.casefold())[:1]}


def asks_for_outcome(ask: str) -> bool:
    return bool(_OUTCOME.search(ask)) or (changes_things(ask) and not _is_elliptical(ask))


def asks_if_solved(ask: str) -> bool:
    return bool(_IS_SOLVED.fullmatch(ask))


def yes_no_statements(text: str) -> dict[str, str]:
    """Answer → its statement. A bare "Fixed?" gets a subject, or no reply could be matched with it."""
    if asks_if_solved(text):
        return {"yes": "The problem is fixed.", "no": "The problem is not fixed."}
    yes, no = statements(_checked(text) or as_question(text, is_yes_no=True))
    return {"yes": yes, "no": no}


def as_question(text: str, *, is_yes_no: bool = False, is_decision: bool = False) -> str:
    if "?" in text or "？" in text:
        return text
    lead = text.rstrip(".:! ")
    if is_instruction(text):
        return f"{lead}. {(_IS_IT_SO if _checked(text) else _DID_IT_WORK) if is_yes_no else _WHAT_RESULT}"
    if lead and (is_yes_no or is_decision):
        return f"{lead}?"
    return f"{lead}. {_WHICH_ONE}" if names_subject(lead) else _WHICH_ONE


def _checked(text: str) -> str:
    """ "Check whether the light is on" → "the light is on"."""
    found = _CHECK.match(text)
    return found[1] if found else ""


def bare_end(text: str) -> str:
    return f"{text.rstrip('.!')}: there is nothing more to do" if text else "Nothing more to do"


def beforehand(steps: Sequence[str]) -> str:
    return "\n".join(["Before that:", *(f"• {step}" for step in steps)]) if steps else ""


def _is_elliptical(ask: str) -> bool:
    """Whether it is a shortened question such as "Use a proxy?", and not an instruction."""
    return ask.endswith("?") and not re.search(r"[.!:] ", ask)
