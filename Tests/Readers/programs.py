"""Runs the unpacked programs, and turns what each reads in a file into a dict."""
import ast
import configparser
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from gi.repository import GLib

ROOT = Path(sys.argv[1])
FOLDERS = [ROOT / name for name in ("usr/bin", "usr/sbin", "bin", "sbin")] + [*ROOT.glob("usr/lib/postgresql/*/bin")]
sys.path.append(str(ROOT / "usr/lib/python3/dist-packages"))


class Unreadable(Exception):
    """The program refuses the file."""


def shipped(pattern):
    """A file of one of the packages."""
    return sorted(ROOT.glob(pattern))[0].read_text()


def environment(**variables):
    return {
        "PATH": ":".join(map(str, FOLDERS)) + ":/usr/bin:/bin", "LD_LIBRARY_PATH": str(ROOT.parent / "libraries"),
        "HOME": os.environ["HOME"], "XDG_RUNTIME_DIR": os.environ["HOME"], "LANG": "C.UTF-8", **variables,
    }


def run(*command, as_user=False, check=True, **variables):
    """Some programs refuse to be root, or ask more of it. In a user namespace of their own they are nobody."""
    prefix = ["unshare", "--user"] if as_user and os.geteuid() == 0 else ["env"]
    done = subprocess.run(
        prefix + list(map(str, command)), env=environment(**variables), stdin=subprocess.DEVNULL, capture_output=True, timeout=60)
    output, errors = (text.decode(errors="replace") for text in (done.stdout, done.stderr))
    if check and done.returncode:
        raise Unreadable(output[-300:] + errors[-300:])
    return output, errors


def pairs(lines, separator, prefix=""):
    """A key that is repeated gets a list."""
    found = {}
    for line in lines:
        key, _, value = line.partition(separator)
        found.setdefault(prefix + key, []).append(value)
    return {key: values[0] if len(values) == 1 else values for key, values in found.items()}


def ssh(file):
    found = {}
    for host in ("work", "other"):
        found |= pairs(run("ssh", "-T", "-G", "-F", file, host)[0].splitlines(), " ", host + ".")
    return found


def sshd(file):
    key = file.parent / "host_key"
    if not key.exists():
        run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key)
    found = {}
    for user in ("web", "other"):
        output = run(ROOT / "usr/sbin/sshd", "-T", "-f", file, "-h", key, "-C", f"user={user}", as_user=True)[0]
        found |= pairs(output.splitlines(), " ", user + ".")
    return found


def bash(file):
    script = r'''source "$1" >/dev/null; for _n in $(compgen -v); do
      [[ $_n == [A-Z]* && $_n != BASH* ]] || continue
      declare -n _v=$_n; printf '%s\0' "$_n" "${_v@a}" "${#_v[@]}" "${_v[@]}"; unset -n _v; done'''
    run("bash", "-n", file)
    output, errors = run("bash", "-c", script, "bash", file, PS1="$")
    if errors:
        raise Unreadable(errors)
    fields, found = output.split("\0")[:-1], {}
    while fields:
        name, kind, count = fields[0], fields[1], int(fields[2])
        values, fields = fields[3:3 + count], fields[3 + count:]
        found[name] = values if "a" in kind or not values else values[0]
    return {name: value for name, value in found.items() if not re.match("S?RANDOM|SECONDS|EPOCH|LINENO|PPID", name)}


def dotenv(file):
    """Both readers, which must agree."""
    import dotenv as library
    values, shell = dict(library.dotenv_values(file)), bash(file)
    return {name: value if shell.get(name) == value else (value, shell.get(name)) for name, value in values.items()}


def user_dirs(file):
    script = "from gi.repository import GLib as G; print(G.get_user_special_dir(G.UserDirectory.DIRECTORY_VIDEOS))"
    return run("/usr/bin/python3", "-c", script, XDG_CONFIG_HOME=str(file.parent))[0].strip()


