"""The import's messages speak of options and files. These pages have fields in their place."""

import re

FIELDS = {
    "text": "Problem",
    "body": "Details",
    "label": "Topic",
    "resolution": "Resolution",
}
_PHRASES = {
    # The server's own folders mean nothing to whoever uploaded the file.
    r"^/.*?/uploads/\.afp-[^/]+/(?:received|unpacked|draft/\w+)/?": "",
    r"(?<=^Could not read ).*?/draft/uploads/(?:loose files/|charts-\w{8}/)?": "",
    r"^(?:loose files|charts-\w{8})?: ": "",
    r"Write each `text` in recommendations\.yml\. Users never see the drafts in `notes`\.": (
        "Once you accept, you can go through their drafts."
    ),
    r"as their `text`, which users see\. Read them in .*": (
        "as their steps, which users will see. You can reword them once you accept."
    ),
    r"--ask cannot add a column to stored cases\. .*": (
        "A column can become a question only in a new knowledge base. Untick it, or replace."
    ),
    r"add --update --base-url URL": "go back and give the site's address",
    r"run this again with --update --articles": "upload them again, and read them as articles",
    r"([Aa])dd --restricted": r"\1dd them with “Include articles that are for agents only”",
    r"--base-url ": "",
    r" \(--min-tickets drops them\)|, which --json lists| of --questions": "",
    r"(\d|\d of the|cases or) recommendations": r"\1 fixes",
    r"\b1 recommendation": "1 fix",
    r"\blabel(?=s? with under| “|s are teams| column|, but --| or a resolution)": "topic",
    **{rf"(?<=[:,] ){role}(?= “)": name.lower() for role, name in FIELDS.items()},
    r"--ask": "“Ask users”",
    **{rf"--{option}\b": f"“{name}”" for option, name in FIELDS.items()},
}


def for_pages(message: str) -> str:
    for pattern, replacement in _PHRASES.items():
        message = re.sub(pattern, replacement, message)
    # A file's name keeps its case.
    return message if re.match(r"\S+:", message) else message[:1].upper() + message[1:]
