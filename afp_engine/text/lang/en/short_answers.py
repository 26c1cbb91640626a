"""The words of a short reply: yes, no, "don't know", or a pick from a list."""

import re

BY_POLARITY = {
    "yes": "yes y ye ya yah yea yeah yeh yep yup yas aye yse yeas ys sure correct right true affirmative "
    "absolutely definitely certainly indeed exactly totally always mhm "
    "👍 ✅ ✔ ☑ 👌 💯 oui ja si sí sim да 是 是的 有 对 はい 네 예 haan han tak evet da ναι igen kyllä نعم כן",
    "no": "no n nope nah na naw nop npoe nay not negative false incorrect never none 👎 ❌ ✖ 🚫 "
    "non nein não нет 不 不是 没有 否 いいえ 아니요 아니 nahi nahin nee nej nei nie hayır ne όχι nem لا לא",
}
# These affirm alone, and merely add force in "definitely not".
EMPHASIS = {
    "sure",
    "absolutely",
    "definitely",
    "certainly",
    "indeed",
    "totally",
    "right",
    "exactly",
}
FILLER = set(
    "oh um uh hm well ok okay sorry sadly unfortunately actually please thanks thank you thx sir lol "
    "really at all of course so yet way i im it its is was does did do am have has can".split()
)
NEGATED = {"isnt", "wasnt", "doesnt", "didnt", "dont", "havent", "hasnt"}
IDIOMS = {
    "of course": "yes",
    "uh huh": "yes",
    "nuh uh": "no",
    "uh uh": "no",
    "it is": "yes",
    "it does": "yes",
    "i do": "yes",
    "i am": "yes",
    "i did": "yes",
    "i have": "yes",
}
LEADS = {"yes", "yeah", "yep", "yup", "no", "nope", "nah"}
# Words that only repeat a yes or a no: "yes, that is true", "no, I don't see it".
ECHO = set(
    "i we you it its that thats this they there theres is are was were am do does did have has the a so "
    "any anything one true right correct case exactly indeed at all really "
    "see saw seen hear heard notice noticed".split()
)
ECHO_NEGATIONS = NEGATED | {"not", "never", "nothing", "none", "arent", "werent"}
AGREEMENT = re.compile(r"(?:that is|thats|this is|you are|youre) (?:true|right|correct|the case)")
NEGATORS = ("not", "never")
# Typos of "not". They are too short for the speller, and missing one reverses the answer.
NOT_MISTYPED = re.compile(r"(?<![\w'@/.-])(?:nto|ont|nnot|nott|noot)(?![\w'@/-])")
# Spelled as they are compared, without doubled letters.
UNCLEAR_IF_NEGATED = {"false", "incorect", "exactly", "right"}

NONE = re.compile(
    r"(no |nope )?(none|neither|nothing)( of (them|these|those|that|the above))?"
    r"( appl(y|ies)| fits?)?|no to all"
)
UNKNOWN = {
    "maybe",
    "perhaps",
    "possibly",
    "skip",
    "pass",
    "idk",
    "dunno",
    "no idea",
    "no clue",
    "unsure",
    "not sure",
    "unknown",
    "dont know",
    "i dont know",
    "i do not know",
    "🤷",
}

PICK_FILLER = set(
    "the a an it its is im i am my on in use using have got just only that thats please number option no. "
    "yes try lets go with for pick take of them these those applies apply".split()
)
LIST_SEPARATOR = re.compile(r"[,;&+/\n]|\band\b|\balso\b|\bplus\b|(?<=\d)\s+(?=\d)", re.IGNORECASE)
ALL = re.compile(
    r"(yes\W+)?(to )?(all|both)( (of )?(them|these|those|the above|three|four))?( apply)?\W*"
)
THE_REST = {"rest", "other", "others", "else", "otherwise", "remaining"}
GROUP_FILLER = set(
    "to for on about the a and is are its it one ones number question of them all two three everything "
    "only just both too also im i".split()
)
# Words that the speller must know: the tokenizers lack some, and a typo in one can turn a no into a
# yes.
COMMON = (*sorted(NEGATED), "cant", "wont", "yes", "yeah", "nope")
BESIDE_A_NUMBER = set("about around roughly approx just only like its a over under".split())
# These mean the same whatever was asked, so they are read without a model.
COMMANDS = {
    "undo": ("undo", "go back"),
    "restart": ("start over", "start again"),
    "human": ("human", "agent", "operator", "talk to a person"),
}
