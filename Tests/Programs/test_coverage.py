"""How many of the options that a program itself lists have a row with help."""
import re

from machine import ROOT, SHARE, Machine


class Coverage(Machine):
    def output(self, *command, **variables):
        done = self.call(*command, **variables)
        return done.stdout + done.stderr

    def documented(self, name, text=""):
        rows = self.rows(self.write(name, text))
        return {key.lower() for key, row in rows.items() if row.get("description")}

    def git(self):
        # It also lists a condition of includeIf, hasconfig:remote.*.url, which is no key.
        keys = [key for key in self.output("git", "help", "--config").split() if "." in key.strip(".") and ":" not in key]
        # A name that the user chooses has a row once it is in the file, and so has a slot of a family.
        keys = [re.sub(r"<[^>]*>|\*", "x", key) for key in keys]
        text = ""
        for first, *middle, last in (key.split(".") for key in keys):
            if "x" in (*middle, last) or (first == "color" and middle):
                header = f'{first} "{".".join(middle)}"' if middle else first
                text += f"[{header}]\n\t{last} = 1\n"
        return keys, {re.sub(r"[][]", "", key) for key in self.documented(".gitconfig", text)}

    def ssh(self):
        lines = self.call("ssh", "-T", "-G", "-F", "/dev/null", "a").stdout.splitlines()
        return [line.split()[0] for line in lines if not line.startswith("host ")], self.documented(".ssh/config")

    def sshd(self):
        self.call("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "key")
        command = [ROOT / "usr/sbin/sshd", "-T", "-f", "/dev/null", "-h", self.home / "key"]
        lines = self.call("unshare", "--user", *command).stdout.splitlines()
        return [line.split()[0] for line in lines], self.documented("sshd_config")

    def systemd(self):
        kinds = ["Service", "Socket", "Timer", "Mount", "Automount", "Path", "Slice"]
        keys = self.in_sections(self.output(ROOT / "lib/systemd/systemd", "--dump-configuration-items"), r"(\w+)=")
        found = set().union(*(self.documented("a." + kind.lower()) for kind in kinds))
        return [key for key in keys if key.split(".")[0] in [*kinds, "Unit", "Install"]], found

    def logind(self):
        return self.in_sections((ROOT / "etc/systemd/logind.conf").read_text(), r"#(\w+)="), self.documented("logind.conf")

    def journald(self):
        text = (ROOT / "etc/systemd/journald.conf").read_text()
        return self.in_sections(text, r"#(\w+)="), self.documented("journald.conf")

    def foot(self):
        text = next(ROOT.glob("**/foot/**/foot.ini")).read_text()
        keys = self.in_sections(text, r"# ?([a-z][\w-]*)=")
        return [key for key in keys if not key.startswith("environment.")], self.documented("foot.ini")

    def kitty(self):
        # The module is not imported, since it may need a newer Python.
        module = (ROOT / "usr/lib/kitty/kitty/options/types.py").read_text()
        names = re.findall(r"'(\w+)'", re.search(r"^option_names = \([^)]*", module, re.M)[0])
        # Its 256 colours are one option each.
        return [name for name in names if not re.fullmatch(r"color(1[6-9]|[2-9]\d|\d\d\d)", name)], self.documented("kitty.conf")

    def mpv(self):
        lines = re.findall(r"^ --(\S+)\s+(.*)", self.output("mpv", "--no-config", "--list-options"), re.M)
        names = [name for name, kind in lines if not re.search(r"removed|alias|not in config files|^Print", kind)]
        return names, self.documented("mpv.conf")

    def dunst(self):
        text = (ROOT / "etc/xdg/dunst/dunstrc").read_text()
        return self.in_sections(text, r"\s+(\w+) ="), self.documented("dunstrc", "[urgency_low]\n[urgency_normal]\n[urgency_critical]\n")

    def mako(self):
        names = re.findall(r"--([\w-]+) <", self.output("mako", "--help"))
        return [name for name in names if name != "config"], self.documented("mako/config")

    def tmux(self):
        command = ["tmux", "-S", "socket", "-f", "/dev/null", "start-server"]
        for flags in ("-s", "-g", "-gw"):
            command += [";", "show-options", flags]
        return re.findall(r"^[a-z][\w-]*", self.output(*command), re.M), self.documented(".tmux.conf")

    def nano(self):
        return re.findall(r"^# set (\w+)", (ROOT / "etc/nanorc").read_text(), re.M), self.documented(".nanorc")

    def samba(self):
        names = re.findall(r"^\t(.+?) =", self.call("testparm", "-s", "-v", self.write("empty", "[global]\n")).stdout, re.M)
        return ["global." + name for name in names], self.documented("smb.conf")

    def postgresql(self):
        lines = self.call("postgres", "--describe-config").stdout.splitlines()
        return [line.split("\t")[0] for line in lines], self.documented("postgresql.conf")

    def i3(self):
        complaint = self.output("i3", "-C", "-c", self.write("wrong", "# i3 config file (v4)\nwrong\n"))
        names = re.findall(r"'([a-z][\w.-]*)'", re.search("Expected one of these tokens: (.*)", complaint)[1])
        blocks = {"set", "bindsym", "bindcode", "bind", "bar", "mode", "gaps"}
        # It takes some names both with hyphens and with underscores.
        documented = {key.replace("-", "_") for key in self.documented("i3/config")}
        return [name.replace("-", "_") for name in names if name not in blocks], documented

    def btop(self):
        # It writes every option that it has when it ends.
        self.call("script", "-qec", "stty rows 40 cols 120; timeout --foreground -s INT 2 btop", "/dev/null", TERM="xterm")
        names = re.findall(r"^(\w+) =", (self.home / ".config/btop/btop.conf").read_text(), re.M)
        return names, self.documented("other/btop.conf")

    def waybar(self):
        rows = self.rows(self.write("shipped.jsonc", next(ROOT.glob("etc/xdg/waybar/config*")).read_text()))
        keys = [".".join(key.split("[")[0].split(".")[:2]) for key in rows]
        return keys, self.documented("waybar/config", '{"custom/media": {}, "custom/power": {}, "battery#bat2": {}}')

    def sway(self):
        rows = self.rows(self.write("shipped/swayconfig", (ROOT / "etc/sway/config").read_text()))
        keys = [key.split("[")[0] for key, row in rows.items() if row["set"] and row["control"] != "table"]
        keys = [key for key in keys if not re.match(r"set|bind|mode|bar.colors", key)]
        return keys, self.documented("sway/config", "output * {\n}\n")

    @staticmethod
    def in_sections(text, pattern):
        keys, section = [], ""
        for line in text.splitlines():
            if header := re.fullmatch(r"(?:# ?)?\[([\w-]+)\]", line):
                section = header[1] + "."
            elif key := re.match(pattern, line):
                keys.append(section + key[1])
        return keys

    def test_most_options_of_each_program_and_nearly_all_together_have_help(self):
        programs = [
            self.git, self.ssh, self.sshd, self.systemd, self.logind, self.journald, self.foot, self.kitty, self.mpv,
            self.dunst, self.mako, self.tmux, self.nano, self.samba, self.postgresql, self.i3, self.btop, self.waybar,
            self.sway,
        ]
        total = covered = 0
        for program in programs:
            with self.subTest(program.__name__):
                listed, documented = program()
                own = {key.lower() for key in listed}
                missing = sorted(own - documented)
                total, covered = total + len(own), covered + len(own) - len(missing)
                print(f"| {program.__name__} | {len(own)} | {len(own) - len(missing)} |")
                self.assertGreater(len(own), 3)
                self.assertLessEqual(len(missing), 0.15 * len(own), missing)
        print(f"| All | {total} | {covered} |")
        self.assertGreaterEqual(covered, 0.95 * total)
