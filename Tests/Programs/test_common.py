"""What the profiles say on their Common pages and of built-in bindings, against the programs themselves."""
import gzip
import json
import re
import shlex
import tomllib
from pathlib import Path

from machine import ROOT, SHARE, Machine

CATALOGUE = Path(__file__).parents[2] / "Sources/KnobsPrograms/Catalogue"
INSTALLED = "git i3 sway tmux foot kitty mpv ssh nano dunst mako btop zathura".split()


def profile(program):
    return tomllib.loads((CATALOGUE / f"{program}.toml").read_text())


def plain_rows(program):
    """Each with its key in Debian 12's version."""
    for rows in profile(program)["common"].values():
        for row in rows.values():
            if not row.keys() & {"words", "parts", "needs_key"} and row.get("type") != "program":
                yield row["key"] if isinstance(row["key"], str) else row["key"][-1], row


class Common(Machine):
    def setUp(self):
        super().setUp()
        self.environment["XDG_CONFIG_DIRS"] = f"{ROOT}/etc:{ROOT}/etc/xdg"

    def test_each_key_is_in_its_manual_and_each_choice_passes_the_check(self):
        for program in INSTALLED:
            for key, row in plain_rows(program):
                for value in {*row.get("choices", {}), *filter(None, [row.get("default", row.get("example"))])}:
                    with self.subTest(program=program, key=key, value=value):
                        # sway does not run as root. In a user namespace of its own, root is nobody.
                        prefix = ["unshare", "--user"] if program == "sway" else []
                        done = self.call(*prefix, self.program, "set", "-p", program, "--dry-run", "--", key, value)
                        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_the_defaults_are_those_that_the_programs_report(self):
        for program in ("tmux", "mpv"):
            reported = {row["key"]: row.get("default") for row in json.loads(self.knobs("list", "--json", "-p", program).stdout)}
            for key, row in plain_rows(program):
                if "default" in row:
                    self.assertEqual(reported[key], row["default"], key)

    def test_tmux_has_its_built_in_bindings(self):
        listed = self.call("tmux", "-S", "socket", "-f", "/dev/null", "start-server", ";", "list-keys", "-T", "prefix").stdout
        found = {shlex.split(key)[0]: action for key, action in re.findall(r"-T prefix +(\S+) +(.*)", listed)}
        self.assertLessEqual(profile("tmux")["bindings"]["built_in"]["bind.prefix"].items(), found.items())

    def test_mpv_has_its_built_in_bindings(self):
        lines = re.findall(r"(?m)^#(\S+) +([^{#\n]+)", gzip.decompress((SHARE / "doc/mpv/input.conf.gz").read_bytes()).decode())
        found = {(key.replace("ctrl", "Ctrl"), " ".join(action.split())) for key, action in lines}
        self.assertLessEqual(set(profile("mpv-input")["bindings"]["built_in"][""].items()), found)

    def test_kitty_has_its_built_in_bindings(self):
        found = re.findall(r"(?m)^\s+'\w+ (\S+) (.*)',", (ROOT / "usr/lib/kitty/kitty/options/definition.py").read_text())
        self.assertLessEqual(set(profile("kitty")["bindings"]["built_in"]["map"].items()), set(found))

    def test_two_bars_arrive_as_two(self):
        file = self.write(".config/i3/config", "bar {\n  position top\n}\nbar {\n  position bottom\n}\n")
        export = self.write("out.toml", self.knobs("export", "-p", "i3").stdout)
        file.unlink()
        self.assertEqual(self.knobs("apply", export).stderr, "")
        self.assertEqual(re.findall(r"(?m)^bar \{\s+(.*)", file.read_text()), ["position top", "position bottom"])

    def test_abbreviations_are_spelled_out(self):
        for program, key, title in [("ssh", "IPQoS", "Quality of Service"), ("mpv", "alang", "Audio Languages"), ("git", "am.keepcr", "Keep CR")]:
            self.assertEqual(json.loads(self.knobs("explain", "--json", "-p", program, key).stdout)["title"], title)
