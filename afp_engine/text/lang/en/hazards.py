"""Words that may speak of physical danger. The classifier decides whether they do."""

import re

# Names and figures of speech that contain one of the words below, such as "firewall".
BORROWED = re.compile(
    r"\b(fire ?(wall|fox|base|wire|stick|tv|tablet|bird|eye|place|drill|safety|marshal|warden)s?"
    r"|(kindle|amazon) fire|fir(e|es|ed|ing) (up|off)|(got|been|was|get|getting) fired|misfir\w+"
    r"|smoke[ -](tests?|testing|alarms?|detectors?)|(apache|adobe|py) ?spark|spark[ -]?(plugs?|jobs?|sql)"
    r"|burn(s|t|ed|ing)?[ -]?(in|down|out|rate|through (my |the )?(data|battery|credit|money))"
    r"|burn(t|ed|ing)? (a|an|the|some|my|this) (\w+ )?(dvd|cd|disc|disk|iso|image)s?"
    r"|burning (hot|up)|burns my (legs?|lap|knees|thighs)"
    r"|shock[ -]?(wave|absorbers?|proof)|(i'?m|i am|i was|we were) (\w+ )?shocked (at|that|to|by how)"
    r"|meltdown|hot[ -]?(spot|fix|desk|mail|key|line|water)s?|flash (drive|player)|gas (bill|meter))\b",
    re.IGNORECASE,
)
# The beginnings of words that signal each kind of danger.
_SIGNS = {
    "smoke": "smok smould smold fume wisp plume haze hazy soot",
    "fire": "fire flame flaming ablaze alight doused ignit extinguish combust",
    "burning": "burn scorch singed charred blacken melt molten fried blister",
    "sparks": "spark arcing arced arcs sizzl crackl fizz",
    "shock": "shock zap jolt tingl electrocut",
    "swelling": "swell swol bulg puff bloat",
    "blast": "explod explos bang blew burst boom kaboom",
    "smell": "smell stink stench acrid odour odor reek whiff",
    "gas": "gas monoxide hiss vent",
    "wiring": "exposed bare live frayed shorting shorted",
    "heat": "glow scald",
    "lifting": "lift push bowed bowing warp split separat popp hump dome balloon pillow inflat expand",
    "leak": "leak ooz acid punctur",
}
KINDS = {sign: kind for kind, signs in _SIGNS.items() for sign in signs.split()}
# Kinds whose words alone suggest danger. The others' words are common in harmless messages.
PLAIN_KINDS = {"smoke", "fire", "burning", "sparks", "shock", "swelling"}
# The words of those kinds that are worth knowing when misspelt.
OFTEN_MISSPELT = (
    "smoke smoking smoky flames burning burnt melted melting scorched sparks sparking sparked "
    "shocked electrocuted swollen swelling bulging exploded smells"
).split()
# From one of these words to the end of its clause, a danger is denied or hypothetical.
NOT_SO = re.compile(
    r"\b(no|not|never|nothing|without|nor|neither|(is|was|does|did|do|has|have|are)n'?t"
    r"|if|in case|afraid|worried|scared|might|could|will)\b(?! (stop|go away|believe|know|normal|sure))",
    re.IGNORECASE,
)
