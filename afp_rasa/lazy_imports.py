"""Keeps Rasa from importing the libraries that a project does not use.

Stock Rasa imports TensorFlow, matplotlib and the SDK of every chat service and database when it
starts, which is most of its memory and of its start-up time. Within `lazy_imports()`, an import
of one of these by one of Rasa's modules binds a proxy, which imports the real thing on first use.
`sys.modules` never holds a proxy, so a later import, or one by a project's code, is the usual one.

tests/rasa/test_lazy_imports.py fails if Rasa's imports stop matching these lists.
"""

import builtins
import contextlib
import importlib
import sys
from collections.abc import Iterator, Sequence
from types import SimpleNamespace
from typing import Any

LIBRARIES = {
    "apscheduler.schedulers.asyncio",
    "boto3.dynamodb.conditions",
    "matplotlib",
    "matplotlib.ticker",
    "prompt_toolkit.styles",
    "pymongo.collection",
    "questionary",
    "sanic_jwt",
    "sklearn.model_selection",
    "rasa.utils.tensorflow.callback",
    "rasa.utils.tensorflow.data_generator",
}
CHANNELS = {
    f"rasa.core.channels.{name}"
    for name in "facebook slack socketio telegram twilio twilio_voice webexteams".split()
}
"""Each of these modules has the name of its channel."""
COMPONENTS = {
    "rasa.core.policies.ted_policy",
    "rasa.core.policies.unexpected_intent_policy",
    "rasa.nlu.classifiers.diet_classifier",
    "rasa.nlu.classifiers.logistic_regression_classifier",
    "rasa.nlu.extractors.crf_entity_extractor",
    "rasa.nlu.featurizers.dense_featurizer.convert_featurizer",
    "rasa.nlu.featurizers.dense_featurizer.lm_featurizer",
    "rasa.nlu.featurizers.sparse_featurizer.count_vectors_featurizer",
    "rasa.nlu.selectors.response_selector",
}
"""Training finds a component only if it has been imported, so a project that is trained with lazy
imports can use none of these. Serving imports each of a model's components by its path."""
_LAZY = LIBRARIES | CHANNELS | COMPONENTS


class _Proxy:
    """Stands for the attribute of a module, or for the module itself if none is named."""

    def __init__(self, module: str, attribute: str = "") -> None:
        self._module, self._attribute = module, attribute
        self.__name__ = attribute or module
        if module in CHANNELS:
            # Rasa asks every built-in channel for its name, to make an index of them.
            self.name = lambda: module.rpartition(".")[2]

    def __call__(self, *arguments: Any, **keywords: Any) -> Any:
        return self._load()(*arguments, **keywords)

    def __getattr__(self, name: str) -> Any:
        # `typing` looks for special attributes on whatever an annotation names.
        if name.startswith("__"):
            raise AttributeError(name)
        return getattr(self._load(), name)

    def __mro_entries__(self, bases: tuple[Any, ...]) -> tuple[type]:
        """A class that is derived from the proxy is derived from the real one."""
        return (self._load(),)

    def _load(self) -> Any:
        module = importlib.import_module(self._module)
        return getattr(module, self._attribute) if self._attribute else module


@contextlib.contextmanager
def lazy_imports() -> Iterator[None]:
    eager = builtins.__import__

    # The parameters are those of `__import__`, which callers may pass by name.
    def lazy(
        name: str,
        globals: Any = None,
        locals: Any = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> Any:
        is_lazy = name in _LAZY and name not in sys.modules and level == 0
        if is_lazy and globals and globals.get("__name__", "").startswith("rasa."):
            if fromlist:
                return SimpleNamespace(**{each: _Proxy(name, each) for each in fromlist})
            # `import a.b` binds `a`, which a proxy for `a.b` cannot stand for.
            if "." not in name:
                return _Proxy(name)
        return eager(name, globals, locals, fromlist or (), level)

    builtins.__import__ = lazy
    try:
        yield
    finally:
        builtins.__import__ = eager
