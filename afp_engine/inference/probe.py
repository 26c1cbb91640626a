"""The public face of inference: a diagnosis that can also explain itself."""

from afp_engine.inference.explanation import Explanation, explain
from afp_engine.inference.ranking.diagnosis import Diagnosis


class Probe(Diagnosis):
    """Ranks questions and recommendations as evidence arrives.

    `Helpdesk.probe` makes one. Its parameters and its other methods are those of `Diagnosis`.

        probe = desk.probe()
        probe.observe("on_campus", "no")
        probe.questions(1)[0].id
    """

    def explain(self) -> Explanation:
        """Which facts favour the top fix, and what the next question would separate."""
        return explain(self)
