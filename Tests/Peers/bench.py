"""The measurements of scripts/bench, which builds the programs and provides a display and a scratch HOME."""

import functools
import glob
import itertools
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
import tomllib

WORK, PROGRAMS = sys.argv[1:3]
KNOBS, CLI = WORK + "/knobs", WORK + "/knobs-cli"
ROUNDS = 41

# A machine that has the profiled programs and their manuals.
FOLDERS = [f"{PROGRAMS}/{name}" for name in ("usr/bin", "usr/sbin", "bin", "sbin")]
INSTALLED = {"MANPATH": f"{PROGRAMS}/usr/share/man:/usr/share/man", "PATH": ":".join(FOLDERS + [os.environ["PATH"]])}

# A table's first line, and each of its others.
LAYOUTS = {
    "toml": ("[{}]\n", "{} = {}\n"),
    "ini": ("[{}]\n", "{} = {}\n"),
    "yaml": ("{}:\n", "  {}: {}\n"),
}

# The other grammars, by a file's name: the lines of table i and of its key j, and the key that is set.
GRAMMARS = {
    "a.gitconfig": ('[branch "b{i}"]\n', "\tkey{j} = value {j}\n", "", "branch.b5.key1"),
    "ssh_config": ("Host host{i}\n", "  Key{j} value{j}\n", "", "Host.host5.Key1"),
    "nginx.conf": ("section_{i} {{\n", '  key_{j} "value {j}";\n', "}\n", "section_5.key_1"),
    "a.env": ("# About this\n", 'SECTION_{i}_KEY_{j}="value {j}"\n', "", "SECTION_5_KEY_1"),
    "a.sh": ("# About this\n", 'SECTION_{i}_KEY_{j}="value {j}"\n', "", "SECTION_5_KEY_1"),
    "tmux.conf": ("# About this\n", 'set -g @s{i}-key{j} "value {j}"\n', "", "@s5-key1"),
}


def output(*command, **variables):
    return subprocess.run(command, env=os.environ | variables, check=True, capture_output=True, text=True).stdout


def medians(*measurements, rounds=ROUNDS):
    """Takes the measurements in turn, after one round to warm up. Each returns a tuple of figures."""
    results = [[measure(turn) for measure in measurements] for turn in range(rounds + 1)][1:]
    return [[statistics.median(figures) for figures in zip(*series)] for series in zip(*results)]


def report(what, mine, peer, unit):
    print(f"{what:44} {mine:9.1f} {unit:3} beside {peer:9.1f} {unit:3} ratio {mine / peer:6.3f}", flush=True)


def mixed(section, key):
    """Text, whole numbers, switches and fractions."""
    return [f"some text value {key}", section * key, key % 8 == 2, key + 0.5][key % 4]


def strings(section, key):
    return f"value {key}"


def write(name, sections, keys, values=mixed):
    data = {f"section_{i}": {f"key_{j}": values(i, j) for j in range(keys)} for i in range(sections)}
    ending = name.split(".")[-1]
    with open(name, "w") as file:
        if ending == "json":
            return json.dump(data, file, indent=2)
        header, line = LAYOUTS[ending]
        spell = str if ending == "ini" and values is strings else json.dumps
        for section, table in data.items():
            file.write("# About this section\n" + header.format(section))
            file.writelines(line.format(key, spell(value)) for key, value in table.items())


def megabytes(name, size, values=mixed):
    write(name, 100, 20, values)
    write(name, round(100 * size * 1e6 / os.path.getsize(name)), 20, values)


@functools.cache
def whole_catalogue():
    """The variables of a machine that has every program of the catalogue. Those that it lacks are stand-ins that do nothing."""
    folder = tempfile.mkdtemp(dir=os.environ["HOME"])
    for entry in glob.glob(os.path.dirname(__file__) + "/../../Sources/KnobsPrograms/Catalogue/*.toml"):
        with open(entry, "rb") as file:
            commands = tomllib.load(file).get("command", [])
        for name in [commands] if isinstance(commands, str) else commands:
            if "/" not in name and not os.path.lexists(f"{folder}/{name}"):
                os.symlink("/bin/true", f"{folder}/{name}")
    return INSTALLED | {
        "PATH": f"{INSTALLED['PATH']}:{folder}", "XDG_DATA_DIRS": f"{PROGRAMS}/usr/share:/usr/share",
        "LD_LIBRARY_PATH": f"{PROGRAMS}/../libraries",
    }


