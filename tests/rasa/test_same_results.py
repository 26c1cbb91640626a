import json

from afp_server.project import template
from tests.support import afp


def test_rasa_agrees_on_every_turn_and_touches_no_store_or_channel(tmp_path):
    template.create(tmp_path)
    # These two cover the acts and the fixes. The others test reading, in which Rasa has no part.
    for file in (tmp_path / "tests/conversations").glob("*.yml"):
        if file.stem not in ("acts", "fixes"):
            file.unlink()
    (tmp_path / "tests/conversations/failing.yml").write_text(
        "test_cases:\n- test_case: fails\n  steps:\n  - user: I can't log in\n  - hands_off: yes\n"
    )
    (tmp_path / "credentials.yml").write_text("a.channel.ThatWouldFailToLoad:\n")
    direct, through_rasa = (afp("test", "--json", *flag, cwd=tmp_path) for flag in ([], ["--rasa"]))
    assert (direct.returncode, through_rasa.returncode) == (1, 1), through_rasa.stderr
    assert json.loads(direct.stdout)["failed"] == 1
    assert json.loads(through_rasa.stdout) == json.loads(direct.stdout)
    assert not (tmp_path / ".afp").exists()
