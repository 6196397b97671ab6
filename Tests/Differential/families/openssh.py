"""ssh and sshd: blocks that cover one another, and includes inside and outside them."""
from model import IN_BLOCK, NUMBER, WORD, YES_NO, Option, Program, Setting
from programs import ROOT, pairs, run
from writer import Syntax

SYNTAX = Syntax(("  {key} {value}", "  {key} {value}", "\t{key}={value}", "{key} = {value}", '  {key} "{value}" # why'))


def options(kind, *names):
    return [Option(name, kind, (name.lower(),)) for name in names]


# None of these is in a distribution's ssh_config, which Knobs reads but `ssh -F` does not.
CLIENT = (options(WORD, "User") + options(NUMBER, "Port", "ServerAliveInterval")
          + options(YES_NO, "ForwardAgent", "Compression"))
PROXIES = options(WORD, "ProxyJump", "ProxyCommand")
HOSTS = ["work", "w", "dev", "db.lan", "web.lan"]
NAMING = [
    "Host work", "Host work", "Host work w", "Host w dev", "host dev", "Host=db.lan", "Host *.lan", "Host w*",
    "Host *.lan !db.lan", "Match host db.lan", "Match host *.lan,dev", "Match originalhost work,w",
    "Match !localuser nobody host w*",
]
CATCH_ALL = ["Host *", "Host *", "Host *", "Match all", "Host * !dev*"]

# No block names these two, and the one negated catch-all excludes the second.
STRANGER, EXCLUDED_STRANGER = "other", "dev-other"

SERVER = (options(WORD, "AuthorizedKeysCommandUser") + options(NUMBER, "MaxAuthTries", "MaxSessions")
          + options(YES_NO, "PasswordAuthentication", "X11Forwarding"))
GLOBAL_ONLY = options(NUMBER, "LoginGraceTime") + options(YES_NO, "PrintMotd")
USERS = ["web", "git"]
MATCHES = ["Match User web", "Match User web", "Match User git", "Match User web,git", "match user w*", "Match all"]


def include_line(writer, lines, in_block=False):
    """The path is absolute, since ssh takes the home folder from the user database."""
    if in_block:
        return f"Include {writer.include(lines, IN_BLOCK)}"
    if writer.maybe(0.5):
        return f"Include {writer.include(lines)}"
    return f"Include {writer.include(lines, f'conf{next(writer.serials)}.d').parent}/*.conf"


def host_block(writer, heading):
    lines = writer.lines(SYNTAX, CLIENT, 3)
    if writer.maybe(0.12):
        lines.append(writer.line(Syntax(("  {key} {value}",)), writer.choice(PROXIES)))
    if heading == "Host work" and writer.maybe(0.3):
        lines.append("  HostName db.lan")
    return [heading, *lines]


def generate_client(writer):
    headings = writer.choices(NAMING, k=writer.randint(1, 4))
    if writer.maybe(0.35):
        writer.insert(headings, writer.choice(CATCH_ALL))
    if writer.maybe(0.5):
        headings.append("Host *")
    lines = writer.lines(SYNTAX, CLIENT, 2) if writer.maybe(0.25) else []
    lines += [line for heading in headings for line in host_block(writer, heading)]
    for position in (0, writer.randint(0, len(lines))):
        if writer.maybe(0.3):
            included = writer.lines(SYNTAX, CLIENT, 1) + host_block(writer, writer.choice(NAMING + CATCH_ALL))
            lines.insert(position, include_line(writer, included, in_block=position > 0))
    writer.write(writer.main_file, lines)


def read_client(file):
    found = {}
    for host in (*HOSTS, STRANGER, EXCLUDED_STRANGER):
        found |= pairs(run("ssh", "-T", "-G", "-F", file, host)[0].splitlines(), " ", host + ".")
    return found


def client_settings():
    def names(hosts, option):
        return tuple(f"{host}.{option.name.lower()}" for host in hosts)

    settings = []
    for option in CLIENT:
        default, excluded = names([STRANGER, EXCLUDED_STRANGER], option)
        setting = Setting(option.name, option, default, heirs=names(HOSTS, option), witnesses=(excluded,))

        # Twice, so that the keys of single hosts do not crowd it out.
        settings += [setting, setting]
    for host, part in {"work": "work", "dev": "dev", "db.lan": '"db.lan"'}.items():
        for option in CLIENT + PROXIES[:1]:
            hides = names([host], PROXIES[1]) if option in PROXIES else ()
            settings.append(Setting(f"Host.{part}.{option.name}", option, *names([host], option), hides=hides))
    return settings


def match_blocks(writer, most):
    headings = writer.choices(MATCHES, k=writer.randint(0, most))
    return [line for heading in headings for line in (heading, *writer.lines(SYNTAX, SERVER, 3))]


def generate_server(writer):
    lines = writer.lines(SYNTAX, SERVER + GLOBAL_ONLY, 6) + match_blocks(writer, 3)
    if writer.maybe(0.3):
        writer.insert(lines, include_line(writer, writer.lines(SYNTAX, SERVER, 2), in_block=True))
    if writer.maybe(0.4):
        lines.insert(0, include_line(writer, writer.lines(SYNTAX, SERVER + GLOBAL_ONLY, 2) + match_blocks(writer, 1)))
    writer.write(writer.main_file, lines)


def read_server(file):
    key, found = file.with_name("host_key"), {}
    if not key.exists():
        run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key)
    for user in (*USERS, STRANGER):
        output = run(ROOT / "usr/sbin/sshd", "-T", "-f", file, "-h", key, "-C", f"user={user}", as_user=True)[0]
        found |= pairs(output.splitlines(), " ", user + ".")
    return found


def server_settings():
    settings = [Setting(f'Match."User web".{option.name}', option, f"web.{option.name.lower()}") for option in SERVER]
    for option in SERVER + GLOBAL_ONLY:
        name = option.name.lower()
        heirs = tuple(f"{user}.{name}" for user in USERS)
        settings.append(Setting(option.name, option, f"{STRANGER}.{name}", heirs=heirs))
    return settings


PROGRAMS = [
    Program("ssh", ".ssh/config", generate_client, read_client, client_settings(), weight=9, has_default_file=True),
    Program("sshd", "etc/ssh/sshd_config", generate_server, read_server, server_settings(), weight=4),
]
