"""The readers of the programs whose files are commands."""
import json
import os
import pty
import re
import select
import subprocess
import time

from programs import ROOT, Unreadable, environment, pairs, run


def in_terminal(*command, until, typing=""):
    """Runs a program that needs a terminal until it ends, and returns the text of the file that it has made."""
    until.unlink(missing_ok=True)
    outer, inner = pty.openpty()
    process = subprocess.Popen(
        ["setsid", "--ctty", "--wait", *map(str, command)], env=environment(TERM="xterm", USER="user"), stdin=inner, stdout=inner, stderr=inner)
    os.close(inner)
    shown, deadline = b"", time.monotonic() + 30
    try:
        while process.poll() is None and time.monotonic() < deadline:
            if select.select([outer], [], [], 0.01)[0]:
                shown += os.read(outer, 65536)
                # It has set up the terminal by the time that it draws.
                if typing and b"\x1b[" in shown:
                    typing = typing[os.write(outer, typing.encode()):]
    except OSError:
        process.wait()
    process.kill()
    os.close(outer)
    if not until.exists():
        raise Unreadable(shown[-300:].decode(errors="replace"))
    return until.read_bytes().decode()


def readline(file):
    script = """import ctypes as c, json, sys
lib = c.CDLL("libreadline.so.8")
lib.rl_variable_value.restype = c.c_char_p
lib.rl_read_init_file(sys.argv[1].encode())
names = ["comment-begin", "bell-style", "editing-mode", "completion-ignore-case", "mark-directories", "vi-ins-mode-string"]
print(json.dumps({name: lib.rl_variable_value(name.encode()).decode() for name in names}))"""
    output, errors = run("/usr/bin/python3", "-c", script, file)
    if errors:
        raise Unreadable(errors)
    return json.loads(output)


def mpv_input(file):
    script = file.parent / "dump.lua"
    script.write_text('''
      local found = {}
      for _, binding in ipairs(mp.get_property_native("input-bindings")) do found[binding.key] = binding.cmd end
      io.write(require("mp.utils").format_json(found), "\\n")
      mp.command("quit")''')
    output, errors = run(
        "mpv", "--no-config", "--no-input-builtin-bindings", "--load-scripts=no", "--no-osc", "--no-load-stats-overlay",
        "--no-load-osd-console", f"--input-conf={file}", f"--script={script}", "--idle", "--quiet")
    if "[input]" in output + errors:
        raise Unreadable(output + errors)
    return json.loads(output.splitlines()[0]) or {}


def i3status(file):
    """Each of these modules prints its format, which is text but for the words that start with %."""
    output = run("bash", "-c", 'i3status -c "$0" | head -n 3', file, check=False)[0].splitlines()
    if len(output) < 3:
        raise Unreadable("i3status refuses it")
    return {name: block["full_text"] for name, block in zip("ab", json.loads(output[2]))}


def modprobe(file):
    output, errors = run("bash", "-c", 'exec -a modprobe kmod "$@"', "bash", "--showconfig", "--config", file, "--dirname", file.parent)
    if errors:
        raise Unreadable(errors)
    lines = [line.split(" ", 2) for line in output.splitlines() if line and not line.startswith("#")]
    return pairs([".".join(words[:-1]) + "\n" + words[-1] for words in lines], "\n")


def ranger(file):
    shown = file.parent / "shown.json"
    names = ["hidden_filter", "w3m_offset", "show_hidden", "preview_script", "draw_borders", "nested_ranger_warning"]
    values = f"__import__('json').dumps(dict(zip({names}, map(str, map(fm.settings.get, {names})))))"
    dump = f"eval __import__('pathlib').Path('{shown}').write_text({values}), __import__('os')._exit(0)"
    command = ["/usr/bin/env", f"PYTHONPATH={ROOT}/usr/lib/python3/dist-packages", "/usr/bin/python3", ROOT / "usr/bin/ranger"]
    return json.loads(in_terminal(*command, f"--confdir={file.parent}", f"--cmd={dump}", until=shown))


def lf(file):
    """It gives its options to the commands that it runs."""
    shown = file.parent / "shown"
    command = ["-command", f"$env -0 >{shown}", "-command", "quit"]
    variables = pairs(in_terminal("lf", "-single", "-config", file, *command, file.parent, until=shown).split("\0"), "=")
    return {name[3:]: value for name, value in variables.items() if name.startswith("lf_") and name[3:] not in ("width", "height")}


def mutt(file):
    found = {}
    for name in ("realname", "attribution", "indent_string", "editor", "beep", "sort", "record", "move"):
        output, errors = run("mutt", "-n", "-F", file, "-Q", name)
        if errors:
            raise Unreadable(errors)
        escapes = {"n": "\n", "r": "\r", "t": "\t"}
        value = re.fullmatch(r'\w+(?:="?(.*?)"?| is (\w+))\n', output)
        found[name] = re.sub(r"\\(.)", lambda m: escapes.get(m[1], m[1]), value[1]) if value[2] is None else value[2]
    return found


def newsboat(file):
    shown, urls = file.parent / "shown", file.parent / "urls"
    urls.write_text("file:///none\n")
    command = ["newsboat", "-C", file, "-u", urls, "-c", file.parent / "cache"]
    dump = in_terminal(*command, typing=f":dumpconfig {shown}\nQ", until=shown)
    # It prints a text between quotes, with only those escaped.
    lines = re.findall(r'(?ms)^([a-z-]+) (?:"(.*?)"|(\w+))(?: # default: [^\n]*)?$(?=\n(?:[a-z-]+ |\Z))', dump)
    return {name: word or text.replace('\\"', '"') for name, text, word in lines}
