"""A ticket's text, reduced to what its writer said about the problem."""

import re

import ftfy
from mailparser_reply import EmailReplyParser
from phonenumbers import Leniency, PhoneNumberMatcher

from afp_engine.text.addresses import EMAIL
from afp_engine.text.lang.en import mail
from afp_engine.text.lang.en.lexicon import SPELLINGS, lemmas
from afp_engine.text.markup import BLOCKS, drop, html_text, parse_html, tight_lines
from afp_engine.text.masking import mask
from afp_engine.text.sentences import tidy

# The problem is stated early; what follows is logs and older mail.
READ_CHARACTERS = 4_000
KEPT_CHARACTERS = 1_500
ADDRESS, PHONE = "[address]", "[phone]"

_HTML = re.compile(
    rf"</?(?:{'|'.join(BLOCKS)}|html|body|span|a|b|i|u|em|strong|img|font)[\s/>]", re.I
)
_QUOTED_HTML = "//blockquote" + "".join(
    f" | //*[contains(concat(' ', @class, ' '), ' {name} ')]"
    for name in ("gmail_quote", "gmail_signature", "freshdesk_quote", "signature")
)
_MAIL = EmailReplyParser(languages=["en", "de", "fr"])
_DIGIT_RUN = re.compile(r"(?<![\w.:/-])[+(]{0,2}\d(?:[ ().-]{0,2}\d){6,14}(?![\w:/])")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?[.-]\d\d?[.-](?:19|20)\d\d")
_IP_ADDRESS = r"\b(?:\d{1,3}\.){3}\d{1,3}\b"
_ANY_ADDRESS = re.compile(f"{EMAIL.pattern}|{_IP_ADDRESS}|{mail.STREET_ADDRESS}")
# A link's query is where sign-in and reset tokens travel.
_QUERY = re.compile(r"(https?://[^\s?#]{1,300})[?#]\S+")


def clean_subject(text: str) -> str:
    return " ".join(mail.SUBJECT_PREFIX.sub("", clean(text)).split())


def clean(text: str) -> str:
    text = _plain(text)
    if "\n" in text:
        text = _latest_message(text)
    text = mail.GREETING.sub(_unless_addressee, tight_lines(mail.NOISE.sub("", text)))
    text = mail.SIGN_OFF.sub(_postscripts, text)
    return tight_lines(hide_personal(text)[:KEPT_CHARACTERS])


def hide_personal(text: str) -> str:
    text = _ANY_ADDRESS.sub(ADDRESS, mask(_QUERY.sub(r"\1", text)))
    return _DIGIT_RUN.sub(_hide_phone, text)


def _unless_addressee(greeting: re.Match[str]) -> str:
    """Removes a greeting, but keeps words that are no name, as in "Hi printer jammed,"."""
    addressed = greeting["addressed"].split()
    others = [word for word in addressed if word.casefold().strip(".") not in mail.ADDRESSEES]
    is_own_line = "\n" in greeting[0]
    if all(_is_name(word, is_own_line and len(others) == 1) for word in others):
        return ""
    return greeting.string[greeting.start("addressed") : greeting.end()].lstrip()


def _is_name(word: str, stands_alone: bool) -> bool:
    """Whether a word is a name. A dictionary word counts only as in "Hi Mark," on a line of its own."""
    if not word.strip(".").isalpha() or word.isupper() or word.casefold() in SPELLINGS:
        return False
    return not lemmas(word.casefold()) or (stands_alone and word.istitle())


def _postscripts(sign_off: re.Match[str]) -> str:
    return "".join(f"\n{line}" for line in mail.POSTSCRIPT.findall(sign_off[0]))


def _plain(text: str) -> str:
    if _HTML.search(text):
        # Mail programs put pages of styles before the first word.
        page = parse_html(text[: READ_CHARACTERS * 25])
        drop(page.xpath(_QUOTED_HTML))
        text = html_text(page)
    text = text[:READ_CHARACTERS]
    if not text.isascii() or "&" in text:
        text = ftfy.fix_text(text, unescape_html=True)
    # Excel's spelling of a carriage return.
    return tight_lines(tidy(text.replace("_x000D_", "")))


def _latest_message(text: str) -> str:
    """The newest message of a mail thread that has any text, so the original of a bare forward."""
    # The library would take a list's dash for the start of a signature.
    text = re.sub(r"^- ?(?=\w)", "", text, flags=re.MULTILINE)
    for reply in _MAIL.read(text).replies:
        # The library counts the line after the headers as a header, so leave those to mail.NOISE.
        content = reply.content if ":" in reply.headers[:12] else reply.full_body
        if mail.NOISE.sub("", body := content.replace(reply.signatures, "")).strip():
            return str(body)
    return ""


def _hide_phone(found: re.Match[str]) -> str:
    """Masks a phone number. Digits alone could be an error code, so they need a word such as "call"."""
    digits, before = found[0], found.string[max(found.start() - 40, 0) : found.start()]
    if _DATE.match(digits):
        return digits
    is_phone = mail.CALL.search(before) or (
        not digits.isdigit()
        and any(
            PhoneNumberMatcher(digits, region, Leniency.POSSIBLE).has_next()
            for region in ("US", "GB")
        )
    )
    return PHONE if is_phone or re.fullmatch(r"0[1-9]\d{8,10}", digits) else digits
