"""What tells a person's name from other words."""

import re

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

# Example names from several languages, and example words for things, to compare a word with.
NAMES = (
    "james maria priya ahmed chen olga kevin fatima raj sarah hans yuki carlos emma kwame dave linda "
    "smith patel garcia nguyen mueller kowalski johnson kumar rossi tanaka okafor jones anderson"
).split()
THINGS = (
    "vpn skype wifi iphone sap laptop visa paypal chrome sharepoint jira citrix dell android webex "
    "server invoice login app portal bluetooth oracle salesforce atm usb zoom linux euro adobe payroll"
).split()
INTRODUCED = re.compile(
    r"\b(?:mr|mrs|ms|dr|dear|colleague|named|name is|(?:spoke|talked|speak|talk) (?:to|with))\.? (\w+)",
    re.IGNORECASE,
)
# Shared accounts are listed as the writers of comments, as people are.
_ACCOUNTS = "admin administrator agent guest helpdesk noreply servicedesk support team".split()
NEVER_NAMES = ENGLISH_STOP_WORDS.union(_ACCOUNTS) - {"bill"}
DETERMINERS = ("the", "my", "a", "an", "our", "your")
