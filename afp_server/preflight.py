"""What `afp serve` would refuse or set aside, found without starting it or installing anything."""

from pathlib import Path

from afp_engine import InputError, SetupError
from afp_server.action_server import actions
from afp_server.rasa import environment, training
from afp_server.settings.environment import Environment
from afp_server.settings.rasa_yaml import read_rasa_yaml
from afp_server.settings.server import Settings


def check_project(project: Path, kb: Path, variables: Environment) -> None:
    """Raises InputError for the first fault."""
    settings = Settings.read(variables, project, kb)
    for file in training.inputs(project):
        read_rasa_yaml(file)
    if (endpoints := project / "endpoints.yml").exists():
        read_rasa_yaml(endpoints)
    actions.load(project)
    # Only Rasa knows all of its own rules. The model is kept, so `afp serve` need not train again.
    tensorflow = training.needs_tensorflow(project)
    if environment.is_installed(settings.rasa, tensorflow=tensorflow):
        try:
            python = environment.prepare(settings.rasa, tensorflow=tensorflow)
            training.trained_model(python, project)
        except SetupError as error:
            raise InputError(str(error).rstrip(".")) from None
