"""git: two global files, repeated sections, includes and continued values."""
from model import NUMBER, TEXT, Option, Program, settings_of, switch
from programs import pairs, run
from writer import Syntax

SYNTAX = Syntax(
    ("\t{key} = {value}", "\t{key} = {value}", "{key}={value} ; why", '  {key} = "{value}"', "\t{key} = \\\n{value}"),
    ("\t{key} = {value} \\\nmore", '\t{key} = "{value} # kept" too'))
BOOLEAN = switch("true", "false", "yes", "off")

# Each section's headings and keys.
SECTIONS = {
    "user": (["[user]", "[User]"], [Option("name", TEXT, ("Name",))]),
    "core": (["[core]", "[core] # main"], [
        Option("editor", TEXT), Option("quotePath", BOOLEAN, ("quotepath",), ("\t{key}",))]),
    "gc": (["[gc]"], [Option("auto", NUMBER)]),
    "alias": (["[alias]"], [Option("l", TEXT), Option("st", TEXT)]),
    "branch.main": (['[branch "main"]', "[branch.main]"], [Option("description", TEXT)]),
    "branch.Main": (['[branch "Main"]'], [Option("description", TEXT)]),
}
SETTINGS = [setting for name, (_, options) in SECTIONS.items() for setting in settings_of(options, name)]
COLLECTED = '[remote "origin"]\n\tfetch = refs/heads/a:refs/a\n\tfetch = refs/heads/b:refs/b'
VARIABLES = {"GIT_CONFIG_NOSYSTEM": "1"}


def sections(writer, most):
    chosen = writer.choices(list(SECTIONS.values()), k=writer.randint(1, most))
    return ["\n".join([writer.choice(headings), *writer.lines(SYNTAX, options, 3)]) for headings, options in chosen]


def include_section(writer, depth=0):
    lines = sections(writer, 2)
    if depth == 0 and writer.maybe(0.25):
        writer.insert(lines, include_section(writer, depth + 1))
    file = writer.include(lines, suffix=".inc")
    return "[include]\n\tpath = " + writer.choice([str(file), f"~/{file.name}", file.name])


def generate(writer):
    lines = sections(writer, 6)
    while writer.maybe(0.4):
        writer.insert(lines, include_section(writer))
    if writer.maybe(0.2):
        writer.insert(lines, COLLECTED)
    if writer.maybe(0.15):
        writer.insert(lines, '[includeIf "gitdir:~/work/"]\n\tpath = ~/work/config')
    has_xdg_file = writer.maybe(0.4)
    if has_xdg_file:
        writer.write(writer.home / ".config/git/config", sections(writer, 3))
    if not has_xdg_file or any("[include]" in line for line in lines) or writer.maybe(0.7):
        writer.write(writer.main_file, lines)


def read(_):
    """The list has every line, so git is asked for the winner of each key that is edited."""
    found = pairs(run("git", "config", "--list", "-z", **VARIABLES)[0].split("\0")[:-1], "\n")
    for setting in SETTINGS:
        section, _, key = setting.key.rpartition(".")
        if found.pop(f"{section}.{key.lower()}", None) is not None:
            options = ["--type=bool"] if setting.option.kind is BOOLEAN else []
            found[setting.name] = run("git", "config", *options, "--get", setting.key, **VARIABLES)[0][:-1]
    return found


PROGRAMS = [Program(
    "git", ".gitconfig", generate, read, SETTINGS, weight=5, has_default_file=True, variables=VARIABLES)]
