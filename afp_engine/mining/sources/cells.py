"""The values in an API's records, as text."""

from afp_engine.text.rich_text import from_adf

_SHOWN = ("displayName", "name", "display_value", "value", "body")
_IDENTIFYING = (*_SHOWN[:-1], "id", "accountId", "key", "email", "emailAddress")


def cell_text(value: object) -> str:
    """A value as text. A list gives its first entry, and a group or a person its name."""
    if isinstance(value, list):
        value = next(iter(value), None)
    if isinstance(value, dict):
        if value.get("type") == "doc":
            return _document(value)
        value = next((value[key] for key in _SHOWN if key in value), None)
    return "" if value is None or isinstance(value, list | dict) else str(value).strip()


def identifiers(person: object) -> list[str]:
    """All that a person, or a list of people, is known by."""
    people = person if isinstance(person, list) else [person]
    values = (v for p in people for v in (map(p.get, _IDENTIFYING) if isinstance(p, dict) else [p]))
    # A spreadsheet may have made a decimal of an id.
    return [text.removesuffix(".0") for text in map(cell_text, values) if text]


class MalformedDocument(ValueError):
    """It claims to be in the Atlassian Document Format, and is not."""


def _document(document: dict[str, object]) -> str:
    try:
        return from_adf(document)
    except (AttributeError, KeyError, TypeError, RecursionError) as error:
        raise MalformedDocument from error
