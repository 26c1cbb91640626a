"""imported.json: what was imported, so that an update repeats nothing and restores no deletion."""

from datetime import date
from pathlib import Path

import msgspec

from afp_engine.errors import InputError

FILE = "imported.json"


class Columns(msgspec.Struct, frozen=True, omit_defaults=True):
    """Which of an export's columns hold what: as the user asked for them, or as they were found."""

    text: str | None = None
    body: str | None = None
    label: str | None = None
    resolution: str | None = None
    ask: tuple[str, ...] = ()


class Synced(msgspec.Struct):
    """What `afp sync` has taken from one helpdesk."""

    until: date
    """The day on which the last run that found anything began."""
    by_category: bool
    """Whether categories become the fixes. Otherwise the resolutions are clustered."""
    tickets: list[str]
    """The imported tickets' ids in that helpdesk."""


class ImportedArticle(msgspec.Struct, omit_defaults=True):
    """An article as it was last imported. Any difference from this is the owner's edit."""

    id: str
    file: str = ""
    hashes: dict[str, str] = {}
    """A hash of each field of its fix, and under "markdown" of its file."""
    sketch: str = ""
    """A MinHash of its words, to recognise it when it is both renamed and changed."""
    missing: bool = False
    """The source no longer has it."""
    withdrawn: bool = False
    """Whether an update withdrew it, and so may bring it back."""


class Site(msgspec.Struct, omit_defaults=True):
    """A folder of articles, or a knowledge export."""

    location: str
    """Its path, relative to the knowledge base."""
    base_url: str = ""
    restricted: bool = False
    """Whether articles for agents only are taken too."""
    articles: dict[str, ImportedArticle] = {}
    """By path, with `#anchor` for one of a page's problems."""


class Box(msgspec.Struct, omit_defaults=True):
    """A flowchart's node."""

    text: str
    is_diamond: bool = False
    link: str = ""
    note: str = ""
    """A remark that is drawn beside it."""


class Arrow(msgspec.Struct, frozen=True, array_like=True):
    source: str
    target: str
    label: str = ""


class Chart(msgspec.Struct, omit_defaults=True):
    """A diagram as it is drawn, in any format."""

    title: str = ""
    boxes: dict[str, Box] = {}
    arrows: list[Arrow] = []
    file: str = ""
    """Its path, relative to the knowledge base."""
    anchor: str = ""
    """What a link to it ends in: its heading's slug, or its page's id."""


class ImportedNode(msgspec.Struct, omit_defaults=True):
    """A question or a fix as its chart last had it."""

    chart: str
    node: str
    text: str
    variant: str = ""
    """Tells apart the entries that one node became."""
    answers: tuple[str, ...] = ()
    """Empty for a fix."""
    hashes: dict[str, str] = {}
    """A hash of each field of the question or fix, to detect the owner's edits."""
    withdrawn: bool = False


class Flowcharts(msgspec.Struct, omit_defaults=True):
    """Charts link to each other, so an update needs those of the earlier sources too."""

    locations: list[str] = []
    charts: list[Chart] = []
    questions: dict[str, ImportedNode] = {}
    fixes: dict[str, ImportedNode] = {}
    paths: list[str] = []
    """The fingerprints of the cases that were written."""


class Ledger(msgspec.Struct):
    """The contents of imported.json. A new field needs a default, so that older files still load."""

    columns: Columns = Columns()
    questions: dict[str, str] = {}
    """An export's column → the question that it fills."""
    written: list[str] = []
    """The ids of all questions that the import wrote."""
    fixes: dict[str, str] = {}
    """A label, or an article's path → the recommendation that it became."""
    tickets: dict[str, list[str]] = {}
    """A label → the fingerprints of its tickets."""
    synced: dict[str, Synced] = {}
    """By the helpdesk's address."""
    sites: list[Site] = []
    flowcharts: Flowcharts = msgspec.field(default_factory=Flowcharts)

    @classmethod
    def read(cls, folder: Path) -> Ledger:
        if not (path := folder / FILE).exists():
            return cls()
        try:
            return msgspec.json.decode(path.read_bytes(), type=cls)
        except msgspec.DecodeError as error:
            raise InputError(
                f"this is not as `afp import` wrote it ({error})",
                "Restore it, or remove it; cases that you deleted may then be imported again.",
                file=path,
            ) from None

    def text(self) -> str:
        return msgspec.json.format(msgspec.json.encode(self).decode(), indent=1) + "\n"
