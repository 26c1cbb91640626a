"""Threads → the questions that agents ask, and each customer's answers."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from msgspec.structs import replace

from afp_engine import progress
from afp_engine.encoders.networks import Matrix
from afp_engine.knowledge import NO, YES, Question, Settings, Value
from afp_engine.knowledge.cases import ranks_within
from afp_engine.knowledge.questions import CASE_COLUMNS
from afp_engine.knowledge.writing import new_id
from afp_engine.language.facts.zero_shot import ZeroShotMatcher
from afp_engine.linear import Array
from afp_engine.mining.questions import areas, choices, extension, grouping, polarity, requests
from afp_engine.mining.questions.exchanges import Exchange
from afp_engine.mining.questions.replies import as_question, read_yes_no, side_by_side, weigh_yes_no
from afp_engine.mining.questions.tickets import MinedTicket
from afp_engine.mining.questions.wording import MIN_THREADS, Wordings
from afp_engine.mining.report import Finding
from afp_engine.text.lang.en import grammar
from afp_engine.text.sentences import first_words, spoken, words

# The models read this many questions with their replies, at some 50 ms each.
MAX_READ = 1_500
# How many readings are spent on choosing wordings, divided by how often each question is asked. An
# export that is too large to read whole gets a third as many.
TRIALS, REPLIES_A_WORDING = 1_200, 3
# The weight of the reader's confidence, beside a wording's cosine with its group.
READABLE = 2.0
EMBEDDED_WORDS = 50
# The cosine from which a group counts as a question that the knowledge base has, or once had.
KNOWN = 0.65
ID_WORDS = 5
MAX_UNUSABLE = 60
_SIGNS: dict[Value | None, int] = {YES: 1, NO: -1, None: 0}


@dataclass(eq=False)
class _Asking:
    """An exchange, and what has been worked out about it."""

    thread: int
    fix: int
    opening: str
    exchange: Exchange
    question: Question | None = None
    sign: int = 1
    """-1 if its wording asks the opposite."""
    answer: Value | None = None


@dataclass(frozen=True)
class Discovery:
    matcher: ZeroShotMatcher
    settings: Settings
    wordings: Wordings
    existing: Mapping[str, Question]
    retired: Collection[str]
    """The ids of questions that the owner has deleted."""
    unusable: list[Finding] = field(default_factory=list)
    """What agents ask that the bot cannot, once it has run."""

    def run(self, tickets: Sequence[MinedTicket]) -> dict[str, Question]:
        """Fills each ticket's `asked`, and returns the new questions, the most asked first."""
        # Give each thread without a known fix a label of its own.
        labels = [ticket.label or f"\n{row}" for row, ticket in enumerate(tickets)]
        _, fixes = np.unique(labels, return_inverse=True)
        by_thread = [
            [
                _Asking(row, int(fixes[row]), ticket.description, exchange)
                for exchange in ticket.transcript.exchanges
            ]
            for row, ticket in enumerate(tickets)
        ]
        self.unusable.extend(requests.count(tickets, self.wordings))
        sample, rest = _split(by_thread, fixes)
        if not sample:
            return {}
        found: dict[str, Question] = {}
        for members, centre in progress.track(self._groups(sample, tickets), "Wording questions"):
            trials = TRIALS * len(members) / len(sample) / (3 if rest else 1)
            question = self._known(members, centre) or self._new(members, centre, found, trials)
            if question and question.id not in self.existing:
                found[question.id] = question
            for asking in members:
                asking.question = question
        self._read([asking for asking in sample if asking.question])
        _extend(sample, rest)
        for ticket, askings in zip(tickets, by_thread, strict=True):
            for asking in askings:
                if asking.question and ticket.asked.get(asking.question.id) is None:
                    ticket.asked[asking.question.id] = asking.answer
        return found

    def _groups(
        self, sample: list[_Asking], tickets: Sequence[MinedTicket]
    ) -> list[tuple[list[_Asking], Matrix]]:
        """The groups of wordings, each with the normalised mean of its embeddings."""
        exchanges, embed = [asking.exchange for asking in sample], self.matcher.vectors
        vectors = _unit(embed([e.question for e in exchanges]) + embed([e.text for e in exchanges]))
        threads = np.array([asking.thread for asking in sample])
        before, after = np.roll(vectors, 1, axis=0), np.roll(vectors, -1, axis=0)
        is_first, is_last = np.diff(threads, prepend=-1) != 0, np.diff(threads, append=-1) != 0
        before[is_first] = embed(
            [start_of(tickets[row].description) for row in threads[is_first].tolist()]
        )
        fixes = np.array([asking.fix for asking in sample])
        after[is_last] = embed(
            [
                start_of(tickets[row].resolution or tickets[row].label)
                for row in threads[is_last].tolist()
            ]
        )
        progress.report("Grouping questions")
        groups = grouping.group(
            vectors,
            before,
            after,
            threads,
            fixes,
            np.array([e.is_open for e in exchanges]),
            np.array([bool(e.reply) for e in exchanges]),
        )
        position = np.cumsum(is_first) - 1
        asked = np.zeros((is_first.sum(), len(groups)), dtype=np.float32)
        for column, rows in enumerate(groups):
            asked[position[rows], column] = 1
        found = areas.cluster(before[is_first], asked, fixes[is_first])
        for row, area in zip(threads[is_first].tolist(), found.tolist(), strict=True):
            tickets[row].area = area
        return [
            ([sample[row] for row in rows], _unit(vectors[rows].sum(axis=0)))
            for rows in grouping.split_by_area(groups, found[position], fixes, is_first)
        ]

    def _known(self, members: list[_Asking], centre: Matrix) -> Question | None:
        is_open = members[0].exchange.is_open or choices.offers_alternatives(*_texts(members))
        fitting = [q for q in self.existing.values() if q.is_yes_no != is_open]
        if not fitting:
            return None
        cosines = self.matcher.vectors([question.ask for question in fitting]) @ centre
        # Compare with the id too: it was made from the agents' words, and survives the owner's
        # rewording.
        owners, ids = zip(
            *((at, id) for at, q in enumerate(fitting) for id in (q.id, *q.formerly)), strict=True
        )
        np.maximum.at(cosines, list(owners), self.matcher.vectors([*map(spoken, ids)]) @ centre)
        return fitting[int(cosines.argmax())] if cosines.max() >= KNOWN else None

    def _new(
        self, members: list[_Asking], centre: Matrix, taken: Collection[str], trials: float
    ) -> Question | None:
        exchanges, (asked, replies) = [asking.exchange for asking in members], _texts(members)
        if self._was_deleted(centre):
            return None
        if _thread_count(members) < MIN_THREADS:
            self._leave_out(members, "asked in one thread")
            return None
        if not (options := self.wordings.asks(exchanges, centre)):
            self._leave_out(members, "each wording has a name or a detail of one case")
            return None
        typical = self._best_read(options, members, trials)
        question = as_question(typical)
        if typical.is_open and (unit := choices.find_unit(asked, replies)):
            question = Question("", typical.text, (), unit=unit)
        elif typical.is_open or choices.offers_alternatives(asked, replies):
            if names := choices.find_choices(asked, replies, self.wordings.may_show):
                question = Question("", typical.text, names)
            elif typical.is_open:
                self._leave_out(members, "its replies have no choices in common")
                return None
        telling = [word for word in words(typical.question) if word not in grammar.STOP_WORDS]
        id = new_id(
            " ".join(telling[-ID_WORDS:]), {*taken, *self.existing, *self.retired, *CASE_COLUMNS}
        )
        return replace(question, id=id, help=self.wordings.help(exchanges, question.ask))

    def _leave_out(self, members: list[_Asking], reason: str) -> None:
        if len(self.unusable) < MAX_UNUSABLE:
            ask = self.wordings.for_report([asking.exchange.question for asking in members])
            self.unusable.append(
                Finding("", ask, _thread_count(members), None, is_kept=False, reason=reason)
            )

    def _best_read(
        self, options: dict[Exchange, float], members: list[_Asking], trials: float
    ) -> Exchange:
        """The wording under which the reader is surest of real replies, among the best few."""
        finalists = list(options)[: round((trials / REPLIES_A_WORDING) ** 0.5)]
        openings = {a.exchange.reply: a.opening for a in members if a.exchange.reply}
        hard = [r for r in openings if not extension.said_outright(r)][
            : REPLIES_A_WORDING * len(finalists)
        ]
        if len(finalists) < 2 or finalists[0].is_open:
            return next(iter(options))
        read = side_by_side(
            lambda pair: max(weigh_yes_no(*pair, self.settings, openings[pair[1]]).values()),
            [(as_question(option), reply) for option in finalists for reply in hard],
            "Trying wordings",
        )
        confidence = np.reshape(read, (len(finalists), len(hard))).sum(axis=1) / (len(hard) + 2)
        return finalists[int((READABLE * confidence + [options[f] for f in finalists]).argmax())]

    def _was_deleted(self, centre: Matrix) -> bool:
        names = [spoken(id) for id in self.retired]
        return bool(names and (self.matcher.vectors(names) @ centre).max() >= KNOWN)

    def _read(self, sample: list[_Asking]) -> None:
        by_question = _by_question(sample)
        closed = {q.id: (q, members) for q, members in by_question if q.is_yes_no}
        self._read_yes_no(list(closed.values()))
        unnamed = []
        for question, members in by_question:
            if not question.is_yes_no:
                _read_by_rule(question, members)
                unnamed += [
                    (question, asking)
                    for asking in members
                    if question.answers and asking.answer is None and asking.exchange.reply
                ]
        for question, asking in progress.track(unnamed, "Reading choices"):
            asking.answer = choices.read_by_meaning(question, asking.exchange.reply, self.matcher)

    def _read_yes_no(self, groups: list[tuple[Question, list[_Asking]]]) -> None:
        """Each reply is read with the wording that it answered, and reversed if that is the opposite."""
        exchanges = [(q, asking.exchange) for q, members in groups for asking in members]
        distinct = {(e.text, e.reply): e for _, e in exchanges}
        read = side_by_side(
            lambda e: read_yes_no(as_question(e), e.reply, self.settings),
            list(distinct.values()),
            "Reading answers",
        )
        answers = dict(zip(distinct, read, strict=True))
        pairs = {(q.id, e.question): (as_question(e), q) for q, e in exchanges}
        compared = side_by_side(
            lambda pair: polarity.agreement(*pair, self.matcher),
            list(pairs.values()),
            "Comparing wordings",
        )
        agreements = dict(zip(pairs, compared, strict=True))
        for question, members in groups:
            texts, wordings = np.unique([a.exchange.question for a in members], return_inverse=True)
            said = [answers[a.exchange.text, a.exchange.reply] for a in members]
            signs = polarity.signs(
                np.array([agreements[question.id, text] for text in texts]),
                wordings,
                np.array([_SIGNS[answer] for answer in said]),
                np.array([asking.fix for asking in members]),
            )
            for asking, wording, answer in zip(members, wordings, said, strict=True):
                asking.sign = int(signs[wording])
                asking.answer = _aligned(answer, asking.sign)


