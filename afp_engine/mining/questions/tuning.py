"""The settings that suit questions mined from threads."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np

from afp_engine.knowledge import NO, YES, Settings
from afp_engine.mining.questions.tickets import MinedTicket

# The bot may ask this many more questions than agents did, as users cannot answer some.
SPARE_TURNS, FEWEST_TURNS = 4, 4
MIN_ERROR, MAX_ERROR, MIN_UNKNOWN = 0.01, 0.1, 0.05
MOST_AGREE = 0.75
# The weight of a default, in observations.
PRIOR_STRENGTH = 20


def settings_for(tickets: Sequence[MinedTicket], kept: Collection[str]) -> Settings:
    counts = [len(ticket.asked.keys() & kept) for ticket in tickets]
    longest = np.percentile([count for count in counts if count], 95)
    return Settings(
        max_questions=int(np.clip(longest + SPARE_TURNS, FEWEST_TURNS, Settings().max_questions)),
        group=1,
        answer_error=_answer_error(tickets),
        unknown_problems=_unknown_problems(tickets),
    )


def _answer_error(tickets: Sequence[MinedTicket]) -> float:
    """The share of dissenting answers, where most threads of a fix agree."""
    votes: dict[tuple[str, str], Counter[object]] = {}
    for ticket in tickets:
        for id, answer in ticket.asked.items():
            if answer in (YES, NO):
                votes.setdefault((ticket.label, id), Counter())[answer] += 1
    split = [(max(counts.values()), counts.total()) for counts in votes.values()]
    clear = [(most, total) for most, total in split if total * MOST_AGREE <= most and total > 3]
    wrong = sum(total - most for most, total in clear) + PRIOR_STRENGTH * Settings().answer_error
    rate = wrong / (sum(total for _, total in clear) + PRIOR_STRENGTH)
    return round(float(np.clip(rate, MIN_ERROR, MAX_ERROR)), 3)


def _unknown_problems(tickets: Sequence[MinedTicket]) -> float:
    """The Good-Turing estimate: new fixes turn up about as often as those that were seen once."""
    usual = Settings().unknown_problems
    once = list(Counter(ticket.label for ticket in tickets).values()).count(1)
    share = (once + PRIOR_STRENGTH * usual) / (len(tickets) + PRIOR_STRENGTH)
    return round(float(np.clip(share, MIN_UNKNOWN, usual)), 2)
