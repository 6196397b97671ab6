"""mpv: negated switches, aliases, profiles and includes."""
import json

from model import NUMBER, TEXT, YES_NO, Option, Program, Setting, settings_of
from programs import Unreadable, run
from writer import Syntax

SYNTAX = Syntax(("{key}={value}", "{key}={value}", "--{key}={value}", '{key} = "{value}" # why'), ("{key}=%5%{value}",))
FLAGS = ("{key}", "no-{key}", "--no-{key}")
FULLSCREEN = Option("fullscreen", YES_NO, ("fs",), FLAGS)
OPTIONS = [
    FULLSCREEN, Option("osc", YES_NO, forms=FLAGS), Option("border", YES_NO, forms=FLAGS),
    Option("osd-font", TEXT), Option("screenshot-template", TEXT), Option("osd-duration", NUMBER),
]
SCRIPT = """
local found = {}
for name in string.gmatch("%s", "%%S+") do found[name] = mp.get_property("options/" .. name) end
io.write(require("mp.utils").format_json(found), "\\n")
mp.command("quit")
""" % " ".join(option.name for option in OPTIONS)


def generate(writer):
    top, profiles = writer.lines(SYNTAX, OPTIONS, 6), []
    if writer.maybe(0.35):
        file = writer.include(writer.lines(SYNTAX, OPTIONS, 3))
        writer.insert(top, "include=" + writer.choice([str(file), f'"~~/{file.name}"']))
    for name in writer.sample(["big", "quiet", "default"], writer.randint(0, 3)):
        profiles += [f"[{name}]", *writer.lines(SYNTAX, OPTIONS, 3)]
        if name != "default" and writer.maybe(0.5):
            writer.insert(top, f"profile={name}")
    writer.write(writer.main_file, top + profiles)


def read(file):
    """mpv finds the file by itself, since `--include` would apply it in another order."""
    script = file.with_name("dump.lua")
    script.write_text(SCRIPT)
    output = "".join(run("mpv", f"--script={script}", "--idle", "--quiet"))
    if not output.startswith("{") or "Error" in output:
        raise Unreadable(output)
    return json.loads(output.splitlines()[0])


SETTINGS = [*settings_of(OPTIONS), Setting("fs", FULLSCREEN, "fullscreen")]
PROGRAMS = [Program("mpv", ".config/mpv/mpv.conf", generate, read, SETTINGS, weight=3, has_default_file=True)]
