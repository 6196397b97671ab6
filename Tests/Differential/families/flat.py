"""Programs whose files are lines of keys and values, without sections."""
import libraries
import programs
from model import NUMBER, TEXT, WORD, WORDS, YES_NO, Option, Program, settings_of, texts
from writer import Syntax


def generator(syntax, options, includes=()):
    """`includes` has the templates of a line that includes `file`."""
    def generate(writer):
        lines = writer.lines(syntax, options, 8)
        if includes and writer.maybe(0.5):
            file = writer.include(writer.lines(syntax, options, 2))
            writer.insert(lines, writer.choice(includes).format(file=file))
        writer.write(writer.main_file, lines)
    return generate


def program(id, file, read, syntax, options, includes=(), **traits):
    return Program(id, file, generator(syntax, options, includes), read, settings_of(options), **traits)


def read_redis(file):
    """Without the values that differ from run to run."""
    values = programs.redis(file)
    return {option.name: values[option.name] for option in REDIS}


def read_sysctl(file):
    """sysctl prints each write, in its order, and the kernel keeps the last."""
    return {name: value[-1] if isinstance(value, list) else value for name, value in programs.sysctl(file).items()}


GTK_NAMES = ["gtk-font-name", "gtk-icon-theme-name", "gtk-menu-bar-accel"]
REDIS = [
    Option("syslog-ident", TEXT, ("SYSLOG-IDENT",)), Option("masteruser", TEXT), Option("timeout", NUMBER),
    Option("replica-priority", NUMBER, ("slave-priority",)), Option("lazyfree-lazy-expire", YES_NO),
]

PROGRAMS = [
    program(
        "kitty", ".config/kitty/kitty.conf", programs.kitty,
        Syntax(("{key} {value}", "{key}\t{value}", "  {key}  {value}")),
        [*texts("shell", "editor"), Option("term", WORD), Option("scrollback_lines", NUMBER),
         Option("enable_audio_bell", YES_NO)],
        ("include {file}", "include {file.name}", "include ./{file.name}", "globinclude {file.stem}.*"),
        weight=2, has_default_file=True),
    program(
        "redis", "redis.conf", read_redis, Syntax(("{key} {value}", '{key} "{value}"')), REDIS, ("include {file}",)),
    program(
        "gtkrc", ".gtkrc-2.0", programs.gtk2, Syntax(('{key}="{value}"', '{key} = "{value}" # why')),
        [Option(name, TEXT, (name.replace("-", "_"),)) for name in GTK_NAMES],
        ('include "{file}"',)),
    program(
        "sysctl", "etc/sysctl.conf", read_sysctl, Syntax(("{key} = {value}", "{key}={value}")),
        [Option(name, WORDS, (name.replace(".", "/"),)) for name in ("kernel.hostname", "kernel.domainname")]),
    program(
        "properties", "app.properties", libraries.java,
        Syntax(("{key}={value}", "{key} : {value}", "{key} {value}", "{key}={value}\\\n  more")),
        texts("title", "db.user", "db.url")),
    program(
        "npmrc", ".npmrc", libraries.npm, Syntax(("{key}={value}", '{key} = "{value}"', "{key}={value} ; why")),
        texts("tag", "message", "init.author.name")),
]
