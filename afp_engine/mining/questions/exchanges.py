"""Finds in a thread what the agent asked, what the customer replied, and the instruction that worked."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from afp_engine.language.exact.groups import UNKNOWN, read_by_position
from afp_engine.language.exact.keywords import content_stems
from afp_engine.language.exact.polarity import bare_answer, leading_answer
from afp_engine.mining.sources.threads import Message
from afp_engine.text.lang.en import agent_talk, short_answers
from afp_engine.text.sentences import clauses, key, sentences, words

MIN_WORDS, MAX_WORDS = 2, 45
MAX_DETOURS = 3
# An answer comes early in a message. What follows is a log or a signature.
REPLY_CHARACTERS = 300
# Shorter sentences, such as "Yes.", occur in public too, so they do not mark a message as private.
MIN_PRIVATE_WORDS = 4

type Role = Literal["question", "request", "statement", "other"]


class Sentence(NamedTuple):
    text: str
    role: Role
    """`question` is only for diagnostic questions, and `request` asks for logs or the like.
    Instructions and explanations are statements.
    """
    is_asking: bool


@dataclass(eq=False)
class Exchange:
    """One question, as it was asked in one thread."""

    turn: int
    question: str
    lead: str = ""
    """The statement just before it, such as what to look at."""
    remark: str = ""
    """The statement just after it."""
    replies: list[str] = field(default_factory=list)
    """Each but the last asks for help."""
    explanations: list[str] = field(default_factory=list)
    """What the agent said between the replies."""

    @property
    def text(self) -> str:
        return f"{self.lead} {self.question}".strip()

    @property
    def reply(self) -> str:
        """The customer's last reply. Empty if they never replied, or did not know."""
        reply = self.replies[-1] if self.replies else ""
        is_unknown = key(reply) in short_answers.UNKNOWN or any(
            map(needs_help, sentences(reply)[:1])
        )
        return "" if is_unknown else reply

    @property
    def is_open(self) -> bool:
        """Whether it takes more than a yes or a no."""
        patterns = agent_talk.OPEN_QUESTION, agent_talk.ASKS_FOR_A_FACT
        return any(pattern.search(self.question) for pattern in patterns)


class Transcript(NamedTuple):
    exchanges: list[Exchange]
    instruction: str = ""
    """The agent's last instruction before the customer confirmed a fix. Empty if they never did."""
    confirmation: str = ""
    requests: tuple[str, ...] = ()
    """The sentences that ask for logs, a screenshot or the like."""


def read_transcripts(threads: Sequence[Sequence[Message]]) -> list[Transcript]:
    """Private comments are left out here, so nothing that is mined can come from one."""
    internal = _usually_private(threads)
    shown = ((_without(m, internal) for m in thread if not m.private) for thread in threads)
    public = [[message for message in thread if message.body.strip()] for thread in shown]
    usual = {
        key(message.body)
        for thread in public
        for message in thread
        if message.author == "agent" and message.body.endswith("?")
    }
    return [_transcript(_turns(thread, usual)) for thread in public]


def needs_help(reply: str) -> bool:
    """Whether a reply asks a question or says "I don't know", instead of starting with an answer."""
    first = next(iter(sentences(reply)), "")
    is_answer = bare_answer(first) or leading_answer(first)
    return not is_answer and bool(agent_talk.NEEDS_HELP.search(reply[:REPLY_CHARACTERS]))


def _usually_private(threads: Sequence[Sequence[Message]]) -> set[str]:
    """The keys of sentences that agents wrote privately in more threads than in public."""

    def written(*, private: bool) -> Counter[str]:
        bodies = (
            "\n".join(m.body for m in thread if m.author == "agent" and m.private == private)
            for thread in threads
        )
        return Counter(each for text in bodies for each in {*map(key, sentences(text))})

    notes = written(private=True)
    internal = notes - written(private=False) if notes else notes
    return {each for each in internal if len(each.split()) >= MIN_PRIVATE_WORDS}


def _without(message: Message, internal: Collection[str]) -> Message:
    """The message without internal sentences.

    With several, it is a note made public by mistake, and is emptied.
    """
    if not internal or message.author != "agent":
        return message
    whole = sentences(message.body)
    kept = [sentence for sentence in whole if key(sentence) not in internal]
    if len(kept) == len(whole):
        return message
    return Message(message.author, "\n".join(kept) if len(kept) == len(whole) - 1 else "")


def _turns(messages: list[Message], usual: Collection[str]) -> list[str]:
    """The thread's turns, with the customer's at even positions and the agent's at odd ones.

    Some exports swap the two. That shows when a "customer" asks one of the agents' `usual`
    questions and is not asked one back.
    """
    authors = [message.author for message in messages]
    for at in range(1, len(messages) - 1):
        body, following = messages[at].body, messages[at + 1].body
        is_odd = authors[at : at + 2] == ["customer", "agent"] and "?" not in following
        if is_odd and body.endswith("?") and key(body) in usual and _asks(body):
            authors[at : at + 2] = ["agent", "customer"]
    runs = groupby(zip(authors, messages, strict=True), key=lambda pair: pair[0])
    turns = ["\n".join(message.body for _, message in run) for _, run in runs]
    return [""] * (authors[:1] == ["agent"]) + turns


