"""Fresh processes of a program that wait for their turn, recorded or not.

Importing takes longer than everything else. So each program has a server, which imports its
libraries once and forks for each run. CUDA, and with it the recorder, starts only in the child.
"""

import ast
import contextlib
import gc
import json
import os
import runpy
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent / "programs"
START_LIMIT_SECONDS = 120
TURN_LIMIT_SECONDS = 30

# `record` reaches a program through its environment alone. It runs this, and a run is given that.
STAND_IN = "import json, os, sys; print(json.dumps({**os.environ}), flush=True); sys.stdin.read()"


class Channel:
    """Lines from a process, which is given `far`. A failure or a time limit raises OSError."""

    def __init__(self):
        self.near, self.far = socket.socketpair()
        self.lines = self.near.makefile(errors="replace")

    def expect(self, word, deadline):
        """Returns the rest of the next line that starts with the word."""
        while True:
            self.near.settimeout(max(0.1, deadline - time.monotonic()))
            line = self.lines.readline()
            if not line:
                raise OSError(f"it ended before it said {word or 'anything'}")
            if line.startswith(word):
                return line.removeprefix(word)

    def start(self, command, **how):
        with self.far:
            return subprocess.Popen(command, stdin=self.far, stdout=self.far, cwd=PROGRAMS, **how)

    def close(self):
        self.lines.close()
        self.near.close()


class Server(Channel):
    def __init__(self, path):
        super().__init__()
        self.process = self.start([sys.executable, Path(__file__).resolve(), path])

    def fork(self, channel, mode, environment):
        with channel.far:
            request = json.dumps([mode, environment]).encode()
            socket.send_fds(self.near, [request], [channel.far.fileno()])
        return int(self.expect("FORKED", time.monotonic() + TURN_LIMIT_SECONDS))


class Run(Channel):
    """One process. `record` is that command up to its `--`.

    With a file for its `report`, the trace is kept, and the run waits before its warm-up."""

    def __init__(self, server, mode, length, record=None, report=None):
        super().__init__()
        self.server, self.mode, self.record, self.report = server, mode, record, report
        self.is_kept = bool(report)
        self.settings = {"LENGTH": str(length), "PAUSE": "cold" if report else "warm"}
        self.pid = self.recorder = None
        self.stand_in = Channel()
        self.outcome = {}

    @contextlib.contextmanager
    def surviving(self):
        try:
            yield
        except (OSError, ValueError) as error:
            self.outcome = {"error": str(error)}
            self.kill()

    def begin(self, deadline):
        with self.surviving():
            if self.record:
                command = [*self.record, "--", sys.executable, "-S", "-c", STAND_IN]
                with open(self.report or os.devnull, "w") as report:
                    self.recorder = self.stand_in.start(command, stderr=report)
                self.settings |= json.loads(self.stand_in.expect("", deadline))
            self.pid = self.server.fork(self, self.mode, self.settings)

    def await_ready(self, deadline):
        if self.outcome:
            return
        with self.surviving():
            self.expect("READY", deadline)
            is_loaded = "libcopyscope-recorder" in Path(f"/proc/{self.pid}/maps").read_text()
            if is_loaded != bool(self.record) and "DRY" not in os.environ:
                raise OSError(f"the recorder is {'' if is_loaded else 'not '}loaded")

    def take_turn(self):
        """Returns what the program reported, or an `error`."""
        if not self.outcome:
            with self.surviving():
                self.near.sendall(b"\n")
                limit = TURN_LIMIT_SECONDS * max(1, float(self.settings["LENGTH"]) / 2)
                self.outcome = json.loads(self.expect("DONE", time.monotonic() + limit))
        return self.outcome

    def kill(self):
        if self.pid:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)

    def has_ended(self):
        """Its server never reaps it, so that its ID stays its own."""
        try:
            status = Path(f"/proc/{self.pid}/status").read_text()
        except OSError:
            return True
        return "State:\tZ" in status and "Threads:\t1\n" in status


def end_all(runs):
    """Lets the kept runs end and write their traces, and kills the others."""
    deadline = time.monotonic() + TURN_LIMIT_SECONDS
    for run in runs:
        if not run.is_kept:
            run.kill()
        run.close()
    for run in runs:
        while not run.has_ended() and time.monotonic() < deadline:
            time.sleep(0.02)
        run.kill()
        if run.recorder and not run.is_kept:
            run.recorder.kill()
        run.stand_in.close()

    deadline = time.monotonic() + TURN_LIMIT_SECONDS
    for recorder in (run.recorder for run in runs if run.recorder):
        try:
            recorder.wait(max(0.1, deadline - time.monotonic()))
        except subprocess.TimeoutExpired:
            recorder.kill()


def import_libraries(path):
    """Returns whether a fork can still start CUDA."""
    sys.path[0] = str(PROGRAMS)
    for statement in ast.parse(Path(path).read_text()).body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            exec(ast.unparse(statement), {})
    gc.freeze()  # Or a child's first full collection would copy every page.
    if any("nvidia-uvm" in os.path.realpath(fd) for fd in Path("/proc/self/fd").iterdir()):
        print(f"The imports of {path} start CUDA, so each run repeats them.", file=sys.stderr)
        return False
    return True


def serve(path):
    is_python = path.endswith(".py")
    can_fork = is_python and import_libraries(path)
    requests = socket.socket(fileno=os.dup(0))
    print("READY", flush=True)
    while True:
        request, channels, _, _ = socket.recv_fds(requests, 1 << 20, 1)
        if not request:
            return
        if not (pid := os.fork()):
            break
        os.close(channels[0])
        print("FORKED", pid, flush=True)

    os.setpgid(0, 0)
    requests.close()
    for stream in (0, 1):
        os.dup2(channels[0], stream)
    os.close(channels[0])
    mode, environment = json.loads(request)
    os.environ.update(environment)
    sys.argv = [path, mode]
    if not can_fork:
        command = [sys.executable, *sys.argv] if is_python else sys.argv
        os.execv(command[0], command)
    runpy.run_path(path, run_name="__main__")


if __name__ == "__main__":
    serve(sys.argv[1])
