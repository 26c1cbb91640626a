"""Closed word classes, and the patterns that stand in for a parser."""

import re

NEGATION = re.compile(
    r"\b(no|not|never|none|neither|nor|without|except|cannot|\w+n't|(do|does|did|is|ca|wo)nt)\b",
    re.IGNORECASE,
)
CLAUSE_END = re.compile(
    r"[,;:]\s|\s[-–—]+\s|\b(?:and|but|though|although|however|also|plus|because|so)\b",
    re.IGNORECASE,
)
UNASSERTIVE = re.compile(
    r"^(should|would|could|can|do|does|did|is|are|was|will|what|how|where|which) .*\?$"
    r"|^(what if|suppose|supposing)\b|^if\b.*\b(would|were|i'd)\b"
    r"|^(i'?ll|i will|i'?m (going to|gonna|about to)|i (plan|intend|want) to (try|check|test))\b"
    r"(?! (say|admit|have to))",
    re.IGNORECASE,
)

# "It isn't locked" and "not about the VPN" mention what they deny. "Can't open it" does not.
DENIAL = re.compile(
    r"\b(?:not|never|(?:is|was|are|were|has|have)n'?t)(?: been| yet| even)? \w+(?:ed|en)\b"
    r"|\b(?:not|isn'?t|nothing) (?:about|to do with|the|my|an?)(?: [\w']+){1,3}",
    re.IGNORECASE,
)

# A clause that says what works: "it charges fine". With a negation, it is a complaint after all.
ALL_WELL = re.compile(
    r"\b(?:fine|ok(?:ay)?|al(?:l )?right|perfect(?:ly)?|normal(?:ly)?|great|good|works|(?<!as )well)"
    r"(?: (?:now|too|enough|again|today|yesterday|before|this \w+))?\W*$",
    re.IGNORECASE,
)
NO_TROUBLE = re.compile(
    r"\b(?:with )?(?:no|without(?: any| an?)?) (?:problem|issue|trouble)s?\W*$", re.IGNORECASE
)
FINE = "fine"
LIMITED = re.compile(r"\b(?:only|barely|hardly|rarely|nothing|if|how|sometimes)\b", re.IGNORECASE)

FUNCTION_WORDS = (
    "a an the my your its it this that to of in on off up out for and or with from i ive im have has had "
    "is are was did do already tried try again twice times been"
)
# These say nothing of what a text is about. "Not" and "out" do.
STOP_WORDS = frozenset(
    "a an the my your our their its it this that these those to of in on at by as for and or but so "
    "with from i im ive me we you they he she have has had is are was were be been am do does did can "
    "could would will should may might just also very really then than there here what when where "
    "which who how why if about into any some all hi hello please thanks".split()
)
DENIED_NAME = re.compile(
    r"(?:(?:it|that|this|i)(?:'?s|'?m| is| am| does| do)? ?)?(?:not|n'?t|anything but|nothing)"
    r"(?: say| use| about| to do with)? (.+)",
    re.IGNORECASE,
)
# The word that a negation is about: "it hasn't been stolen".
DENIED_WORD = re.compile(
    r"\b(?:no|not|never|(?:is|was|were|has|have|did)n'?t)(?: (?:been|an?|my|the|even))* (\w+)",
    re.IGNORECASE,
)
# A message's first few words, if punctuation or "but" sets them off.
LEAD = re.compile(r"([^,.!;:–—-]{1,20}?)(?:[,.!;:–—-]| (?:but|(?:al)?though)\b)", re.IGNORECASE)
