"""How agents ask, instruct and make small talk in a support thread, and how customers respond."""

import re


def _pattern(*alternatives: str) -> re.Pattern[str]:
    return re.compile("|".join(alternatives), re.IGNORECASE)


_AUXILIARY = r"(?:is|are|was|were|do|does|did|has|have|had|can|could|will|would)(?:n'?t)?"
_SUBJECT = r"(?:you|your|it|its|the|there|this|that|they|any\w*)"
_WH = r"(?:what|which|where|when|who|how|why)"
_TELL = r"(?:tell (?:me|us)|let (?:me|us) know|confirm|advi[sc]e|clarify|verify|know|check|see)"
_POLITELY = r"(?:(?:can|could|would|will) you )?(?:(?:please|kindly) )*"

# What leads up to a sentence's point: a list's number, a filler, or an address by name.
PREAMBLE = _pattern(
    r"^(?:(?:[-*•]|\d{1,2} ?[.)-])\s+"
    r"|(?:ok(?:ay)?|alright|right|great|thanks|thank you|hi|hello|greetings|so|now|next|first|also"
    r"|and|well|sorry|i see|got it|one more thing|just to (?:check|confirm|be sure)|quick question)"
    r"(?: (?-i:[A-Z][a-z]+|\[name\]))?[,:]\s+|(?:and|also|so|but|greetings) (?=\w)|\[name\], "
    r"|(?:please|kindly|(?:please |kindly )?advi[sc]e,) (?=(?:is|are|was|does|did|do you|have you)\b)"
    r"|as (?:per|discussed|agreed)\b[^,.]{0,40}, "
    r"|(?-i:[A-Z][a-z]+), (?=\w+.*\?$|(?:please|let|you)\b))+"
)
NAME_AT_THE_END = re.compile(r"(?<=[a-z]), (?:[A-Z][a-z]+|\[name\])(?=[?.!]$)")
# A question without a question mark, as is common in chat. "Do the update" must not match.
UNMARKED_QUESTION = _pattern(
    rf"^(?:(?:is|are|was|were|does|did|has|can) {_SUBJECT}|(?:do|have) you)\b[^.!]*$",
    rf"^(?:what|which|how)(?: \w+){{0,3}} {_AUXILIARY} {_SUBJECT}\b[^.!]*$",
)
INDIRECT_QUESTION = _pattern(
    rf"\b{_TELL}(?: for me)?,? (?:whether(?: or not)?|if) (?P<clause>.+?)"
    r"(?: or not)?(?:,? and (?:let me know|tell me))?[.?! ]*$"
)
ASKS_TO_BE_TOLD = _pattern(
    r"\b(?:tell (?:me|us)|let (?:me|us) know|(?<!will )confirm|need to know|(?:please|kindly) advi[sc]e)\b"
)
OPEN_QUESTION = _pattern(
    rf"^(?:(?:on|in|at|from|for|since|about|roughly) )?(?!when (?!{_AUXILIARY})){_WH}\b",
    rf"\b{_TELL} (?:(?:in|on) )?(?:what|which|how)\b",
    rf", (?:what|which|how)\b(?!.*, {_AUXILIARY}\b)",
)
# "Is it red or green?" may be a choice. "Is it loose or broken?" is answered with a yes.
ALTERNATIVES = _pattern(r"\w,? or (?!not\b)\w")
QUANTITY = _pattern(r"\bhow (?:many (?P<counted>\w+)|much|long|old|far|big|hot|full|fast)\b")

