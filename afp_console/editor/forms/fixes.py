"""A fix's form, and the preview of its steps."""

from collections.abc import Mapping
from typing import Any

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from afp_console import limits
from afp_console.editor import pictures, trial
from afp_console.editor.forms.form import (
    Form,
    block,
    line,
    lines,
    shown_conditions,
    written_conditions,
)
from afp_console.site import catalogue
from afp_engine import InputError
from afp_engine.articles.markdown import parse
from afp_engine.editing import Set
from afp_engine.editing.contents import CONDITIONS, Fields, is_true, listed
from afp_engine.knowledge.articles import MAX_PICTURE_MEGABYTES

routes = Blueprint("fixes", __name__, url_prefix="/fix")

# Well above the limit on a picture, so that one which is too large comes back with the form.
MAX_MEGABYTES = 5 * MAX_PICTURE_MEGABYTES
_FLAGS = ("escalate", "urgent")
_CONDITIONS = CONDITIONS["fix"]
_PLAIN = {"root", "paragraph", "inline", "text", "softbreak", "hardbreak"}
_LISTS = {"ordered_list", "bullet_list", "list_item"}


class FixForm(Form):
    """`steps` is the article, or the plain text if there is none. Beside an article, `text` is that."""

    kind = "fix"

    def shown(self, fields: Mapping[str, Any]) -> Fields:
        has_article, knowledge = bool(fields.get("article")), catalogue().knowledge
        return {
            **{key: line(fields.get(key)) for key in ("title", "url")},
            "text": block(fields.get("text")) if has_article else "",
            "steps": block(fields.get("markdown" if has_article else "text")),
            "notes": block(fields.get("notes")),
            "examples": [*filter(None, map(line, listed(fields.get("examples"))))],
            **{key: is_true(fields.get(key)) for key in _FLAGS},
            **{key: shown_conditions(fields.get(key)) for key in _CONDITIONS},
            "after": [*dict.fromkeys(map(knowledge.fix_id, listed(fields.get("after"))))],
            "uploads": [],
        }

    def typed(self) -> Fields:
        form = request.form
        earlier = [*form.getlist("after"), *self.picked("add_after", catalogue().pickers["fix"])]
        values: Fields = {
            **{key: line(form.get(key)) for key in ("title", "url")},
            **{key: block(form.get(key)) for key in ("text", "steps", "notes")},
            "examples": lines(form.get("examples")),
            **{key: key in form for key in _FLAGS},
            **{key: self.typed_conditions(key) for key in _CONDITIONS},
            "after": [*dict.fromkeys(earlier)],
            "uploads": form.getlist("uploads"),
        }
        if file := request.files.get("picture"):
            try:
                name = pictures.keep(file)
            except InputError as error:
                self.mistakes["picture"] = error
            else:
                shown = pictures.markdown_for(name, line(form.get("picture_shows")))
                values["steps"] = block(f"{values['steps']}\n\n{shown}")
                values["uploads"].append(name)
        return values

    def operation(self, changed: Fields) -> Set:
        fields = {key: v for key, v in changed.items() if key not in ("steps", "uploads")}
        fields |= {key: written_conditions(fields[key]) for key in _CONDITIONS if key in fields}
        if "steps" in changed:
            text, markdown = self.text_and_markdown()
            fields |= {"markdown": markdown} if markdown or self.article else {"text": text}
        return Set(self.subject, fields, self.version, self.uploads())

    @property
    def article(self) -> str:
        fix = catalogue().knowledge.recommendations.get(self.subject.id)
        return fix.article if fix else ""

    def text_and_markdown(self) -> tuple[str, str]:
        """Plain steps stay plain, with their line breaks, until some formatting is added to them."""
        fix, steps = (
            catalogue().knowledge.recommendations.get(self.subject.id),
            self.values["steps"],
        )
        if self.article or _formatting(steps) - _formatting(fix.text if fix else ""):
            return self.values["text"], steps and f"{steps}\n"
        return steps, ""

    def uploads(self) -> dict[str, bytes]:
        return pictures.kept(
            name for name in self.values["uploads"] if name in self.values["steps"]
        )


def _formatting(markdown: str) -> set[tuple[str, str]]:
    """All but numbered lines, bullets and bare addresses, which read as well in plain text."""
    return {
        (node.type, str(node.attrs.get("src", "")))
        for node in parse(markdown).walk()
        if node.type not in _PLAIN | _LISTS and (node.type != "link" or "](" in markdown)
    }


@routes.route("/edit", methods=["GET", "POST"])
@limits.accepts(megabytes=MAX_MEGABYTES)
def edit() -> ResponseReturnValue:
    return FixForm.respond()


@routes.post("/try")
@limits.framed
@limits.accepts(megabytes=MAX_MEGABYTES)
def try_out() -> ResponseReturnValue:
    return FixForm.try_out()


@routes.post("/preview")
@limits.framed
@limits.accepts(megabytes=MAX_MEGABYTES)
def preview() -> ResponseReturnValue:
    form = FixForm.received()
    if mistake := form.mistakes.get("picture"):
        return trial.refusal(mistake)
    text, markdown = form.text_and_markdown()
    article = pictures.previewed(catalogue().knowledge, form.article, markdown)
    return render_template("editor/preview.html", values=form.values, text=text, article=article)
