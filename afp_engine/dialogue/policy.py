"""Chooses the next prompt."""

from afp_engine.dialogue import narrowing
from afp_engine.dialogue.state import State
from afp_engine.inference import planning
from afp_engine.inference.charts import Walk
from afp_engine.inference.novelty import CLOSE, LEADS
from afp_engine.inference.probe import Probe
from afp_engine.knowledge import KnowledgeBase, Question
from afp_engine.messages import Prompt

MAX_CHOICES_SHOWN = 10
# A shortlist that holds less of the belief than this is a guess, and a person should take over.
MIN_SHORTLIST_MASS = 0.2
RECOGNISABLE_MASS = 0.7
BRIEF_WORDS = 20


def has_no_fix(state: State, probe: Probe, knowledge: KnowledgeBase) -> bool:
    """Whether "none of ours" leads, and the user has not asked for the nearest fixes anyway.

    A search is less sure of that than past cases are, so it shows its nearest articles unasked.
    """
    if knowledge.is_router or state.no_fix == "nearest" or probe.none_of_ours < LEADS:
        return False
    return not _is_search(probe, knowledge) or bool(state.tried and state.asked)


def next_prompt(state: State, probe: Probe, knowledge: KnowledgeBase) -> Prompt | None:
    """A question, a confirmation, a fix or a shortlist. None if no fix is likely enough to show."""
    if knowledge.is_router:
        return _route(state, probe)
    if probe.walk:
        return _in_chart(state, probe, probe.walk)
    settings, wants_nearest = probe.model.settings, state.no_fix == "nearest"
    is_search = _is_search(probe, knowledge) and not probe.rules.forced
    is_recognised = is_search or _is_recognised(probe, knowledge)
    fixes = planning.candidates(probe, all_near=wants_nearest or is_recognised)
    mass = sum(probe.belief.probabilities[probe.model.position[fix.id]] for fix in fixes)
    if is_search and _needs_detail(state, probe, is_guess=mass < MIN_SHORTLIST_MASS):
        return narrowing.detail_prompt(probe, knowledge, state.opening)
    # Someone who knows their topic on sight settles it in one click, which no question can beat.
    is_enough = is_recognised and mass >= RECOGNISABLE_MASS
    may_ask = state.asked < settings.max_questions and not (wants_nearest or probe.rules.forced)
    if may_ask and not is_enough and (prompt := _question(state, probe)):
        return prompt
    if not fixes or (
        mass < MIN_SHORTLIST_MASS and not (wants_nearest or (is_search and not state.tried))
    ):
        return None
    ids = tuple(fix.id for fix in fixes)
    # Choosing between teams is no job for the user, and the ticket lists the runners-up.
    is_routing = not (settings.recognisable or wants_nearest) and all(
        knowledge.recommendations[id].escalate for id in ids
    )
    is_single = probe.done or len(ids) == 1 or is_routing
    shown = ids[:1] if is_single else ids
    if prompt := _required(state, probe, shown):
        return prompt
    # Someone who has tried a fix has seen that the problem was understood.
    is_close = probe.none_of_ours >= CLOSE and not state.tried
    is_outright = is_single and not (is_close or wants_nearest)
    return Prompt("feedback" if is_outright else "shortlist", recommendations=shown)


def ask(question: Question, probe: Probe) -> Prompt:
    is_choice = bool(question.answers) and not question.is_yes_no
    possible = probe.supposing({question.id: None}).answers(question.id) if is_choice else []
    if is_choice and question.next:
        # A chart's author has drawn every answer, however few users give it.
        possible = list(dict.fromkeys([*possible, *question.answers]))
    return Prompt("question", (question.id,), tuple(map(str, possible[:MAX_CHOICES_SHOWN])))


