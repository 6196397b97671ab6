"""Files of variables: bash's, .env, environment.d and pam_env's."""
import programs
from families.flat import generator
from model import WORDS, Option, Program, settings_of, texts
from writer import Syntax

NAMES = ["EDITOR", "PAGER", "BROWSER", "LESS", "GOPATH"]
TEXTS = texts(*NAMES)

# pam_env has no way to write a `#`.
PHRASES = [Option(name, WORDS) for name in NAMES]

ASSIGNMENTS = ("{key}={value}", "export {key}={value}", '{key}="{value} b"', "{key}='{value}'")
BASH = Syntax((
    *ASSIGNMENTS, *ASSIGNMENTS, 'export {key}="$HOME/{value}" # why', "{key}={value}\\\nmore", "{key}+={value}",
    "unset {key}", "export {key}"))

# None of these sets a variable that is edited.
BYSTANDERS = [
    'PATH="$HOME/bin:$PATH"', "alias ll='ls -l'", "edit() {\n  EDITOR=local\n}", "PAGER=once true",
    "if false; then\n  BROWSER=never\nfi",
]


def generate_bashrc(writer):
    lines = writer.lines(BASH, TEXTS, 8)
    for line in writer.sample(BYSTANDERS, writer.randint(0, 2)):
        writer.insert(lines, line)
    if writer.maybe(0.35):
        name = writer.include(writer.lines(BASH, TEXTS, 2), suffix=".sh").name
        forms = [f"source ~/{name}", f'. "$HOME/{name}"', f"[ -f ~/{name} ] && . ~/{name}"]
        writer.insert(lines, writer.choice(forms))
    writer.write(writer.main_file, lines)


def read_bashrc(file):
    """A variable that is exported but has no value is not set."""
    return {name: value for name, value in programs.bash(file).items() if value != []}


def generate_environment_d(writer):
    syntax = Syntax(("{key}={value}", '{key}="{value} b"', "{key} = {value}", "{key}={value}\\\nmore"))
    writer.write(writer.main_file, writer.lines(syntax, TEXTS, 5))
    for name in writer.sample(["10-early.conf", "9-late.conf", "zz.conf"], writer.randint(0, 2)):
        writer.write(writer.main_file.with_name(name), writer.lines(syntax, TEXTS, 2))


PROGRAMS = [
    Program("shell", ".bashrc", generate_bashrc, read_bashrc, settings_of(TEXTS), weight=4, expands=True,
            takes_crlf=False),
    Program("env", "app/.env", generator(Syntax((*ASSIGNMENTS, "{key}={value} # why")), TEXTS), programs.dotenv,
            settings_of(TEXTS), weight=2, takes_crlf=False),
    Program("environment-d", ".config/environment.d/50-main.conf", generate_environment_d, programs.environment_d,
            settings_of(TEXTS), weight=2, drop_ins="*.conf"),
    Program("pam-env", "etc/environment", generator(Syntax(ASSIGNMENTS), PHRASES), programs.pam_env,
            settings_of(PHRASES), takes_crlf=False),
]