_HAND_OVER = (
    r"(?:(?:\bplease|\bkindly|\b(?:can|could|would|will) you|\bneed(?: you)? to|\band|^),?(?: to| also)?"
    # Needs "us" or "please", since otherwise sending or attaching a file may be a step of a fix.
    r" ?(?:re-?)?(?:share|provide|specify|(?:send|give|forward) (?:me|us)"
    r"|(?:(?<=please )|(?<=kindly )|(?<=you ))(?:send|attach|upload|paste))"
    r"(?! you\b)|\b(?:we|i)(?: will| would|'ll|'d)? need(?! to\b| you\b))\b(?: [\w'\"-]+,?){0,6}? "
)
# A request for what a customer can type. It is an open question.
ASKS_FOR_A_FACT = _pattern(
    rf"{_HAND_OVER}(?:version|model|operating system|errors?(?! logs?| report| screen))\b"
)
# A request for what takes an attachment or a long account, by its kind.
ASKS_FOR_MATERIAL = {
    kind: _pattern(rf"{_HAND_OVER}(?:{names})\b")
    for kind, names in {
        "logs": r"logs?|(?:stack )?traces?|dumps?",
        "picture": r"screen ?shots?|photo(?:graph)?s?|pictures?|videos?|recordings?",
        "output": r"outputs?|results?|outcome|readings?",
        "example": r"samples?|examples?|steps to",
        "settings": r"settings|config\w*",
        "file": r"files?|folders?|director(?:y|ies)|reports?|attachments?",
        "details": r"(?<!contact )(?<!account )(?<!card )(?<!bank )(?:details?|information)",
    }.items()
}