def git(file):
    return pairs(run("git", "config", "-f", file, "--list", "-z")[0].split("\0")[:-1], "\n")


def python(file):
    parser = configparser.ConfigParser() if file.name == "setup.cfg" else configparser.RawConfigParser()
    try:
        parser.read(file, encoding="utf-8")
        return {f"{section}.{key}": value for section in parser.sections() for key, value in parser[section].items()}
    except configparser.Error as error:
        raise Unreadable(error) from error


def php(file):
    program = sorted(ROOT.glob("usr/bin/php*.*"))[0]
    script = "$v = parse_ini_file($argv[1]); echo json_encode((object) $v); exit($v === false ? 1 : 0);"
    return json.loads(run(program, "-n", "-r", script, file)[0])


def mysql(file):
    found = {}
    for group in ("mysqld", "client"):
        output = run("my_print_defaults", f"--defaults-file={file}", group)[0]
        found |= pairs(("\n" + output[:-1]).split("\n--")[1:], "=", group + ".")
    return found


def postgres(file):
    names = ["log_line_prefix", "syslog_ident", "event_source", "shared_buffers", "listen_addresses"]
    command = ["postgres", "-D", file.parent, f"--config-file={file}"]
    return {name: run(command[0], "-C", name, *command[1:], as_user=True)[0][:-1] for name in names}


def sections(text, indent):
    found, section = {}, ""
    for line in text.splitlines():
        if line.startswith("["):
            section = line[1:-1]
        elif line.startswith(indent) and line:
            key, _, value = line[len(indent):].partition(" = ")
            found.setdefault(f"{section}.{key}", []).append(value)
    return {key: values[0] if len(values) == 1 else values for key, values in found.items()}


def samba(file):
    # Its exit status is 1 wherever its state folders are missing.
    output, errors = run("testparm", "-s", file, check=False)
    if "Loaded services file OK" not in errors or "Unknown parameter" in errors:
        raise Unreadable(errors)
    return sections(output, "\t")


def mpv(file):
    script = file.parent / "dump.lua"
    script.write_text('''
      local found = {}
      for _, name in ipairs({"title", "term-playing-msg", "osd-font", "osd-color", "fullscreen", "volume"}) do
        found[name] = mp.get_property("options/" .. name)
      end
      io.write(require("mp.utils").format_json(found), "\\n")
      mp.command("quit")''')
    output, errors = run("mpv", "--no-config", f"--include={file}", f"--script={script}", "--idle", "--quiet")
    if "Error" in output + errors or str(file) in output + errors:
        raise Unreadable(output + errors)
    return json.loads(output.splitlines()[0])


def dunst(file):
    # It has read its file by the time that it finds no bus.
    errors = "".join(run("dunst", "-verbosity", "debug", "-conf", file, check=False, CHARSET="UTF-8",
                         DBUS_SESSION_BUS_ADDRESS="unix:path=/nonexistent"))
    own = errors[errors.index(str(file)):]
    return {f"{section}.{key}": value for section, key, value in re.findall(r"\[(\w+)\] Trying to set (\S+) to (.*)", own)}


def kitty(file):
    script = """import json, sys
from kitty.config import parse_config
bad = []
print(json.dumps({k: str(v) for k, v in parse_config(open(sys.argv[1]), bad).items()}))
sys.exit(len(bad))"""
    folder = str(ROOT / "usr/lib/kitty")
    return json.loads(run("/usr/bin/python3", "-c", script, file, PYTHONPATH=folder, PYTHONHASHSEED="0")[0])


def pacman(file):
    return sections(run("pacman-conf", "--config", file)[0], "")


def key_file(file):
    keys = GLib.KeyFile()
    try:
        keys.load_from_file(str(file), GLib.KeyFileFlags.KEEP_TRANSLATIONS)
        return {key: key_file_value(keys, group, key) for group in keys.get_groups()[0] for key in keys.get_keys(group)[0]}
    except GLib.Error as error:
        raise Unreadable(error) from error


