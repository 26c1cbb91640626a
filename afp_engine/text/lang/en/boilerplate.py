"""What agents write that says nothing about a problem or its fix."""

import re

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

# Contractions are written as `sentences.words` gives them.
FUNCTION_WORDS = (ENGLISH_STOP_WORDS - {"move", "fill", "empty", "off"}) | frozenset(
    "im ive ill id its thats youre youve weve dont didnt doesnt isnt wont did does just got".split()
)
COURTESY = frozenset(
    """hi hello hey dear dears greetings good morning afternoon evening night day week weekend rest
    thank thanks thx cheers regards best kind kindly warm sincerely wishes bye goodbye welcome glad
    happy pleased pleasure great nice lovely wonderful excellent perfect awesome fantastic news hear
    know let help helps helped helping helpful assist assistance service support team problem problems
    worries worry anytime time care enjoy hope luck ok okay sure sorry apologies apologise apologize
    inconvenience patience cooperation understanding appreciate appreciated contacting reaching
    need needed needs question questions today able really free feel hesitate reach contact""".split()
)
PROCESS = frozenset(
    """ticket tickets incident case request issue issues matter task status user users customer caller
    requester client agent engineer technician desk helpdesk close closed closing closure resolve
    resolved resolving resolution solve solved fix fixed sorted complete completed finished actioned
    handled cancel cancelled canceled withdrawn duplicate duplicated dup merged parent child related
    mark marked marking confirm confirms confirmed confirming confirmation verified work works worked
    working fine expected auto automatic automatically response responded reply replied answer feedback
    heard inactivity inactive lack days hours weeks business attempts reminder reminders follow waiting
    awaiting pending gave given provided applied workaround solution action required longer taken
    note notes comment comments attached attachment discussed agreed requested informed advised
    received logged created opened raised assigned reassigned escalated forwarded transferred reopen
    reopened look looking investigate investigating investigation progress shortly soon possible
    update updates far reference number successfully na tbd test spam""".split()
)
# A sentence that opens like this is boilerplate, however it goes on.
STOCK_SENTENCE = re.compile(
    r"\W*(?:please |kindly |just )?(?:"
    r"(?:do not|don't) (?:hesitate|reply)|feel free to (?:contact|reach|reopen|reply|get)"
    r"|let (?:us|me) know if (?:you (?:need|have)|there)|is there anything else"
    r"|(?:if|should) you (?:have|need|require) (?:any(?:thing)? )?(?:further|other|more|else)"
    r"|thanks?(?: you)? for (?:contacting|reaching|choosing|using|getting in touch)[^,;]*$"
    r"|(?:(?:i|we)(?:'m|'re| am| are)? )?(?:so |very |really |always )?(?:glad|happy|pleased|hope)\b"
    r"(?!.*(?:[;:]|\b(?:but|however|by|because|was|please|should|sure|try|remember)\b))"
    r"|(?:you can )?contact us again"
    r"|(?:rate|tell us about) (?:our|your)|how would you rate|this is an automat"
    r"|(?:closed? as (?:an? )?)?duplicate (?:of|ticket|incident)|merged (?:in)?to"
    r"|(?:(?:this |the |your )?(?:ticket|incident|request|case) (?:\S+ )?(?:was|is|has been|will be) )?"
    r"(?:auto(?:matically)?[ -]?(?:closed|resolved)|(?:closed|resolved) (?:automatically|and merged))"
    r"|no (?:response|reply|answer|feedback) (?:from|after|received)"
    r"|clos(?:ed|ing)\b[^.]{0,30}\b(?:no|lack of|without an?) (?:response|reply|answer|feedback)"
    r")",
    re.IGNORECASE,
)

# Signs of whom a comment is for, used when an export has no privacy flag.
TO_THE_CUSTOMER = re.compile(r"\?|\b(?:your?|please|kindly|try)\b", re.IGNORECASE)
TO_COLLEAGUES = re.compile(
    r"\[~|(?<!\S)@\w|^\W*(?:internal|private|note)\b|\b(?:internal (?:note|only)|fyi|he|she|his|her|him"
    r"|(?:the|this) (?:user|customer|caller|requester|reporter)(?! ?name| account)"
    r"|(?:do not|don't) (?:tell|share))\b",
    re.IGNORECASE,
)
