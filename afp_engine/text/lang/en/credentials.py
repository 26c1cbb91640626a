"""The classes of words around a password or a one-time code. `text.secrets` weighs them."""

import re


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# What names a secret. The long ones are recognised when they are misspelt too.
LONG_PASSWORDS = ("password", "passwords", "passphrase", "passcode", "credentials")
PASSWORDS = _words("pw pwd pswd psw passwd pword pwrd p/w p/word passw creds psk")
NOT_PASSWORDS = _words("passport passports")
BEFORE_A_HYPHEN = r"(?i:pass(?:word)?|pwd?|pin)"
# These name one only in some sentences: "my bus pass is broken", "the key is stuck".
MAYBE_PASSWORDS = _words(
    "pass key secret token apikey answer login logon log logged logging sign signed signing signin"
)
CODES = _words(
    """pin pins otp totp 2fa mfa cvv cvc cvv2 authenticator verification one-time two-factor duo
    okta sms texted backup recovery code codes digits"""
)
CARD_CODES = _words("cvv cvc cvv2")
CODE_KINDS = _words("door keypad alarm access security unlock sign-in login confirmation reset")
ANY_CODES = _words("code codes")
# Verbs of entering something. What follows them is a secret if it looks like one.
ATTEMPTS = _words(
    "tried try trying typed type typing entered enter entering used use using put putting input pasted"
)
RECEIPTS = _words("gave gives sent sends got received texted")
CHANGES = _words("changed change changing set reset updated update switched made")
# What names something else, so that "error code 50126" and "username jdoe42" are left alone.
OTHER_LABELS = _words(
    """error errors err status fault failure exception event stop exit http reason result version
    build update model room office floor building desk ticket case incident order invoice ref
    reference request port serial asset tag username user userid uid id account ssid network
    host hostname server computer laptop pc machine device printer workstation domain tenant
    file folder course module extension ext phone mobile cell tel call zip postal post area
    country budget cost project promo discount product staff student employee badge called
    named number lab windows android ios macos iphone"""
)
# Of these, the ones that may stand between a secret's name and its value: "the PIN number 4821".
NEUTRAL_LABELS = _words(
    "number account laptop computer phone mobile device network pc windows iphone server"
)
REPORTS = _words(
    "says said saying shows showed showing displays throws returns fails failed failing error"
)

COPULAS = _words("is was be been are were being 's : = - – — -> => →")
PRONOUNS = _words("it it's its one mine that's")
PRONOUNS_WITH_A_VERB = _words("it's its")
DESCRIPTIONS = _words("name word nickname surname")
EQUATES = _words("is was as")
CHANGE_LINKS = _words("to from")
CONJUNCTIONS = _words("and but so because when")
NUMBER_SIGNS = _words("no #")
# A place or an account follows these, as in "the password for lab12" and "log in as jdoe42".
PREPOSITIONS = _words("for on in at into about via from outside inside near under")
AS = _words("as")
# Talk of these makes a word with digits in it likely a password.
ABOUT_PASSWORDS = _words("reset locked remember forgot")
KEY_KINDS = _words("wifi wi-fi wireless network wpa wpa2 router vpn email login admin")
PHRASE_STARTS = _words("for on of to at in from i i'm i've we you they that which he she")
FILLERS = _words(
    """actually still now just currently simply literally really probably definitely maybe like
    also always already only basically apparently honestly supposed meant to be set either um
    uh something think i lol btw"""
)
VERB_GROUP = COPULAS | FILLERS - {"i"} | _words("has had going which should would must might used")
DETERMINERS = _words("my the our a your new old current temporary temp")
ANNOUNCEMENTS = _words("here here's heres sending send next below following this")
# What may come after a password, in the same sentence.
CONNECTIVES = _words(
    """and but so if with without which though although because since until or btw for on now i
    i'm can could please pls plz when as in all it it's no yet to lol right thanks why"""
)
UNITS = _words(
    """times attempts tries days hours minutes mins seconds secs weeks months years characters
    chars users people accounts emails messages mb gb am pm hrs error"""
)
BEFORE_A_DATE = _words("since in until by at from around before after of on")
ASKS_FOR_A_NUMBER = re.compile(r"\b(?:number|how (?:many|much|old|long))\b", re.IGNORECASE)

