"""What shells and the desktop make of the packages. The argument is a folder with each unpacked under its name."""

import os
import pty
import select
import shutil
import subprocess
import sys
import tempfile
import time
import unittest

PACKAGES = sys.argv.pop(1)
PROGRAMS = ["knobs", "knobs-cli"]

# What is typed before Tab, and the words that the shell then has.
LINES = {
    "un": ["unset"],
    "set server.p": ["set", "server.port"],
    "get -f a.toml siz": ["get", "-f", "a.toml", "size"],
    "get --file=a.toml siz": ["get", "--file=a.toml", "size"],
    "get --format=tom": ["get", "--format=toml"],
    "get --effe": ["get", "--effective"],
    "get -f a.to": ["get", "-f", "a.toml"],
}


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = self.enterContext(tempfile.TemporaryDirectory())

    def write(self, name, text):
        path = f"{self.folder}/{name}"
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "w") as file:
            file.write(text)
        return path


class Completion(Case):
    def setUp(self):
        super().setUp()
        self.write("a.toml", 'size = 1\n"$(touch run) x" = 2\n')

    def environment(self, program):
        path = f"{PACKAGES}/{program}/usr/bin:/usr/bin:/bin"
        return {"HOME": self.folder, "PATH": path, "TERM": "xterm", "LANG": "C.UTF-8"}

    def complete(self, shell, setup, program, typed):
        """Presses Tab in a terminal, and has printf tell the words of the line."""
        terminal, other_end = pty.openpty()
        options = {"stdin": other_end, "stdout": other_end, "stderr": other_end, "cwd": self.folder}
        process = subprocess.Popen(["setsid", "-c", *shell], env=self.environment(program), **options)
        words = f"{self.folder}/words"

        def enter(keys, path):
            os.write(terminal, keys.encode())
            deadline = time.monotonic() + 20
            while not os.path.exists(path):
                self.assertLess(time.monotonic(), deadline, f"{shell[0]} does not answer {keys!r}")
                if select.select([terminal], [], [], 0.02)[0]:
                    os.read(terminal, 1 << 16)

        try:
            enter(f"{setup}; touch ready\n", f"{self.folder}/ready")
            enter(f"{program} {typed}\t >part; mv part words\x01printf '%s\\n' \n", words)
            with open(words) as file:
                return file.read().splitlines()[1:]
        finally:
            process.kill()
            process.wait()
            for descriptor in [terminal, other_end]:
                os.close(descriptor)
            subprocess.run(["rm", "-f", "ready", "words"], cwd=self.folder)

    def check(self, shell, setup):
        for program in PROGRAMS:
            share = f"{PACKAGES}/{program}/usr/share"
            for typed, words in LINES.items():
                with self.subTest(program=program, typed=typed):
                    self.assertEqual(self.complete(shell, setup(share, program), program, typed), words)
        self.assertFalse(os.path.exists(f"{self.folder}/run"))

    def test_bash(self):
        self.check(["bash", "--norc"], lambda share, program: f"source {share}/bash-completion/completions/{program}")

    def test_zsh(self):
        self.check(
            ["zsh", "-f"],
            lambda share, _: f"bindkey -e; fpath+={share}/zsh/vendor-completions; autoload compinit; compinit -u -D",
        )

    def test_fish(self):
        # Without these folders, fish starts a process that fills them, and that outlives it.
        for base in (".local/share", ".cache"):
            os.makedirs(f"{self.folder}/{base}/fish/generated_completions")
        self.check(["fish"], lambda share, _: f"set fish_complete_path {share}/fish/vendor_completions.d")


class OpenWith(Case):
    QUESTION = """
import sys
from gi.repository import Gio
kind = Gio.File.new_for_path(sys.argv[1]).query_info("standard::content-type", 0).get_content_type()
print(Gio.AppInfo.get_default_for_type(kind, False).get_id(), *(a.get_id() for a in Gio.AppInfo.get_all_for_type(kind)))
"""

    def test_knobs_is_offered_and_the_editor_stays_the_default(self):
        share = f"{self.folder}/share"
        for part in ["applications", "mime"]:
            shutil.copytree(f"{PACKAGES}/knobs/usr/share/{part}", f"{share}/{part}")
        shutil.copy("/usr/share/mime/packages/freedesktop.org.xml", f"{share}/mime/packages")
        # By the alphabet, which decides among equals, it comes after Knobs.
        entry = "[Desktop Entry]\nType=Application\nName=Editor\nExec=true %f\nMimeType=text/plain;\n"
        self.write("share/applications/zed.desktop", entry)
        environment = {"HOME": self.folder, "XDG_DATA_DIRS": share, "PATH": f"{PACKAGES}/knobs/usr/bin:/usr/bin"}
        subprocess.run(["update-mime-database", f"{share}/mime"], env=environment, check=True)
        subprocess.run(["update-desktop-database", f"{share}/applications"], check=True)
        for name in ["a.ini", "a.conf", "a.cfg", "a.jsonc", "a.env", ".env", "a.txt"]:
            with self.subTest(name):
                question = [sys.executable, "-c", self.QUESTION, self.write(name, "a = 1\n")]
                default, *offered = subprocess.check_output(question, env=environment, text=True).split()
                self.assertEqual(default, "zed.desktop")
                self.assertEqual("org.knobs.Knobs.desktop" in offered, name != "a.txt")


unittest.main()
