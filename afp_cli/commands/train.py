import os
import shutil
from pathlib import Path

from afp_cli.options import DEFAULT_KB, Kb
from afp_cli.output import show, showing_progress


def train(kb: Kb = DEFAULT_KB) -> None:
    """Fit whatever has changed. `chat` and `serve` do this by themselves."""
    from afp_engine import Helpdesk
    from afp_server.project import template
    from afp_server.rasa import environment, training
    from afp_server.settings.rasa import RasaSettings

    with showing_progress():
        Helpdesk.load(kb).reader.prepare()
    show(f"{kb} is fitted.")
    if template.current() != Path.cwd():
        return
    try:
        with showing_progress():
            tensorflow = training.needs_tensorflow(Path.cwd())
            python = environment.prepare(RasaSettings.read(os.environ), tensorflow=tensorflow)
            model = training.trained_model(python, Path.cwd())
    except environment.NoPythonError as error:
        show(f"Rasa's model was not trained. {error}")
        return
    # Where stock `rasa run` and `rasa shell` look.
    Path("models").mkdir(exist_ok=True)
    show(f"Rasa's model is {shutil.copyfile(model, Path('models/afp.tar.gz'))}.")
