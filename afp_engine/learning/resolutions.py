"""Takes the team's answer to a ticket, and guesses which fix a resolution stands for."""

import numpy as np
from msgspec.structs import replace
from sqlalchemy import Engine

from afp_engine.dialogue import State
from afp_engine.encoders.networks import embedding_network
from afp_engine.encoders.vectors import embed
from afp_engine.helpdesk import Helpdesk
from afp_engine.messages import MAX_CHARACTERS
from afp_engine.store.outcomes import Outcomes
from afp_engine.store.tickets import answering
from afp_engine.store.tickets.queries import Tickets
from afp_engine.store.tickets.records import Entry

# Cosines lie close together, so they are scaled before they are treated as log likelihoods.
TEMPERATURE = 0.04
# The bot failed on this problem, so no fix is ruled out just because the bot found it unlikely.
MIN_PRIOR = 0.02


def answer_ticket(
    engine: Engine, desk: Helpdesk, reference: str, given: answering.Answer
) -> Entry | None:
    """As `answering.answer`. A resolution gets its likeliest fix, for a reviewer to confirm."""
    tickets = Tickets(engine)
    if given.status == "resolved" and not given.fix and (entry := tickets.find(reference)):
        updates = [*tickets.updates([entry])[reference], *given.replies]
        said = given.resolution or next(
            (u.text for u in reversed(updates) if u.kind == "reply"), ""
        )
        outcome = Outcomes(engine).find(reference)
        state = State.from_json(outcome.state.to_json() if outcome else None, desk.knowledge)
        given = replace(given, fix=likeliest_fix(desk, state, said))
    return answering.answer(engine, reference, given)


def likeliest_fix(desk: Helpdesk, state: State, resolution: str) -> str | None:
    """The conversation's posterior, times how like each fix the resolution reads."""
    if not (resolution or state.known or state.prior):
        return None
    scores = np.log(desk.dialogue.probe(state).belief.probabilities + MIN_PRIOR)
    fixes = sorted(desk.knowledge.recommendations.values(), key=lambda f: desk.model.position[f.id])
    if resolution:
        network = embedding_network(desk.knowledge.settings.embedding_model)
        texts = [fix.title for fix in fixes] + [
            f"{fix.title}. {fix.text or fix.notes}" for fix in fixes
        ]
        cosines = (
            embed(network, texts, "Reading the fixes") @ network([resolution[:MAX_CHARACTERS]])[0]
        )
        scores += cosines.reshape(2, -1).mean(axis=0) / TEMPERATURE
    return fixes[int(scores.argmax())].id