NOT_DIAGNOSTIC = _pattern(
    # Pleasantries and offers.
    r"\bhow (?:are you|is your day|(?:can|may) (?:i|we))\b|\b(?:anything|something) else\b",
    r"\b(?:any|other|further|more|extra)(?: \w+)? (?:questions?|support|assistance|help|concerns?)\b",
    r"\byou(?: have)? (?:any|further)(?: \w+)? quer(?:y|ies)\b",
    r"\b(?:anything|something)(?: is)? (?:needed|required)\b|\bknow if any\W*$|\bdo you mean\b",
    r"\bdo you (?:need|want) (?:the|a|this) (?:fix|release|refund|quote)\b",
    r"\b(?:can|could|may|shall|should) (?:i|we)\b|\b(?:would you like|do you want (?:me|us))\b",
    r"\bmake sense\b|\bare you (?:still )?(?:there|with me)\W*$|\byou need (?:any|more|further)",
    # Who the customer is, and how and when to reach them.
    r"\b(?:your|best|contact|full|good)(?: \w+){0,2} (?:name|address|phone number|postcode|zip code)\b",
    r"\b(?:phone|mobile|contact|callback|order|account|serial|ticket|reference|customer|employee"
    r"|card|asset|invoice|booking) (?:number|no|id|tag|details|reference)\b",
    r"\b(?:what(?:'s| is)|confirm|have|provide|give me) your (?:e-?mail|user ?name|password|number|pin)\W*$",
    r"^who\b|\b(?:date of birth|"
    r"(?:reach|call|contact) you|speaking (?:to|with)|availability|meeting invit\w+)\b",
    r"\b(?:are you|you(?:'re| are)|you be) (?:available|free)\b|\b(?:best|good|suitable|convenient) time\b",
    r"\b(?:remote session|(?:us|me) remote|anydesk|teamviewer)\b",
    # Arranging the work, and what the desk itself does.
    r"\bwe (?:can|could|will|need to) \w+|^(?:are|did|do|have) we\b|\bcall (?:me|us)\b|\bjoin (?:us|now)\b",
    r"\b(?:when|what time) (?:(?:can|could|will|would) you|you (?:can|could|will|would))"
    r" (?:be|connect|join|meet|call|come|bring|show|test)\b",
    r"\b(?:you|we|to) proceed\b|\btomorrow\b",
    # Asking whether a fix worked, and chasing a reply.
    r"\b(?:did|does|has|is|if|whether) (?:that|this) (?:\w+ )?(?:work|help|fix|solve|resolve|sort|do)",
    r"\b(?:did|has|if) it (?:work|help|fix|solve|resolve)\w*(?: it| the \w+| for you)?\W*$",
    r"\b(?:working|work|works|better|ok|okay|fixed) now\W*$|\bany (?:luck|better|news|feedback)\b",
    r"\b(?:issue|problem|it|this|everything)(?: is| has| been| was| now| got)* (?:re)?(?:solved|fixed)\b",
    # Under a condition it is a test: "does the problem persist when the engine is cold?"
    r"^(?!.*\b(?:when|while|with|without|only|even)\b).*\b(?:issue|problem)s?(?: is| has| have)*"
    r" (?:still|again|re-?(?:occur|appear)\w*|(?:persist|remain|continue|come)s?)\b",
    r"\bhow (?:it goes|you get on)|\bthere is still(?: this| an?y?)? (?:issue|problem)",
    r"\bstill (?:fac|hav|experienc)\w+ (?:the|this|any)(?: same)? (?:issue|problem)",
    r"\bif there(?: is| are|'s) any updates?\b|^(?:please|kindly) any updates?\b",
    r"^(?:please|kindly) update\W*$|\bany (?:new )?updates?,? please\b|\bany new update\W*$",
    r"(?:^|\b(?:there|are|is|have) )any updates?\W*$|\bupdates? (?:on|about|regarding|with|from)\b",
    r"\b(?:your|kind) (?:feedback|approval|confirmation)\b|\b(?:this|the) (?:ticket|case)\b|\bupdate us\b",
    # Whether the customer can follow, which says nothing about the problem.
    r"\b(?:know|aware of|sure|understand) (?:how|where|what|the (?:way|method|procedure|steps))\b",
    r"\bare you (?:familiar|aware of)\b",
    # Requests to send or do something.
    rf"^{_POLITELY}(?:send|share|attach|provide|upload|forward|give|ask|advi[sc]e\W*$)",
)
# Put as a question, but an instruction all the same.
REQUEST = _pattern(
    r"^(?:please |kindly )?(?:(?:could|would|will) you|can you(?= please| kindly| try| just))"
    rf"(?! (?:please |kindly |just )*(?:{_TELL}|say|describe)\b)",
    r"^can you (?:re(?:start|boot|set|install)|update|unplug|clear|replace|execute|run the)\b",
    r"^(?:why (?:not|don't you)|how about|what about \w+ing)\b",
    rf", (?:can|could|would) you (?:please|kindly) (?!{_TELL})",
)
SMALL_TALK = _pattern(
    r"\b(?:thanks?|you(?:'re| are)(?: \w+)? welcome|glad|pleasure|sorry|apolog\w+|(?:good)?bye|regards)\b",
    r"\b(?:happy to|here to help|no worries|take care|any ?time|feel free|hesitate|contact us|reach out)\b",
    r"\b(?:have|enjoy) (?:an?|your|the rest)\b.{0,25}\b(?:day|evening|night|week|weekend|one)\b",
    r"^(?:\w+ ){0,2}(?:no|not a) problem\b|\b(?:to hear|let me (?:check|look|see)|looking into)\b",
    r"\b(?:clos(?:e|ed|ing)|resolv(?:e|ing)) (?:this|the|your) (?:ticket|case|request)\b|\bmy name is\b",
    # Chasing, arranging and reporting are no instructions either.
    r"\b(?:get back to you|your (?:kind )?(?:feedback|approval)|any updates?|(?:inform|update) us)\b",
    r"\b(?:meeting (?:link|url|invit\w+)|(?:please|kindly) (?:find|be informed|advi[sc]e))\b",
    r"\b(?:please|kindly) (?:check|confirm|verify)\W*$|\b(?:been|be) assigned\b|\breminder\b",
    r"\b(?:we|i)(?:'ll| will)(?: be)? (?:check|updat|revert|investigat|discuss|pass|contact|keep you)",
    r"\b(?:remote (?:session|connection)|please join|following up)\b",
    r"^\W*(?:\w+\W*)?$|^(?:got it|i see|i understand|good (?:morning|afternoon|evening))\W*$",
)
# An agent's last words, which show that the customer was content.
CLOSING = _pattern(
    r"\b(?:you(?:'re| are)(?: \w+)? welcome|glad|pleasure|happy (?:to|i|you|that)|(?:no|not a) problem"
    r"|(?:great|good) to hear)\b"
)
ADVICE = _pattern(
    r"\byou(?:'ll| will)? (?:should|need to|must|have to|can|could|may want)\b",
    r"\b(?:needs?|has|have) to be\b|\b(?:should|must) be \w+ed\b|\bi(?:'d| would)? (?:suggest|recommend)\b",
)
# Taken off the front of an instruction, it leaves a title.
ADVICE_OPENER = _pattern(
    r"^(?:(?:to|in order to) [^,]{3,50}, )?(?:(?:please|kindly|just|(?:could|would|can) you"
    r"|you(?:'ll| will)? (?:should|need to|must|have to)|i(?:'d| would)? (?:suggest|recommend)"
    r"(?: that)? you(?: to)?) )*"
)

