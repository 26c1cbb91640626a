"""The plugin as a package of its own, and the internals of Rasa that it relies on."""

import subprocess

import uv

from tests.servers import rasa_python
from tests.support import afp

CHECK = """
import importlib, inspect, pkgutil, sys
import jsonschema
from afp_rasa.lazy_imports import lazy_imports

with lazy_imports():
    from rasa.core import run
from rasa.core.actions.action import RemoteAction
from rasa.core.processor import MessageProcessor

assert sys.version_info[:2] == (3, 10)
assert "validate(result, self.action_response_format_spec())" in inspect.getsource(RemoteAction)
assert "self._validate_action_result(response)" in inspect.getsource(RemoteAction.run)
storing = inspect.getsource(MessageProcessor._handle_message_with_tracker)
assert storing.index("self.parse_message(message") < storing.index("message.text")

import afp_rasa
for module in pkgutil.walk_packages(afp_rasa.__path__, "afp_rasa."):
    importlib.import_module(module.name)
afp_rasa.patches.install()
action = RemoteAction("action_of_another_assistant", None)
assert action._validate_action_result({"events": [], "responses": []})
try:
    action._validate_action_result({"events": "none"})
except jsonschema.ValidationError:
    print(afp_rasa.__file__, afp_rasa.channels.web.WebChannel.name())
"""


def test_it_installs_alone_on_3_10_and_rasa_works_as_its_patches_assume(tmp_path):
    python, site = rasa_python(), tmp_path / "site"
    install = ["pip", "install", "--quiet", "--python", python.executable, "--target", site]
    subprocess.run(
        [uv.find_uv_bin(), *install, afp("plugin").stdout.strip()], cwd=tmp_path, check=True
    )
    assert sorted(path.name for path in site.glob("*/")) == ["afp_rasa", "afp_rasa-0.2.0.dist-info"]
    result = subprocess.run(
        [python.executable, "-c", CHECK],
        cwd=tmp_path,
        env=python.environment | {"PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.stdout.split() == [str(site / "afp_rasa" / "__init__.py"), "afp_web"], (
        result.stderr
    )
