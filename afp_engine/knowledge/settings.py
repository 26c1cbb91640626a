"""settings.yml."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import fields

from afp_engine.knowledge.yaml_nodes import read_yaml


class Settings(Struct, frozen=True, kw_only=True):
    """The contents of settings.yml. docs/knowledge-base.md explains each field."""

    threshold: Annotated[float, Meta(ge=0, le=1)] = 0.9
    answer_error: Annotated[float, Meta(ge=0, le=0.45)] = 0.03
    unknown_problems: Annotated[float, Meta(ge=0, le=0.45)] = 0.2
    max_questions: Annotated[int, Meta(ge=0, le=100)] = 10
    shortlist: Annotated[int, Meta(ge=1, le=10)] = 4
    recognisable: bool = False
    group: Annotated[int, Meta(ge=1, le=4)] = 4
    cost_weight: Annotated[float, Meta(ge=0, le=100)] = 0.02
    engine: Literal["mixture", "paper"] = "mixture"
    stop: Literal["threshold", "learned"] = "threshold"
    turn_cost: Annotated[float, Meta(ge=0, le=1)] = 0.01
    embedding_model: str = "sentence-transformers/all-MiniLM-L6-v2"
    entailment_model: str = "cross-encoder/nli-deberta-v3-xsmall"


def read_settings(path: Path) -> Settings:
    if not path.exists():
        return Settings()
    kinds = {field.name: field.type for field in fields(Settings)}
    given = read_yaml(path).fields("the settings", kinds)
    values = {key: node.convert(f"'{key}'", kinds[key]) for key, node in given.items()}
    for key in ("embedding_model", "entailment_model"):
        if key in values and (folder := path.parent / Path(values[key]).expanduser()).is_dir():
            values[key] = str(folder.resolve())
    return Settings(**values)