def _route(state: State, probe: Probe) -> Prompt | None:
    """Choose a team. A person gets the ticket in any case, so the bot asks for detail at most once."""
    is_brief = len(state.opening.split()) < BRIEF_WORDS
    if is_brief and not (probe.done or state.asked) and probe.model.settings.max_questions:
        return Prompt("detail", detail="symptom")
    best = tuple(fix.id for fix in probe.recommendations(1) if state.opening)
    return Prompt("feedback", recommendations=best) if best else None


def _in_chart(state: State, probe: Probe, walk: Walk) -> Prompt | None:
    """Neither `max_questions` nor a shortlist cuts a chart short: its ends rest on the way there."""
    if id := next((id for id in planning.suspect(probe, walk) if id not in state.confirmed), None):
        return _confirm(state, probe, id)
    if walk.question:
        return ask(probe.model.questions[walk.question], probe)
    if not walk.fix:
        return None
    fixes = (probe.rules.first_step(walk.fix),)
    return _required(state, probe, fixes) or Prompt("feedback", recommendations=fixes)


def _is_search(probe: Probe, knowledge: KnowledgeBase) -> bool:
    leading = (knowledge.recommendations[fix.id] for fix in probe.recommendations(1))
    return knowledge.is_help_site and any(fix.article for fix in leading)


def _is_recognised(probe: Probe, knowledge: KnowledgeBase) -> bool:
    """Whether users know the leading fix by its title. Where imports are mixed, only some do."""
    for fix in probe.recommendations(1):
        has_cases = probe.model.sizes[probe.model.position[fix.id]] > 0
        if knowledge.recommendations[fix.id].article and not has_cases:
            return True
    # A help site's setting is for its articles.
    return knowledge.settings.recognisable and not knowledge.is_help_site


def _needs_detail(state: State, probe: Probe, *, is_guess: bool) -> bool:
    """Whether to ask for more words to search by, which is done at most once.

    That is when there are none yet, or when what was offered has failed or been turned down.
    """
    pending = state.pending
    has_failed = (
        pending and pending.recommendations and {*pending.recommendations} <= {*state.tried}
    )
    is_spent = has_failed and pending and (is_guess or pending.kind == "shortlist")
    return not (state.asked or probe.done) and bool(is_spent or not state.prior)


def _required(state: State, probe: Probe, fixes: tuple[str, ...]) -> Prompt | None:
    """What an `only_if` of these fixes has yet to be told, or was told only doubtfully."""
    model = probe.model
    if id := next(filter(None, map(probe.rules.to_ask, fixes)), None):
        return ask(model.questions[id], probe)
    relied_on = {
        id for fix in fixes if fix in model.with_rules for id in model.with_rules[fix].only_if
    }
    unchecked = (id for id in planning.doubtful(probe) if id not in state.confirmed)
    return next((_confirm(state, probe, id) for id in unchecked if id in relied_on), None)


def _confirm(state: State, probe: Probe, id: str) -> Prompt:
    shown = ask(probe.model.questions[id], probe).answers
    first = (str(state.known[id]),) if shown else ()
    return Prompt("confirm", (id,), tuple(dict.fromkeys(first + shown)))


def _question(state: State, probe: Probe) -> Prompt | None:
    if not probe.recommendations(1):
        return None
    questions = probe.model.questions
    most = 1 if state.singly else probe.model.settings.group
    upcoming = [] if probe.is_settled else planning.next_questions(probe, most=most)
    # Someone who cannot answer may have been misread, and be on the wrong branch.
    is_lost = len(state.evidence) > len(state.known)
    unchecked = (id for id in planning.doubtful(probe) if id not in state.confirmed)
    worth_it = (
        id
        for id in unchecked
        if planning.is_worth_confirming(probe, id, [] if is_lost else upcoming)
    )
    if id := next(worth_it, None):
        return _confirm(state, probe, id)
    if len(upcoming) > 1:
        return Prompt("group", tuple(upcoming))
    return ask(questions[upcoming[0]], probe) if upcoming else None
