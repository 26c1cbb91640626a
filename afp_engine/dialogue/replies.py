"""Puts each kind of prompt into words and buttons."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from afp_engine.dialogue import narrowing
from afp_engine.dialogue.offers.view import FixView
from afp_engine.dialogue.phrasing import Phrasing, lines, percent
from afp_engine.dialogue.state import State
from afp_engine.dialogue.wording import Wording
from afp_engine.inference import explanation
from afp_engine.inference.charts import Walk
from afp_engine.inference.model import Model
from afp_engine.inference.novelty import LEADS
from afp_engine.inference.probe import Probe
from afp_engine.knowledge import NO, YES, KnowledgeBase, Value
from afp_engine.language.exact.buttons import payload, ticket_payload
from afp_engine.language.exact.plain import own_none
from afp_engine.messages import FollowUpKind, Option, Prompt, Reply
from afp_engine.text.sentences import paragraphs

TOPICS_SHOWN = 8
REASONS_SHOWN = 3


class Replies:
    def __init__(self, knowledge: KnowledgeBase, model: Model, wording: Wording) -> None:
        self.knowledge, self.model, self.say = knowledge, model, wording
        self._questions, self._fixes = knowledge.questions, knowledge.recommendations
        self.phrasing = Phrasing(model, wording)
        self.person = Option(wording("button_human"), payload("human"))
        self.begin = Option(wording("button_begin"), payload("inform"))
        self.restart = Option(wording("button_restart"), payload("restart"))

    def prompt(self, prompt: Prompt, probe: Probe, said: str) -> Reply:
        match prompt.kind:
            case "question" | "confirm":
                return self._question(prompt, probe)
            case "group":
                return self._group(prompt.questions)
            case "feedback" if prompt.place and prompt.place.is_at_step:
                return self.view(prompt).present()
            case "feedback":
                return self.recommendation(prompt, probe, said)
            case "detail":
                return self._detail(prompt)
            case "shortlist" if len(prompt.recommendations) == 1:
                return self._topic(prompt.recommendations[0], probe)
            case "shortlist":
                return self._shortlist(prompt.recommendations, probe, said)
            case "notice":
                return self._notice(prompt.notice)
            case "description" | "contact":
                skip = Option(self.say("button_skip"), payload("dont_know"))
                return Reply("message", self.say(prompt.kind), (skip,))
            case "team":
                return Reply("message", "")

    def ticket_option(self, kind: FollowUpKind, reference: str, *, title: str = "") -> Option:
        label = self.say(title or f"button_ticket_{kind}", reference=reference)
        return Option(label, ticket_payload(kind, reference))

    def view(self, prompt: Prompt) -> FixView:
        return FixView(self._fixes[prompt.recommendations[0]], prompt.place, self.say)

    def in_full(self, id: str) -> Reply:
        return FixView(self._fixes[id], None, self.say).in_full()

    def no_fix(self) -> Reply:
        options = (self.person, Option(self.say("button_nearest"), payload("pick")))
        return Reply("message", self.say("no_fix"), options, is_turned_away=True)

    def recommendation(
        self, prompt: Prompt, probe: Probe, said: str, *, picked: bool = False
    ) -> Reply:
        """Offers a fix. `said` is all that the user has said about the problem."""
        fix = self._fixes[prompt.recommendations[0]]
        lead = self.say("picked") if picked else self._lead(fix.id, probe)
        if (walk := probe.walk) and walk.fix == fix.id:
            lead = self._chart_lead(walk)
            if walk.is_solved and not (walk.is_guess or fix.article or fix.escalate):
                # There is nothing to try, so "did that work?" would make no sense.
                closing = (self.in_full(fix.id).text, self.say("chart_solved"))
                text = paragraphs(self._steps(walk, None), *closing)
                return replace(self.view(prompt).offer("", said), text=text)
        if not fix.escalate:
            return self.view(prompt).offer(lead, said)
        # In an emergency the user gets the steps now, and does not wait for a person.
        person = self.say("escalate_urgent" if fix.urgent else "escalate")
        steps = self.in_full(fix.id)
        return replace(steps, kind="handoff", text=paragraphs(lead, steps.text, person))

    def stuck_at(self, state: State) -> list[str]:
        return [
            self.say("summary_said", step=each.step, said=each.said) if each.said else each.step
            for each in state.stuck
        ]

    def summary(self, state: State, *, lead: str) -> str:
        """A summary of the problem for a person, after `lead`. Empty if nothing is known."""
        titles = "; ".join(
            [
                *(self._fixes[id].title for id in state.tried),
                *(attempt.text for attempt in state.attempts if not attempt.fix),
            ]
        )
        summary = lines(
            state.opening and self.say("summary_problem", opening=state.opening),
            self.say("summary_facts", facts=self.phrasing.facts(state.facts))
            if state.facts
            else "",
            titles and self.say("summary_tried", titles=titles),
            *(self.say("summary_stuck", step=step) for step in self.stuck_at(state)),
        )
        return summary and lines(self.say(lead), summary)

    def scope(self) -> str:
        """What the bot can help with: the problem areas, or else the commonest problems."""
        if area := self.knowledge.area:
            topics = [self.phrasing.label(area.id, answer) for answer in area.answers]
        else:
            rates = dict(zip(self._fixes, self.model.base_rates, strict=True))
            current = (fix for fix in self._fixes.values() if not fix.withdrawn)
            common = sorted(current, key=lambda fix: -rates[fix.id])
            # On a help site a title names the problem. Elsewhere it names the remedy.
            by_title = self.knowledge.is_help_site
            topics = [
                f"“{fix.title if by_title else next(iter(fix.examples), fix.title)}”"
                for fix in common[:REASONS_SHOWN]
            ]
        return self.say("scope", topics=", ".join(topics[:TOPICS_SHOWN]))

    def why_ask(self, id: str, probe: Probe) -> str:
        if needs := [
            f for f in probe.recommendations(REASONS_SHOWN) if probe.rules.to_ask(f.id) == id
        ]:
            return self.say("why_needed", title=self._fixes[needs[0].id].title)
        favoured = explanation.separates(probe.supposing({id: None}), id)
        if len(set(favoured.values())) < 2:
            return self.say("why_general")
        reasons = [
            self.say(
                "why_answer", answer=self.phrasing.label(id, answer), title=self._fixes[fix].title
            )
            for answer, fix in list(favoured.items())[:REASONS_SHOWN]
        ]
        return lines(self.say("why"), *(f"• {reason}" for reason in reasons))

    def why_fix(self, probe: Probe) -> str:
        return lines(*self._reasons(probe))

    def _steps(self, walk: Walk | None, before: str | None) -> str:
        """The flowchart's steps that come before the question `before`, or with None before its end."""
        steps = walk.steps.get(before, ()) if walk else ()
        return lines(self.say("chart_steps"), *(f"• {step}" for step in steps)) if steps else ""

    def _chart_lead(self, walk: Walk) -> str:
        steps = self._steps(walk, None)
        if walk.is_guess:
            return paragraphs(self.say("chart_guess"), steps, steps and self.say("chart_then"))
        return paragraphs(steps, self.say("chart_then" if steps else "by_rule"))

    def _lead(self, id: str, probe: Probe) -> str:
        fix, rules, probability = self._fixes[id], probe.rules, probe.probability(id)
        if fix.urgent and (probe.prior == {id: 1.0} or rules.forced == id):
            return self.say("urgent")
        # Its probability includes the fixes that must come after it, so do not state it.
        if probe.is_first_step(id):
            return self.say("first_step")
        if rules.forced == id:
            return self.say("by_rule")
        # After a failed fix, the next is likely only if an answer was wrong, so sound less sure.
        is_sure = probability >= self.knowledge.settings.threshold and not probe.ruled_out
        key = ("sure" if is_sure else "likeliest") + "_escalated" * fix.escalate
        return self.say(key, confidence=percent(probability))

    def _reasons(self, probe: Probe) -> Iterator[str]:
        """Sentences that say which facts and rules led to the best fix."""
        if not (ranked := probe.recommendations(1)):
            return
        fix, rules = self._fixes[ranked[0].id], probe.rules

        def known(ids: Iterable[str]) -> str:
            answers = {id: probe.evidence[id].answer for id in ids if id in probe.evidence}
            return self.phrasing.facts({id: a for id, a in answers.items() if a is not None})

        if rules.forced:
            forced = self._fixes[rules.forced]
            yield self.say("why_always", title=forced.title, facts=known(forced.always_if))
        elif fix.urgent and probe.prior == {fix.id: 1.0}:
            yield self.say("why_urgent")
        elif probe.walk and (facts := known(filter(None, probe.walk.steps))):
            yield self.say("why_fix", facts=facts)
        else:
            yield self._facts_behind(probe)
        if fix.only_if and rules.allow(fix.id):
            yield self.say("why_only_if", title=fix.title, facts=known(fix.only_if))
        for later in (id for id, first in rules.waiting.items() if first == fix.id):
            yield self.say("why_after", first=fix.title, later=self._fixes[later].title)
        barred = self._fixes[probe.best_without_rules]
        if barred.id in rules.barred and not barred.withdrawn:
            yield self.say("why_barred", title=barred.title)

    def _facts_behind(self, probe: Probe) -> str:
        facts = {f.question: f.answer for f in probe.explain().facts[:REASONS_SHOWN] if f.bits > 0}
        return (
            self.say("why_fix", facts=self.phrasing.facts(facts))
            if facts
            else self.say("why_article" if self.knowledge.is_help_site else "why_fix_general")
        )

    def _question(self, prompt: Prompt, probe: Probe) -> Reply:
        question = self._questions[id := prompt.questions[0]]
        answers: list[Value] = list(prompt.answers or question.answers)
        text = question.ask
        if question.unit:
            answers = sorted(probe.supposing({id: None}).answers(id))
            text = lines(text, self.say("number_hint", unit=question.unit))
        if prompt.kind == "confirm":
            # Beside a yes/no question, "I understood: …" would make a bare "yes" ambiguous.
            understood = prompt.answers and self.say(
                "understood", fact=self.phrasing.fact(id, answers[0])
            )
            text = lines(self.say("confirm"), understood or "", text)
        options = [
            Option(self.phrasing.label(id, a), payload("inform", answers={id: a})) for a in answers
        ]
        if len(answers) < len(question.answers):
            options.append(Option(self.say("button_other"), payload("pick", question=id)))
        elif prompt.answers and not own_none(question):
            unlisted = payload("dont_know", question=id, unlisted=True)
            options.append(Option(self.say("button_none"), unlisted))
        options.append(Option(self.say("button_dont_know"), payload("dont_know", question=id)))
        if question.help:
            options.append(Option(self.say("button_explain"), payload("explain", question=id)))
        text = paragraphs(self._steps(probe.walk, id), text)
        return Reply("question", text, tuple(options), questions=(id,))

    def _group(self, ids: tuple[str, ...]) -> Reply:
        questions = [self._questions[id] for id in ids]
        listed = (f"{number}. {question.ask}" for number, question in enumerate(questions, 1))
        options = (
            *(
                Option(q.statements.get(YES, q.ask), payload("inform", answers={q.id: YES}))
                for q in questions
            ),
            Option(self.say("button_none"), payload("inform", answers=dict.fromkeys(ids, NO))),
            Option(self.say("button_dont_know"), payload("dont_know", question=ids[0])),
        )
        return Reply(
            "question",
            lines(self.say("group"), *listed, self.say("group_hint")),
            options,
            questions=ids,
        )

    def _notice(self, id: str) -> Reply:
        notice = self.knowledge.notices[id]
        options = (
            Option(self.say("button_yes"), payload("pick", notice=id)),
            Option(self.say("button_no"), payload("not_solved", notice=id)),
        )
        text = paragraphs(
            self.say("notice"), lines(notice.title, notice.text), self.say("notice_question")
        )
        return Reply("message", text, options, notice=id)

    def _topic(self, id: str, probe: Probe) -> Reply:
        fix, chance = self._fixes[id], percent(probe.probability(id))
        options = (
            Option(self.say("button_yes"), payload("pick", fixes=[id])),
            Option(self.say("button_no"), payload("not_solved", fixes=[id])),
            self.person,
        )
        text = paragraphs(
            self.say("topic", confidence=chance),
            fix.title,
            self.say("topic_question"),
        )
        if not fix.is_topic:
            # A title names the remedy, so add an example by which the user can recognise the
            # problem.
            like = self.say("close_like", example=fix.examples[0]) if fix.examples else ""
            nearest = lines(self.say("close", confidence=chance), fix.title, like)
            text = paragraphs(nearest, self.say("close_question"))
        return Reply("recommendation", text, options, recommendations=(id,))

    def _detail(self, prompt: Prompt) -> Reply:
        """Asks for a detail. A platform's button sends its name as text, which is then searched for."""
        options = (
            *(Option(name, name) for name in prompt.platforms),
            Option(self.say("button_dont_know"), payload("dont_know")),
            self.person,
        )
        return Reply("question", self.say(f"ask_{prompt.detail}"), options)

    def _shortlist(self, ids: tuple[str, ...], probe: Probe, said: str) -> Reply:
        facts = explanation.distinguishing_facts(probe, ids)
        entries = []
        for number, id in enumerate(ids, 1):
            chance = percent(probe.probability(id))
            entries.append(
                f"{number}. {self.say('shortlist_entry', title=self._fixes[id].title, confidence=chance)}"
            )
            if (fix := self._fixes[id]).article and id not in facts:
                line = narrowing.when_it_applies(fix, said)
                entries.append(line and f"   {self.say('shortlist_line', line=line)}")
            elif id in facts:
                entries.append(
                    f"   {self.say('shortlist_fact', fact=self.phrasing.fact(*facts[id], exact=False))}"
                )
        options = (
            *(Option(self._fixes[id].title, payload("pick", fixes=[id])) for id in ids),
            Option(self.say("button_none"), payload("not_solved", fixes=ids)),
            self.person,
        )
        has_steps = not all(self._fixes[id].is_topic for id in ids)
        pick = self.say("shortlist_pick" if has_steps else "shortlist_pick_topic")
        is_doubted = False
        if self.knowledge.is_help_site:
            detail = self._detail(narrowing.detail_prompt(probe, self.knowledge, said))
            pick = f"{pick} {self.say('shortlist_or', question=detail.text)}"
            is_doubted = probe.none_of_ours >= LEADS
        text = lines(self.say("shortlist_nearest" if is_doubted else "shortlist"), *entries, pick)
        return Reply("shortlist", text, options, recommendations=ids, is_turned_away=is_doubted)
