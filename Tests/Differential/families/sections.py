"""Programs whose files have sections, which may be repeated."""
import json
import re
from dataclasses import dataclass

import libraries
import programs
from model import NUMBER, TEXT, WORD, WORDS, Kind, Option, Program, Setting, settings_of, switch, texts
from programs import ROOT, run
from writer import Syntax

EQUALS = Syntax(("{key}={value}", "{key} = {value}"))


@dataclass(frozen=True)
class Layout:
    syntax: Syntax

    # The keys under each heading.
    sections: dict

    def lines(self, writer, most):
        names = writer.choices(list(self.sections), k=writer.randint(1, most))
        return [line for name in names for line in (f"[{name}]", *writer.lines(self.syntax, self.sections[name], most))]

    def generate(self, writer):
        writer.write(writer.main_file, self.lines(writer, 4))

    def settings(self, name="{section}.{key}"):
        """`name` is the template of the name under which the reader reports a key."""
        return [
            Setting(f"{section}.{option.name}", option, name.format(section=section, key=option.name))
            for section, options in self.sections.items() for option in options]


MYSQL = Layout(Syntax(("{key} = {value}", "{key}={value} # why", '{key} = "{value}"')), {
    "mysqld": [Option("max_connections", NUMBER, ("max-connections",)), Option("init_connect", TEXT, ("init-connect",)),
               Option("port", NUMBER)],
    "client": [Option("user", TEXT), Option("port", NUMBER)],
})


def generate_mysql(writer):
    lines = MYSQL.lines(writer, 4)
    if writer.maybe(0.3):
        writer.insert(lines, f"!include {writer.include(MYSQL.lines(writer, 2), suffix='.cnf')}")
    if writer.maybe(0.3):
        files = [writer.include(MYSQL.lines(writer, 1), "conf.d", ".cnf") for _ in range(2)]
        writer.insert(lines, f"!includedir {files[0].parent}/")
    writer.write(writer.main_file, lines)


def read_mysql(file):
    """The files amount to a command line, on which a later option replaces an earlier one, and `-` is `_`."""
    found = {}
    for group in MYSQL.sections:
        for argument in run("my_print_defaults", f"--defaults-file={file}", group)[0].splitlines():
            name, _, value = argument.removeprefix("--").partition("=")
            found[f"{group}.{name.replace('-', '_')}"] = value
    return found


PHP_OPTIONS = [
    *texts("user_agent", "session.name"), Option("default_socket_timeout", NUMBER),
    Option("allow_url_fopen", switch("On", "Off", "1", "false")),
]
PHP = Layout(Syntax(("{key} = {value}", "{key}={value} ; why"), ('{key} = "{value} b"',)),
             {"PHP": PHP_OPTIONS, "Session": PHP_OPTIONS})


def generate_php(writer):
    lines = PHP.lines(writer, 3)
    if writer.maybe(0.4):
        lines += ["[PATH=/srv/site]", *writer.lines(PHP.syntax, PHP_OPTIONS, 3)]
        lines += PHP.lines(writer, 2) if writer.maybe(0.3) else []
    writer.write(writer.main_file, lines)


def read_php(file):
    script = "foreach (array_slice($argv, 1) as $name) $found[$name] = get_cfg_var($name); echo json_encode($found);"
    command = [sorted(ROOT.glob("usr/bin/php*.*"))[0], "-c", file, "-r", script, *(key.name for key in PHP_OPTIONS)]
    found = json.loads(run(*command, PHP_INI_SCAN_DIR="")[0])
    return {name: value for name, value in found.items() if value is not False}


DUNST = Layout(Syntax(("    {key} = {value}", '    {key} = "{value}"', "{key}={value} # why")), {
    "global": [Option("title", WORDS), Option("class", WORDS), Option("history_length", NUMBER)],
    "urgency_low": [Option("timeout", NUMBER), Option("default_icon", WORD)],
})


def generate_dunst(writer):
    DUNST.generate(writer)
    for _ in range(writer.randint(0, 2)):
        writer.include(DUNST.lines(writer, 2), "dunstrc.d")


def read_dunst(file):
    """dunst logs each value as it applies it, and reads drop-ins only for a file that it finds by itself."""
    log = "".join(run("dunst", "-verbosity", "debug", check=False, DBUS_SESSION_BUS_ADDRESS="unix:path=/nonexistent"))
    own = log[log.index(str(file)):]
    settings = re.findall(r"\[(\w+)\] Trying to set (\S+) to (.*)", own)
    rules = re.findall(r"Adding rule '(\S+) = (.*)' to special section (\w+)", own)
    return {f"{section}.{key}": value for section, key, value in settings} | {
        f"{section}.{key}": value for key, value, section in rules}


PACMAN = Layout(EQUALS, {"options": [Option(name, Kind(("/v{}/",))) for name in ("LogFile", "GPGDir", "DBPath")]})


def generate_pacman(writer):
    lines = PACMAN.lines(writer, 3)
    if writer.maybe(0.4):
        included = writer.lines(EQUALS, PACMAN.sections["options"], 1)
        writer.insert(lines, f"Include = {writer.include(included)}", start=1)
    writer.write(writer.main_file, lines)


KEY_FILE = Layout(EQUALS, {"Desktop Entry": texts("Name", "Comment"), "Desktop Action new": texts("Icon")})
KCONFIG = Layout(EQUALS, {"General": texts("Name", "Font"), "Windows": texts("Name")})
QSETTINGS = Layout(EQUALS, {"Fonts": texts("fixed", "general"), "Appearance": texts("style")})
DCONF = Layout(Syntax(("{key}='{value}'", '{key} = "{value}"')),
               {"org/a": texts("name", "title"), "org/b": texts("font")})


def read_kconfig(file):
    return programs.kconfig(file, [setting.name for setting in KCONFIG.settings()])


PROGRAMS = [
    Program("mysql", "etc/mysql/my.cnf", generate_mysql, read_mysql, MYSQL.settings(), weight=2),
    Program("php", "php.ini", generate_php, read_php, settings_of(PHP_OPTIONS), weight=2, comment=";"),
    Program("dunst", ".config/dunst/dunstrc", generate_dunst, read_dunst, DUNST.settings(), weight=2,
            has_default_file=True),
    Program("pacman", "etc/pacman.conf", generate_pacman, programs.pacman, PACMAN.settings()),
    Program("keyfile", "app.desktop", KEY_FILE.generate, programs.key_file, KEY_FILE.settings("{key}")),
    Program("kconfig", ".config/kwinrc", KCONFIG.generate, read_kconfig, KCONFIG.settings()),
    Program("qsettings", ".config/qt5ct/qt5ct.conf", QSETTINGS.generate, libraries.qt, QSETTINGS.settings(),
            comment=";"),
    Program("gvariant", "etc/dconf/db/local.d/00-mine", DCONF.generate, programs.dconf, DCONF.settings("{key}")),
]
