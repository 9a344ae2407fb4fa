"""The real program, in other processes: on pipes, or on a pty."""

import os
import random
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress

import pytest

from revolver_client.files.preferences import Preferences

PROGRAM = (sys.executable, "-m", "revolver_noir")
PATIENCE = 30


def free_port():
    """Below those that the system hands out, so that no other test takes it while its server is down."""
    for port in random.SystemRandom().sample(range(10_000, 32_000), 100):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("no port is free")


def wait_until(condition, describe=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited in vain:\n{describe()}"
        time.sleep(0.01)
    return result


class Piped:
    def __init__(self, command, env, cwd):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen(command, env=env, cwd=cwd, **pipes)
        self.output = ""
        self._read_to = 0
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def _read(self):
        for line in self.process.stdout:
            self.output += line.decode(errors="replace")

    def type(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines).encode())
        self.process.stdin.flush()

    def expect(self, pattern):
        """The next match, after the last one."""
        match = wait_until(
            lambda: re.compile(pattern).search(self.output, self._read_to), lambda: self.output
        )
        self._read_to = match.end()
        return match

    def finish(self, text=b""):
        """Ends the input, and returns the exit status."""
        if text:
            self.process.stdin.write(text.encode() if isinstance(text, str) else text)
        self.process.stdin.close()
        return self.wait()

    def wait(self):
        wait_until(lambda: self.process.poll() is not None, lambda: self.output)
        self._reader.join()
        assert "Traceback" not in self.output, self.output
        return self.process.returncode

    def kill(self):
        self.process.kill()
        self.process.wait()


class Processes:
    """Each `user` has a home of their own. Whatever was started is killed at the end."""

    def __init__(self, folder):
        self.folder = folder
        self._started = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for started in self._started:
            started.kill()

    def environment(self, user, env):
        chosen = {**os.environ, "REVOLVER_HOME": str(self.folder / user), **env}
        return {name: value for name, value in chosen.items() if value is not None}

    def piped(self, *arguments, user="home", program=PROGRAM, **env):
        self._started.append(
            Piped([*program, *map(str, arguments)], self.environment(user, env), self.folder)
        )
        return self._started[-1]

    def run(self, *arguments, typed=b"", **options):
        started = self.piped(*arguments, **options)
        return started.finish(typed), started.output

    def server(self, *arguments, port=None, data="served", **options):
        where = ("--host", "127.0.0.1", "--port", port or free_port(), "--data", data)
        server = self.piped("serve", *where, *arguments, **options)
        server.port = int(server.expect(r"listening on port (\d+)")[1])
        server.address = f"127.0.0.1:{server.port}"
        return server

    def terminal(self, *arguments, user="home", size=(80, 24), program=PROGRAM, is_first_run=False, **env):
        pytest.importorskip("termios", reason="this system has no pty")
        from tools.terminal import Terminal

        environment = self.environment(user, {"TERM": "xterm-256color", "REVOLVER_PACE": "0", **env})
        if not is_first_run:
            self._name(self.folder / user)
        self._started.append(Terminal([*program, *map(str, arguments)], environment, size))
        return self._started[-1]

    def _name(self, home):
        """As if the question of a first run had been answered with Enter."""
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("REVOLVER_HOME", str(home))
            if not (preferences := Preferences()).problem:
                preferences.remember(name=preferences.name)
