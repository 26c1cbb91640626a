"""Posting and ending notices, as recorded edits."""

from datetime import datetime, timedelta

from afp_engine.editing.contents import read_entry
from afp_engine.editing.operations import Clash, Set
from afp_engine.editing.saving import save
from afp_engine.knowledge import KnowledgeBase, posting
from afp_engine.knowledge.conditions import Conditions
from afp_engine.knowledge.former_ids import by_any_id
from afp_engine.knowledge.notices import NOTICES_FILE, Notice, read_notices
from afp_engine.knowledge.questions import read_questions
from afp_engine.store.edits import Edits, Subject


def post(
    knowledge: KnowledgeBase,
    edits: Edits,
    person: str,
    *,
    title: str,
    text: str = "",
    examples: str = "",
    when: Conditions | None = None,
    start: datetime | None = None,
    until: datetime | None = None,
) -> Notice:
    """`examples` are one a line. The same notice sent twice is added once."""
    while True:
        posted = _posted(knowledge)
        notice = posting.composed(posted, title, text, examples, when or {}, start, until)
        if notice.id in posted:
            return notice
        try:
            addition = Set(Subject("notice", notice.id), posting.fields_of(notice), "")
            save(knowledge.folder, addition, edits, person)
        except Clash:
            # Its id was taken this moment, perhaps by the same form sent twice.
            continue
        return notice


def end(knowledge: KnowledgeBase, edits: Edits, person: str, id: str) -> Notice | None:
    """It stays in the file, as expired. None if it was over already."""
    entry, now = read_entry(knowledge.folder, Subject("notice", id)), posting.now()
    notice = _posted(knowledge).get(id)
    if notice is None or (notice.until and notice.until <= now):
        return None
    fields = {"until": posting.written(now)}
    # A notice may not end before it begins.
    if notice.start and notice.start >= now:
        fields["from"] = posting.written(now - timedelta(seconds=1))
    save(knowledge.folder, Set(entry.subject, fields, entry.version), edits, person)
    return _posted(knowledge)[id]


def _posted(knowledge: KnowledgeBase) -> dict[str, Notice]:
    """From the files, which may be ahead of `knowledge`."""
    questions = by_any_id(read_questions(knowledge.folder / "questions.yml"))
    return read_notices(knowledge.folder / NOTICES_FILE, questions)