def first_frame(*command, machine=INSTALLED):
    start = time.monotonic_ns()
    moment, memory = output(*command, GTK_MODULES=WORK + "/first-frame.so", **machine).split()
    return (int(moment) * 1000 - start) / 1e6, int(memory) / 2**20


def launch():
    write("pages.toml", 400, 30)
    write("page.toml", 1, 12000)
    cases = {"AppConfig": ["--key", "profile.first_name"], "12,000 settings": ["pages.toml"], "12,000 settings on one page": ["page.toml"]}
    for name in ["starship", "glamour"]:
        cases |= {name: [path] for path in glob.glob(f"{os.environ.get('KNOBS_CORPUS')}/schemas/{name}/config.*")}
    for program, key, value in [("git", "user.name", "Me"), ("mpv", "volume", "80"), ("foot", "pad", "4x4"), ("tmux", "mouse", "on")]:
        # This caches the manual.
        output(CLI, "set", "--no-check", "-p", program, key, value, **INSTALLED)
        cases[f"{program}'s manual"] = ["-p", program]
    for name, arguments in cases.items():
        mine, peer = medians(lambda _: first_frame(KNOBS, *arguments), lambda _: first_frame(WORK + "/window"))
        report(f"Launch, {name}", mine[0], peer[0], "ms")
    machine = whole_catalogue()
    mine, peer = medians(lambda _: first_frame(KNOBS, machine=machine), lambda _: first_frame(WORK + "/window", machine=machine))
    report(f"Launch, the home with {len(output(CLI, 'programs', **machine).splitlines())} programs", mine[0], peer[0], "ms")
    report("  its memory at the first frame", mine[1], peer[1], "MiB")
    full, bare = medians(lambda _: first_frame(WORK + "/window", "full"), lambda _: first_frame(WORK + "/window"))
    report("Launch, C with a screenful of rows", full[0], bare[0], "ms")


def keys():
    megabytes("large.toml", 1)
    write("pages.toml", 400, 30)
    cases = {
        "Keystroke in a row of a 1 MB file": ["keys", "the quick brown fox", "large.toml", "section_900.key_4"],
        "Search keystroke over 12,000 settings": ["keys", "section_217 value 12", "pages.toml"],
        "Search keystroke in the home": ["home", "font size in the terminal"],
    }
    # This fills the caches.
    output(CLI, "search", "font", **whole_catalogue())
    for name, arguments in cases.items():
        runs = [[float(line) for line in output(WORK + "/knobs-bench", *arguments, **whole_catalogue()).split()] for _ in range(5)]
        times = [statistics.median(same_key) for same_key in zip(*runs)]
        report(name, statistics.median(times), 16, "ms")
        report("  the slowest of those keys", max(times), 16, "ms")


def link():
    mine, peer = medians(
        lambda _: [float(output(WORK + "/knobs-bench", "link"))], lambda _: [float(output(WORK + "/binding"))]
    )
    report("Two-way update, g_object_bind_property", mine[0], peer[0], "ns")


def timed(*command, status=0, **variables):
    """The milliseconds of a whole process, which must end with this status."""
    silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    environment = os.environ | variables
    start = time.monotonic()
    _, ending = os.waitpid(os.posix_spawnp(command[0], command, environment, file_actions=silence), 0)
    elapsed = time.monotonic() - start
    assert os.waitstatus_to_exitcode(ending) == status, command
    return [elapsed * 1000]


def peak(*command):
    """The peak MiB of a process. A child of Python's would count Python's peak too."""
    return [int(output("/usr/bin/time", "--format=%M", "--output=/dev/stdout", *command)) / 1024]


