"""Where a sentence's grammar puts a value, and whose value it would be."""

from afp_engine.text.lang.en import credentials as en
from afp_engine.text.secrets.tokens import Cue, Tokens

# In tokens: the longest subject, as in "the password that I was given for the portal".
SUBJECT = 8


def stated_by(tokens: Tokens, at: int) -> Cue | None:
    """The kind of secret whose value would stand here, as after "my password is actually"."""
    link = at - 1
    while at - link < SUBJECT and tokens[link].word in en.FILLERS and not _is_link(tokens, link):
        link -= 1
    if tokens[link].word.endswith("'s") and tokens[link].cue is Cue.PASSWORD:
        return Cue.PASSWORD
    if _is_link(tokens, link):
        while at - link < SUBJECT and tokens[link - 1].word in en.VERB_GROUP:
            link -= 1
        if cue := _subject_before(tokens, link):
            return cue
    return named_after(tokens, at)


def named_after(tokens: Tokens, at: int) -> Cue | None:
    """The kind of secret that the words after this token name, as in "… is my new password"."""
    if tokens[at + 1].word not in en.EQUATES or tokens[at + 2].word not in en.DETERMINERS:
        return None
    if tokens[at - 1].word in en.DETERMINERS or has_other_label(tokens, at):
        return None
    cues = (tokens[at + 3].cue, tokens[at + 4].cue)
    return next((cue for cue in cues if cue in (Cue.PASSWORD, Cue.CODE)), None)


def is_stated_of_a_pronoun(tokens: Tokens, at: int) -> bool:
    """As in "I think it was …" and "I changed it to …"."""
    words = [token.word for token in tokens.before(at, 4) if token.word not in en.FILLERS][-2:]
    return not en.PRONOUNS.isdisjoint(words) and (
        words[-1] in en.COPULAS | en.PRONOUNS_WITH_A_VERB or _is_link(tokens, at - 1)
    )


def is_in_apposition(tokens: Tokens, at: int) -> bool:
    """As in "my password is my dog's name, …"."""
    starts = range(max(at - SUBJECT, 0), at)
    return (
        tokens[at - 1].ends_clause
        and tokens.follows(at, en.DESCRIPTIONS, within=2)
        and any(stated_by(tokens, start) is Cue.PASSWORD for start in starts)
    )


def has_other_label(tokens: Tokens, at: int) -> bool:
    """As in "room 4021" and "my username is jdoe42", but not "my PIN number is"."""
    back = at - 1
    while at - back < SUBJECT and tokens[back].word in en.COPULAS | en.NUMBER_SIGNS:
        back -= 1
    label = tokens[back]
    is_part_of_a_name = label.word in en.NEUTRAL_LABELS and tokens[back - 1].cue is Cue.CODE
    return label.cue is Cue.OTHER and not (label.ends_clause or is_part_of_a_name)


def _is_link(tokens: Tokens, at: int) -> bool:
    """A copula, or the "to" of "changed my password to"."""
    word = tokens[at].word
    is_change = word in en.CHANGE_LINKS and tokens.follows(at, en.CHANGES, within=SUBJECT)
    return word in en.COPULAS or is_change


def _subject_before(tokens: Tokens, link: int) -> Cue | None:
    """The kind of secret that is the subject of the verb at `link`, if any."""
    for back in range(link - 1, max(link - 1 - SUBJECT, -1), -1):
        token, between = tokens[back], tokens.all[back + 1 : link]
        # In `a=1 b=2`, what stands before the first sign is no subject of the second.
        if token.word in en.CONJUNCTIONS or token.word == "=" or (token.ends_clause and between):
            return None
        if token.cue not in (None, Cue.OTHER):
            if not between or (len(between) == 1 and between[0].word in en.NEUTRAL_LABELS):
                return token.cue
            # "The password for my username is" differs from "the password I typed, username is".
            last = between[-1]
            is_another = last.cue is Cue.OTHER and last.word not in en.NEUTRAL_LABELS
            is_within = tokens[link - 2].word in en.DETERMINERS | en.PHRASE_STARTS
            is_subject = between[0].word in en.PHRASE_STARTS and (is_within or not is_another)
            return token.cue if is_subject else None
    return None
