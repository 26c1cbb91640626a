import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from afp_cli.options import DEFAULT_KB, Json, Kb
from afp_cli.output import count, show, show_json, show_table, showing_progress

if TYPE_CHECKING:
    from afp_engine.learning.update import Update


def learn(
    kb: Kb = DEFAULT_KB,
    source: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="Learn these resolved cases instead."),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Learn them even if the bot gets worse.")
    ] = False,
    again: Annotated[
        bool, typer.Option("--again", help="Also put back accepted cases that the file has lost.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Add reviewed conversations to the knowledge base, unless they make the bot worse."""
    import msgspec

    from afp_engine.knowledge import KnowledgeBase
    from afp_engine.knowledge.base import LEARNED_FILE
    from afp_engine.learning.approval import local_person
    from afp_engine.learning.update import Update, learn_file, learn_reviewed, orphans
    from afp_engine.store import database
    from afp_engine.store.reviews import Reviews
    from afp_engine.store.settings import StoreSettings

    with showing_progress():
        if source:
            update = learn_file(kb, source, force=force)
        elif (store := StoreSettings.read(os.environ)).has_database:
            reviews = Reviews(database.connect(store))
            update = learn_reviewed(kb, reviews, local_person(), force=force, again=again)
        else:
            update = Update(orphans=orphans(KnowledgeBase.read(kb)))
    if as_json:
        show_json(msgspec.to_builtins(update))
    else:
        _describe(update, kb / LEARNED_FILE, is_from_file=source is not None)
    if update.refused:
        raise typer.Exit(1)


def _describe(update: Update, file: Path, *, is_from_file: bool) -> None:
    show(update.summary)
    if update.known:
        show(f"{count(update.known, 'case')} had been learned before.")
    if update.skipped:
        show(f"Skipped, as their fix no longer exists: {', '.join(update.skipped)}.")
    if update.orphans:
        names = ", ".join(f"{name} ({fix})" for name, fix in update.orphans.items())
        show(f"Skipped in {file.name}, as their fix no longer exists: {names}.")
    if update.comparisons:
        rows = [
            [
                name,
                f"{tried.cases:,}",
                f"{tried.before:.1%}",
                f"{tried.after:.1%}",
                f"{tried.turns_before:.1f} → {tried.turns_after:.1f}",
                f"{tried.belief_before:.0%} → {tried.belief_after:.0%}",
            ]
            for name, tried in update.comparisons.items()
        ]
        show_table(
            "Accuracy: the right fix comes first",
            ["on", "cases", "before", "after", "questions", "belief"],
            rows,
        )
    if update.refused:
        show("\nNothing was changed. Look for cases with the wrong fix, or use --force.")
    elif update.added or update.removed:
        show(f"\nThe cases are in {file}. A running bot picks them up by itself.")
    elif not is_from_file:
        show("Accept conversations in `afp console` first, or name a file of cases with --from.")
