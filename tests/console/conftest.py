import pytest

from afp_console import follower, tasks


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """A page waits for work in the background, so no test depends on how soon that is done."""
    for module in (follower, tasks):
        monkeypatch.setattr(module, "PATIENCE_SECONDS", 25)
