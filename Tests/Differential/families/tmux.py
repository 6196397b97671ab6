"""tmux: commands that set, append and unset, in two files and in those that they source."""
import tempfile
from pathlib import Path

from model import NUMBER, TEXT, Option, Program, settings_of, switch
from programs import run
from writer import Syntax

SYNTAX = Syntax(
    ("set -g {key} {value}", "set -g {key} {value}", "set-option -g {key} '{value}' # why",
     "set -g {key} \\\n  {value}", "set -gq {key} {value}", "set -gu {key}"),
    ('set -ag {key} " {value}"', "set -g -a {key} {value}"))
ON_OFF = switch("on", "off")
WINDOW_FORMS = ("setw -g {key} {value}", "set -wg {key} {value}", "set-window-option -g {key} {value}")
OPTIONS = [
    Option("status-left", TEXT), Option("@plugin-text", TEXT), Option("history-limit", NUMBER),
    Option("mouse", ON_OFF), Option("escape-time", NUMBER, forms=("set -s {key} {value}", "set -sg {key} {value}")),
    Option("monitor-activity", ON_OFF, forms=WINDOW_FORMS), Option("window-status-format", TEXT, forms=WINDOW_FORMS),
]

# These look like settings, but nothing runs them while the files are read.
BINDINGS = ["bind m set -g mouse on", "bind h {\n  set -g history-limit 10\n}"]
SEPARATOR = "\u241e"


def commands(writer, most):
    lines = writer.lines(SYNTAX, OPTIONS, most)
    if writer.maybe(0.2):
        writer.insert(lines, writer.choice(BINDINGS))
    if writer.maybe(0.3):
        file = writer.include(writer.lines(SYNTAX, OPTIONS, 3), ".tmux")
        forms = [f"source-file {file}", f"source ~/.tmux/{file.name}", f"source-file -q '{file}'"]
        writer.insert(lines, writer.choice(forms))
    return lines


def generate(writer):
    xdg_file = writer.home / ".config/tmux/tmux.conf"
    for file in writer.choice([[writer.main_file], [writer.main_file], [xdg_file], [writer.main_file, xdg_file]]):
        writer.write(file, commands(writer, 7))


def read(_):
    """A new server finds the files by itself, and ends for want of a session."""
    with tempfile.TemporaryDirectory(dir=Path.home().parent) as folder:
        command = ["tmux", "-u", "-S", f"{folder}/socket", "start-server"]
        for option in OPTIONS:
            command += [";", "display-message", "-p", SEPARATOR, ";", "show-options", "-gqv", option.name]
        values = run(*command)[0].split(SEPARATOR + "\n")[1:]
    return {option.name: value[:-1] for option, value in zip(OPTIONS, values, strict=True) if value}


PROGRAMS = [Program(
    "tmux", ".tmux.conf", generate, read, settings_of(OPTIONS), weight=4, has_default_file=True, takes_crlf=False)]
