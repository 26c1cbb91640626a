"""How articles head their steps, and what users say while they follow them."""

import re


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


STEP_HEADING = _pattern(r"step \d+\b\W*")
METHOD_HEADING = _pattern(r"(?:method|option|solution|workaround|fix|resolution|way) \d+\b\W*")
REMEDY_HEADING = _pattern(
    r"(?:resolutions?|solutions?|workarounds?|(?:the |how to )?fix(?: it)?|what to do|steps"
    r"|resolving the problem|answer|procedure|instructions)\W*$"
)
# A numbered list under one of these is nothing to carry out.
OTHER_HEADING = _pattern(
    r"(?:symptoms?|(?:root |possible )?causes?|prerequisites?|requirements|before you|references?"
    r"|see also|related|(?:table of )?contents|in this article|(?:problem|issue|summary)\W*$)"
    r"|.*\breproduc"
)
PREPARATION_HEADING = _pattern(r"prerequisites?|requirements|before you")
WARNING = _pattern(r"(?:warning|caution|danger|important|before you)\b")

_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth"
_CARDINALS = "one two three four five six seven eight nine ten"
NUMBERS = {
    word: number
    for listing in (_ORDINALS, _CARDINALS)
    for number, word in enumerate(listing.split(), 1)
}


def _numbered(noun: str) -> re.Pattern[str]:
    return _pattern(
        rf"\b(?:{noun}) ?(?:#|no\.? ?|number )?(\d{{1,3}}|{_CARDINALS.replace(' ', '|')})\b"
        rf"|\b(?:(\d{{1,3}})(?:st|nd|rd|th)|({_ORDINALS.replace(' ', '|')})) (?:{noun})\b"
    )


STEP, METHOD = _numbered("step"), _numbered("method|option|way")
ENTRY = _numbered("one|option|article|number")

_FILLER = (
    r"(?:ok(?:ay)?|k|yes|yep|yeah|right|alright|cool|great|good|so|now|and|then|please|pls|thanks"
    r"|thank you|(?:can|could|would) (?:you|we|i)|lets|just|i want to|id like to) "
)


def _whole(phrases: str) -> re.Pattern[str]:
    """A pattern for a message that consists of these phrases, as `sentences.key` normalises it."""
    return re.compile(rf"(?:{_FILLER})*(?:(?:{phrases}) )+(?:{_FILLER})*")


DONE = _whole(
    r"(?:(?:i|ive|im|i have|its|thats|all|step \w+(?: is)?) )?(?:done|did|finished|completed|ready)"
    r"(?: with)?(?: (?:it|that|this)(?: one| step)?| step \w+)?"
    r"|(?:(?:whats|what|what is|the) )?next(?: one| step)?"
    r"|what now|now what|then what|and then|al(?:l )?right|sure|thanks"
    r"|go on|continue|carry on|keep going|got it|ok(?:ay)?|k|y(?:es|ep|eah|up)?"
    r"|skip(?: (?:it|that|this)(?: one| step)?)?|(?:that|this) (?:step )?worked|[👍✅✔👌]"
)
BACK = _whole(
    r"(?:go )?(?:(?:one|a) step )?back(?: (?:one|a)(?: step)?)?"
    r"|(?:(?:show|go|back|to|me|what was|the) )*(?:previous|last)(?: one| step)(?: again)?|previous"
)
START = _pattern(
    r"\b(?:step.by.step|one (?:step )?(?:at a time|by one)"
    r"|(?:walk|take|talk|guide|lead) me through|guide me)\b"
)
SHOW_ALL = _pattern(
    r"\b(?:show|see|give|send|list|read)\b.{0,12}\b(?:all|everything|(?:whole|full|entire) \w+)"
    r"(?: (?:of )?(?:the )?(?:steps|it|them|instructions))?(?: at once)?(?: please)?\W*$|\ball at once\b"
)
GO_TO = _pattern(r"\b(?:go|jump|skip|back|show|repeat|try|what(?:'?s| is| was))\b")
ANOTHER_WAY = _pattern(r"\b(?:another|other|next|different) (?:way|method|option)\b")
STUCK = _pattern(
    r"\b(?:stuck|(?:i'?m|am) lost|gr[ae]yed|(?:do|does|did|ca|wo|is|are)n'?t|cannot|unable|nowhere|missing"
    r"|not|no such|there(?:'?s| is| are) no|fails?|failed|failing|error|nothing happen\w*)\b"
)
CANNOT_FIND = _pattern(
    r"\b(?:(?:^|(?:i'?m|i am|we'?re|i got|i get) (?:\w+ )?)(?:stuck|lost)|stuck (?:at|on) step"
    r"|gr[ae]yed|no such"
    r"|(?:do|ca|could)(?:n'?t| ?not) (?:seem to )?(?:see|find|locate)"
    r"|(?:is ?n'?t|not) (?:there|listed)|(?:there(?:'?s| is| are) no|do(?:n'?t| not) have) [\w ]{0,30}"
    r"(?:button|option|menu|link|tab|setting|icon|folder|box))\b"
)
WRONG_FIX = _pattern(
    r"\b(?:wrong (?:fix|article|one|thing)|(?:not|isn'?t) (?:my|the) (?:problem|issue)|not what i)\b"
)
ALL_TRIED = _pattern(r"\b(?:already|tried all|did all|done all|after (?:the last|all))\b")
# A passage that may help someone who is stuck.
IF_TROUBLE = _pattern(
    r"\b(?:if|when)\b[^.]{0,80}(?:n'?t|\b(?:not|no|cannot|unable|fails?|missing|error|gr[ae]yed))\b"
)
DID_IT = _pattern(r"\b(?:done|did (?:it|that|this)|finished|next|what now)\b")
NO_BETTER = _pattern(
    r"\b(?:still|no (?:change|better|luck|difference)|same (?:thing|problem|issue)|(?:work|help)\w*)\b"
)
GONE = _pattern(
    r"\b(?:fixed|solved|resolved|sorted|(?:works|working|gone|fine|back) (?:now|again)|all good"
    r"|\w+ing (?:now|again)|problem is gone)\b"
)
_AUXILIARY = r"(?:will|would|can(?!')|could|should|shall|must|does|is|are|am|do|did(?= i\b))"
_ASKING = (
    r"(?:(?:ok(?:ay)?|so|and|but|also|wait|um|hm+|sorry|thanks)\W+){0,3}"
    rf"(?:(?:wh(?:at|ere|y|ich|o)(?:'?s)?|how|any(?:thing)?|i wonder|(?:just )?wondering)\b"
    rf"|(?:when |if [^,.]{{1,120}} )?{_AUXILIARY}\b(?! not\b))"
)
ASKING = _pattern(_ASKING)
QUESTION = _pattern(
    rf"\?|(?:^|[.!,;] ){_ASKING}|\b(?:is (?:that|this)|does (?:that|it) matter|now what)\b"
)
NEXT = _pattern(r"\b(?:next|what now|now what)\b")
CAUSE_HEADING = _pattern(r"(?:root |possible )?causes?\b|why\b")
WHY = _pattern(r"\b(?:why|how come|caus\w+|reason)\b")
# A question of these words alone is about the problem as a whole.
GENERAL_WORDS = (
    "fix solve cause happen reason way round around workaround "
    "now else try come wrong use work step instructions"
)
