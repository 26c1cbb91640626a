"""Where tickets are only routed, a message is read whole, as past tickets were.

Its several parts, in any language, and a wish for a person among them all go into one ticket.
"""

from msgspec.structs import replace

from afp_engine.language.free_text.utterance import Utterance
from afp_engine.language.moves.tagger import Tagged
from afp_engine.language.passages.bm25 import terms_of
from afp_engine.messages import MoveKind, Reading
from afp_engine.text.lang.en import cues
from afp_engine.text.sentences import words

# So many content words are a request, whatever else they may seem.
REQUEST_TERMS = 6
_ABOUT_THE_CHAT: tuple[MoveKind, ...] = (
    "restart", "undo", "drop", "solved", "wait", "repeat", "goodbye", "chitchat", "dont_know",
)  # fmt: skip


def read_request(said: Utterance, tagged: Tagged, *, is_new: bool) -> Reading | None:
    """None if it is no request, and no answer to "tell me more"."""
    if not (is_new or (said.pending and said.pending.kind == "detail")):
        return None
    reading, told = said.reading(tagged.moves), terms_of(cues.PERSON.sub("", said.text))
    if len(told) < REQUEST_TERMS and not _is_request(said, reading, told, is_new=is_new):
        return None
    if is_new:
        return said.reading([said.whole("problem")], said.problems.as_ticket(said.text))
    problem = said.problems.as_ticket(f"{said.context.problem}\n{said.text}")
    return replace(said.reading([said.whole("inform")], problem), description="", narrows=True)


def _is_request(said: Utterance, reading: Reading, terms: list[str], *, is_new: bool) -> bool:
    if reading.move == "human" and (len(terms) < 2 or cues.REQUEST.search(said.text)):
        return False
    if reading.move in _ABOUT_THE_CHAT and reading.is_sure:
        # One word is enough if it is the firm's own, such as the name of a system.
        return (
            len(terms) > 1 or all(map(said.problems.embed.spells_out, words(said.text)))
        ) and said.is_like_a_case
    if not is_new or reading.move == "foreign":
        return True
    is_familiar = terms and all(map(said.problems.openings.has_word, words(said.text)))
    needed = "surely_in_domain" if reading.move == "off_topic" and not is_familiar else "in_domain"
    return said.problems.case_similarity(said.message) >= said.thresholds[needed]
