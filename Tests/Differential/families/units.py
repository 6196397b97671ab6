"""A systemd user unit, with drop-ins along the search path."""
import re

from families.sections import Layout
from model import NUMBER, WORD, WORDS, Kind, Option, Program, Setting, switch
from programs import Unreadable, pairs, run
from writer import Syntax

SYNTAX = Syntax(("{key}={value}", "{key}={value}", "{key} = {value}"), ("{key}={value}\\\nmore",))
BOOLEAN = switch("yes", "no", "true", "0")
EXEC_START = Option("ExecStart", Kind(("/bin/true v{}",)))
LAYOUT = Layout(SYNTAX, {
    "Unit": [Option("Description", WORDS), Option("StopWhenUnneeded", BOOLEAN)],
    "Service": [
        Option("UtmpIdentifier", WORD, forms=("{key}=",)), Option("PAMName", WORD), Option("LimitNOFILE", NUMBER),
        Option("RemainAfterExit", BOOLEAN)],
})
SETTINGS = [Setting("Service.ExecStart", EXEC_START, "Command Line"), *LAYOUT.settings("{key}")]
DROP_INS = [
    ".config/systemd/user/app.service.d/override.conf", ".config/systemd/user/app.service.d/10-early.conf",
    ".config/systemd/user/service.d/20-all.conf", ".local/share/systemd/user/app.service.d/override.conf",
    ".local/share/systemd/user/app.service.d/30-shipped.conf",
]


def generate(writer):
    def command():
        return "ExecStart=" + writer.value(EXEC_START.kind)

    writer.write(writer.main_file, ["[Service]", command(), *LAYOUT.lines(writer, 3)])
    for path in writer.sample(DROP_INS, writer.randint(0, 3)):
        lines = LAYOUT.lines(writer, 2)
        if "app.service.d" in path and writer.maybe(0.2):
            lines += ["[Service]", "ExecStart=", command()]
        writer.write(writer.home / path, lines)


def read(file):
    command = ["systemd-analyze", "--user", "verify", "--recursive-errors=no", "--man=no", file.name]
    output, errors = run(*command, check=False, SYSTEMD_LOG_LEVEL="debug")
    names = "|".join(setting.name for setting in SETTINGS)
    found = pairs(re.findall(rf"^\t+((?:{names}): .*)", output, re.M), ": ")
    if not found:
        raise Unreadable("\n".join(line for line in errors.splitlines() if line.startswith(file.name)))
    return found


PROGRAMS = [Program(
    "systemd", ".config/systemd/user/app.service", generate, read, SETTINGS, weight=4, drop_ins="app.service.d/*")]
