"""Turns a yes/no question into the two statements that answer it, in the first person.

There is no parser. The dictionary's parts of speech are enough to find where most subjects end, and a
question that does not fit gets no statements.
"""

import re

from afp_engine.text.lang.en import agent_talk
from afp_engine.text.lang.en.lexicon import inflections, lemmas

_BE, _DO = {"is", "are", "was", "were", "am"}, {"do", "does", "did"}
_HAVE, _MODALS = {"has", "have", "had"}, {"can", "could", "will", "would"}
_AUXILIARIES = _BE | _DO | _HAVE | _MODALS
_PRONOUNS = {*"you it there they anything anyone something everything nothing".split()}
_DEMONSTRATIVES = {"this", "that", "these", "those"}
_DETERMINERS = {*"the a an your any all both each some other its".split()} | _DEMONSTRATIVES
_PREPOSITIONS = {
    *"of in on at without for from with to by into inside near under over behind within".split()
}
_SUBORDINATORS = {*"when while if after before once because since until even".split()}
_ADVERBS = {*"always still ever already currently also only usually often now just".split()}
_PREDICATES = {*"on off up down over under out too so very more less able ok okay".split()}
_COMMON_VERBS = {
    *"""have show work appear seem say go come get make take turn run stay keep feel look start open
    happen blink flash""".split()
}
_FIRST_PERSON = (
    (r"\b[Yy]ou are\b|\b[Yy]ou're\b", "I am"),
    (r"\b[Yy]ou were\b", "I was"),
    (
        r"\b(to|for|with|from|let|lets|allows?|gives?|takes?|asks?|tells?|shows?|near|behind) you\b",
        r"\1 me",
    ),
    (r"\b[Yy]ou\b", "I"),
    (r"\byourself\b", "myself"),
    (r"\byours\b", "mine"),
    (r"\b[Yy]our\b", "my"),
)
_AFFIRMED = ((r"\bany(thing|one|where)?\b", r"some\1"), (r" (?:ever|at all|yet)\b", ""))
_NEGATIVE = re.compile(r"\b(?:nothing|none|never)\b", re.IGNORECASE)


def statements(question: str) -> tuple[str, str] | None:
    """What a yes says, and what a no says."""
    if indirect := agent_talk.INDIRECT_QUESTION.search(question):
        return _from_clause(indirect["clause"].split())
    parts = re.split(r"(?<=,) ", question.rstrip(" ?.!"))
    at = next((n for n, part in enumerate(parts) if _opens_question(part)), None)
    if at is None or (at and parts[0].split()[0].casefold() not in _SUBORDINATORS | _PREPOSITIONS):
        return None
    if len(parts) > at + 2:
        # What stands between two commas may be a clause within the subject.
        return None
    auxiliary, *rest = " ".join(parts[at:]).split()
    auxiliary = auxiliary.casefold()
    if not (end := _subject_end(auxiliary, [word.casefold().strip(",\"'") for word in rest])):
        return None
    return _both([*parts[:at], *rest[:end]], auxiliary, rest[end:])


def is_order(sentence: str) -> bool:
    """Whether it starts with a bare verb, as "Restart the router" does and "Power is off" does not."""
    first, second, *_ = [*sentence.casefold().split(), "", ""]
    is_verb = _is_base_verb(first) or (not lemmas(first) and second in ("it", "the", "your"))
    return is_verb and first not in _MODALS and second not in _AUXILIARIES


def _opens_question(part: str) -> bool:
    return part.partition(" ")[0].casefold() in _AUXILIARIES


def _from_clause(words: list[str]) -> tuple[str, str] | None:
    at = next((n for n, word in enumerate(words) if n and word in _BE | _MODALS), None)
    if at is None or _SUBORDINATORS & {*words[:at]}:
        return None
    return _both(words[:at], words[at], words[at + 1 :])


