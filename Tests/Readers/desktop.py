"""The readers of the desktop's programs, and of the grammars with blocks."""
import json
import os
import re

from programs import ROOT, Unreadable, run

# Debian sid's programs, and those that are built for the tests.
CURRENT = ROOT.parents[1] / "current"
DISPLAY = {name: os.environ[name] for name in ("DISPLAY", "XAUTHORITY") if name in os.environ}


def flattened(value, path=""):
    """The plain values in tables and lists, as texts by their dotted keys."""
    if not isinstance(value, (dict, list)):
        return {path: value if isinstance(value, str) else json.dumps(value)}
    members = value.items() if isinstance(value, dict) else enumerate(value)
    return {key: text for name, member in members for key, text in flattened(member, f"{path}.{name}".lstrip(".")).items()}


def python(script, *arguments, **variables):
    output, errors = run("/usr/bin/python3", "-c", script, *arguments, **DISPLAY, **variables)
    return json.loads(output), errors


def libconfig(file):
    script = """import ctypes as c, json, sys
lib = c.CDLL("libconfig.so.9")
for name, kind in dict(lookup=c.c_void_p, setting_get_elem=c.c_void_p, setting_get_string=c.c_char_p,
                       setting_get_float=c.c_double, setting_get_int64=c.c_longlong).items():
    getattr(lib, "config_" + name).restype = kind
class Setting(c.Structure):
    _fields_ = [("name", c.c_char_p), ("type", c.c_short)]
def value(address):
    setting, kind = c.c_void_p(address), Setting.from_address(address).type
    members = [lib.config_setting_get_elem(setting, index) for index in range(lib.config_setting_length(setting))]
    if kind == 1:
        return {Setting.from_address(member).name.decode(): value(member) for member in members}
    if kind > 6:
        return [value(member) for member in members]
    if kind == 5:
        return lib.config_setting_get_string(setting).decode()
    if kind == 6:
        return bool(lib.config_setting_get_bool(setting))
    return lib.config_setting_get_float(setting) if kind == 4 else lib.config_setting_get_int64(setting)
config = c.create_string_buffer(512)
lib.config_init(config)
if not lib.config_read_file(config, sys.argv[1].encode()):
    sys.exit("libconfig refuses it")
print(json.dumps(value(c.c_void_p.from_buffer(config).value)))"""
    return flattened(python(script, file)[0])


def spa_json(file, program="spa-json-dump"):
    output, errors = run(program, file)
    try:
        return flattened(json.loads(output))
    except ValueError as error:
        raise Unreadable(output[-200:] + errors) from error


def rofi(file, program="rofi"):
    """It prints a string between quotes, with no escapes."""
    # Version 2.0 crashes when it has done so.
    errors = "".join(run(program, "-rasi-validate", file, check=False, **DISPLAY))
    if errors:
        raise Unreadable(errors)
    found = {}
    options = run(program, "-config", file, "-dump-config", **DISPLAY)[0]
    for key, value in re.findall(r"(?ms)^\t([\w-]+): (.*?);$(?=\n(?:\t[\w-]+:|/\*|  \w|\}))", options):
        found["configuration." + key] = value
    theme = run(program, "-no-config", "-theme", file, "-dump-theme", **DISPLAY)[0]
    for block, body in re.findall(r"(?ms)^(\S[^\n{]*) \{\n(.*?)^\}$", theme):
        for key, value in re.findall(r"(?ms)^    ([\w-]+): +(.*?) ?;$(?=\n(?:    [\w-]+:|\Z))", body):
            found[f"{block}.{key}"] = value
    return {key: value[1:-1] if value.startswith('"') else value for key, value in found.items()}


def xresources(file):
    """What Xlib makes of what xrdb would load."""
    script = """import ctypes as c, json, subprocess, sys
loaded = subprocess.run(["xrdb", "-n", sys.argv[1]], stdout=subprocess.PIPE, check=True).stdout
x = c.CDLL("libX11.so.6")
x.XrmGetStringDatabase.restype = c.c_void_p
x.XrmInitialize()
database = c.c_void_p(x.XrmGetStringDatabase(loaded))
class Value(c.Structure):
    _fields_ = [("size", c.c_uint), ("text", c.c_char_p)]
found = {}
for name in (line.split(b":")[0] for line in loaded.splitlines() if b":\\t" in line):
    value, asked = Value(), name.lstrip(b"*.").replace(b"*", b".")
    if x.XrmGetResource(database, asked, asked, c.byref(c.c_char_p()), c.byref(value)):
        found[name.decode()] = value.text.decode()
print(json.dumps(found))"""
    return python(script, file)[0]


def zathura(file):
    """girara reads zathura's file, and has these settings of its own."""
    script = """import ctypes as c, json, sys
c.CDLL("libgtk-3.so.0").gtk_init(None, None)
girara = c.CDLL("libgirara-gtk3.so.3")
girara.girara_session_create.restype = c.c_void_p
session = c.c_void_p(girara.girara_session_create())
girara.girara_config_parse(session, sys.argv[1].encode())
def get(name, value):
    girara.girara_setting_get(session, name.encode(), c.byref(value))
    return value.value.decode() if isinstance(value.value, bytes) else str(value.value).lower()
texts = {name: get(name, c.c_char_p()) for name in ("exec-command", "word-separator", "window-icon", "default-bg")}
print(json.dumps(texts | {"show-scrollbars": get("show-scrollbars", c.c_bool())}))"""
    values, errors = python(script, file, NO_AT_BRIDGE="1")
    if "Could not process line" in errors:
        raise Unreadable(errors)
    return values


def hyprlang(file, names=("bind[]", "listener[]:on-timeout", "general:layout", "general:col.a", "misc:font", "a:b:c", "top")):
    output = run(CURRENT / "root/usr/bin/read-hyprlang", file, *names)[0]
    fields = output.split("\0")[:-1]
    return dict(zip(fields[::2], fields[1::2]))


def zellij(file):
    """It shows one of its texts, and stops at any that it cannot read."""
    output = run(CURRENT / "zellij/bin/zellij", "--config", file, "setup", "--check")[0]
    if "[CONFIG FILE]: Well defined" not in output:
        raise Unreadable(output[-300:])

    def unescaped(found):
        return chr(int(found[1], 16)) if found[1] else {"n": "\n", "t": "\t"}.get(found[2], found[2])

    shown = re.findall(r'(?m)^\[LAYOUT DIR\]: "(.*)"$', output)
    return {"layout_dir": re.sub(r"\\(?:u\{(\w+)\}|(.))", unescaped, text) for text in shown}