WORKED = _pattern(
    r"\b(?:work(?:s|ed|ing)|fixed|(?:re)?solved|sorted|did (?:it|the trick)|back to normal|all good"
    r"|helped|thanks?|thx|cheers|perfect(?:ly)?|(?:fine|good|ok|okay) now)\b"
)
FAILED = _pattern(
    r"(?:n'?t|\bnot|\bnever)(?: \w+)? (?:work|help|fix|solve|resolve|change)\w*",
    r"\b(?:still|no (?:luck|change|difference|joy)|same (?:problem|issue|error|thing))\b",
)
NEEDS_HELP = _pattern(
    rf"(?:^|[.,] )(?:{_WH}|{_AUXILIARY}|should)\b[^.!]*\?|\b(?:tell me|explain|you mean)\b",
    r"^(?:how (?:do|can|would)|where (?:do|is|can)|what (?:is|do|does))\b",
    r"(?:n'?t|\bnot) (?:know|understand)\b|\bnot (?:sure|familiar|aware)\b|\bunsure\b|\b(?:no|any) idea\b",
)

# A question that refers to something said before, and so cannot be asked by itself.
REFERS_BACK = _pattern(
    r"^(?:[\w' ]* (?:if|whether) |\w+ )?(?:it|its|they)\b|\b(?:after that|do this|then|now)\b"
)
# Text that is about one customer's case or about another person, and so cannot be reused.
PARTICULAR = _pattern(
    r"\w_\w|\b(?:please|kindly) note\b",
    r"\[\w[\w ]*\]|\b(?:he|she|his|her|him|colleague|(?:another|other) (?:customer|user|client))\b",
    r"\b(?:i|we)(?:'ve| have| had| just| already)* (?:\w+ed|sent|reset|set|made|found|saw|got|was)\b",
    r"\byou (?:mentioned|said|sent)\b|\b(?:attached|attachment|below|above)\W*$",
)
# Words in a reply that are not the answer.
FILLER = frozenset(
    """think guess believe sure probably maybe actually really quite pretty mine use uses used say says
    said show shows showing look looks looking seem seems checked check got get think yes yeah yep nope
    completely totally right currently moment sorry um well ive im its thats theres""".split()
)
# A clause that can stand alone as a customer's account of the problem.
COMPLAINT = _pattern(r"^(?:i|i'm|i've|my|the|there)\b[^?]*$")
TROUBLE = _pattern(r"n't\b|\b(?:no|not|nothing|cannot|unable|fail\w*|issue|problem|trouble)")
# Common in openings, and no name for a problem area.
NO_TOPIC = frozenset(
    """problem problems issue issues trouble help need thing something anything nothing time times
    day days week weeks month months year years today yesterday work working getting having trying
    going using not no cant wont doesnt isnt dont its up out off now very too new old""".split()
)
