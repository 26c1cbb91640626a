"""Which addresses in a reply may become links."""

from afp_engine import Reply
from afp_engine.articles.markdown import BARE_ADDRESS
from afp_engine.knowledge import KnowledgeBase


def links_in(reply: Reply, knowledge: KnowledgeBase) -> list[str]:
    """The addresses that the owner or the team wrote. One that a user typed never becomes a link."""
    fixes = filter(None, map(knowledge.recommendations.get, reply.recommendations))
    questions = filter(None, map(knowledge.questions.get, reply.questions))
    notice = knowledge.notices.get(reply.notice or "")
    written = [
        notice.text if notice else "",
        reply.text if reply.is_from_team and reply.known is None else "",
        *(f"{fix.url} {fix.text}" for fix in fixes),
        *(question.help for question in questions),
    ]
    return BARE_ADDRESS.findall(" ".join(written))
