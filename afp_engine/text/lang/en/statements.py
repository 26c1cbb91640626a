"""Turns a yes/no question into the two statements that answer it, without a parser."""

import re

from afp_engine.text.lang.en.lexicon import inflections, lemmas

_BE = ("is", "are", "was", "were", "am")
_DO = ("do", "does", "did")
_OTHER_AUXILIARIES = ("has", "have", "can", "could", "will", "would", "should")
_PRONOUNS = ("you", "i", "we", "it", "they", "there")
_DETERMINERS = set("the a an your my our any all both this that these those its some each".split())
_PLACES = set("on off in at up down out to with for of from over under within behind".split())
_PARTICLES = _PLACES | {"even", "still", "back", "well"}
_STATES = set("still already too very more less currently properly set a an the".split())
_CLAUSES = set("when if after before while that which because".split())
# These are nouns too, but seldom in a chart's question.
_FINITE = set("works starts boots runs shows turns loads opens matches fails returns".split())
_PLURAL_VERBS = ("work", "match", "exist", "run")
_ADJECTIVES = set("active present empty blank full green red cold hot slow low high dark".split())
_MINE = {"you": "I", "your": "my", "yours": "mine", "yourself": "myself", "you're": "I'm"}


def statements(ask: str) -> tuple[str, str]:
    """ "Is the router on?" → "The router is on.", "The router is not on." """
    sentences = re.split(r"(?<=[.?!])\s+", ask.strip())
    question = next((s for s in sentences if s.endswith("?")), sentences[-1]).rstrip("?.!: ")
    # "When it starts, do you hear a beep?"
    lead = re.match(r"(?i:when|if|after|with)\b[^,]*, ", question)
    before, words = (lead[0] if lead else ""), question[lead.end() if lead else 0 :].split()
    auxiliary = words[0].casefold() if words[2:] else ""
    is_inverted = auxiliary in (*_BE, *_DO, *_OTHER_AUXILIARIES)
    yes, no = _uninverted(auxiliary, words[1:]) if is_inverted else _elliptical(words)
    return _sentence(before + yes), _sentence(before + no)


def _uninverted(auxiliary: str, words: list[str]) -> tuple[str, str]:
    at = 1 if words[0].casefold() in _PRONOUNS else _predicate(auxiliary, words)
    subject, rest = " ".join(words[:at]), " ".join(words[at:])
    if subject.casefold() == "you":
        auxiliary = {"are": "am", "were": "was"}.get(auxiliary, auxiliary)
    negative = "cannot" if auxiliary == "can" else f"{auxiliary} not"
    affirmed = f"{auxiliary} {rest}"
    if auxiliary in _DO and _is_base_verb(words[at]):
        tag = {"do": "VB", "does": "VBZ", "did": "VBD"}[auxiliary]
        affirmed = " ".join([inflections(words[at].casefold(), tag)[0], *words[at + 1 :]])
    return f"{subject} {affirmed}", f"{subject} {negative} {rest}"


def _predicate(auxiliary: str, words: list[str]) -> int:
    """The index of the word at which the subject ends."""
    folded = [word.casefold().strip(",") for word in words]
    end = next((at for at, word in enumerate(folded) if at > 1 and word in _CLAUSES), len(words))
    places = [
        at
        for at in range(1, end)
        if folded[at - 1] not in _DETERMINERS and not folded[at - 1].endswith("'s")
    ]
    if auxiliary in (*_BE, "has", "have"):
        found = [at for at in places if _is_state(words[at]) and folded[at - 1] not in _PLACES]
        found = found or [at for at in places if folded[at] in _PLACES]
        first = found[0] if found else max(end - 1, 1)
        # "Is the router on and working?"
        is_second = folded[first - 2 : first - 1] in (["on"], ["off"]) and first > 2
        return first - 2 * (is_second and folded[first - 1] in ("and", "or"))
    verbs = [at for at in places if _is_base_verb(folded[at]) and folded[at] not in _PARTICLES]
    # Many nouns can be verbs too, so take the last of a run: "click" in "the power button click".
    lasts = (at for at in verbs if at + 1 not in verbs or "NOUN" not in lemmas(folded[at]))
    return next(lasts, max(end - 1, 1))


def _elliptical(words: list[str]) -> tuple[str, str]:
    """Statements for a shortened question, as in charts: "Cable connected?"."""
    whole, folded = " ".join(words), [word.casefold() for word in words]
    for at, word in enumerate(folded):
        before, after = words[:at], words[at + 1 :]
        if word in (*_BE, *_OTHER_AUXILIARIES[2:]):
            return whole, " ".join([*before, word, "not", *after])
        if word in ("not", "never", "no"):
            return whole, " ".join([*before, *after])
    for at in range(len(words) - 1, 0, -1):
        word, before, after = folded[at], words[:at], words[at + 1 :]
        if (_is_state(word) and word not in _STATES) or (word in _PLACES and not after and at == 1):
            return whole, " ".join([*before, "not", *words[at:]])
        if (
            word.endswith("s")
            and (verb := lemmas(word).get("VERB"))
            and ("NOUN" not in lemmas(word) or word in _FINITE)
        ):
            return whole, " ".join([*before, "does not", verb[0], *after])
    if words[1:] and folded[-1] in _PLURAL_VERBS:
        return whole, " ".join([*words[:-1], "do not", words[-1]])
    return whole, f"Not so: {whole}"


def _is_base_verb(word: str) -> bool:
    return word.casefold() in lemmas(word.casefold()).get("VERB", ())


def _is_state(word: str) -> bool:
    # A word in capitals is an abbreviation: "LED" is not a form of "lead".
    parts = {} if word.isupper() else lemmas(word := word.casefold())
    word = word.casefold().strip(",")
    is_participle = "VERB" in parts and word.endswith(("ed", "ing", "en")) and word != "screen"
    is_adjective = "ADJ" in parts and ("NOUN" not in parts or word in _ADJECTIVES)
    return is_participle or is_adjective or word in _STATES or word.endswith(("ible", "ful"))


def _sentence(text: str) -> str:
    text = re.sub(r"\b([Yy]ou) are\b", r"\1 am", text)
    text = re.sub(r"\b[Yy]ou(?:'re|rself|rs|r)?\b", lambda found: _MINE[found[0].lower()], text)
    is_word = text.partition(" ")[0].isalpha() and text[1:2].islower()
    return f"{text[:1].upper() if is_word else text[:1]}{text[1:]}."
