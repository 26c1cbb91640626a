"""Which fixes, steps and questions have been dealt with, and when. Only what came later counts."""

import math
from collections import Counter

from afp_console.site import site
from afp_engine.store.edits import Subject
from afp_engine.store.outcomes import StepKey
from afp_engine.store.to_do import Kind, ToDo


class Progress:
    """Its methods take ids as they were recorded, which may be former ones.

    For what is removed or withdrawn, nothing counts at all.
    """

    def __init__(self, to_do: ToDo) -> None:
        self._knowledge = site().live.desk.knowledge
        self._dismissed = to_do.dismissed(("fix", "step", "question"))
        self._edited, self._merged = to_do.edited(site().folder)
        touched = {subject.id for subject in self._edited}
        touched |= {key.fix if (key := StepKey.parse(id)) else id for _, id in self._dismissed}
        # Nearly all of thousands, which are then spared the other look-ups.
        self._untouched_fixes = {
            id for id, fix in self._knowledge.recommendations.items() if not fix.withdrawn
        } - touched

    def of_fix(self, id: str) -> float:
        if id in self._untouched_fixes:
            return 0
        return max(
            self._fix_edited(id), self._last_dismissed("fix", id, self._knowledge.fix_id(id))
        )

    def of_prompt(self, subject: str) -> float:
        """A question or a step."""
        if (key := StepKey.parse(subject)) and key.fix in self._untouched_fixes:
            return 0
        today = self._prompt_id(subject)
        if key:
            # A merged fix's steps are gone, and are not those of the fix that it went into.
            if Subject("fix", key.fix) in self._merged and today != subject:
                return math.inf
            return max(self._fix_edited(key.fix), self._last_dismissed("step", subject, today))
        return max(self.of_reply_to(subject), self._last_dismissed("question", subject, today))

    def of_reply_to(self, question: str) -> float:
        today = self._knowledge.question_id(question)
        if today not in self._knowledge.questions:
            return math.inf
        return max(self._edited.get(Subject("question", id), 0) for id in (question, today))

    def today(self, counts: Counter[str], *, of_fixes: bool = False) -> Counter[str]:
        """Added up under today's ids."""
        merged = Counter[str]()
        for subject, count in counts.items():
            # A reply to "did that work?" can be misread too, and is about no question.
            if subject:
                merged[
                    self._knowledge.fix_id(subject) if of_fixes else self._prompt_id(subject)
                ] += count
        return merged

    def names_of_fix(self, id: str) -> list[str]:
        """All that it may have been recorded under."""
        return [id, *self._knowledge.recommendations[id].formerly]

    def names_of_prompt(self, subject: str) -> list[str]:
        if key := StepKey.parse(subject):
            return [key._replace(fix=id).text for id in self.names_of_fix(key.fix)]
        return [subject, *self._knowledge.questions[subject].formerly]

    def _prompt_id(self, subject: str) -> str:
        if key := StepKey.parse(subject):
            id = self._knowledge.fix_id(key.fix)
            return subject if id == key.fix else key._replace(fix=id).text
        return self._knowledge.question_id(subject)

    def _fix_edited(self, id: str) -> float:
        fix = self._knowledge.fixes_by_any_id.get(id)
        if fix is None or fix.withdrawn:
            return math.inf
        return max(self._edited.get(Subject("fix", each), 0) for each in {id, fix.id})

    def _last_dismissed(self, kind: Kind, *subjects: str) -> float:
        return max(self._dismissed.get((kind, subject), 0) for subject in subjects)
