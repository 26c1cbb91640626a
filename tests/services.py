"""Real PostgreSQL, SMTP and HTTP servers, started by the tests on loopback."""

import asyncio
import contextlib
import email
import email.policy
import os
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from aiosmtpd.controller import Controller

from afp_server.listeners import claim_port


def eventually(condition, seconds=60):
    deadline, pause = time.monotonic() + seconds, 0.01
    while not (result := condition()):
        assert time.monotonic() < deadline, "this never came about"
        # Asking a server often would take the CPU from the work that is waited for.
        time.sleep(pause := min(pause * 1.5, 0.3))
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def program(*names):
    """The first that is installed. Without one, the test is skipped."""
    # Debian keeps PostgreSQL's programs off the path.
    path = os.pathsep.join(
        [os.environ["PATH"], *map(str, Path("/usr/lib/postgresql").glob("*/bin"))]
    )
    found = filter(None, (shutil.which(name, path=path) for name in names))
    return next(found, None) or pytest.skip(f"{names[0]} is not installed")


class Postgres:
    def __init__(self):
        initdb, self._control = program("initdb"), program("pg_ctl")
        # It refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        self._folder, self._port = tempfile.mkdtemp(), claim_port(0)
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run(
            initdb, "--auth=trust", "--username=afp", "--encoding=UTF8", "--no-locale", "--no-sync"
        )
        self.url = f"postgresql://afp@127.0.0.1:{self._port}/postgres"
        self.start()

    def start(self):
        self._run(
            self._control,
            "start",
            "--log=log",
            "-o",
            f"-h 127.0.0.1 -p {self._port} -k {self._folder}",
        )

    def stop(self):
        self._run(self._control, "stop", "--mode=fast")

    def close(self):
        self.stop()
        shutil.rmtree(self._folder)

    def _run(self, *command):
        subprocess.run(
            [*command, "-D", "data"],
            cwd=self._folder,
            user=self._user,
            stdout=subprocess.DEVNULL,
            check=True,
        )


class MailServer:
    """Down until it is entered."""

    def __init__(self, **options):
        self.port, self.received, self._options = claim_port(0), [], options
        self.answer, self.greetings = lambda envelope: "250 OK", []

    def __enter__(self):
        self._controller = Controller(
            self, hostname="127.0.0.1", port=self.port, server_hostname="test", **self._options
        )
        self._controller.start()
        return self

    def __exit__(self, *_):
        self._controller.stop()

    async def handle_DATA(self, server, session, envelope):
        self.greetings.append(session.host_name)
        if not (answer := await asyncio.to_thread(self.answer, envelope)).startswith("250"):
            return answer
        self.received.append(
            (
                envelope.rcpt_tos,
                email.message_from_bytes(envelope.content, policy=email.policy.default),
            )
        )
        return "250 OK"


@contextlib.contextmanager
def webhook():
    """Answers with `statuses` in turn, and with 200 after that."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            length = int(self.headers["Content-Length"])
            if len(body := self.rfile.read(length)) < length:
                # The sender was killed while it wrote.
                return
            server.received.append((self.headers, body))
            self.send_response(server.statuses.pop(0) if server.statuses else 200)
            for name, value in server.headers.items():
                self.send_header(name, value)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.received, server.statuses, server.headers = [], [], {}
        server.url = f"http://127.0.0.1:{server.server_port}/tickets"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield server
        server.shutdown()
