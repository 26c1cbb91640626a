"""Weighs each token's shape against its context.

The less a token looks like a secret, the more its context has to say that it is one. `Tr0ub4dor&3`
needs none. `tiger123` needs talk of a password, in the message or just before it. `sunshine` has to
stand where a password's value would, and be nothing that people say about a password.
"""

import re
from collections.abc import Iterator, Sequence

from afp_engine.text.lang.en import credentials as en
from afp_engine.text.secrets import statements
from afp_engine.text.secrets.shapes import Shape, is_plain, shape_of
from afp_engine.text.secrets.tokens import Cue, Token, Tokens, is_near

MASK = "[hidden]"
# In tokens: how far from a value its label may be, how far its verb may be, and the longest message
# that counts as a value sent alone.
REACH, VERB_REACH, ALONE = 25, 3, 6
PASSPHRASE_WORDS, MAX_PASSPHRASE_WORDS, JOINED_LETTERS = 4, 10, 11

_QUOTED = re.compile(r""""[^"\n]{1,100}"|“[^”\n]{1,100}”|'[^'\n]{1,100}'|`[^`\n]{1,100}`""")
_REST_OF_WORD = re.compile(r"\S*")
_ONE_TIME_CODE = re.compile(r"\d{3,4}[ -]?\d{3,4}|\d(?: \d){5}|\d\d(?: \d\d){2}")
_SECRETS = {Cue.PASSWORD, Cue.CODE}


def find_secrets(text: str, earlier: Sequence[str] = ()) -> Iterator[tuple[int, int]]:
    """The start and end of each secret, in order.

    `earlier` ends with the last message and its reply.
    """
    message, done = _Message(text, earlier), 0
    for at in message.candidates():
        token = message.tokens[at]
        is_new = token.start >= done and MASK not in text[token.start : token.end]
        if is_new and (end := message.secret_from(at)):
            # A full stop or a comma probably ends the clause; "!" may well be part of a password.
            done = end - (text[end - 1] in ".,")
            yield token.start, done


