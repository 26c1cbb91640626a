"""One turn: (state, reading) → (state, reply), with no other input and no side effect."""

from msgspec.structs import replace

from afp_engine.dialogue import agenda, emergency, troubleshooting
from afp_engine.dialogue.guides import walking
from afp_engine.dialogue.prompting import advance, within_rules
from afp_engine.dialogue.replies import Replies
from afp_engine.dialogue.revalidation import guide_hash
from afp_engine.dialogue.state import State
from afp_engine.dialogue.ticketing import Ticketing
from afp_engine.dialogue.tickets import follow_up, news
from afp_engine.dialogue.turn import Turn
from afp_engine.dialogue.wording import Wording
from afp_engine.inference.model import Model
from afp_engine.inference.probe import Probe
from afp_engine.knowledge import KnowledgeBase
from afp_engine.messages import MAX_CHARACTERS, Reading, Reply
from afp_engine.text.masking import MASK
from afp_engine.text.sentences import paragraphs


class Dialogue:
    """The rules of the conversation, for one knowledge base.

    Parameters
    ----------
    knowledge : KnowledgeBase
        The questions, fixes and settings.
    model : Model
        Fitted to its cases. It ranks the questions and the fixes.
    wording : Wording
        The bot's own sentences.
    """

    def __init__(self, knowledge: KnowledgeBase, model: Model, wording: Wording) -> None:
        self.knowledge, self.model, self.wording = knowledge, model, wording
        self.replies = Replies(knowledge, model, wording)

    def step(
        self, state: State, reading: Reading, ticketing: Ticketing | None = None
    ) -> tuple[State, Reply]:
        """Takes one turn, and returns the new state and the reply.

        Parameters
        ----------
        state : State
            The conversation so far. It is not changed.
        reading : Reading
            What the user's message means.
        ticketing : Ticketing, optional
            The chat's tickets, and a reference for a new one. Without it, none is filed.
        """
        turn = Turn(self.replies, state, reading, ticketing or Ticketing())
        reply = within_rules(turn, _respond(turn))
        turn.update(guide=guide_hash(turn.state.pending, self.knowledge), has_lapsed=False)
        has_gone_back = reading.act == "undo" and not (reading.question or reply.ticket)
        # Somebody else may be next at this computer, and "undo" must not show them a ticket.
        is_wiped = reply.ending == "restarted" and bool(state.contact or turn.ticketing.tickets)
        after = turn.state if has_gone_back or is_wiped else turn.state.remembering(state)
        # The team's replies, on a channel that can show them only in answer to a message.
        unseen = [
            news.announce(self.replies, ticket, update)
            for ticket in (() if reply.leaves_tickets else turn.ticketing.tickets)
            for update in ticket.unseen
        ]
        is_from_team = bool(unseen) and not after.is_troubleshooting
        on_offer = (
            after.pending.recommendations if after.is_troubleshooting and after.pending else ()
        )
        return after, replace(
            reply,
            text=paragraphs(*(each.text for each in unseen), *turn.remarks, reply.text),
            recommendations=reply.recommendations or on_offer,
            known=after.facts,
            updates=tuple(turn.updates),
            ticket=reply.ticket or (unseen[-1].ticket if is_from_team else None),
            is_from_team=is_from_team,
        )

    def probe(self, state: State) -> Probe:
        return state.probe(self.model)


def _is_reply(reading: Reading) -> bool:
    """Whether the message depends on the pending prompt for its meaning, as a bare "yes" does."""
    if reading.clicked and (reading.facts or reading.recommendations) and not reading.guide:
        return False
    is_about_ticket = reading.follow_up and (reading.clicked or reading.follow_up.is_explicit)
    is_alarm = reading.danger or reading.urgent
    return not (
        reading.act in ("human", "restart", "solved", "undo") or is_about_ticket or is_alarm
    )


def _respond(turn: Turn) -> Reply:
    if turn.state.has_lapsed and _is_reply(turn.reading):
        turn.remark(turn.reading.fault or "changed", limit=f"{MAX_CHARACTERS:,}")
        turn.take_facts(Reading("inform", turn.reading.facts))
        return advance(turn)
    if turn.reading.fault:
        turn.remark(turn.reading.fault, limit=f"{MAX_CHARACTERS:,}")
        return turn.repeat()
    if MASK in turn.reading.text:
        turn.remark("masked")
    if reply := emergency.respond(turn):
        return agenda.offer_next(turn, reply)
    reply = (
        follow_up.respond(turn)
        or walking.respond(turn)
        or follow_up.offer_to_add(turn, troubleshooting.respond(turn))
    )
    return agenda.offer_next(turn, emergency.caution(turn, reply))
