"""What ticket tools call their columns."""

import re


def _names(listing: str) -> tuple[str, ...]:
    return tuple(listing.split(", "))


# The column that is made for a thread's opening, where an export has no description.
OPENING = "first message"
# ServiceNow's database views put a table's prefix before each column.
VIEW_SUBJECT = "inc_short_description"

# Headings as `heading` normalises them, the most telling first.
TEXT = _names(
    "text, subject, summary, short description, ticket subject, title, message, question, query, "
    "utterance, problem, issue, ticket name, ticket title"
)
BODY = _names(
    f"{OPENING}, description, body, ticket description, issue description, description text, details, "
    "content"
)
TOPIC = _names(
    "label, recommendation, intent, topic, help topic, category, ticket category, issue category, "
    "problem category, incident category, subcategory, request type, customer request type, "
    "requesttype, contact reason, reason for contact, case reason, about, component"
)
TEAM = _names("assignment group, group, group name, ticket group, queue, team, department")
KIND = _names("type, ticket type, issue type, issuetype, problem type, tags, ticket tags, labels")
RESOLUTION = _names(
    "resolution notes, resolution note, close notes, closing notes, closure notes, resolution details, "
    "resolution summary, solution, resolution, fix, answer"
)
# The tools' default values for these columns, which say nothing about the problem or its fix.
STOCK_KINDS = _names(
    "question, incident, problem, task, sub-task, subtask, bug, story, epic, request, service request, "
    "feature request, new feature, improvement, change, support, it help, major incident, "
    "service request with approvals, post-incident review, emailed request, email request, "
    "ask a question, get it help, submit a request or incident"
)
STOCK_OUTCOMES = _names(
    "done, fixed, resolved, unresolved, duplicate, won't do, won't fix, cannot reproduce, declined, "
    "incomplete, known error, closed, solved, canceled, cancelled, rejected, completed, "
    "hardware failure, software failure, works as designed, not a bug, invalid, issue fixed, "
    "feature request tracked, sent knowledge document link"
)
PEOPLE = re.compile(
    r"\b(requester|reporter|assignee|assigned to|caller|creator|submitter|agent|author|watchers|by|for"
    r"|technician|participants)\b(?!.*\b(location|department|vip|site|language|country|group))"
    r"|^(full |first |last |user ?|customer |contact |employee )?name$|^(user|customer|contact|from)$"
)
AT_CLOSING = re.compile(
    r"resol|\bclos(e|ed|ing|ure)\b|solv|solution|status|\bstate\b|assign|\bcause|satisf|rating|survey"
    r"|\bsla\b|spent|duration|escalat|reopen|\bfix|outcome|work notes|disposition"
)
NOT_THE_USERS = re.compile(
    r"priority|urgency|impact|severity|source|channel|\bvia\b|project|\bid\b|date"
    r"|\bkey\b|number|sprint|estimate|viewed|created|updated|\bdue\b|\brank\b|\bepic\b|story points"
    r"|votes|parent|\blinks?\b|attachment|security level|\bvip\b|^sys "
)
# Columns that may correlate with a ticket's words, but do not say what it is about.
CIRCUMSTANCES = re.compile(
    r"location|\bsite\b|office|country|region|city|language|locale|company|organi[sz]ation|brand|e-?mail"
)
# These hold the body if another column holds the subject.
TEXT_OR_BODY = ("text", "message")

BLANK = (
    "",
    "-",
    "--",
    "?",
    "n/a",
    "#n/a",
    "null",
    "nan",
    "none",
    "(none)",
    "(blank)",
    "-- none --",
)
