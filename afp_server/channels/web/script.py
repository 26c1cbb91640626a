"""Joins the files of widget/ into the one script that a page loads."""

import json
from pathlib import Path

_FOLDER = Path(__file__).parent / "widget"
# The scripts share one scope. At load time, each may use only those before it.
_SCRIPTS = "options dom storage given panel article messages controls server mount".split()
_STYLES = ("style", "article")


def bundled() -> str:
    style = "".join(_compact(f"{name}.css") for name in _STYLES)
    code = "".join(_compact(f"{name}.js") for name in _SCRIPTS)
    return f'(() => {{\n"use strict";\nconst STYLE = {json.dumps(style)};\n{code}}})();\n'


def _compact(name: str) -> str:
    """Without indentation, or the lines that are only a comment."""
    lines = map(str.strip, (_FOLDER / name).read_text(encoding="utf-8").splitlines())
    return "".join(f"{line}\n" for line in lines if line and not line.startswith(("//", "/**")))
