"""Chooses the method and step at which to start a fix, from what the user has said."""

from afp_engine.articles.codes import codes_in
from afp_engine.articles.guides import Guide, Method, guide_of
from afp_engine.articles.markdown import parse
from afp_engine.articles.plain import wording
from afp_engine.articles.platforms import Platforms, conflict, platforms_in
from afp_engine.knowledge import Recommendation
from afp_engine.language.exact.keywords import content_stems
from afp_engine.messages import Place

# More than this is too much for one message.
PAGE_CHARACTERS = 2_000
MAX_METHODS = 10
# A method is moved to the front if its title has at least this many of the user's words.
TELLING_WORDS = 2


def first_place(fix: Recommendation, said: str) -> Place | None:
    """Where to start in a fix, or None if it is shown whole."""
    guide = guide_of(fix)
    is_whole = not fix.article or (not guide.methods[1:] and is_short(fix.markdown))
    if is_whole or not guide.methods:
        return None
    own, everyone = platforms_in(said), range(len(guide.methods))
    fitting = [at for at in everyone if not conflict(own, _platforms(guide.methods[at]))]
    ranked = sorted(fitting or everyone, key=lambda at: -_fit(guide.methods[at], fix, said))
    return place_among(guide, tuple(ranked[:MAX_METHODS]))


def place_for_platform(guide: Guide, place: Place, said: str) -> Place | None:
    """Where to go if the user names a platform that the current method is not for, or else None."""
    told, present = platforms_in(said), _platforms(guide.methods[place.methods[0]])
    if not told or not (place.stage == "choosing" or conflict(told, present)):
        return None
    wanted = told if place.stage == "choosing" else present | told
    fitting = tuple(
        at
        for at, own in enumerate(map(_platforms, guide.methods))
        if told.keys() & own and not conflict(wanted, own)
    )
    return place_among(guide, fitting[:MAX_METHODS]) if fitting else None


def place_among(guide: Guide, methods: tuple[int, ...]) -> Place:
    """Starts the first method, or lets the user choose if the methods are for different platforms."""
    first, *others = (_platforms(guide.methods[at]) for at in methods)
    if any(conflict(first, other) for other in others):
        return Place("choosing", methods)
    return place_in(guide, methods[0], methods)


def place_in(guide: Guide, method: int, methods: tuple[int, ...]) -> Place:
    """The start of `method`. The other `methods` for the same platform remain to be tried."""
    chosen = guide.methods[method]
    left = (
        at
        for at in methods
        if at != method and not conflict(_platforms(chosen), _platforms(guide.methods[at]))
    )
    is_whole = not chosen.steps[1:] or is_short(chosen.markdown)
    return Place("method" if is_whole else "step", (method, *left))


def is_short(markdown: str) -> bool:
    return len(markdown) <= PAGE_CHARACTERS or len(wording(parse(markdown))) <= PAGE_CHARACTERS


def _platforms(method: Method) -> Platforms:
    return platforms_in(method.title)


def _fit(method: Method, fix: Recommendation, said: str) -> int:
    """How well a method matches the user's words. Methods that score 0 keep the author's order."""
    words = len(content_stems(said) & content_stems(method.title) - content_stems(fix.title))
    codes = len(
        codes_in(said) & codes_in(f"{method.title} {method.markdown}") - codes_in(fix.title)
    )
    return TELLING_WORDS * codes + (words if words >= TELLING_WORDS else 0)
