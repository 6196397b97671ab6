"""No row's default, type or choice contradicts what its program says of itself."""
import json
import re
import shlex

from machine import ROOT, Machine

TRUTH = {"yes": "yes", "true": "yes", "on": "yes", "no": "no", "false": "no", "off": "no"}
UNITS = {"b": 1, "kb": 2**10, "kib": 2**10, "mb": 2**20, "mib": 2**20, "gb": 2**30, "gib": 2**30, "us": 1e-3, "ms": 1, "s": 1e3,
         "min": 6e4, "h": 36e5, "d": 864e5}


def plain(value):
    """The same for all spellings of a truth value or a number."""
    number = re.fullmatch(r"(-?[\d.]+(?:e[-+]?\d+)?) ?([KMG]iB)?", value)
    if number and number[1].count(".") < 2:
        return float(number[1]) * UNITS.get((number[2] or "b").lower())
    return TRUTH.get(value.lower(), value.lower())


class Options(Machine):
    def own_rows(self, name, prefix=""):
        self.file = self.write(name, "")
        return {key.removeprefix(prefix): row | {"key": row["key"]} for key, row in self.rows(self.file).items()}

    def choices(self, row):
        return json.loads(self.knobs("explain", "--json", "-f", self.file, row["key"]).stdout)["choices"]

    def assert_defaults(self, rows, reported, unknown=()):
        """Each row that the program has a default for shows that, in a control that can hold it."""
        known = {key: row for key, row in rows.items() if key.lower() in reported and key not in unknown}
        self.assertGreater(len(known), 0.7 * len(rows))
        shown = {key: plain(row.get("default", "(none)")) for key, row in known.items()}
        self.assertEqual(shown, {key: plain(reported[key.lower()]) for key in known})
        for key, row in known.items():
            self.assertIn("effective", row, key)
            if row["control"] == "switch":
                self.assertIn(shown[key], ("yes", "no"), key)
            if row["control"] in ("number", "slider"):
                self.assertIsInstance(shown[key], float, key)

    def assert_accepted(self, rows, complaint):
        """`complaint` tells what the program has against one value of a key."""
        tried = [(key, word) for key, row in rows.items() if row["control"] == "combo" for word in self.choices(row)]
        tried += [(key, word) for key, row in rows.items() if row["control"] == "switch" for word in self.truth_words]
        self.assertGreater(len(tried), 50)
        self.assertEqual([(*pair, words) for pair in tried if (words := complaint(*pair))], [])

    def test_ssh(self):
        def complaint(key, word):
            done = self.call("ssh", "-T", "-G", "-F", "/dev/null", "-o", f"{key} {word}", "a", "sftp")
            return done.returncode and done.stderr

        self.truth_words = ("yes", "no")
        rows = self.own_rows("ssh_config")
        lines = self.call("ssh", "-G", "-F", "/dev/null", "a").stdout.splitlines()
        reported = {line.split()[0].lower(): line.partition(" ")[2] for line in lines}
        self.assert_defaults(rows, reported, unknown=["Host", "Hostname", "IdentityFile"])
        self.assert_accepted(rows, complaint)

    def test_sshd(self):
        def sshd(*options):
            return self.call("unshare", "--user", ROOT / "usr/sbin/sshd", "-T", "-f", "/dev/null", "-h", self.home / "key", *options)

        self.truth_words = ("yes", "no")
        self.call("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "key")
        rows = self.own_rows("sshd_config")
        reported = {line.split()[0].lower(): line.partition(" ")[2] for line in sshd().stdout.splitlines()}
        self.assert_defaults(rows, reported, unknown=["HostKey", "ListenAddress"])
        self.assert_accepted(rows, lambda key, word: re.search("command-line.*", sshd("-o", f"{key} {word}").stderr))

    def test_tmux(self):
        def tmux(*command):
            return self.call("tmux", "-S", "socket", *command)

        self.truth_words = ("on", "off")
        tmux("-f", "/dev/null", "new-session", "-d", "cat")
        self.addCleanup(tmux, "kill-server")
        rows = self.own_rows("tmux.conf")
        lines = [line for scope in ("-s", "-g", "-gw") for line in tmux("show", scope).stdout.splitlines()]
        names = {re.match(r"[\w-]+", line)[0] for line in lines}
        self.assertLessEqual(set(rows), names)
        scalars = [line.split()[0] for line in lines if re.match(r"[\w-]+ ", line)]
        reported = {name: tmux("show", "-gv", name).stdout.removesuffix("\n") for name in scalars}
        self.assert_defaults(rows, reported, unknown=["cursor-colour"])
        # Some values end the server, so each gets one of its own.
        start = ["tmux", "-f", "/dev/null", "-S"]
        self.assert_accepted(rows, lambda key, word: self.call(*start, f"{key}-{word}", "start", ";", "set", "-g", key, word).stderr)

    def test_mpv(self):
        rows = self.own_rows("mpv.conf")
        listed = dict(re.findall(r"^ --(\S+) +(.*)", self.call("mpv", "--no-config", "--list-options").stdout, re.M))
        self.assertEqual([key for key in rows if re.match("alias|removed|.*not in config", listed.get(key, "removed"))], [])
        reported = {key: found[1] for key, line in listed.items() if (found := re.search(r"\(default: (.*)\)", line))}
        self.assert_defaults(rows, reported, unknown=["audio-format", "ao-null-format"])
        for key, row in rows.items():
            kind = listed[key].split()[0]
            self.assertEqual(row["control"] == "switch", kind == "Flag", key)
            if row["control"] in ("number", "slider"):
                self.assertRegex(kind, "Integer|Float|Double", key)
            if kind == "Choices:":
                self.assertEqual(set(self.choices(row)), set(listed[key].split(" (")[0].split()[1:]), key)
        self.assertRegex(rows["input-default-bindings"]["description"], "^(?!Disable)")

    def test_help_states_no_other_default_than_the_programs(self):
        self.write("man/man5/pot.5", ".TH POT 5\n.SH OPTIONS\n.TP\n.B heat\nHow hot (default: 80).\n"
                                     ".TP\n.B size\nHow big. The default is 2.\n")
        self.write(".config/knobs/programs/pot.toml", '''
            files = ["~/pot.conf"]
            format = "spaced"
            manual = [{ page = "pot(5)", headings = ["OPTIONS"] }]
            options = { command = ["printf", "heat 90\\nsize 2\\n"], line = '^(?<name>[a-z]+) (?<default>.+)$' }''')
        self.write("pot.conf", "")
        done = self.call(self.program, "list", "--json", "-p", "pot", MANPATH=str(self.home / "man"))
        self.assertEqual([row["description"] for row in json.loads(done.stdout)], ["How hot.", "How big. The default is 2."])

    def test_samba(self):
        rows = self.own_rows("smb.conf", prefix="global.")
        listed = self.call("testparm", "-s", "--show-all-parameters", "/dev/null").stdout
        types = {name.lower(): rest.split(",") for name, rest in re.findall(r"^(.*)=P_(.*)", listed, re.M)}
        printed = re.findall(r"^\t(.*?) = (.*)", self.call("testparm", "-sv", "/dev/null").stdout, re.M)
        self.assert_defaults(rows, {name.lower(): value for name, value in printed})
        for key, row in rows.items():
            kind, choices, *_ = types[key.lower()]
            self.assertEqual(row["control"] == "switch", kind.startswith("BOOL"), key)
            self.assertEqual(row["control"] == "number", kind == "INTEGER", key)
            if kind == "ENUM":
                self.assertEqual({plain(word) for word in self.choices(row)} | {0, 1}, {plain(word) for word in choices.split("|")} | {0, 1}, key)
        for synonym, name in re.findall(r"^(.*)=P_(?!BOOLREV).*synonym of (.*)\)", listed, re.M):
            self.write("smb.conf", f"[global]\n{synonym} = 1\n")
            self.assertEqual(self.knobs("get", "-f", self.file, "global." + name).stdout, "1\n", synonym)

    def test_postgresql(self):
        def value(key, *setting):
            """As the server has it, so in its own unit."""
            done = self.call("postgres", "-C", key, "-D", self.home, *setting)
            return None if done.returncode else done.stdout

        rows = self.own_rows("postgresql.conf")
        types = {fields[0].lower(): fields[3] for line in self.call("postgres", "--describe-config").stdout.splitlines()
                 if (fields := line.split("\t"))}
        for key, row in rows.items():
            kind = types.get(key.lower())
            if kind:
                self.assertEqual(row["control"] == "switch", kind == "BOOLEAN", key)
                self.assertFalse(row["control"] == "number" and kind not in ("INTEGER", "REAL"), key)
            if kind == "ENUM":
                self.assertEqual([word for word in self.choices(row) if value(key, "-c", f"{key}={word}") is None], [], key)
        # It works these out when it starts, and prints them only for a real cluster.
        computed = {"data_directory", "hba_file", "ident_file", "max_stack_depth", "wal_buffers"}
        defaults = {key: row["default"] for key, row in rows.items() if "default" in row and key not in computed}
        self.assertGreater(len(defaults), 250)
        self.assertEqual([key for key, text in defaults.items() if value(key) != value(key, "-c", f"{key}={text}")], [])

    def test_a_program_is_asked_once_and_finds_nothing_of_the_users(self):
        self.write("bin/pot", '#!/bin/sh\necho run >>%s\ncat "$HOME/pot.conf"\necho "heat 90"\ntouch "$HOME/litter"\n'
                   % shlex.quote(str(self.home / "runs"))).chmod(0o755)
        self.write(".config/knobs/programs/pot.toml", f"""
            files = ["~/pot.conf"]
            format = "spaced"
            options = {{ command = ["{self.home}/bin/pot"], line = '^(?<name>\\w+) (?<default>\\d+)$' }}""")
        self.write("pot.conf", "size 2\n")
        for _ in range(2):
            self.assertEqual(self.knobs("get", "--effective", "-p", "pot", "heat").stdout, "90\n")
        self.assertNotIn("default", self.rows(self.home / "pot.conf")["size"])
        self.assertEqual((self.home / "runs").read_text(), "run\n")
        self.assertFalse((self.home / "litter").exists())
