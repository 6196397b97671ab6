"""A scratch home on a machine that has the unpacked programs, their manuals and nothing else of theirs."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(os.environ["KNOBS_PROGRAMS"])
SHARE = ROOT / "usr/share"
FOLDERS = [ROOT / name for name in ("usr/bin", "usr/sbin", "bin", "sbin")] + [*ROOT.glob("usr/lib/postgresql/*/bin")]


class Machine(unittest.TestCase):
    program = os.environ["KNOBS"]

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="home-")
        self.addCleanup(scratch.cleanup)
        self.home = Path(scratch.name)
        self.environment = {name: value for name, value in os.environ.items() if not name.endswith("_HOME")} | {
            "HOME": str(self.home), "MANPATH": str(SHARE / "man"),
            "PATH": ":".join(map(str, FOLDERS)) + ":/usr/bin:/bin", "LD_LIBRARY_PATH": str(ROOT.parent / "libraries"),
        }

    def write(self, name, text):
        file = self.home / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
        return file

    def call(self, *command, **variables):
        return subprocess.run(
            list(map(str, command)), env=self.environment | variables, cwd=self.home, stdin=subprocess.DEVNULL,
            capture_output=True, text=True, errors="replace", timeout=120)

    def start(self, *command, **variables):
        process = subprocess.Popen(
            list(map(str, command)), env=self.environment | variables, cwd=self.home, stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        self.addCleanup(lambda: (process.kill(), process.wait(), process.stderr.close()))
        return process

    def knobs(self, *arguments):
        return self.call(self.program, *arguments)

    def rows(self, file):
        done = self.knobs("list", "--json", "-f", file)
        self.assertEqual(done.stderr, "")
        return {row["key"].replace('"', ""): row for row in json.loads(done.stdout)}
