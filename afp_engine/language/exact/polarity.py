"""Bare yeses and noes, which need no model."""

import re

from afp_engine.knowledge import NO, YES
from afp_engine.language.exact import hedges
from afp_engine.text.lang.en import grammar, hedging, short_answers
from afp_engine.text.sentences import key, words


def _squeeze(word: str) -> str:
    """ "yesss" and "nooo" are "yes" and "no"."""
    return re.sub(r"(.)\1+", r"\1", word)


_POLARITY = {
    _squeeze(word): answer
    for answer, listed in short_answers.BY_POLARITY.items()
    for word in listed.split()
}
_POLARITY |= dict.fromkeys(short_answers.NEGATED, NO)
_SQUEEZED_FILLER = {_squeeze(word) for word in short_answers.FILLER}


def bare_answer(text: str) -> str | None:
    """YES or NO, if the message says that and nothing more. A hedge may come with it."""
    folded = text.casefold()
    rest = words(hedges.without_hedges(folded))
    if " ".join(rest) in short_answers.IDIOMS and not hedging.HEDGED_NO.search(folded):
        return short_answers.IDIOMS[" ".join(rest)]
    # An emoji that is no yes or no only shows a feeling about the answer.
    said = [word for word in map(_squeeze, rest) if word in _POLARITY or word[0].isalnum()]
    meaningful = [word for word in said if word not in _SQUEEZED_FILLER]
    if any(word not in _POLARITY for word in meaningful):
        return None
    firm = [
        _POLARITY[word] for word in meaningful if word not in map(_squeeze, short_answers.EMPHASIS)
    ]
    negations = sum(
        word in short_answers.NEGATED or word in short_answers.NEGATORS for word in meaningful
    )
    if hedging.HEDGED_NO.search(folded):
        return None if YES in firm or negations else NO
    if firm:
        # "yeah no", "not false" and "not always" need more than a word list.
        is_clear = (
            len(set(firm)) == 1
            and negations < 2
            and not (negations and short_answers.UNCLEAR_IF_NEGATED & set(meaningful))
        )
        return firm[0] if is_clear else None
    is_unsure = hedging.UNSURE.search(folded)
    is_hedged_yes = hedges.confidence(folded) < hedges.SURE and hedging.HEDGED_YES.search(folded)
    return YES if (meaningful or is_hedged_yes) and not is_unsure else None


def leading_answer(text: str) -> str | None:
    """The yes or no that opens a longer message and is set off from it: "nope, it's dark"."""
    lead = grammar.LEAD.match(text)
    if lead and len(words(lead[1])) == 1 and words(lead[1])[0] not in short_answers.EMPHASIS:
        return bare_answer(lead[1])
    return None


def echoed_answer(text: str) -> str | None:
    """A bare answer, "that is true", or a leading yes or no that the rest only repeats.

    The models look in the rest for what was asked about, and finding nothing, would doubt the answer.
    """
    if bare := bare_answer(text):
        return bare
    if "?" in text or not key(text):
        return None
    if short_answers.AGREEMENT.fullmatch(key(text)):
        return YES
    first, *rest = words(text)
    negations = sum(word in short_answers.ECHO_NEGATIONS for word in rest)
    is_echo = {*rest} <= short_answers.ECHO | short_answers.ECHO_NEGATIONS
    lead = bare_answer(first) if first in short_answers.LEADS else None
    return lead if is_echo and negations == (lead == NO) else None
