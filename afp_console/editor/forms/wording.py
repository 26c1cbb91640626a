"""The form for one of the bot's own sentences."""

from collections.abc import Mapping
from string import Formatter
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from afp_console import limits, roles
from afp_console.catalogue import default_wording
from afp_console.editor.forms.form import Form, block
from afp_console.editor.workshop import asked_for
from afp_engine.editing import Set
from afp_engine.editing.contents import Fields

routes = Blueprint("wording", __name__, url_prefix="/wording")


class WordingForm(Form):
    kind = "wording"

    @property
    def default(self) -> str:
        return default_wording()[self.subject.id]

    def shown(self, fields: Mapping[str, Any]) -> Fields:
        return {"text": block(fields.get("text")) or self.default}

    def typed(self) -> Fields:
        is_reset = request.form.get("do") == "reset"
        return {"text": ("" if is_reset else block(request.form.get("text"))) or self.default}

    def operation(self, changed: Fields) -> Set:
        """The default is not written down, so that it follows a later release's."""
        text = self.values["text"]
        return super().operation({"text": "" if text == self.default else text})


def placeholders(default: str) -> list[str]:
    return [name for _, name, _, _ in Formatter().parse(default) if name]


@routes.before_request
def _require_sentence() -> None:
    roles.require_editor()
    asked_for("wording")


@routes.route("/edit", methods=["GET", "POST"])
def edit() -> ResponseReturnValue:
    return WordingForm.respond()


@routes.post("/try")
@limits.framed
def try_out() -> ResponseReturnValue:
    return WordingForm.try_out()