def key_file_value(keys, group, key):
    if key == "Categories":
        return keys.get_string_list(group, key)
    return keys.get_boolean(group, key) if key == "Terminal" else keys.get_string(group, key)


def systemd(file):
    command = ["systemd-analyze", "verify", "--recursive-errors=no", "--man=no", file]
    output = run(*command, check=False, SYSTEMD_LOG_LEVEL="debug")[0]
    found = pairs(re.findall(r"^\t+((?:Description|PAMName|UtmpIdentifier|Command Line|Restart): .*)", output, re.M), ": ")
    if not found:
        raise Unreadable(output)
    return found


def nginx(file):
    """nginx prints no values, but a test creates the files that they name."""
    with tempfile.TemporaryDirectory(dir=Path.home()) as prefix:
        run("nginx", "-t", "-e", "stderr", "-p", prefix, "-c", file, as_user=True)
        names = sorted(path.name for path in Path(prefix).iterdir() if path.is_file())
    logs = {name: name for name in names if name.endswith(".log")}
    return logs | pairs(["pid=" + name for name in names if name not in logs], "=")


def i3(file):
    output = "".join(run("i3", "-C", "-V", "-d", "all", "-c", file))
    if "ERROR: CONFIG" in output:
        raise Unreadable(output[-300:])
    commands = re.findall(r"binding with command (.*)", output)
    return {command.split(" ")[1]: command for command in commands if command.startswith("nop ")} | {
        "others": [command for command in commands if not command.startswith("nop ")]}


def sway(file):
    errors = run("sway", "-C", "-d", "-c", file, as_user=True, WLR_BACKENDS="headless", WLR_RENDERER="pixman")[1]
    found = {}
    for command in re.findall(r"Config command: (.*)", errors):
        words = command.split(" ")
        count = {"bindsym": 2, "set": 2, "bar": 2, "input": 3, "output": 3}.get(words[0], 1)
        found.setdefault(" ".join(words[:count]), []).append(" ".join(words[count:]))
    return {key: values[0] if len(values) == 1 else values for key, values in found.items()}


def tmux(file):
    names = ["status-left", "@knobs", "set-titles-string", "mouse", "history-limit"]
    def in_new_server():
        """The last one may still be on its way out."""
        return ["tmux", "-u", "-S", tempfile.mktemp(dir=Path.home()), "-f", "/dev/null", "start-server", ";"]

    run(*in_new_server(), "source-file", "-n", file)
    command = [*in_new_server(), "source-file", file]
    for name in names:
        command += [";", "display-message", "-p", "\u241e", ";", "show-options", "-gqv", name]
    values = run(*command, check=False)[0].split("\u241e\n")[1:]
    return {name: value[:-1] for name, value in zip(names, values) if value}


def nano(file):
    """nano names the operating folder that it cannot find, and each line that it cannot read."""
    errors = run("nano", f"--rcfile={file}", check=False, TERM="xterm")[1]
    if "Error in" in errors or "Mistakes in" in errors:
        raise Unreadable(errors)
    return pairs(re.findall("Invalid operating (directory: .*)", errors), ": ")


KDE_KEYS = ["Tiling.x.padding", "kwin.Tiler: Left", "kwin.Other", "kwin.Path", "New.y.z"]


def kconfig(file, keys=KDE_KEYS):
    found = {}
    for name in keys:
        *groups, key = name.split(".")
        groups = [word for group in groups or ["<default>"] for word in ("--group", group)]
        output, errors = run("kreadconfig5", "--file", file, *groups, "--key", key, "--default", "\u241e")
        if "kf.config" in errors:
            raise Unreadable(errors)
        if output != "\u241e\n":
            found[name] = output[:-1]
    return found


