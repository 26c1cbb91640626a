"""Support threads: a ticket with its whole conversation, one a line."""

from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from afp_engine.language.facts.zero_shot import ZeroShotMatcher
from afp_engine.language.people import People
from afp_engine.text.cleaning import clean, clean_subject, hide_personal


class Message(Struct):
    author: Literal["customer", "agent"]
    body: str
    private: bool = False


class Thread(Struct, kw_only=True):
    id: int | str
    category: str = ""
    subject: str = ""
    resolution: str = ""
    messages: list[Message]

    @property
    def description(self) -> str:
        """The first message, unless it is an internal note, whose words could otherwise reach users."""
        return next((message.body for message in self.messages[:1] if not message.private), "")


def anonymised(
    threads: Sequence[Thread], names: Iterable[str], matcher: ZeroShotMatcher
) -> list[Thread]:
    """Cleaned and masked as an export's text is. `names` are of people known to take part."""
    cleaned = [
        [clean_subject(t.subject), clean(t.resolution), *(clean(m.body) for m in t.messages)]
        for t in threads
    ]
    texts = [text for thread in cleaned for text in thread]
    hidden = iter(People(names, texts, matcher).hide_names(texts))
    return [
        Thread(
            id=thread.id,
            category=hide_personal(thread.category),
            subject=next(hidden),
            resolution=next(hidden),
            messages=[replace(message, body=next(hidden)) for message in thread.messages],
        )
        for thread in threads
    ]