def _both(subject: list[str], auxiliary: str, rest: list[str]) -> tuple[str, str] | None:
    if not rest or _NEGATIVE.search(" ".join([*subject, *rest])):
        return None
    yes = [auxiliary, *rest]
    if auxiliary in _DO:
        verb = int(rest[0] in _ADVERBS and len(rest) > 1)
        tag = {"do": "VB", "does": "VBZ", "did": "VBD"}[auxiliary]
        yes = [*rest[:verb], inflections(rest[verb], tag)[0], *rest[verb + 1 :]]
    denied = "cannot" if auxiliary == "can" else f"{auxiliary} not"
    no = [denied, *rest[rest[0] == "still" :]]
    return _sentence([*subject, *yes], _AFFIRMED), _sentence([*subject, *no], ())


def _sentence(words: list[str], changes: tuple[tuple[str, str], ...]) -> str:
    text = " ".join(words)
    for pattern, replacement in (*_FIRST_PERSON, *changes):
        text = re.sub(pattern, replacement, text)
    return f"{text[0].upper()}{text[1:]}."


def _subject_end(auxiliary: str, words: list[str]) -> int | None:
    if len(words) < 2:
        return None
    if words[0] in _PRONOUNS or (words[0] in _DEMONSTRATIVES and words[1] in _DETERMINERS):
        return 1
    limit = next((n for n, word in enumerate(words) if word in _SUBORDINATORS), len(words))
    # A subject ends in a noun, so not in "the" or "of".
    ends = [
        n
        for n in range(1, limit)
        if words[n - 1] not in _DETERMINERS | _PREPOSITIONS | {"and", "or"}
    ]
    if auxiliary in _BE:
        return _predicate_start(words, ends)
    if auxiliary in _HAVE:
        return next((n for n in ends if words[n] in _ADVERBS or _is_participle(words[n])), None)
    return _verb_start(words, ends)


def _verb_start(words: list[str], ends: list[int]) -> int | None:
    """Where the verb starts.

    That is ambiguous, because most nouns can be verbs: "does the power light work?".
    """
    verbs = [n for n in ends if _is_base_verb(words[n]) or words[n] in _ADVERBS]
    for n in verbs:
        following = words[n + 1] if n + 1 < len(words) else ""
        is_sure = words[n] in _COMMON_VERBS | _ADVERBS or "NOUN" not in lemmas(words[n])
        if is_sure or following in _DETERMINERS | {"up", "out", "off", "down", "to"}:
            return n
    plain = [n for n in verbs if "ADV" not in lemmas(words[n]) or words[n] == "last"]
    return next((n for n in plain or verbs if n + 1 not in plain), None)


def _predicate_start(words: list[str], ends: list[int]) -> int | None:
    found = [n for n in ends if _starts_predicate(words, n)]
    # In "is the voltage printed on it equal to…", the participle belongs to the subject.
    if len(found) > 1 and _is_participle(words[found[0]]) and words[found[0] + 1] in ("on", "by"):
        return next((n for n in found[1:] if n > found[0] + 3), found[0])
    return next(iter(found or [n for n in ends if words[n] in _PREPOSITIONS - {"of"}]), None)


def _starts_predicate(words: list[str], n: int) -> bool:
    word, following = words[n], words[n + 1] if n + 1 < len(words) else ""
    if word in _PREPOSITIONS - {"over", "under"}:
        return word == "on" and following in ("", "and", "or", *_SUBORDINATORS)
    if word in _ADVERBS | _PREDICATES | _DETERMINERS or (
        word.endswith("ly") and "NOUN" not in lemmas(word)
    ):
        return True
    is_verbal = _is_participle(word) or (word.endswith("ing") and "VERB" in lemmas(word))
    # "Light" is an adjective, but not in "is the light green?".
    is_last = following in ("", "and", "or", "than", *_PREPOSITIONS, *_SUBORDINATORS)
    is_adjective = "ADJ" in lemmas(word) and ("NOUN" not in lemmas(word) or is_last)
    return word not in ("led", "light", "setting") and (is_verbal or is_adjective)


def _is_base_verb(word: str) -> bool:
    return word in lemmas(word).get("VERB", ())


def _is_participle(word: str) -> bool:
    return word in ("been", "set") or any(
        word != verb and word in inflections(verb, "VBN") for verb in lemmas(word).get("VERB", ())
    )