def knobs_set(name, measure=timed):
    return lambda turn: measure(CLI, "set", "-f", name, "section_50.key_1", str(turn))


def get():
    key = ["org.gnome.desktop.interface", "cursor-size"]
    output("gsettings", "set", *key, "32", GSETTINGS_BACKEND="dconf")
    write("small.toml", 3, 5)
    write("small.ini", 3, 5)
    output(CLI, "set", "appearance.style", "dark")
    output(CLI, "set", "-p", "git", "user.name", "Me")
    cases = {
        "a small file": ["-f", "small.toml", "section_1.key_1"],
        "a file whose reader is unknown": ["-f", "small.ini", "section_1.key_1"],
        "Knobs' own file": ["appearance.style"],
        "git's file": ["-p", "git", "user.name"],
        "GSettings": ["-p", "gsettings", ".".join(key)],
    }
    for name, arguments in cases.items():
        mine, peer = medians(
            lambda _: timed(CLI, "get", *arguments, GSETTINGS_BACKEND="dconf"),
            lambda _: timed("gsettings", "get", *key, GSETTINGS_BACKEND="dconf"),
            rounds=5 * ROUNDS,
        )
        report(f"get in {name}, gsettings", mine[0], peer[0], "ms")
    output(CLI, "unset", "appearance.style")


def profiles():
    homes = [os.path.abspath(name) for name in ("many", "none")]
    for home in homes:
        os.makedirs(home + "/knobs/programs")
    for number in range(300):
        with open(f"many/knobs/programs/program{number}.toml", "w") as file:
            file.write(f'name = "Program {number}"\ncommand = "program{number}"\nformat = "ini"\n')
            file.write(f'files = ["$XDG_CONFIG_HOME/program{number}/program{number}.conf"]\n')
    write("small.toml", 3, 5)
    write("small.ini", 3, 5)
    output(CLI, "set", "-p", "git", "user.name", "Me")
    cases = {
        "a TOML file": ["-f", "small.toml", "section_1.key_1"],
        "an INI file": ["-f", "small.ini", "section_1.key_1"],
        "git's file": ["-p", "git", "user.name"],
    }
    for name, arguments in cases.items():
        runs = [lambda _, home=home: timed(CLI, "get", *arguments, XDG_CONFIG_HOME=home) for home in homes]
        mine, peer = medians(*runs, rounds=5 * ROUNDS)
        report(f"get in {name}, 300 profiles and none", mine[0], peer[0], "ms")


def set_value():
    def python(setup):
        code = f"""import sys; {setup}
data = coder.load(open(sys.argv[1]))
data["section_50"]["key_1"] = sys.argv[2]
coder.dump(data, open(sys.argv[1], "w"))"""
        return lambda name, turn: ["/usr/bin/python3", "-c", code, name, turn]

    peers = {
        "json": ("jq", lambda name, turn: ["sh", "-c", f"jq '.section_50.key_1=\"{turn}\"' {name} >new && mv new {name}"]),
        "ini": ("crudini", lambda name, turn: ["crudini", "--set", name, "section_50", "key_1", turn]),
        "toml": ("tomlkit", python("import tomlkit as coder")),
        "yaml": ("ruamel.yaml", python("import ruamel.yaml; coder = ruamel.yaml.YAML()")),
    }
    for ending, (peer_name, command) in peers.items():
        for name in ["mine", "peer"]:
            write(f"{name}.{ending}", 2400, 20, strings)
        mine, peer = medians(
            knobs_set(f"mine.{ending}"),
            lambda turn: timed(*command(f"peer.{ending}", str(turn))),
            rounds=ROUNDS if ending == "json" else 5,
        )
        report(f"set among 48,000 strings, {peer_name}", mine[0], peer[0], "ms")


