"""Text → Reading. The cheap ways are tried first; the models load when something needs them."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from afp_engine.encoders import networks
from afp_engine.encoders.pretrained import check_model
from afp_engine.errors import InputError, SetupError
from afp_engine.knowledge import Cases, KnowledgeBase, Value
from afp_engine.language import calibration
from afp_engine.language.exact.buttons import read_payload
from afp_engine.language.exact.keywords import KeywordReader
from afp_engine.language.exact.plain import read_plain, what_stands
from afp_engine.language.exact.quantities import amounts
from afp_engine.language.facts.extraction import FactReader
from afp_engine.language.facts.statements import StatementIndex
from afp_engine.language.free_text.problems import ProblemReader
from afp_engine.language.free_text.routing import read_free_text
from afp_engine.language.free_text.utterance import Utterance
from afp_engine.language.moves.phrases import OwnPhrases
from afp_engine.language.notices import NoticeReader
from afp_engine.language.openings import Openings
from afp_engine.language.search import Hit, search
from afp_engine.language.spelling import Speller
from afp_engine.language.urgency.reader import UrgencyReader
from afp_engine.lazy import locked_cached_property
from afp_engine.messages import MAX_CHARACTERS, Context, Problem, Prompt, Reading
from afp_engine.text.masking import mask, without_secrets
from afp_engine.text.sentences import tidy


class Reader:
    """Reads messages for one knowledge base. Any number of threads may use it at once."""

    def __init__(self, knowledge: KnowledgeBase, cases: Cases | None = None) -> None:
        self._knowledge, self._cases = knowledge, cases
        self._phrases = OwnPhrases(
            knowledge.settings.embedding_model, knowledge.folder.resolve().parent / "nlu.yml"
        )
        self._notices = NoticeReader(knowledge.notices, lambda: self._embed)

    def check(self) -> None:
        """Raises InputError for a model that `prepare` could not load, without fitting anything."""
        settings = self._knowledge.settings
        try:
            check_model("embedding", settings.embedding_model)
            check_model("entailment", settings.entailment_model)
        except SetupError as error:
            raise InputError(
                str(error).rstrip("."), file=self._knowledge.folder / "settings.yml"
            ) from None

    def prepare(self) -> None:
        """Load and fit everything now, so that the first user does not wait."""
        self.read("It shows an error after 2 minutes.", None, {})
        networks.relevance_network()
        for unit in {question.unit for question in self._knowledge.questions.values()} - {""}:
            amounts("2 days", unit)

    def openers(self, descriptions: Sequence[str]) -> list[Problem]:
        """Each with its prior and novelty, and no facts."""
        texts = [tidy(text[:MAX_CHARACTERS]) for text in descriptions]
        return list(map(self.openings.opener, texts, self._embed(texts), strict=True))

    def search(self, query: str) -> list[Hit]:
        return search(query, self.openings, self._embed)

    def read(
        self,
        text: str,
        pending: Prompt | None,
        known: Mapping[str, Value],
        context: Context | None = None,
    ) -> Reading:
        """What a message means, given the `pending` prompt and the answers `known` so far.

        Button payloads and plain replies are read by rule, and all else by the models.
        """
        if clicked := read_payload(text, self._knowledge):
            return replace(clicked, notices=self._notices.read(None))
        if len(text) > MAX_CHARACTERS:
            return Reading("inform", fault="too_long")
        text = mask(tidy(text))
        said = what_stands(without_secrets(text), pending, self._knowledge)
        if (reading := self._read_plainly(said, pending)) is None:
            spelt = self._speller.correct(said)
            reading = self._read_plainly(spelt, pending) if spelt != said else None
            reading = reading or self._read_freely(spelt, pending, known, context)
            if reading.description == spelt:
                reading = replace(reading, description=text)
        return replace(reading, text=text, notices=reading.notices or self._notices.read(None))

    def _read_plainly(self, text: str, pending: Prompt | None) -> Reading | None:
        """By rule and by exact phrase. None if the message needs the models."""
        if plain := read_plain(text, pending, self._knowledge):
            return plain
        if not any(character.isalnum() for character in text):
            is_puzzled = "?" in text and pending and pending.questions
            return Reading("explain" if is_puzzled else "inform" if pending else "chitchat")
        act = self._phrases.exact(text)
        return Reading(act) if act and act != "inform" else None

    def _read_freely(
        self, text: str, pending: Prompt | None, known: Mapping[str, Value], context: Context | None
    ) -> Reading:
        said = Utterance(self.problems, text, pending, known, context or Context())
        reading = read_free_text(said)
        if self._phrases and not reading.facts:
            act = self._phrases.similar(text, said.message.vectors[0])
            if act and act != reading.act:
                reading = Reading(act, follow_up=reading.follow_up)
        danger, urgent = self._urgency.read(said.message)
        notices = self._notices.read(said.message)
        return replace(reading, danger=danger, urgent=urgent, notices=notices)

    @property
    def _embed(self) -> networks.Network:
        return networks.embedding_network(self._knowledge.settings.embedding_model)

    @locked_cached_property
    def openings(self) -> Openings:
        return Openings(self._knowledge, self._embed, self._cases)

    @locked_cached_property
    def problems(self) -> ProblemReader:
        knowledge = self._knowledge
        entailment = networks.entailment_network(knowledge.settings.entailment_model)
        index = StatementIndex(knowledge.questions, self._embed, has_area=bool(knowledge.area))
        facts = FactReader(index, entailment, calibration.shipped())
        keywords = KeywordReader(knowledge.questions.values())
        return ProblemReader(knowledge, self._embed, self.openings, facts, keywords)

    @locked_cached_property
    def _urgency(self) -> UrgencyReader:
        return UrgencyReader(self._knowledge, self._embed, self.openings)

    @locked_cached_property
    def _speller(self) -> Speller:
        return Speller(self._knowledge, networks.tagger_network(), self.openings.has_word)
