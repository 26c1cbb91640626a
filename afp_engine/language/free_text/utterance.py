"""One typed message in its situation, with the work on it that several readers share."""

from collections.abc import Mapping
from functools import cached_property

from msgspec.structs import replace

from afp_engine.encoders.networks import tagger_network
from afp_engine.knowledge import Value
from afp_engine.language.free_text.problems import ProblemReader
from afp_engine.language.message import Parsed
from afp_engine.language.moves import arbitration
from afp_engine.language.moves.scene import Scene, scene_of
from afp_engine.language.moves.tagger import Tagged, tag
from afp_engine.messages import Context, Move, MoveKind, Problem, Prompt, Reading

# The cosine with a past case at which a message is a description, whatever the tagger makes of it.
# That was fitted on other domains, and may take "cancel my transfer" for giving up.
LIKE_A_CASE = 0.6


class Utterance:
    def __init__(
        self,
        problems: ProblemReader,
        text: str,
        pending: Prompt | None,
        known: Mapping[str, Value],
        context: Context,
    ) -> None:
        self.problems, self.knowledge = problems, problems.knowledge
        self.text, self.known, self.context = text, known, context
        self.is_description = bool(pending and pending.kind == "description")
        self.pending = None if pending and pending.is_for_ticket else pending
        """The prompt of a diagnosis. A ticket's counts as none."""
        self.asked = self.pending.questions if self.pending else ()
        self.scene = scene_of(self.pending, known, context, self.knowledge)
        self.thresholds = problems.facts.calibration.thresholds
        self._parts: dict[str, Parsed] = {}
        # Most messages need their embedding, which can be made while they are tagged.
        self._parsed = problems.embed.meanwhile(lambda: Parsed.of(text, problems.embed))

    @cached_property
    def message(self) -> Parsed:
        return self._parsed()

    @cached_property
    def is_like_a_case(self) -> bool:
        return self.problems.case_similarity(self.message) >= LIKE_A_CASE

    def similarity(self, part: str) -> float:
        """Its cosine with the nearest text about a fix."""
        return float(self.problems.openings.nearest(self.parse(part).vectors[:1]).max())

    def parse(self, part: str) -> Parsed:
        if part != self.text and part not in self._parts:
            self._parts[part] = Parsed.of(part, self.problems.embed)
        return self._parts.get(part) or self.message

    def tag(self, scene: Scene, text: str) -> Tagged:
        return tag(tagger_network(), scene, text)

    def whole(self, kind: MoveKind) -> Move:
        return Move(kind, self.text, 1.0, 0, len(self.text))

    def is_sure(self, move: Move) -> bool:
        return move.confidence >= self.thresholds["sure"]

    def is_very_sure(self, move: Move) -> bool:
        return move.confidence >= self.thresholds["very_sure"]

    def describe(self, part: str, tried: list[Move]) -> Problem | None:
        """None if it is nothing that this helpdesk knows."""
        message = self.parse(part)
        is_ours = self.problems.domain_similarity(message) >= self.thresholds["in_domain"]
        return self.problems.describe(message, tried) if is_ours else None

    def reading(self, moves: list[Move], problem: Problem | None = None) -> Reading:
        main = arbitration.main_move(moves) or self.whole("inform")
        act = arbitration.ACT_OF[main.kind]
        reading = Reading(act, moves=moves, move=main.kind, is_sure=self.is_sure(main))
        if problem is None:
            return reading
        return replace(
            reading,
            facts=problem.facts,
            prior=problem.prior,
            novelty=problem.novelty,
            attempts=problem.attempts,
            description=problem.text,
        )
