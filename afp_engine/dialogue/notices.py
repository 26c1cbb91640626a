"""Tells a user about an outage that may be their problem, before any troubleshooting."""

from afp_engine.dialogue.turn import Turn
from afp_engine.knowledge import conditions
from afp_engine.messages import Prompt, Reply


def announce(turn: Turn) -> Reply | None:
    """Shows the first notice that fits and has not been shown for this problem, if there is one."""
    facts = turn.state.facts
    for id, fits_words in turn.reading.notices.items():
        when = turn.knowledge.notices[id].when
        fits = (when and conditions.hold(when, facts)) or (
            fits_words and not conditions.fail(when, facts)
        )
        if fits and id not in turn.state.notices:
            turn.update(pending=Prompt("notice", notice=id), notices=[*turn.state.notices, id])
            return turn.repeat()
    return None
