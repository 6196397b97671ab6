"""Samba: synonyms and their opposites, defaults for the shares in [global], and includes."""
from model import NUMBER, WORDS, Option, Program, Setting, settings_of, switch
from programs import Unreadable, run, sections
from writer import Syntax

SYNTAX = Syntax(("   {key} = {value}", "   {key} = {value}", "{key}={value}"), ("   {key} = {value} \\\n      more",))
BOOLEAN = switch("yes", "no", "True", "0")
READ_ONLY = Option("read only", BOOLEAN, ("writable", "writeable", "write ok", "Read Only", "readonly"))
GUEST_OK = Option("guest ok", BOOLEAN, ("public",))
SHARE = [
    READ_ONLY, GUEST_OK, Option("browseable", BOOLEAN, ("browsable",)), Option("comment", WORDS),
    Option("max connections", NUMBER, ("MaxConnections",)), Option("preexec", WORDS, ("exec",)),
]
GLOBAL = [Option("server string", WORDS, ("Server String",)), Option("deadtime", NUMBER, ("dead time",))]
SHARES = ["docs", "media"]

# A share that has only the defaults.
PLAIN = "plain"


def section(writer, name):
    options = SHARE + GLOBAL if name == "global" else SHARE
    lines = writer.lines(SYNTAX, options, 4)
    if writer.maybe(0.15):
        included = writer.lines(SYNTAX, options, 2)

        # A share that the included file opens goes on after it, where a global key would be an error.
        opens_share = writer.maybe(0.3)
        if opens_share:
            included += [f"[{writer.choice(SHARES)}]", *writer.lines(SYNTAX, SHARE, 2)]
        writer.insert(lines, f"   include = {writer.include(included)}", start=len(lines) if opens_share else 0)
    return lines


def generate(writer):
    lines = ["[global]", *section(writer, "global"), f"[{PLAIN}]", "   path = /tmp"]
    for name in SHARES:
        lines += [f"[{name}]", "   path = /tmp", *section(writer, name)]
    for name in writer.choices(["global", *SHARES], k=writer.randint(0, 2)):
        lines += [f"[{writer.choice([name, name.title()])}]", *section(writer, name)]
    writer.write(writer.main_file, lines)


def read(file):
    """testparm prints every default under [global], and for a share only what differs from those."""
    output, errors = run("testparm", "-sv", file, check=False)
    if "Loaded services file OK" not in errors or "Unknown parameter" in errors:
        raise Unreadable(errors)
    found = sections(output, "\t")
    for share in (*SHARES, PLAIN):
        for option in SHARE:
            found.setdefault(f"{share}.{option.name}", found[f"global.{option.name}"])
    return found


def settings():
    found = settings_of(GLOBAL, "global")
    for option in SHARE:
        key, heirs = f"global.{option.name}", tuple(f"{share}.{option.name}" for share in SHARES)
        found.append(Setting(key, option, key, heirs=heirs, witnesses=(f"{PLAIN}.{option.name}",)))
    for share in SHARES:
        found += settings_of(SHARE, share)
        found.append(Setting(f"{share}.writable", READ_ONLY, f"{share}.read only", is_inverted=True))
        found.append(Setting(f"{share}.public", GUEST_OK, f"{share}.guest ok"))
    return found


PROGRAMS = [Program("samba", "etc/samba/smb.conf", generate, read, settings(), weight=4)]
