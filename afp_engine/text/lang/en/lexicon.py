"""What an English dictionary says of a word."""

import re
from functools import cache

_TOKEN = re.compile(r"[^\W_]+(?:['_&-][^\W_]+)*|[^\w\s]")
# For exports and labels in lower case.
SPELLINGS = {
    name.casefold(): name
    for name in """API ATM CRM DNS ERP EU FAQ HR ID IP MFA OS PC PDF PIN SAP SIM SMS SSO UK USA USB VAT VPN
    Android Bluetooth Chrome Citrix Dell Excel Firefox Google iPad iPhone Java Jira Linux macOS Mastercard
    Microsoft OneDrive Oracle Outlook PayPal PowerPoint Salesforce SharePoint Skype Slack Webex Wi-Fi
    WiFi Windows Zoom""".split()
}


def respelled(text: str) -> str:
    return " ".join(SPELLINGS.get(word, word) for word in text.split())


def tokens(text: str) -> list[str]:
    """Words as they are written, and punctuation, which ends a phrase."""
    return _TOKEN.findall(text)


@cache
def lemmas(word: str) -> dict[str, tuple[str, ...]]:
    """Part of speech → base forms, for a word in lower case. Empty if it is in no dictionary."""
    # Imported late, as it is slow to load and a conversation seldom needs it.
    from lemminflect import getAllLemmas

    found: dict[str, tuple[str, ...]] = getAllLemmas(word)
    return found


def inflections(lemma: str, tag: str) -> tuple[str, ...]:
    """Its forms for a Penn Treebank tag, such as VBN."""
    from lemminflect import getInflection

    found: tuple[str, ...] = getInflection(lemma, tag)
    return found
