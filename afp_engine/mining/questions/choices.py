"""The answers to an open question, from its replies: a unit if they are amounts, or else choices."""

from collections import Counter
from collections.abc import Callable, Sequence

from text_to_num import alpha2digit

from afp_engine.knowledge import Question, Value
from afp_engine.language.exact.keywords import Spotter, stem, stems
from afp_engine.language.exact.polarity import bare_answer, leading_answer
from afp_engine.language.exact.quantities import amounts
from afp_engine.language.facts.zero_shot import ZeroShotMatcher, nearest_answers
from afp_engine.mining.questions.imputation import ENTAILED
from afp_engine.text.lang.en import agent_talk, generic_words, grammar, numerals
from afp_engine.text.lang.en.lexicon import tokens
from afp_engine.text.sentences import sentences, spoken

MAX_CHOICES, MIN_REPLIES, MIN_SHARE = 12, 2, 0.06
# The share of replies that a unit or the choices must account for.
COVERED = 0.5
# An amount takes at least this many different values. Error codes and model numbers take few.
MIN_DIFFERENT_AMOUNTS = 5
# A neighbouring word is part of a choice's name if it stands there this often.
ALWAYS_BESIDE = 0.7
CONSIDERED = 300


def find_unit(questions: Sequence[str], replies: Sequence[str]) -> str:
    """The word that most often follows a number, or what "how many" counts. Empty if there is none."""
    replies, asked = (
        replies[:CONSIDERED],
        [*filter(None, map(agent_talk.QUANTITY.search, questions))],
    )
    found = (numerals.AMOUNT.findall(alpha2digit(r.casefold(), "en", threshold=0)) for r in replies)
    units = Counter(word for matches in found for _, _, word, _ in matches if _is_content(word))
    units.update(match["counted"].casefold() for match in asked if match["counted"])
    for unit, _ in units.most_common(1):
        values = [a.value for r in replies for a in amounts(r, unit)[:1] if asked or a.has_unit]
        if len(values) >= COVERED * len(replies) and (
            asked or len({*values}) >= MIN_DIFFERENT_AMOUNTS
        ):
            return str(unit)
    return ""


def find_choices(
    questions: Sequence[str], replies: Sequence[str], may_show: Callable[[str], bool]
) -> tuple[str, ...]:
    """The choices: words picked greedily to cover the replies.

    A word counts for more in a short reply.
    """
    replies = replies[:CONSIDERED]
    # Ignore words that replies repeat from the question, unless it lists choices, as "red or
    # green?" does.
    frame = {s for q in questions if not agent_talk.ALTERNATIVES.search(q) for s in stems(q)}
    written = [tokens(" ".join(sentences(grammar.DENIAL.sub(" ", r))[:1])) for r in replies]
    left = {
        row: {stem(word.casefold()) for word in reply if _is_content(word.casefold())} - frame
        for row, reply in enumerate(written)
    }
    names: list[str] = []
    covered, least = 0, max(MIN_REPLIES, MIN_SHARE * len(replies))
    while len(names) < MAX_CHOICES:
        counts = Counter(word for reply in left.values() for word in reply)
        weights = {
            word: sum(1 / len(reply) for reply in left.values() if word in reply)
            for word in sorted(counts)
            if counts[word] >= least
        }
        if not weights:
            break
        best = max(weights, key=weights.__getitem__)
        rows = [row for row, reply in left.items() if best in reply]
        if may_show(name := _name(best, [written[row] for row in rows], frame)):
            names.append(name)
            covered += len(rows)
        left = {row: reply for row, reply in left.items() if best not in reply}
    return tuple(names) if len(names) > 1 and covered >= COVERED * len(replies) else ()


def offers_alternatives(questions: Sequence[str], replies: Sequence[str]) -> bool:
    """Whether customers take an "or" for a choice, and so seldom say yes or no."""
    listing = sum(bool(agent_talk.ALTERNATIVES.search(question)) for question in questions)
    polar = sum(
        bool(bare_answer(r) or leading_answer(r) or grammar.NEGATION.search(r)) for r in replies
    )
    return listing > len(questions) / 2 and polar < len(replies) / 5


def read_by_rule(question: Question, replies: Sequence[str]) -> list[Value | None]:
    """The one amount that each reply gives, or the one choice that it names."""
    if question.unit:
        found = [amounts(reply, question.unit) for reply in replies]
        found = [[a for a in each if a.has_unit] or each for each in found]
        return [each[0].value if len(each) == 1 else None for each in found]
    spotter = Spotter((spoken(answer), answer) for answer in question.answers)
    return [named[0] if len(named := spotter.spot(reply)) == 1 else None for reply in replies]


def read_by_meaning(question: Question, reply: str, matcher: ZeroShotMatcher) -> str | None:
    similarity = matcher.similarity(matcher.vectors([reply]), question)[0]
    support = matcher.support(reply, question, nearest_answers(question, similarity))
    fitting = [answer for answer, chance in support.items() if chance >= ENTAILED]
    return fitting[0] if len(fitting) == 1 else None


def _is_content(word: str) -> bool:
    is_filler = word in generic_words.FUNCTION_WORDS or word.replace("'", "") in agent_talk.FILLER
    return (word[:1].isalnum() or word[:1] in ("%", "°")) and not is_filler and "'" not in word


def _name(wanted: str, replies: Sequence[list[str]], frame: set[str]) -> str:
    """As most replies spell it, with a word that nearly always goes with it: "heart rate"."""
    places = [
        (reply, next(n for n, word in enumerate(reply) if stem(word.casefold()) == wanted))
        for reply in replies
    ]

    def usual(offset: int) -> str:
        beside = [(r[n + offset], n + offset) for r, n in places if 0 <= n + offset < len(r)]
        counts = Counter(word.casefold() for word, _ in beside)
        for folded, count in counts.most_common(1):
            is_part = _is_content(folded) and stem(folded) not in frame
            if not offset or (is_part and count >= ALWAYS_BESIDE * len(places)):
                # A capital at the start of a reply says nothing about the word.
                spelled = Counter(word for word, n in beside if n and word.casefold() == folded)
                return max(
                    spelled, key=spelled.__getitem__, default=beside[0][0] if not offset else folded
                )
        return ""

    return " ".join(filter(None, map(usual, (-1, 0, 1))))