def _transcript(turns: list[str]) -> Transcript:
    fix, confirmation = _confirmed(turns)
    asking = turns[:fix]
    exchanges = [found for at in range(1, len(asking), 2) for found in _exchanges(asking, at)]
    requests = tuple(s.text for turn in asking[1::2] for s in _parse(turn) if s.role == "request")
    return Transcript(exchanges, _stated(turns[fix]) if fix else "", confirmation, requests)


def _confirmed(turns: list[str]) -> tuple[int | None, str]:
    """The turn of the instruction that worked, and the customer's words about it."""
    for at in reversed(range(2, len(turns), 2)):
        said, before = turns[at], turns[at - 1]
        is_thanked = any(map(agent_talk.CLOSING.search, turns[at + 1 : at + 2]))
        is_yes = bare_answer(said[:40]) == "yes" and any(s.is_asking for s in _parse(before))
        is_content = is_thanked or is_yes or agent_talk.WORKED.search(said)
        if _asks(before) or (agent_talk.FAILED.search(said) and not is_thanked):
            break
        if is_content and _stated(before):
            # "How do I do that?" is answered by an explanation of the instruction before it.
            while at > 3 and needs_help(turns[at - 2]) and _instructs(turns[at - 3]):
                at -= 2
            return at - 1, said[:REPLY_CHARACTERS]
    return None, ""


def _exchanges(turns: list[str], at: int) -> Iterator[Exchange]:
    parsed = _parse(turns[at])
    places = [n for n, sentence in enumerate(parsed) if sentence.role == "question"]
    if not places:
        return
    replies, explanations = turns[at + 1 : at + 2], []
    for then in range(at + 2, min(len(turns) - 1, at + 2 + 2 * MAX_DETOURS), 2):
        if _asks(turns[then]) or not needs_help(replies[-1]):
            break
        explanations.append(_stated(turns[then]))
        replies.append(turns[then + 1])
    asked = [parsed[n].text for n in places]
    parts = [_apportion(reply, asked) for reply in replies]
    for number, n in enumerate(places):
        lead, remark = (
            parsed[near].text
            if 0 <= near < len(parsed) and parsed[near].role == "statement"
            else ""
            for near in (n - 1, n + 1)
        )
        own = [part[number][:REPLY_CHARACTERS] for part in parts]
        # With several questions, it is not known which one was explained.
        yield Exchange(at, asked[number], lead, remark, own, [] if asked[1:] else explanations)


def _apportion(reply: str, questions: list[str]) -> list[str]:
    """The part of a reply that is for each question: by the words that they share, or by position."""
    if len(questions) == 1:
        return [reply]
    if listed := read_by_position(reply, len(questions)):
        return [listed.get(n, "").replace(UNKNOWN, "") for n in range(len(questions))]
    whole = [s for s in sentences(reply) if any(map(str.isalpha, s)) or len(s) > 2]
    pieces = whole if len(whole) >= len(questions) else clauses(reply)
    topics = [content_stems(question) for question in questions]
    parts = [""] * len(questions)
    for position, piece in enumerate(pieces):
        shared = [len(topic & content_stems(piece)) for topic in topics]
        nearest = [n for n, count in enumerate(shared) if count == max(shared)]
        if len(pieces) == len(questions) and position in nearest:
            nearest = [position]
        if len(nearest) == 1:
            parts[nearest[0]] = f"{parts[nearest[0]]} {piece}".strip()
    return parts


def _asks(message: str) -> bool:
    return any(sentence.role == "question" for sentence in _parse(message))


def _instructs(message: str) -> bool:
    return bool(_stated(message)) and not any(sentence.is_asking for sentence in _parse(message))


def _stated(message: str) -> str:
    return " ".join(sentence.text for sentence in _parse(message) if sentence.role == "statement")


@lru_cache(maxsize=1_000)
def _parse(message: str) -> list[Sentence]:
    texts = (
        agent_talk.NAME_AT_THE_END.sub("", agent_talk.PREAMBLE.sub("", sentence.strip()))
        for sentence in sentences(message)
    )
    return [_classify(text[0].upper() + text[1:]) for text in texts if text]


def _classify(text: str) -> Sentence:
    is_indirect = agent_talk.ASKS_TO_BE_TOLD.search(text) and (
        agent_talk.INDIRECT_QUESTION.search(text) or agent_talk.OPEN_QUESTION.search(text)
    )
    if not is_indirect and any(kind.search(text) for kind in agent_talk.ASKS_FOR_MATERIAL.values()):
        return Sentence(text, "request", True)
    if agent_talk.ASKS_FOR_A_FACT.search(text) and len(words(text)) <= MAX_WORDS:
        return Sentence(text if text[-1] in ".?!" else f"{text}.", "question", True)
    if not (text.endswith("?") or is_indirect or agent_talk.UNMARKED_QUESTION.search(text)):
        return Sentence(text, "other" if agent_talk.SMALL_TALK.search(text) else "statement", False)
    if agent_talk.NOT_DIAGNOSTIC.search(text) or not MIN_WORDS <= len(words(text)) <= MAX_WORDS:
        return Sentence(text, "other", True)
    if agent_talk.REQUEST.search(text) and not is_indirect:
        return Sentence(text, "statement", False)
    return Sentence(text if text[-1] in ".?!" else text + "?."[bool(is_indirect)], "question", True)