class _Message:
    def __init__(self, text: str, earlier: Sequence[str]) -> None:
        self._text, self.tokens = text, Tokens(text)
        self._is_short = len(self.tokens.all) <= ALONE
        before = [Tokens(said) for said in earlier]
        self._discussed = {cue for tokens in before for cue in tokens.cues}
        self._is_announced = len(before) > 1 and _announces(before[-2])
        prompt = earlier[-1].strip().rpartition("\n\n")[2] if earlier else ""
        self._asked = Tokens(prompt).cues
        # The bot may have just asked for a user name, a model, an error or a number.
        wants_other = self._asked == {Cue.OTHER} or en.ASKS_FOR_A_NUMBER.search(prompt)
        self._answers_otherwise = bool(wants_other) and self._is_short and not self.tokens.cues

    def candidates(self) -> list[int]:
        """The tokens worth weighing. A plain word is a secret only where a password is spoken of."""
        tokens, cues = self.tokens.all, self.tokens.cues | self._discussed
        if Cue.PASSWORD in cues:
            return list(range(len(tokens)))
        # After a word that may name a password, such as "key", a capitalised word is a candidate
        # too.
        is_safe = _is_lower if Cue.MAYBE_PASSWORD in cues else is_plain
        written = (self._text[token.start : token.end].rstrip(".,") for token in tokens)
        return [at for at, word in enumerate(written) if not is_safe(word)]

    def secret_from(self, at: int) -> int | None:
        """Where the secret that starts with this token ends, if one does."""
        token, stated = self.tokens[at], self._stated_by(at)
        if quoted := _QUOTED.match(self._text, token.start):
            is_tried = self.tokens[at - 1].word in en.ATTEMPTS and Cue.PASSWORD in self._talk(at)
            words = quoted[0][1:-1].casefold().split()
            if (stated or is_tried) and not all(map(_is_ordinary, words)):
                return quoted.end()
        match shape := shape_of(token.text):
            case Shape.WORD:
                end = self._words_from(at, stated)
            case Shape.TECHNICAL:
                end = token.end if self._is_secret_all_the_same(at, stated) else None
            case Shape.DIGITS if self.tokens[at + 1].word in en.UNITS and not token.ends_clause:
                end = None
            case _:
                end = token.end if stated or self._is_suggested(at, shape) else None
        # A password may hold a colon, at which it was split.
        return end and (rest := _REST_OF_WORD.match(self._text, end)) and rest.end()

    def _stated_by(self, at: int) -> Cue | None:
        if at == 0 and self._is_announced and len(self.tokens.all) <= 4:
            return Cue.PASSWORD
        return statements.stated_by(self.tokens, at) if self.tokens.cues else None

    def _talk(self, at: int) -> set[Cue | None]:
        """The kinds of thing that are named near this token, or in the messages just before."""
        return self._near(at) | self._discussed

    def _near(self, at: int) -> set[Cue | None]:
        return {token.cue for token in self.tokens.before(at + REACH, 2 * REACH)}

    def _is_secret_all_the_same(self, at: int, stated: Cue | None) -> bool:
        """Whether a token that looks harmless is a secret here, such as a card's three-digit code."""
        text = self.tokens[at].text
        if text.isdigit():
            return len(text) == 3 and self.tokens.follows(at, en.CARD_CODES, within=VERB_REACH)
        return stated is Cue.PASSWORD and len(text) > 5 and text[0].isalpha()

    def _is_suggested(self, at: int, shape: Shape) -> bool:
        """Whether the context makes a token of this shape a secret, though nothing says so."""
        if statements.has_other_label(self.tokens, at):
            return False
        is_entered = self.tokens.follows(at, en.ATTEMPTS, within=VERB_REACH)
        if shape is not Shape.STRONG and self._is_a_place(at) and not is_entered:
            return False
        if shape is Shape.MIXED:
            return self._is_a_password(at, is_entered)
        return shape is Shape.STRONG or self._is_a_code(at, shape, is_entered)

    def _is_a_place(self, at: int) -> bool:
        """Whether the token names a place or an account, as in "the password for lab12"."""
        word = self.tokens[at - 1].word
        is_old_value = word in en.CHANGE_LINKS and self.tokens[at + 1].word in en.CHANGE_LINKS
        is_account = word in en.AS and self.tokens[at - 2].cue not in _SECRETS
        return (
            word in en.PREPOSITIONS and not is_old_value and not self.tokens[at - 1].ends_clause
        ) or (is_account and not self.tokens.follows(at, en.CHANGES, within=statements.SUBJECT))

    def _is_a_password(self, at: int, is_entered: bool) -> bool:
        text, talk = self.tokens[at].text, self._talk(at)
        # A capital, a word and digits is how most people meet a password's rules.
        is_typical = bool(re.fullmatch(r"[A-Z][a-z]{3,}\d{2,}", text))
        if self._answers_otherwise and not is_entered:
            return is_typical or bool(talk & _SECRETS and re.match(r"[A-Z][a-z]{3}", text))
        if talk & _SECRETS or Cue.MAYBE_PASSWORD in self._near(at):
            return True
        is_in_a_list = any(self._text.startswith(MASK, t.start) for t in self.tokens.before(at, 2))
        return (
            is_entered
            or is_typical
            or self.tokens.follows(at, en.ABOUT_PASSWORDS, within=statements.SUBJECT)
            or is_in_a_list
            or (Cue.MAYBE_PASSWORD in talk and self._is_short)
        )

    def _is_a_code(self, at: int, shape: Shape, is_entered: bool) -> bool:
        tokens, text = self.tokens, self.tokens[at].text
        if tokens[at - 1].word in en.BEFORE_A_DATE and re.fullmatch(r"(?:19|20)\d\d", text):
            return False
        label, before = self._nearest_label(at), tokens[at - 1]
        # Any other noun straight before a number is likely its label.
        is_free = (
            before.ends_clause
            or before.cue
            or before.word in en.BEFORE_A_VALUE
            or not before.word.isalpha()
            or en.INFLECTED.fullmatch(before.word)
        )
        if label.cue is Cue.CODE and is_free:
            # "Code" alone may be an error's, unless the number looks like a one-time code.
            if not self._names_a_kind_of_code():
                return bool(_ONE_TIME_CODE.fullmatch(text)) or (
                    shape is Shape.DIGITS and is_entered
                )
            return shape is Shape.DIGITS or len(text) > 5
        if tokens.follows(at, en.REPORTS, within=VERB_REACH):
            # An authenticator shows a number too.
            is_shown = self._asked - {Cue.OTHER} and not tokens.cues
            return bool(is_shown and _ONE_TIME_CODE.fullmatch(text))
        # Six or so digits that were sent to someone, or that they typed, are a one-time code.
        is_passed_on = is_entered or tokens.follows(at, en.RECEIPTS, within=VERB_REACH)
        if is_passed_on and label.cue is not Cue.OTHER and _ONE_TIME_CODE.fullmatch(text):
            return True
        is_alone = self._is_short and not (tokens.cues or self._answers_otherwise)
        is_labelled = any(token.cue is Cue.PASSWORD for token in tokens.before(at, 2))
        return (
            bool(self._talk(at) & _SECRETS)
            and len(text) > 3
            and (is_entered or is_alone or is_labelled)
        )

    def _names_a_kind_of_code(self) -> bool:
        """Whether the message names a secret kind of code, as "PIN" and "door code" do."""
        return any(
            token.word not in en.ANY_CODES or self.tokens[at - 1].word in en.CODE_KINDS
            for at, token in enumerate(self.tokens.all)
            if token.cue is Cue.CODE
        )

    def _nearest_label(self, at: int) -> Token:
        """The nearest word that could say what a number is. Those before the number are preferred."""
        around = (
            *reversed(self.tokens.before(at, REACH)),
            *self.tokens.all[at + 1 : at + 2 * ALONE],
        )
        labels = (t for t in around if t.cue in (Cue.CODE, Cue.OTHER))
        return next((label for label in labels if label.word not in en.NEUTRAL_LABELS), Token())

    def _words_from(self, at: int, stated: Cue | None) -> int | None:
        """Where a secret made of plain words ends.

        Only passwords count: "the pin is bent" is no secret.
        """
        tokens, token = self.tokens, self.tokens[at]
        is_name = at > 0 and not (token.text.islower() or token.text.isupper())
        is_hinted = is_name and (
            stated is Cue.MAYBE_PASSWORD
            or (statements.is_stated_of_a_pronoun(tokens, at) and Cue.PASSWORD in self._near(at))
        )
        is_hinted |= Cue.PASSWORD in self._asked and statements.is_stated_of_a_pronoun(tokens, at)
        is_hinted |= statements.is_in_apposition(tokens, at)
        if stated is not Cue.PASSWORD and not is_hinted:
            return self._unlikely_words_from(at)
        if statements.named_after(tokens, at):
            return None if _is_ordinary(token.word, is_name=is_name) else token.end
        ends = (last for last in range(at, at + MAX_PASSPHRASE_WORDS) if self._may_end_at(last))
        rest = tokens.all[at + 1 : next(ends, at + MAX_PASSPHRASE_WORDS) + 1]
        rare = sum(not (t.word in en.ORDINARY or en.INFLECTED.fullmatch(t.word)) for t in rest)
        if _is_ordinary(token.word, is_name=is_name):
            # A passphrase may start with any word, as "correct horse battery staple" does.
            is_secret = token.word not in en.COMMON and rare == len(rest) >= PASSPHRASE_WORDS - 1
        else:
            is_secret = not rest or rare > 0
        return [token, *rest][-1].end if is_secret else None

    def _unlikely_words_from(self, at: int) -> int | None:
        """Where an unannounced passphrase ends: a run of words that is no sentence."""
        tokens, before = self.tokens, self.tokens[at - 1]
        # Require the exact word, since a near spelling of "password" may be another language's
        # word.
        is_hinted = before.word in (*en.LONG_PASSWORDS, *en.PASSWORDS) or (
            (before.word in en.ATTEMPTS or statements.is_stated_of_a_pronoun(tokens, at))
            and Cue.PASSWORD in self._talk(at)
        )
        if before.ends_clause or not is_hinted:
            return None
        run: list[Token] = []
        for token in tokens.all[at : at + MAX_PASSPHRASE_WORDS]:
            if token.cue or not token.text.islower() or _is_ordinary(token.word, is_name=bool(run)):
                break
            run.append(token)
            if token.ends_clause:
                break
        if len(run) >= PASSPHRASE_WORDS:
            return run[-1].end
        is_joined = run and len(run[0].word) >= JOINED_LETTERS and run[0].word.isalpha()
        return run[0].end if is_joined and not en.DERIVED.fullmatch(run[0].word) else None

    def _may_end_at(self, at: int) -> bool:
        following = self.tokens[at + 1]
        return (
            self.tokens[at].ends_clause
            or not following.text
            or following.word in en.CONNECTIVES
            or self._text[following.start] in "(:=-–—"
        )


def _is_lower(word: str) -> bool:
    return word.isalpha() and word.islower()


def _announces(said: Tokens) -> bool:
    """Whether a message promises a password and does not give it: "here is my password"."""
    end = len(said.all)
    return any(token.cue is Cue.PASSWORD for token in said.before(end, ALONE)) and (
        said[end - 1].word in en.COPULAS
        or said.follows(end, en.ANNOUNCEMENTS, within=statements.SUBJECT)
    )


def _is_ordinary(word: str, *, is_name: bool = False) -> bool:
    """Whether a word describes a password, such as "expired".

    Endings are ignored in a name: "Sterling".
    """
    if word in en.ORDINARY or not re.fullmatch(r"[\w'-]*\w[\w'-]*", word):
        return True
    states = [state for state in en.STATES if state[0] == word[0]]
    is_misspelt = len(word) > 4 and is_near(word, states)
    return not is_name and (bool(en.INFLECTED.fullmatch(word)) or is_misspelt)