def php_fpm(file):
    program = sorted(ROOT.glob("usr/sbin/php-fpm*"))[0]
    errors = run(program, "-n", "-tt", "-p", file.parent, "-y", file, as_user=True)[1]
    return dict(re.findall(r"NOTICE: \t(\S+) = (.*?)\n(?=\[\d\d-\w+-\d{4} )", errors, re.S))


def dconf(file):
    with tempfile.TemporaryDirectory(dir=Path.home()) as folder:
        run("dconf", "compile", f"{folder}/db", file.parent)
        Path(folder, "profile").write_text(f"file-db:{folder}/db\n")
        dump = run("dconf", "dump", "/", DCONF_PROFILE=f"{folder}/profile")[0]
    values = {key: GLib.Variant.parse(None, text) for key, text in re.findall(r"^([\w-]+)=(.*)", dump, re.M)}
    return {key: value.unpack() if value.get_type_string() == "s" else value.print_(True) for key, value in values.items()}


def gtk2(file):
    script = """import ctypes, json
gtk = ctypes.CDLL("libgtk-x11-2.0.so.0")
gtk.gtk_settings_get_type.restype = gtk.g_object_new.restype = ctypes.c_void_p
gtk.gtk_parse_args(None, None)
settings = ctypes.c_void_p(gtk.g_object_new(ctypes.c_void_p(gtk.gtk_settings_get_type()), None))
gtk.gtk_rc_reparse_all_for_settings(settings, True)
def get(name, value):
    gtk.g_object_get(settings, name.encode(), ctypes.byref(value), None)
    return value.value.decode() if isinstance(value.value, bytes) else value.value
texts = {name: get(name, ctypes.c_char_p()) for name in ("gtk-font-name", "gtk-icon-theme-name", "gtk-menu-bar-accel")}
print(json.dumps(texts | {name: get(name, ctypes.c_int()) for name in ("gtk-cursor-blink", "gtk-toolbar-style")}))"""
    output, errors = run("/usr/bin/python3", "-c", script, GTK2_RC_FILES=str(file))
    if str(file) in errors:
        raise Unreadable(errors)
    return json.loads(output)


def ripgrep(file):
    errors = run("rg", "--debug", "--type-list", RIPGREP_CONFIG_PATH=str(file))[1]
    listed = re.search(r"arguments loaded from config file: (.*)", errors)[1]
    words = ast.literal_eval(re.sub(r'\\\\|\\u\{(\w+)\}', lambda found: chr(int(found[1], 16)) if found[1] else found[0], listed))
    return pairs(words, "=")