# Words that describe a password, such as "wrong", and so are not the password. Any other word in
# that place is hidden: hiding too much loses a fact at worst, and too little leaks a secret.
STATES = _words(
    """wrong right correct incorrect invalid valid fine good bad ok okay old new weak strong
    short long blank empty same different reset set lost stolen broken gone forgotten unknown
    out due sent up down late expired locked blocked rejected accepted working changed
    required disabled saved compromised denied refused known hidden shown written secure
    insecure safe unsafe unique complex simple easy hard difficult random temporary permanent
    current stale dead stuck bent frozen active inactive incomplete complete mandatory
    optional necessary important urgent public private unchanged identical accurate false true
    fresh ready busted toast rubbish garbage trash junk crap kaput borked dumb stupid silly
    weird strange odd ancient obsolete void null none off over done kept left given taken
    shorter longer stronger weaker better worse alphanumeric numeric lowercase uppercase
    case-sensitive default standard normal perfect legit tricky flaky buggy dodgy fake slow
    fast late early grey gray red green overdue out-of-date unsure sure certain unclear clear
    up-to-date nowhere"""
)
COMMON = _words(
    """a an the my your our his her their its no not never too so very about in on at for from of
    to with without all what that this these those it i i'm we you they he she me us them
    there here where when why how who which both each every some any something anything
    nothing everything somehow somewhere also only far help please pls thanks thank hi hello
    yes yeah yep nope again anymore yet soon today tomorrow yesterday tonight monday tuesday
    wednesday thursday friday saturday sunday january february march april may june july
    august september october november december is was be been are do does did can can't cannot
    won't don't doesn't didn't isn't wasn't and but or if because since as like way kind sort
    kinda more less most much quite rather almost even no-longer need needs want problem issue
    trouble thing question reason cause error fault case login log sign access work works use
    open unlock get connect print continue proceed match expire fail fails change update
    forgot prompt page screen field box manager policy account email mail computer laptop
    phone portal wifi wi-fi vpn sso outlook teams windows office gmail google microsoft chrome
    safari firefox edge zoom slack mac apple android iphone moodle eduroam citrix sap
    salesforce okta duo keychain bitwarden lastpass caps home scratch one another other"""
)
ORDINARY = STATES | COMMON | FILLERS | CONNECTIVES
BEFORE_A_VALUE = (
    ORDINARY | ATTEMPTS | RECEIPTS | REPORTS | CHANGES | PRONOUNS | _words("app text message then")
)
# Verb forms, adverbs and adjectives, by their endings.
INFLECTED = re.compile(
    r"[a-z-]{2,}(?:ed|(?:al|ul|[bdegkmnrstw])ly|able|ible|less|ous|ful|ive)|[a-z-]{2,}ing|\w+n'?t"
)
# Endings of ordinary long words, which tell them from joined passphrases such as "tinyblueboat".
DERIVED = re.compile(r"\w+(?:ion|ment|ity|ance|ence|ator|ure|ness|ary|ory|ical|ship)s?")
# Names with a digit in them.
PRODUCT = re.compile(
    r"(?:win(?:dows)?|office|o|m|ms|microsoft|dynamics|ios|macos|android|iphone|ipad|pixel|galaxy|ubuntu"
    r"|firefox|chrome|edge|safari|keepass|teams|zoom|sql|autocad|thinkpad|latitude|macbook|surface"
    r"|python|java|excel|word|outlook|server|wpa|wifi|usb|ipv|oauth|auth|fido|sha|tls|ssl|base)-?\d{1,4}[a-z]{0,3}"
    r"|1password|2fa|2-step|2-factor|802\.1x",
    re.IGNORECASE,
)