def batch():
    def edits(name, keys):
        return lambda _: [float(output(WORK + "/knobs-bench", "batch", name, *keys))]

    shapes = {"tables": (2400, 20, "section_{}.key_1"), "one table": (1, 48_000, "section_0.key_{}")}
    for (shape, (tables, size, key)), ending in itertools.product(shapes.items(), ["json", *LAYOUTS]):
        name, keys = f"batch.{ending}", [key.format(24 * i) for i in range(100)]
        write(name, tables, size, strings)
        hundred, one = medians(edits(name, keys), edits(name, keys[:1]), rounds=11)
        report(f"100 edits and one, {ending}, {shape}", hundred[0], one[0], "ms")


def memory():
    for ending in ["json", *LAYOUTS]:
        for values in [mixed, strings]:
            name = f"{values.__name__}.{ending}"
            megabytes(name, 10, values)
            (mine,) = medians(knobs_set(name, peak), rounds=3)
            report(f"Peak of set in 10 MB, {name}", mine[0], os.path.getsize(name) / 2**20, "MiB")
    for name, (header, line, footer, key) in GRAMMARS.items():
        with open(name, "w") as file:
            for i in itertools.takewhile(lambda _: file.tell() < 1e7, itertools.count()):
                file.write(header.format(i=i) + "".join(line.format(i=i, j=j) for j in range(20)) + footer)
        (mine,) = medians(lambda turn: peak(CLI, "set", "--no-check", "-f", name, key, str(turn)), rounds=1)
        report(f"Peak of set in 10 MB, {name}", mine[0], os.path.getsize(name) / 2**20, "MiB")


def growth():
    for ending in ["json", "ini", "toml", "yaml"]:
        megabytes(f"small.{ending}", 3)
        megabytes(f"large.{ending}", 30)
        large, small = medians(knobs_set(f"large.{ending}"), knobs_set(f"small.{ending}"), rounds=3)
        report(f"set in 30 MB and in 3 MB of {ending}", large[0], small[0], "ms")


def ssh_hosts(count):
    return "".join(f"Host h{i} alias{i}\n  HostName h{i}.example.org\n  User me\n  Port 22\n" for i in range(count))


