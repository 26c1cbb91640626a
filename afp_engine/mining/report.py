"""What an import did."""

from msgspec import Struct

from afp_engine.knowledge.ledger import Columns


class Accuracy(Struct):
    """Shares of the held-out tickets."""

    tickets: int
    first_guess: float
    after_questions: float
    with_shortlist: float
    """The share whose fix was offered, alone or anywhere in a shortlist."""
    clarified: float
    """The share that got a question or a shortlist, or was told that no fix fits."""
    turns: float
    """The mean number of questions asked."""


class Finding(Struct):
    """A question that agents ask, for the report."""

    id: str
    ask: str
    asked: int
    """In how many threads."""
    gain: float | None
    """In bits, on held-out threads. None if too few could be held out."""
    is_kept: bool
    reason: str = ""
    """Why it was left out."""


class Report(Struct, kw_only=True):
    unit: str = "row"
    """What `read` and `dropped` count: "row" or "article"."""
    read: int = 0
    dropped: dict[str, int] = {}
    """By reason."""
    columns: Columns | None = None
    cases: int = 0
    recommendations: list[str] = []
    changed: list[str] = []
    """The ids of the fixes that an update changed. The next three fields also list fixes' ids."""
    renamed: list[str] = []
    withdrawn: list[str] = []
    restored: list[str] = []
    conflicts: dict[str, list[str]] = {}
    """A fix's id → what both the owner and the source changed. The owner's version was kept."""
    split: dict[str, int] = {}
    """A page that lists separate problems → their number."""
    skipped: dict[str, str] = {}
    """A page → why it gave no article."""
    errors: dict[str, str] = {}
    """A page that could not be read → what is wrong with it."""
    rare: dict[str, int] = {}
    """Labels with few tickets, which were kept."""
    questions: dict[str, str] = {}
    """Id → ask, best first."""
    findings: list[Finding] = []
    """The questions that agents asked in the threads, kept or not."""
    filled: dict[str, int] = {}
    """A newly written question → the cases whose descriptions answer it."""
    accuracy: Accuracy | None = None
    notes: list[str] = []
