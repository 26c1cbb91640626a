"""An export's labels as titles that users can read."""

import re

from afp_engine.text.lang.en.lexicon import SPELLINGS, respelled
from afp_engine.text.sentences import words


def readable(label: str) -> str:
    """`card_arrival` → "Card arrival". Capitals that were meant are kept."""
    if re.fullmatch(r"(?:[A-Z]?[a-z]{3,})(?:[A-Z][a-z]+)+", label):
        label = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", label).lower()
    spaced = re.sub(r"_+|::" if " " in label else r"_+|::|(?<=\w\w)-(?=\w{3})", " ", label)
    if spaced.isupper() and len(spaced) > 5 and not any(map(str.isdigit, spaced)):
        spaced = spaced.lower()
    title = respelled(spaced) or label
    return title[0].upper() + title[1:] if title.split()[0].islower() else title


def is_code(label: str) -> bool:
    """Whether a label is a code such as GRP_8 or 17, which tells a user nothing."""
    return not any(len(word) > 3 or word in SPELLINGS for word in words(label) if word.isalpha())