def start_of(text: str) -> str:
    return first_words(text, EMBEDDED_WORDS)


def _split(by_thread: list[list[_Asking]], fixes: Array) -> tuple[list[_Asking], list[_Asking]]:
    """The threads for the models, newest first and from each fix in turn, and the rest."""
    rows = np.flatnonzero([bool(askings) for askings in by_thread])
    turns = rows[np.argsort(ranks_within(fixes[rows], -rows), kind="stable")]
    is_read = np.cumsum([len(by_thread[row]) for row in turns]) <= MAX_READ
    sample, rest = (
        [asking for row in np.sort(part) for asking in by_thread[row]]
        for part in (turns[is_read], turns[~is_read])
    )
    return sample, rest


def _extend(sample: list[_Asking], rest: list[_Asking]) -> None:
    progress.report("Reading the other threads")
    found = extension.nearest(*([a.exchange.text for a in part] for part in (rest, sample)))
    for asking, row in zip(rest, found, strict=True):
        if row is not None:
            asking.question, asking.sign = sample[row].question, sample[row].sign
    examples = {question.id: members for question, members in _by_question(sample)}
    for question, members in _by_question(rest):
        if not question.is_yes_no:
            _read_by_rule(question, members)
            continue
        for asking in members:
            asking.answer = _aligned(extension.said_outright(asking.exchange.reply), asking.sign)
        unread = [a for a in members if a.answer is None and a.exchange.reply]
        read = [
            (a.exchange.reply, None if a.answer is None else str(a.answer))
            for a in examples[question.id]
            if a.exchange.reply and not extension.said_outright(a.exchange.reply)
        ]
        answers = extension.read_like([asking.exchange.reply for asking in unread], read)
        for asking, answer in zip(unread, answers, strict=True):
            asking.answer = answer


def _read_by_rule(question: Question, members: list[_Asking]) -> None:
    answers = choices.read_by_rule(question, [asking.exchange.reply for asking in members])
    for asking, answer in zip(members, answers, strict=True):
        asking.answer = answer


def _by_question(askings: list[_Asking]) -> list[tuple[Question, list[_Asking]]]:
    groups: dict[str, tuple[Question, list[_Asking]]] = {}
    for asking in askings:
        if question := asking.question:
            groups.setdefault(question.id, (question, []))[1].append(asking)
    return list(groups.values())


def _thread_count(members: list[_Asking]) -> int:
    return len({asking.thread for asking in members})


def _texts(members: list[_Asking]) -> tuple[list[str], list[str]]:
    """The questions as they were asked, and the replies that there are."""
    exchanges = [asking.exchange for asking in members]
    return [e.question for e in exchanges], [e.reply for e in exchanges if e.reply]


def _aligned(answer: str | None, sign: int) -> str | None:
    return answer if answer is None or sign > 0 else NO if answer == YES else YES


def _unit(vectors: Matrix) -> Matrix:
    unit: Matrix = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return unit
