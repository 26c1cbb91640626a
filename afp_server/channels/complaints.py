"""Logs a caller's mistakes for the operator, without letting a stranger fill the log."""

import logging

logger = logging.getLogger(__name__)

MAX_LOGGED = 50


class Complaints:
    """Logs each cause once, after the words `lead`, and at most `MAX_LOGGED` in all."""

    def __init__(self, lead: str) -> None:
        self._lead = lead
        self._logged: set[str] = set()

    def log(self, cause: str) -> None:
        if cause not in self._logged and len(self._logged) < MAX_LOGGED:
            self._logged.add(cause)
            logger.warning("%s: %s", self._lead, cause)
