"""What surrounds the problem in a mail or a ticket. Headers come in German too."""

import re

_HEADER = (
    r"(?:received from|from|to|b?cc|sent|date|subject|importance|reply-to|von|an|gesendet|betreff)"
)
NOISE = re.compile(
    rf"^(?:>|{_HEADER} ?:).*$"
    r"|\[(?:cid|image|~)[^\]\n]{0,200}\]|<(?:mailto|https?|tel):[^>\n]{0,500}>"
    # Jira's wiki markup.
    r"|\{(?:code|noformat|color|quote|panel)[^}\n]{0,80}\}|![\w .-]{1,80}\.(?:png|jpe?g|gif)[^!\n]{0,80}!"
    r"|^(?:[-*•=_#+@] ?)+|[-=_*]{3,}",
    re.IGNORECASE | re.MULTILINE,
)
SUBJECT_PREFIX = re.compile(r"^(?:(?:re|fwd?|aw|wg) ?: *|\[(?:external|ext)\] *)+", re.IGNORECASE)
GREETING = re.compile(
    r"\A(?:hi|hello|hey|dear|hallo|greetings|good (?:morning|afternoon|evening|day))\b"
    r"(?P<addressed>(?: [\w.]+){0,3})(?: ?[,:!\n]+| -+)\s*",
    re.IGNORECASE,
)
ADDRESSEES = frozenset(
    """all everyone everybody there team guys folks friends colleagues again it support help helpdesk
    desk service servicedesk customer care tech admin sir sirs madam or mr mrs ms dr zusammen""".split()
)
# After a sign-off, these start more of the message and not a signature.
POSTSCRIPT = re.compile(
    r"^(?:p\.? ?s\b|btw\b|by the way|also\b|but\b|oh\b|one more|update\b|i |i'|my |it |it's |now ).*",
    re.IGNORECASE | re.MULTILINE,
)
# mail-parser-reply recognises a sign-off only by its comma, which people leave out.
SIGN_OFF = re.compile(
    r"(?:\n|(?<=[.!?]) )(?:(?:with |many )?(?:best|kind|warm|thanks?|thank you|regards|cheers|sincerely)"
    r"(?: (?:and|&|best|kind|regards|wishes|in advance|a lot|so much|very much))*[ ,.!]*(?:\n.*|\Z)"
    r"|(?:thanks|thank you|(?:best |kind )?regards|cheers),? (?-i:[A-Z][\w'-]+ ?){1,3}\.?\Z"
    r"|this (?:e-?mail|message|communication)\b[^\n]{0,80}\b(?:confidential|intended)\b.*)",
    re.IGNORECASE | re.DOTALL,
)
STREET_ADDRESS = (
    r"\b\d{1,5}[A-Z]? (?:[A-Z][a-z]+ ){1,3}"
    r"(?:Street|St|Road|Rd|Avenue|Ave|Lane|Drive|Boulevard|Blvd)\b"
)
CALL = re.compile(r"\b(?:call|phone|tel|mobile|cell|contact|reach|fax)\b\D{0,25}$", re.IGNORECASE)
EXTENSION = r"(?:extension|ext\.?|x) ?\d{3,6}"
