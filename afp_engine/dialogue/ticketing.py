"""What the caller of `step` can do about a hand-off, and the tickets that this chat has."""

from msgspec import Struct

from afp_engine.messages import Handoff, TeamUpdateKind, TicketStatus


class TeamUpdate(Struct, frozen=True):
    id: str
    kind: TeamUpdateKind
    text: str = ""
    author: str = ""
    is_shown: bool = True


class KnownTicket(Struct, frozen=True):
    summary: Handoff
    status: TicketStatus = "open"
    number: str = ""
    """Its number in the team's own helpdesk."""
    has_failed: bool = False
    """Whether its delivery has failed for good."""
    additions: int = 0
    news: tuple[TeamUpdate, ...] = ()

    @property
    def reference(self) -> str:
        return self.summary.reference

    @property
    def is_open(self) -> bool:
        return self.status == "open"

    @property
    def takes_updates(self) -> bool:
        """Whether the user can add to it. Adding to a resolved ticket reopens it."""
        return self.status in ("open", "resolved")

    @property
    def unseen(self) -> list[TeamUpdate]:
        return [update for update in self.news if not update.is_shown]


class Ticketing(Struct, frozen=True):
    """What the caller of `step` knows about tickets. With the defaults, none can be filed."""

    reference: str | None = None
    """The reference to use if this turn files a ticket."""
    contact: str | None = ""
    """How to reach the user. With None, they are asked."""
    tickets: tuple[KnownTicket, ...] = ()
    """This chat's tickets: open ones first, and among those the latest changed first."""
    answering: str | None = None
    """The ticket's reference, if the last message on the user's screen is the team's reply to it."""
    is_identified: bool = False
    """Whether the channel vouches for the user, so that nobody else can take over this chat."""

    def find(self, reference: str | None) -> KnownTicket | None:
        return next((ticket for ticket in self.tickets if ticket.reference == reference), None)
