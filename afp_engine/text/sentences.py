"""Words, clauses and sentences of a message."""

import re
import unicodedata

from afp_engine.text.lang.en import grammar

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|\n+")
# Skin tones and presentation selectors change how an emoji looks, not what it says.
_INVISIBLE = re.compile(
    "[\U0001f3fb-\U0001f3ff\ufe0f\ufeff\u200b-\u200f\ud800-\udfff\x00-\x08\x0e-\x1f]"
)
# Emoji as Slack writes them. They must stand alone, since times and IPv6 addresses have colons too.
_SHORTCODES = re.compile(r"(?<![\w:])(?::[a-z0-9_+-]{1,40}:){1,8}(?![\w:])")
_WORD = re.compile(r"\w+(?:[.']\w+)*[+#]*|[\u2600-\u27bf\U0001f300-\U0001faff]")


def tidy(text: str) -> str:
    """Normalises what keyboards vary: curly quotes, wide letters, invisible marks and :+1: codes."""
    text = _SHORTCODES.sub(_as_emoji, text)
    text = _INVISIBLE.sub("", text.replace("´", "'").replace("`", "'"))
    return unicodedata.normalize("NFKC", text).replace("’", "'").replace("‘", "'").strip()


def _as_emoji(shortcodes: re.Match[str]) -> str:
    import emoji

    return emoji.emojize(re.sub(r":skin-tone-\d:", "", shortcodes[0]), language="alias")


def words(text: str) -> list[str]:
    return [
        word.replace("'", "") for word in _WORD.findall(tidy(text).casefold().replace("_", " "))
    ]


def key(text: str) -> str:
    """Equal for texts that differ only in case, spacing and punctuation."""
    return " ".join(words(text))


def spoken(name: str) -> str:
    """An id as words."""
    return name.replace("_", " ")


def asserts_nothing(clause: str) -> bool:
    """Whether a clause is a question, a hypothetical or a plan, and so states no fact."""
    return bool(grammar.UNASSERTIVE.search(clause))


def says_all_is_well(clause: str) -> bool:
    clause = grammar.NO_TROUBLE.sub(grammar.FINE, clause)
    is_denied = grammar.NEGATION.search(clause) or grammar.LIMITED.search(clause)
    return bool(grammar.ALL_WELL.search(clause)) and not is_denied


def sentences(text: str) -> list[str]:
    return [sentence for sentence in _SENTENCE_END.split(text) if sentence.strip()]


def clauses(text: str) -> list[str]:
    parts = (part.strip() for s in sentences(text) for part in grammar.CLAUSE_END.split(s))
    return [part for part in parts if _WORD.search(part)]


def first_words(text: str, count: int) -> str:
    return " ".join(text.split()[:count])


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
