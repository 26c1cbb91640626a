"""Answers a question about a fix by quoting the fix, or says that the fix does not tell."""

from textwrap import shorten

from msgspec.structs import replace

from afp_engine.articles.blocks import blocks_of
from afp_engine.articles.excerpts import excerpt, quotation
from afp_engine.dialogue.phrasing import lines
from afp_engine.dialogue.turn import Turn
from afp_engine.language.exact.buttons import payload
from afp_engine.messages import Option, Passage, Reply
from afp_engine.text.sentences import paragraphs

MAX_CHARACTERS = 1_200
TITLE_CHARACTERS = 80


def answer(turn: Turn, passage: Passage) -> Reply:
    """Quotes the passage. The fix stays on offer, and the user stays at the same step."""
    fix, prompt = turn.knowledge.recommendations[passage.fix], turn.repeat()
    title = shorten(fix.title, TITLE_CHARACTERS, placeholder="…")
    more = turn.say("more", url=fix.url) if fix.url else ""
    if not passage.blocks:
        unanswered = lines(turn.say("not_said", title=title), more)
        others = [turn.knowledge.recommendations[id] for id in filter(None, [passage.instead])]
        instead = [
            Option(turn.say("button_instead", title=other.title), payload("pick", fixes=[other.id]))
            for other in others
        ]
        options = (*prompt.options[:-1], *instead, prompt.options[-1])
        return replace(prompt, text=paragraphs(unanswered, prompt.text), options=options)
    blocks, chosen = blocks_of(fix), list(passage.blocks)
    while True:
        quoted = excerpt(fix, quotation(blocks, sorted(chosen)))
        if not fix.article:
            quoted = replace(quoted, text=f"“{quoted.text}”")
        text = paragraphs(lines(turn.say("passage", title=title), quoted.text, more), prompt.text)
        if len(text) <= MAX_CHARACTERS:
            return replace(prompt, text=text, excerpt=quoted if fix.article else None)
        if chosen[1:]:
            chosen.pop()
            continue
        # The links' addresses made the quotation too long, so shorten its plain wording.
        room = len(quoted.text) - (len(text) - MAX_CHARACTERS)
        words = shorten(blocks[chosen[0]].wording, max(room, TITLE_CHARACTERS), placeholder="…")
        return replace(prompt, text=text.replace(quoted.text, words))