def redis(file):
    socket = file.parent / "socket"
    command = ["redis-server", file, "--port", "0", "--unixsocket", socket, "--dir", file.parent, "--daemonize", "no"]
    with subprocess.Popen(command, env=environment(), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as server:
        try:
            while server.poll() is None:
                output = run("redis-cli", "-s", socket, "-3", "--json", "config", "get", "*", check=False)[0]
                if output:
                    return json.loads(output)
                time.sleep(0.01)
            raise Unreadable(server.stderr.read())
        finally:
            server.kill()


def pam_env(file):
    script = """import ctypes, json, sys
pam, handle, conversation = ctypes.CDLL("libpam.so.0"), ctypes.c_void_p(), (ctypes.c_void_p * 2)(1, 0)
assert pam.pam_start_confdir(b"service", b"nobody", conversation, sys.argv[1].encode(), ctypes.byref(handle)) == 0
assert pam.pam_open_session(handle, 0) == 0
pam.pam_getenvlist.restype = ctypes.POINTER(ctypes.c_char_p)
lines = iter(pam.pam_getenvlist(handle))
print(json.dumps(dict(line.decode().split("=", 1) for line in iter(lambda: next(lines), None))))"""
    module = next(ROOT.glob("**/security/pam_env.so"))
    (file.parent / "service").write_text(f"session required {module} envfile={file} conffile=/dev/null user_readenv=0\n")
    return json.loads(run("/usr/bin/python3", "-c", script, file.parent)[0])


def environment_d(file):
    generator = next(ROOT.glob("**/user-environment-generators/30-systemd-environment-d-generator"))
    output, errors = run(generator, XDG_CONFIG_HOME=str(file.parent.parent), SYSTEMD_LOG_TARGET="console")
    if errors:
        raise Unreadable(errors)
    # It prints them for a shell, but with C's escapes for control characters.
    found = dict(line.split("=", 1) for line in output.splitlines())
    escapes = {"n": "\n", "t": "\t"}
    return {name: re.sub(r"\\(.)", lambda sign: escapes.get(sign[1], sign[1]), text[1:-1]) if text.startswith('"') else text
            for name, text in found.items()}


def wireguard(file):
    """What wg-quick takes for itself. The rest is for wg, which reads it only for an interface that exists."""
    script = r"""shopt -s extglob; eval "$(sed -n '/^parse_options()/,/^}/p' "$1")"; parse_options "$2"
      printf '%s\0' "$TABLE" "${POST_UP[*]}" "$WG_CONFIG" """
    table, post_up, rest = run("bash", "-c", script, "bash", ROOT / "usr/bin/wg-quick", file)[0].split("\0")[:3]
    return {"Table": table, "PostUp": post_up, "peers": rest.count("[Peer]")}


def foot(file):
    """foot quotes the first value that is no truth value."""
    errors = run("foot", "-C", "-c", file, check=False)[1]
    if "syntax error" in errors:
        raise Unreadable(errors)
    return dict(re.findall(r"\[main\]\.(\S+): (.*): invalid boolean value", errors))


def mako(file):
    """mako prints no values, but has read its file by the time that it finds no bus."""
    errors = run("mako", "--config", file, check=False, DBUS_SESSION_BUS_ADDRESS="unix:path=/nonexistent")[1]
    if "Failed to parse" in errors:
        raise Unreadable(errors)
    return {}


def gnupg(file):
    errors = run("gpg", "--homedir", file.parent, "--options", file, "--gpgconf-test")[1]
    if str(file) in errors:
        raise Unreadable(errors)
    return {}


def fail2ban(file):
    from fail2ban.client.configparserinc import SafeConfigParserWithIncludes
    return options_in(file, SafeConfigParserWithIncludes(), lambda parser, section, key: parser.get(section, key))


def supervisor(file):
    from supervisor.options import UnhosedConfigParser
    return options_in(file, UnhosedConfigParser(), lambda parser, section, key: parser.saneget(section, key))


def options_in(file, parser, get):
    try:
        parser.read(str(file))
        return {f"{name}.{key}": get(parser, name, key) for name in parser.sections() for key in parser.options(name)}
    except (configparser.Error, ValueError) as error:
        raise Unreadable(error) from error


def editorconfig(file):
    return pairs(run("editorconfig", file.parent / "a.txt")[0].split("\n")[:-1], "=")


def i3blocks(file):
    """A block's command has its instance as a variable. That of the tests saves them, and says so."""
    command = ["i3blocks", "-c", file]
    with subprocess.Popen(command, cwd=file.parent, env=environment(), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as bar:
        is_saved = any(b'"saved"' in line for line in bar.stdout)
        bar.kill()
    if not is_saved:
        raise Unreadable("the command did not run")
    return pairs((file.parent / "variables").read_text().split("\0")[:-1], "=")


def sysctl(file):
    """It is told to write nothing, and the keys that the tests use are those of a namespace of its own."""
    output = run("unshare", "--user", "--map-root-user", "--uts", "sysctl", "--dry-run", "-p", file)[0]
    return pairs(output.split("\n")[:-1], " = ")


def xsettingsd(file):
    """xsettingsd prints no values, but has read its file by the time that it finds no display."""
    loaded = re.search(r"Loaded (\d+) setting", run("xsettingsd", "-c", file, check=False)[1])
    if not loaded:
        raise Unreadable(file.read_text())
    return {"count": int(loaded[1])}
