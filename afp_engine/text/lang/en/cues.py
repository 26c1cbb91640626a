"""Words that signal what a message does."""

import re

PERSON = re.compile(
    r"\b(humans?|person|people|agent|(some|any)(one|body)|staff|operator|advis[eo]r|rep(resentative)?"
    r"|tech(nician)?|engineer|expert|specialist|manager|colleague|team|(help|service) ?desk|support"
    r"|(ro)?bot|talk|speak|call ?back|(call|ring|connect|transfer|put|pass) me|escalate|ticket)\b",
    re.IGNORECASE,
)

# An explicit request for a person. "Can someone else see it?" must not match.
REQUEST = re.compile(
    r"\b(?:(?:talk|speak|chat)(?:ing)? (?:to|with) (?!me\b)"
    r"|(?:get|give|connect|transfer|put|pass|call|ring) me\b"
    r"|(?:real|actual|live) (?:person|human|agent)|human\b|escalate"
    r"|(?:open|raise|file|log|create|submit) (?:an? )?(?:\w+ )?(?:ticket|case)"
    r"|(?:need|want|get) (?:an? )?(?:person|agent|tech\w*|some(?:one|body))"
    r"|some(?:one|body) (?:\w+ ){0,2}(?:call|come|contact))",
    re.IGNORECASE,
)
# "Do I have to speak to someone?" and "who do I talk to?" ask how it is done.
WHETHER_NEEDED = re.compile(
    r"\b(?:(?:do|will|would) (?:i|we) (?:have|need)|(?:should|must|who(?:m)? \w+) (?:i|we))\b",
    re.IGNORECASE,
)
# "Why this one?" asks about the bot's choice, while "why does it do that?" asks about the article.
WHY_THIS = re.compile(
    r"\b(?:you (?:think|sure|know|suggest|recommend|pick|cho|say)\w*|are you|this (?:fix|one|article))"
    r"|^\W*(?:but )?(?:why|how come)(?: (?:this|that|though))?\W*$",
    re.IGNORECASE,
)

CORRECTION = re.compile(
    r"\b(actually|sorry|oops|wait|hang on|correction|mistake|my bad|after all|turns out"
    r"|i (meant|mean|said|lied|misspoke|was wrong)|scratch that)\b",
    re.IGNORECASE,
)

TICKET = re.compile(
    r"\b(tickets?|(my|the|this|that|our) (\w+ )?(request|case|incident|report))\b", re.IGNORECASE
)
A_TICKET = "my ticket"
ANOTHER = re.compile(
    r"\b(unrelated|separately|something else"
    r"|(another|different|separate|new|second|other) (problem|issue|question|thing|matter|request))\b",
    re.IGNORECASE,
)
# What people add when they mean that they need no more help.
CLOSING = re.compile(
    r"\b(never ?mind|nvm|no (need|more|longer)|(don'?t|not to) (worry|bother)|false alarm|sorry"
    r"|fixed|solved|resolved|sorted|all (good|set|fine)|thank\w*|cheers|bye|again|by itself|oh)\b",
    re.IGNORECASE,
)
SHOULD_HAVE = re.compile(
    r"\b(?:should(?:'?ve| have| of)? (?:be|been|said|pressed|clicked)|meant to (?:say|press|click))"
    r" (?:an? )?\W?(yes|no)\b",
    re.IGNORECASE,
)
NONE_OF_THEM = re.compile(
    r"\b(?:none|neither) of (?:them|these|those|that|the above)\b[,.!]*", re.IGNORECASE
)
SEVERAL = re.compile(
    rf"{ANOTHER.pattern}|\b(?:also|plus"
    r"|(?:two|three|few|couple of) (?:\w+ )?(?:things|problems|issues|questions))\b",
    re.IGNORECASE,
)
AS_WELL = re.compile(r"\b(also|as well|too(?=\W*$|[,.;!]))\b", re.IGNORECASE)
REPAIR = re.compile(
    r"\b(?:(?:(?<=\W)no,? )?(?:sorry|i meant?)|actually|wait|oops|hang on|scratch that|make that)\b",
    re.IGNORECASE,
)
# What any notice's title may say, whatever it is about.
OUTAGE_WORDS = (
    "outage down unavailable offline maintenance planned incident problem issue disruption degraded "
    "slow delay failure error broken not working service system some all users currently today "
    "this morning afternoon evening at be can cannot may we our"
)
