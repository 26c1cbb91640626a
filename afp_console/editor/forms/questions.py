"""A question's form."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from afp_console import limits
from afp_console.editor.forms.form import (
    Form,
    block,
    line,
    shown_conditions,
    written_conditions,
)
from afp_engine import InputError
from afp_engine.editing import Set
from afp_engine.editing.contents import Fields, listed
from afp_engine.knowledge import NO, YES

routes = Blueprint("questions", __name__, url_prefix="/question")

MAX_MEGABYTES = 2


class Answer(NamedTuple):
    was: str
    """Its name in the file. Empty for a new one."""
    name: str
    statement: str


class QuestionForm(Form):
    kind = "question"

    def shown(self, fields: Mapping[str, Any]) -> Fields:
        written = fields.get("answers") or ([] if fields.get("unit") else [YES, NO])
        statements = written if isinstance(written, Mapping) else dict.fromkeys(listed(written), "")
        if statements.keys() < {YES, NO} and statements:
            statements = {YES: "", NO: "", **statements}
        return {
            **{key: line(fields.get(key)) for key in ("ask", "unit")},
            "help": block(fields.get("help")),
            "effort": str(fields.get("effort") or 1),
            "answers": [
                Answer(line(name) if fields else "", line(name), line(statement))
                for name, statement in statements.items()
            ],
            "requires": shown_conditions(fields.get("requires")),
        }

    def typed(self) -> Fields:
        form = request.form
        columns = (map(line, form.getlist(name)) for name in ("was", "answer", "statement"))
        return {
            **{key: line(form.get(key)) for key in ("ask", "unit", "effort")},
            "help": block(form.get("help")),
            "answers": [Answer(*row) for row in zip(*columns, strict=False) if any(row)],
            "requires": self.typed_conditions("requires"),
        }

    def operation(self, changed: Fields) -> Set:
        fields = dict(changed)
        if "requires" in changed:
            fields["requires"] = written_conditions(changed["requires"])
        if changed.keys() & {"answers", "unit"}:
            fields |= self._answers()
        return Set(self.subject, fields, self.version)

    def _answers(self) -> Fields:
        rows: list[Answer] = [row for row in self.values["answers"] if row.name]
        if any(row.statement and not (row.name or row.was) for row in self.values["answers"]):
            raise InputError("a statement has no answer", "Name the answer, or clear its row.")
        # Two rows with one name are merged, and the one that had it before keeps its statement.
        statements = {row.name: row.statement for row in rows}
        statements |= {row.name: row.statement for row in rows if row.was == row.name}
        is_default = statements == {YES: "", NO: ""}
        if self.values["unit"]:
            if rows and not is_default:
                raise InputError("a question has answers or a unit, not both", "Clear one of them.")
            return {"answers": ""}
        if len(statements) < 2:
            raise InputError("a question needs at least two answers", "Add another, or a unit.")
        names = () if is_default else tuple(statements)
        return {
            "answers": statements if any(statements.values()) else names,
            "former_answers": {row.was: row.name for row in rows if row.was not in ("", row.name)},
        }


@routes.route("/edit", methods=["GET", "POST"])
@limits.accepts(megabytes=MAX_MEGABYTES)
def edit() -> ResponseReturnValue:
    return QuestionForm.respond()


@routes.post("/try")
@limits.framed
@limits.accepts(megabytes=MAX_MEGABYTES)
def try_out() -> ResponseReturnValue:
    return QuestionForm.try_out()
