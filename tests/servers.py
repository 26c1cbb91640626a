"""The real servers, started as a user starts them."""

import os
import subprocess
import tempfile

import psutil

from afp_server.rasa import environment
from afp_server.settings.rasa import RasaSettings
from tests.support import AFP


def rasa_python():
    return environment.prepare(RasaSettings.read(os.environ), tensorflow=False)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Served:
    """`afp serve` as a user starts it. Unless told not to `wait`, it is ready for messages."""

    def __init__(self, *arguments, cwd, port=0, env=None, wait=True):
        self._log = tempfile.TemporaryFile("a+")  # noqa: SIM115
        self.process = subprocess.Popen(
            [*AFP, "serve", "--port", str(port), *map(str, arguments)],
            cwd=cwd,
            env={**os.environ, **(env or {})},
            stdout=subprocess.PIPE,
            stderr=self._log,
            text=True,
        )
        if wait:
            self.wait_until_ready()

    def wait_until_ready(self):
        line = self.process.stdout.readline()
        assert line.startswith("Ready at "), self.log
        self.url = line.split()[-1]
        self.port = int(self.url.rpartition(":")[2])

    @property
    def rasa(self):
        """The process that is running now, if one is."""
        return next(filter(is_alive, psutil.Process(self.process.pid).children()), None)

    @property
    def log(self):
        return os.pread(self._log.fileno(), 1 << 24, 0).decode()

    def close(self):
        if not self.process.stdout.closed:
            self.process.terminate()
            self.process.communicate(timeout=30)
