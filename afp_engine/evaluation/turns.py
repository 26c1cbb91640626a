"""The loop of a simulated conversation, whatever its messages and replies are made of."""

from collections.abc import Callable
from itertools import count, islice
from typing import NamedTuple


class Exchange[Message, Reply](NamedTuple):
    message: Message
    reply: Reply


def converse[Message, Reply](
    bot: Callable[[Message], Reply],
    user: Callable[[Reply], Message | None],
    opening: Message,
    *,
    max_turns: int | None = None,
) -> list[Exchange[Message, Reply]]:
    """Let a user and a bot answer each other. Returns every exchange, the opening's first.

    It ends when the `user` returns None, or has sent `max_turns` messages after the opening.
    """
    exchanges = [Exchange(opening, bot(opening))]
    for _ in islice(count(), max_turns):
        if (message := user(exchanges[-1].reply)) is None:
            break
        exchanges.append(Exchange(message, bot(message)))
    return exchanges
