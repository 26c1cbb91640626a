"""A stock Rasa bot to measure against: the default pipeline, an empty action, and no plugin."""

import contextlib
import os
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

import httpx
import yaml

from afp_engine.knowledge import KnowledgeBase
from afp_engine.language.moves.phrases import read_act_examples
from afp_server.listeners import claim_port
from afp_server.rasa import environment
from afp_server.rasa.environment import QUIET_AND_PRIVATE
from afp_server.settings.rasa import RasaSettings
from training.corpus import MOVES

ACT_EXAMPLES = 400
_DEFAULT_CONFIG = "lib/*/site-packages/rasa/engine/recipes/config_files/default_config.yml"
_ACTION = """from rasa_sdk import Action


class Empty(Action):
    def name(self):
        return "action_empty"

    async def run(self, dispatcher, tracker, domain):
        return []
"""


class StockBot:
    """Its intents are the knowledge base's fixes and the helpdesk's acts.

    With `is_brief`, its networks are trained for one epoch. They then take as long to run, and
    every intent leads to the same action, so turns can be timed without the wait.
    """

    def __init__(self, project: Path, knowledge: KnowledgeBase, *, is_brief: bool) -> None:
        self._python = environment.prepare(RasaSettings.read(os.environ)).executable
        self._project = project
        cases = (knowledge.cases[row] for row in range(len(knowledge.cases)))
        acts = read_act_examples(MOVES / "acts.yml")
        self.examples = [
            (case.description, case.recommendation) for case in cases if case.description
        ]
        self.examples += [
            (text, f"act_{act}") for text, act in acts[:: max(len(acts) // ACT_EXAMPLES, 1)]
        ]
        intents = [
            *dict.fromkeys(intent for _, intent in self.examples),
            "inform",
            "dont_know",
            "nlu_fallback",
        ]
        steps = [{"or": [{"intent": intent} for intent in intents]}, {"action": "action_empty"}]
        (project / "data").mkdir(parents=True)
        (project / "actions.py").write_text(_ACTION)
        config = yaml.safe_load(next(self._python.parents[1].glob(_DEFAULT_CONFIG)).read_text())
        for component in (*config["pipeline"], *config["policies"]):
            if is_brief and "epochs" in component:
                component["epochs"] = 1
        self._write("config.yml", **config | {"assistant_id": "stock"})
        self._write(
            "domain.yml",
            version="3.1",
            intents=intents,
            entities=["answers", "question"],
            actions=["action_empty"],
        )
        self._write("data/rules.yml", version="3.1", rules=[{"rule": "all", "steps": steps}])

    def train(self) -> float:
        """Seconds. Rasa's cache is kept, so a second run redoes only what an edit touched."""
        by_intent: dict[str, str] = {}
        for text, intent in self.examples:
            by_intent[intent] = f"{by_intent.get(intent, '')}- {text}\n"
        self._write(
            "data/nlu.yml",
            version="3.1",
            nlu=[{"intent": i, "examples": e} for i, e in by_intent.items()],
        )
        started = time.perf_counter()
        if self._start("rasa", "train").wait():
            raise RuntimeError((self._project / "log").read_text())
        return time.perf_counter() - started

    @contextlib.contextmanager
    def served(self) -> Iterator[str]:
        port, action_port = claim_port(0), claim_port(0)
        self._write(
            "endpoints.yml",
            action_endpoint={"url": f"http://127.0.0.1:{action_port}/webhook"},
            tracker_store={"type": "SQL", "dialect": "sqlite", "db": "trackers.db"},
        )
        self._write("credentials.yml", rest=None)
        processes = [
            self._start("rasa_sdk", "--actions", "actions", "--port", action_port),
            self._start("rasa", "run", "--interface", "127.0.0.1", "--port", port),
        ]
        try:
            while not _answers(url := f"http://127.0.0.1:{port}"):
                if any(process.poll() is not None for process in processes):
                    raise RuntimeError((self._project / "log").read_text())
                time.sleep(0.5)
            yield url
        finally:
            for process in processes:
                process.terminate()
                process.wait()

    def _write(self, name: str, **content: object) -> None:
        (self._project / name).write_text(yaml.safe_dump(content, sort_keys=False))

    def _start(self, *arguments: object) -> subprocess.Popen[bytes]:
        env = {**os.environ, **QUIET_AND_PRIVATE, "PYTHONPATH": ""}
        with (self._project / "log").open("ab") as log:
            command = [str(self._python), "-m", *map(str, arguments)]
            return subprocess.Popen(command, cwd=self._project, env=env, stdout=log, stderr=log)


def _answers(url: str) -> bool:
    try:
        return httpx.get(url, trust_env=False).is_success
    except httpx.HTTPError:
        return False
