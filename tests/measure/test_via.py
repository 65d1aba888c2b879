"""--via, through a real OpenSSH server, to the agent on the fake CUDA runtime.

Usage: with-sshd test_via.py PROGRAM AGENT [PATTERN...]
"""

import os
import shlex
import signal
import socket
import subprocess
import sys
from pathlib import Path

import tap
from cli_case import RUN, TIMEOUT_SECONDS, FakeCase, column, read_csv, read_json

AGENT = Path(sys.argv[2]).resolve()
SMALL = (*RUN, "--set", "n=1..1024")
TRACE = Path(__file__).resolve().parents[1] / "import" / "files" / "trace.csv"
# Far more than any test waits for, with the first point at once.
LONG = (*RUN, "--series", "d2d", "--set", "n=" + ",".join(map(str, range(1, 3000))))


class Via(FakeCase):
    def setUp(self):
        super().setUp()
        self.env["COPYSCOPE_AGENT"] = str(AGENT)
        self.cache = self.folder / "cache"
        self.addCleanup(self.wait_until, lambda: not self.far_processes())

    def via(self, host="far", before="", **variables):
        """ssh joins its arguments for a shell, so they are quoted once more."""
        variables = {"XDG_CACHE_HOME": self.cache, "CS_TEST": self.folder, **variables}
        far = shlex.join(["env", *(f"{name}={value}" for name, value in variables.items())])
        return "--via", f"{os.environ['CS_SSH']} {host} {shlex.quote(f'{before} {far}')}"

    def script(self, text, name="command"):
        path = self.folder / name
        path.write_text(f"#!/bin/sh\n{text}\n")
        path.chmod(0o755)
        return "--via", f"env CS_TEST={self.folder} XDG_CACHE_HOME={self.cache} {path}"

    def start_long_run(self):
        """Returns once points have come up, with the process and the agent's id."""
        seen = self.folder / "seen"
        ssh = self.via(CS_FAKE_CUDA="copy_delay_us=2000")[1]
        process = self.start(*LONG, "-o", "run.json", *self.script(f'{ssh} "$@" | tee {seen}'))
        self.wait_until(lambda: seen.exists() and seen.read_text().count("\ne") > 8)
        (agent,) = (
            pid for pid in self.far_processes() if "agent" in Path(f"/proc/{pid}/comm").read_text()
        )
        return process, agent

    def assert_kept_some(self):
        self.assertTrue(0 < len(read_json(self.read("run.json"))["points"]) < 2999)

    def test_every_experiment_gives_the_rows_that_it_gives_here(self):
        def outline(*more):
            run = self.json("run", "all", "--quality", "quick", "--set", "n=1024", *more)
            points = [
                (p["series"], p["case"], p["state"], p.get("note"), sorted(p.get("timeline", {})))
                for p in run["points"]
            ]
            return run["device"], run["cpu"], points

        self.assertEqual(outline(*self.via()), outline())
        self.assertEqual(self.rows("devices", *self.via()), self.rows("devices"))
        self.assertIn("saving_seconds", self.rows("analyze", TRACE, *self.via())[0])

    def test_the_agent_is_sent_once_and_again_when_damaged(self):
        self.cli("devices", *self.via(before="echo Message of the day;"))
        self.assertIn("Welcome to a made-up cluster\n", self.messages)
        self.assertIn("Message of the day\n", self.messages)
        (sent,) = self.cache.glob("copyscope/*/copyscope-agent")
        self.assertEqual(list((self.cache / "copyscope").iterdir()), [sent.parent])
        self.assertEqual(sent.read_bytes(), AGENT.read_bytes())

        before = sent.stat().st_mtime_ns
        self.cli("devices", *self.via())
        self.assertEqual(sent.stat().st_mtime_ns, before)
        sent.write_bytes(b"#!/bin/sh\necho damaged\n")
        self.cli("devices", *self.via())
        self.assertEqual(sent.read_bytes(), AGENT.read_bytes())

    def test_an_installed_agent_serves_only_if_it_is_the_same_version(self):
        path = f"{self.folder}:/usr/bin:/bin"
        installed = self.folder / "copyscope-agent"
        self.script("echo CopyScope 0.0.1", installed.name)
        self.cli("devices", *self.via(PATH=path))
        self.env["COPYSCOPE_AGENT"] = "none"
        self.assert_refused(("devices", *self.via(PATH=path)), "has none to send", 3)
        installed.unlink()
        installed.symlink_to(AGENT)
        self.cli("devices", *self.via(PATH=path))

    def test_a_home_that_cannot_be_written(self):
        (self.folder / "tmp").mkdir()
        self.cli(*SMALL, *self.via(XDG_CACHE_HOME="/dev/null", TMPDIR=self.folder / "tmp"))
        self.assertEqual(list((self.folder / "tmp").iterdir()), [])
        nowhere = self.via(XDG_CACHE_HOME="/dev/null", TMPDIR="/dev/null")
        self.assert_refused(("devices", *nowhere), "XDG_CACHE_HOME=FOLDER", 3)

    def test_check_of_all_names_the_far_host(self):
        via = self.via(CS_FAKE_CUDA="devices=2")
        process = self.start("check", "--device=all", "--format=csv", "-o", "%h-%d.json", *via)
        rows = read_csv(process.communicate(timeout=TIMEOUT_SECONDS)[0].decode())
        self.assertEqual(column(rows, "device_index"), ["0"] * 7 + ["1"] * 7)
        self.assertEqual(set(column(rows, "source")), {"measured"})
        saved = self.read(f"{socket.gethostname()}-1.json")
        self.assertEqual(read_json(saved)["device"]["index"], 1)
        self.assertNotIn("ssh", saved)

    def test_what_cannot_connect(self):
        self.script("echo Linux riscv64", "uname")
        for via, words, code in (
            (("--via", "no-such-command x"), "no-such-command", 3),
            (("--via", " "), "is not a command", 2),
            (("--via", "ssh 'gpu7"), "leaves a quote open", 2),
            (self.via("refusing"), "Permission denied", 3),
            (self.via("refusing"), "exit code 255", 3),
            (self.via("-n far"), "pass its input on", 3),
            (self.via(PATH=f"{self.folder}:/usr/bin:/bin"), "is Linux riscv64", 3),
            (self.via(CS_FAKE_CUDA="devices=0,driver_version=0"), "No NVIDIA driver", 3),
            ((*self.via(), "--device", "5"), "There is no GPU 5", 2),
            ((*self.via(), "--replay", "builtin"), "Give either it or --via", 2),
        ):
            self.assert_refused((*SMALL, *via), words, code)
        self.assert_refused(("analyze", TRACE, *self.via("refusing")), "exit code 255", 3)
        # Only root's sshd can make one.
        if os.geteuid() == 0:
            self.assert_refused((*SMALL, *self.via("-tt far")), "gives a terminal", 3)

    def test_nonsense(self):
        version = subprocess.check_output([AGENT, "--version"], text=True).split(" ", 1)[1].strip()
        ready = "echo 'copyscope-agent: host x'; echo 'copyscope-agent: ready {}';"
        for text, words in (
            ("exec yes", "not from the agent"),
            ("exec cat /dev/zero", "not from the agent"),
            (ready.format(version) + "echo eAAAA; exec sleep 600", "not from the agent"),
            (ready.format("0.0.1") + "exec sleep 600", "of version 0.0.1"),
            ("stdbuf -o0 tr '\\000' '\\001' | sh", "did not arrive whole"),
        ):
            self.assert_refused(("devices", *self.script(text)), words, 3)
        self.cli("devices", *self.script(r"printf 'a\033[31mb\n'"), code=3)
        self.assertIn("a [31mb\n", self.messages)

    def test_a_cut_connection_keeps_the_figures(self):
        process, agent = self.start_long_run()
        os.kill(agent, signal.SIGKILL)
        self.finish(process, code=4)
        self.assertIn("was lost", self.messages)
        self.assert_kept_some()

    def test_a_stalled_connection_keeps_the_figures(self):
        self.env["COPYSCOPE_VIA_TIMEOUT"] = "2"
        process, agent = self.start_long_run()
        os.kill(agent, signal.SIGSTOP)
        try:
            self.finish(process, code=4)
        finally:
            os.kill(agent, signal.SIGCONT)
        self.assertIn("Nothing has come through", self.messages)
        self.assert_kept_some()

    def test_interrupted(self):
        process, _ = self.start_long_run()
        process.send_signal(signal.SIGINT)
        self.finish(process, code=130)
        self.assert_kept_some()

    def test_a_queue_is_left_however_we_end(self):
        for number, code in ((signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)):
            process = self.start(*SMALL, *self.script("echo queued >&2; exec sleep 600"))
            self.assertEqual(process.stderr.readline(), b"queued\n")
            process.send_signal(number)
            self.finish(process, code)


if __name__ == "__main__":
    tap.main(sys.argv[3:])