def many():
    """Files with many of one thing, each beside one with a tenth as many."""
    def text(name, lines):
        def prepare(count):
            os.makedirs(os.path.dirname(f"{count}/{name}"), exist_ok=True)
            with open(f"{count}/{name}", "w") as file:
                file.write(lines(count))
            return f"{count}/{name}"

        return prepare

    def versions(count):
        name = text("versions.toml", lambda _: "a = 0\n" + "".join(f"key_{i:04} = 'some text'\n" for i in range(1500)))(count)
        output(CLI, "set", "editing.keep_versions", "1000")
        output(CLI, "set", "-f", name, "a", "1")
        # The setting stops at 1,000 versions, so the others are copies.
        folder = os.path.dirname(max(glob.glob(os.environ["XDG_STATE_HOME"] + "/knobs/history/*/2.version"), key=os.path.getmtime))
        stored = [open(f"{folder}/{number}.version").read() for number in (2, 1)]
        for number in range(3, count + 1):
            with open(f"{folder}/{number}.version", "w") as file:
                file.write(re.sub(r'("number": ?)\d+', rf"\g<1>{number}", stored[number % 2], count=1))
        return name

    def manual(count):
        text("man/man5/pot.conf.5", lambda count: ".SH KEYS\n.TP\n.B heat\n" + 'Default is "\n' * count)(count)
        return text("pot.conf", lambda _: "heat = 1\n")(count)

    def command(*words, status=0):
        return lambda name, turn: timed(CLI, *(word.format(turn) for word in words), "-f", name, status=status, **INSTALLED)

    def first_line(name, _):
        start = time.monotonic()
        with subprocess.Popen([CLI, "log", "-f", name], stdout=subprocess.PIPE) as log:
            assert log.stdout.readline()
            elapsed = time.monotonic() - start
            log.kill()
        return [elapsed * 1000]

    def uncached(name, turn):
        return timed(CLI, "list", "-f", name, MANPATH=os.path.abspath(os.path.dirname(name) + "/man"),
                     XDG_CACHE_HOME=os.path.abspath(f"cache{turn}"))

    def window(*arguments):
        return lambda name, _: [max(map(float, output(WORK + "/knobs-bench", *(word.format(name) for word in arguments),
                                                      **INSTALLED).split()))]

    hosts = text("ssh_config", ssh_hosts)
    branches = text("a.gitconfig", lambda count: "".join(f'[branch "b{i}"]\n\tremote = origin\n\tmerge = b{i}\n' for i in range(count)))
    pairs = text("tmux.conf", lambda count: "".join(f"set -g @k{i} a\nset -ag @k{i} b\n" for i in range(count)))
    aliases = text("aliases.yaml", lambda count: "a: &a " + "x" * 200_000 + "\nb:\n" + "  - *a\n" * count)
    cases = [
        ("check, {:,} ssh hosts", 10_000, hosts, command("check")),
        ("check, {:,} git branches", 10_000, branches, command("check")),
        ("set, {:,} ssh hosts", 10_000, hosts, command("set", "Host.h5 alias5.Port", "1{}")),
        ("Launch, {:,} ssh hosts", 10_000, hosts, lambda name, _: first_frame(KNOBS, name)[:1]),
        ("Longest stall of an edit, {:,} ssh hosts", 10_000, hosts, window("edit", "{}", '"Host"."h5 alias5".User')),
        # tmux's own parser is quadratic, so its check would only run into the time limit.
        ("set, {:,} tmux pairs", 100_000, pairs, command("set", "@k5", "v{}", "--no-check")),
        ("log's first line, {:,} versions", 5_000, versions, first_line),
        ("Refusal, {:,} YAML aliases", 200_000, aliases, command("list", status=1)),
        ("list, {:,} defaults in a manual", 1_200_000, manual, uncached),
        ("  {:,}, which is past its size limit", 3_000_000, manual, uncached),
    ]
    for title, count, prepare, measure in cases:
        large, small = medians(*(functools.partial(measure, prepare(size)) for size in (count, count // 10)), rounds=3)
        report(title.format(count), large[0], small[0], "ms")
    large, small = medians(*(lambda _, steps=steps: peak(WORK + "/knobs-bench", "undo", hosts(5_000), str(steps))
                             for steps in (2_000, 200)), rounds=1)
    report("Peak of 2,000 undo steps in 350 KB", large[0], small[0], "MiB")


def search():
    for words in [["font"], ["scrollback", "lines"], ["hardware", "decoding"], ["keep", "alive"]]:
        mine, peer = medians(
            lambda _: timed(CLI, "search", *words, **INSTALLED),
            lambda _: timed("man", "-K", "-w", " ".join(words), **INSTALLED),
            rounds=5,
        )
        report(f"search {' '.join(words)}, man -K -w", mine[0], peer[0], "ms")


def idle():
    def wake_ups(process):
        tasks = glob.glob(f"/proc/{process.pid}/task/*/status")
        return {task: sum(int(line.split()[1]) for line in open(task) if "ctxt_switches" in line) for task in tasks}

    write("idle.toml", 3, 5)
    processes = []
    for command in [[KNOBS], [KNOBS, "idle.toml"], [WORK + "/window"]]:
        processes.append(subprocess.Popen(command))
        time.sleep(1)
    # The thread pools of GLib and Dispatch let their threads go within this time.
    time.sleep(20)
    before = [wake_ups(process) for process in processes[:2]]
    time.sleep(10)
    for name, process, earlier in zip(["the home", "a file"], processes, before):
        count = sum(switches - earlier.get(task, 0) for task, switches in wake_ups(process).items())
        print(f"{'Wake-ups in 10 s, unfocused, ' + name:44} {count:7}", flush=True)
    for process in processes:
        process.terminate()
        process.wait()


parts = {
    "launch": launch, "keys": keys, "link": link, "get": get, "profiles": profiles, "set": set_value, "batch": batch,
    "memory": memory, "growth": growth, "many": many, "search": search, "idle": idle,
}
for part in sys.argv[3:] or parts:
    # Knobs reads a file in the folder above that may include the edited one, so the parts must not share a folder.
    os.chdir(tempfile.mkdtemp(dir=os.environ["HOME"]))
    parts[part]()
