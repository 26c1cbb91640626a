"""An application registered in Microsoft Entra."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Application:
    """An application that is registered with Microsoft Entra ID."""

    id: str
    secret: str = field(repr=False)
    authority: str
    variables: str
    """Where the owner sets these, for an error message."""
