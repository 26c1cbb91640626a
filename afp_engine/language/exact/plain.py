"""Rule-based reading of short replies, which never wait for a model."""

from collections.abc import Sequence

from afp_engine.articles.guides import guide_of
from afp_engine.knowledge import NO, YES, KnowledgeBase, Question
from afp_engine.language.exact import groups, guides, hedges, labels, matching, repairs
from afp_engine.language.exact.polarity import bare_answer, echoed_answer, leading_answer
from afp_engine.language.exact.quantities import amounts
from afp_engine.messages import Act, Fact, Prompt, Reading, choice
from afp_engine.text.lang.en import cues, short_answers
from afp_engine.text.sentences import key, spoken, words

# Naming some of a group says no to the others, though not in so many words.
UNNAMED_CONFIDENCE = 0.9
FEEDBACK_ACTS: dict[str, Act] = {YES: "solved", NO: "not_solved"}
NOTICE_ACTS: dict[str, Act] = {YES: "pick", NO: "not_solved"}


def read_plain(text: str, pending: Prompt | None, knowledge: KnowledgeBase) -> Reading | None:
    asked = knowledge.question(pending.question) if pending and pending.question else None
    # In a confirmation, a yes or a no is to "I understood: …".
    is_confirming = pending and pending.kind == "confirm" and bare_answer(text)
    if asked and not is_confirming and (label := labels.typed_label(text, asked)):
        return Reading("inform", [Fact(asked.id, label, hedges.confidence(text))])
    # "Sorry, yes" may be about the question before.
    if (
        pending is None
        or (cues.CORRECTION.search(text) and len(words(text)) > 1)
        or "*" in text.strip()[-1:]
    ):
        return None
    if asked and (reading := _answer(text, pending, asked)):
        return reading
    if (
        pending.kind == "feedback"
        and guide_of(knowledge.recommendations[pending.recommendations[0]]).methods
        and (move := guides.read_plainly(text, pending.place))
    ):
        return Reading("inform", guide=move)
    if key(text) in short_answers.UNKNOWN:
        return Reading("dont_know")
    if pending.question:
        return None
    said = NO if short_answers.NONE.fullmatch(key(text)) else bare_answer(text)
    if pending.kind == "group":
        return _group(text, said, [knowledge.question(id) for id in pending.questions])
    if pending.kind == "shortlist":
        if len(pending.recommendations) == 1 and (said or leading_answer(text)) == YES:
            return Reading("pick", recommendations=pending.recommendations)
        titles = {id: [knowledge.recommendations[id].title] for id in pending.recommendations}
        if len(picked := matching.match_one(text, titles, pending.recommendations)) == 1:
            return Reading("pick", recommendations=tuple(picked))
        return Reading("inform") if said == YES else Reading("not_solved") if said == NO else None
    if pending.kind == "notice":
        return Reading(NOTICE_ACTS[said], notice=pending.notice) if said else None
    if pending.is_for_ticket or pending.kind == "detail":
        return Reading("dont_know") if said == NO else None
    # "Sure" and "not yet" say nothing of whether it worked.
    written = [word for word in words(text) if word[0].isalnum()]
    is_firm = len(written) <= 1 and short_answers.EMPHASIS.isdisjoint(written)
    return Reading(FEEDBACK_ACTS[said]) if said and is_firm else None


def what_stands(text: str, pending: Prompt | None, knowledge: KnowledgeBase) -> str:
    """A reply to one question, less what it takes back and the answers that it denies."""
    if pending is None or not pending.question:
        return text
    question = knowledge.question(pending.question)

    def is_answer(part: str) -> bool:
        return bool((reading := _answer(part, pending, question)) and reading.facts)

    text = repairs.after_repair(text, is_answer)
    rest = repairs.split_denials(text, question)[1] if not question.is_yes_no else text
    return rest if rest and bare_answer(rest) != NO else text


def _answer(text: str, pending: Prompt, question: Question) -> Reading | None:
    certainty = hedges.confidence(text)
    if question.unit:
        found = amounts(text, question.unit) if len(words(text)) <= 2 else []
        # Beside any word but its unit or a hedge, a number may be something else's: "room 12".
        others = set(words(hedges.without_hedges(text))) - short_answers.BESIDE_A_NUMBER
        found = [amount for amount in found if amount.has_unit or len(others) < 2]
        return (
            Reading("inform", [Fact(question.id, found[0].value, certainty)])
            if len(found) == 1
            else None
        )

    said = echoed_answer(text) if question.is_yes_no else bare_answer(text)
    if said in question.answers:
        return Reading("inform", [Fact(question.id, said, certainty)])
    if said and pending.kind == "confirm" and pending.answers:
        # The yes or no is to "I understood: …".
        if said == NO:
            return _deny(question, pending.answers[:1], certainty)
        return Reading("inform", [Fact(question.id, pending.answers[0], certainty)])

    names = {a: [spoken(a), *filter(None, [question.statements.get(a)])] for a in question.answers}
    named = matching.match_one(text, names, pending.answers or question.answers)
    if question.is_yes_no and sum(named.values()) < 1:
        return None
    if named:
        is_quoted = any(key(text) == key(name) for answer in named for name in names[answer])
        weights = {
            answer: weight * (1 if is_quoted else certainty) for answer, weight in named.items()
        }
        return Reading("inform", [choice(question.id, weights)])
    if (said == NO or short_answers.NONE.fullmatch(key(text))) and not question.is_yes_no:
        if none := own_none(question):
            return Reading("inform", [Fact(question.id, none, certainty)])
        has_more = 0 < len(pending.answers) < len(question.answers)
        if has_more:
            return Reading("pick", question=question.id)
        # A bare "no" may be about something else.
        is_unlisted = bool(short_answers.NONE.fullmatch(key(text)))
        return Reading("dont_know", question=question.id, is_unlisted=is_unlisted)
    denied, rest = repairs.split_denials(text, question) if not question.is_yes_no else ([], "")
    if denied and (not rest or bare_answer(rest) == NO):
        return _deny(question, denied, certainty)
    return None


def own_none(question: Question) -> str | None:
    """The question's own answer for "none of these", if it has one."""
    return next((a for a in question.answers if short_answers.NONE.fullmatch(key(a))), None)


def _deny(question: Question, denied: Sequence[str], certainty: float) -> Reading:
    """Denying all answers but one gives that one."""
    if len(others := [other for other in question.answers if other not in denied]) == 1:
        return Reading("inform", [Fact(question.id, others[0], certainty)])
    return Reading("pick", question=question.id, denied=tuple(denied))


def _group(text: str, said: str | None, questions: list[Question]) -> Reading | None:
    if answers := groups.read_by_position(text, len(questions)):
        ids = {questions[position].id: answer for position, answer in sorted(answers.items())}
        facts = [Fact(id, answer) for id, answer in ids.items() if answer != groups.UNKNOWN]
        return Reading(
            "inform", facts, skipped=tuple(id for id in ids if ids[id] == groups.UNKNOWN)
        )
    if said == NO:
        return Reading("inform", [Fact(q.id, NO, hedges.confidence(text)) for q in questions])
    if said == YES:
        # To which of them? Nothing is known yet.
        return Reading("inform")
    names = {q.id: [q.ask, spoken(q.id), *filter(None, [q.statements.get(YES)])] for q in questions}
    if not (named := matching.match_several(text, names)):
        return None
    facts = [Fact(id, YES) if id in named else Fact(id, NO, UNNAMED_CONFIDENCE) for id in names]
    return Reading("inform", facts)
