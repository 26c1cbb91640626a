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
        fixes = self._knowledge.recommendations
        questions = self._knowledge.all_questions
        self._former_ids = {id for fix in fixes.values() for id in fix.formerly}
        self._former_ids |= {id for question in questions.values() for id in question.formerly}
        touched = {subject.id for subject in self._edited}
        touched |= {StepKey.head(subject) for _, subject in self._dismissed}
        # These are nearly all of what may be thousands of fixes, and need no further look-ups.
        self._untouched_fixes = {id for id, fix in fixes.items() if not fix.withdrawn} - touched

    def of_fix(self, id: str) -> float:
        if id in self._untouched_fixes:
            return 0
        return max(
            self._fix_edited(id), self._last_dismissed("fix", id, self._knowledge.fix_id(id))
        )

    def of_prompt(self, subject: str) -> float:
        """A question or a step."""
        if (id := StepKey.head(subject)) != subject and id in self._untouched_fixes:
            return 0
        today = self._prompt_id(subject)
        if key := StepKey.parse(subject):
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
        # A reply to "did that work?" can be misread too, and is about no question.
        merged = Counter({subject: count for subject, count in counts.items() if subject})
        today = self._knowledge.fix_id if of_fixes else self._prompt_id
        for subject in [each for each in merged if StepKey.head(each) in self._former_ids]:
            if (id := today(subject)) != subject:
                merged[id] += merged.pop(subject)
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
