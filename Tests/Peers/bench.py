"""The measurements of scripts/bench, which builds the programs and provides a display and a scratch HOME."""

import glob
import json
import os
import statistics
import subprocess
import sys
import time

WORK = sys.argv[1]
KNOBS = WORK + "/knobs"
ROUNDS = 41


def output(*command, **variables):
    return subprocess.run(command, env=os.environ | variables, check=True, capture_output=True, text=True).stdout


def medians(*measurements, rounds=ROUNDS):
    """Takes the measurements in turn, after one round to warm up. Each returns a tuple of figures."""
    results = [[measure(turn) for measure in measurements] for turn in range(rounds + 1)][1:]
    return [[statistics.median(figures) for figures in zip(*series)] for series in zip(*results)]


def report(what, mine, peer, unit):
    print(f"{what:44} {mine:9.1f} {unit:3} beside {peer:9.1f} {unit:3} ratio {mine / peer:6.3f}", flush=True)


def write(name, sections, keys):
    """A config file of text, whole numbers, switches and fractions."""
    data = {
        f"section_{i}": {f"key_{j}": [f"some text value {j}", i * j, j % 8 == 2, j + 0.5][j % 4] for j in range(keys)}
        for i in range(sections)
    }
    header, line = ("{}:\n", "  {}: {}\n") if name.endswith("yaml") else ("[{}]\n", "{} = {}\n")
    with open(name, "w") as file:
        if name.endswith("json"):
            return json.dump(data, file, indent=2)
        for section, table in data.items():
            file.write("# About this section\n" + header.format(section))
            file.writelines(line.format(key, json.dumps(value)) for key, value in table.items())


def megabytes(name, size):
    write(name, 100, 20)
    write(name, round(100 * size * 1e6 / os.path.getsize(name)), 20)


def launch():
    def first_frame(*command):
        start = time.monotonic_ns()
        moment, memory = output(*command, GTK_MODULES=WORK + "/first-frame.so").split()
        return (int(moment) * 1000 - start) / 1e6, int(memory) / 2**20

    write("pages.toml", 400, 30)
    write("page.toml", 1, 12000)
    cases = {"AppConfig": [], "12,000 settings": ["pages.toml"], "12,000 settings on one page": ["page.toml"]}
    for name in ["starship", "glamour"]:
        cases |= {name: [path] for path in glob.glob(f"{os.environ.get('KNOBS_CORPUS')}/schemas/{name}/config.*")}
    for name, arguments in cases.items():
        mine, peer = medians(lambda _: first_frame(KNOBS, *arguments), lambda _: first_frame(WORK + "/window"))
        report(f"Launch, {name}", mine[0], peer[0], "ms")
        if not arguments:
            report("Memory at the first frame, AppConfig", mine[1], peer[1], "MiB")


def keys():
    megabytes("large.toml", 1)
    write("pages.toml", 400, 30)
    cases = {
        "Keystroke in a row of a 1 MB file": ["the quick brown fox", "large.toml", "section_900.key_4"],
        "Search keystroke over 12,000 settings": ["section_217 value 12", "pages.toml"],
    }
    for name, arguments in cases.items():
        runs = [[float(line) for line in output(WORK + "/knobs-bench", "keys", *arguments).split()] for _ in range(3)]
        times = [statistics.median(same_key) for same_key in zip(*runs)]
        report(name, statistics.median(times), 16, "ms")
        report("  the slowest of those keys", max(times), 16, "ms")


def link():
    mine, peer = medians(
        lambda _: [float(output(WORK + "/knobs-bench", "link"))], lambda _: [float(output(WORK + "/binding"))]
    )
    report("Two-way update, g_object_bind_property", mine[0], peer[0], "ns")


def timed(*command):
    """The milliseconds and the peak MiB of a whole process. A child of Python's would count Python's peak too."""
    start = time.monotonic()
    peak = output("/usr/bin/time", "--format=%M", "--output=/dev/stdout", *command)
    return (time.monotonic() - start) * 1000, int(peak) / 1024


def knobs_set(name):
    return lambda turn: timed(KNOBS, "set", "-f", name, "section_50.key_1", str(turn))


def set_value():
    def python(setup):
        code = f"""import sys; {setup}
data = coder.load(open(sys.argv[1]))
data["section_50"]["key_1"] = int(sys.argv[2])
coder.dump(data, open(sys.argv[1], "w"))"""
        return lambda name, turn: ["/usr/bin/python3", "-c", code, name, turn]

    peers = {
        "json": ("jq", lambda name, turn: ["sh", "-c", f"jq .section_50.key_1={turn} {name} >new && mv new {name}"]),
        "ini": ("crudini", lambda name, turn: ["crudini", "--set", name, "section_50", "key_1", turn]),
        "toml": ("tomlkit", python("import tomlkit as coder")),
        "yaml": ("ruamel.yaml", python("import ruamel.yaml; coder = ruamel.yaml.YAML()")),
    }
    for ending, (peer_name, command) in peers.items():
        for name in ["mine", "peer"]:
            megabytes(f"{name}.{ending}", 1)
        mine, peer = medians(
            knobs_set(f"mine.{ending}"),
            lambda turn: timed(*command(f"peer.{ending}", str(turn))),
            rounds=ROUNDS if ending == "json" else 5,
        )
        report(f"knobs set in 1 MB, {peer_name}", mine[0], peer[0], "ms")


def growth():
    for ending in ["json", "ini", "toml", "yaml"]:
        megabytes(f"small.{ending}", 3)
        megabytes(f"large.{ending}", 30)
        large, small = medians(knobs_set(f"large.{ending}"), knobs_set(f"small.{ending}"), rounds=3)
        report(f"knobs set in 30 MB and in 3 MB of {ending}", large[0], small[0], "ms")
        report("  peak memory", large[1], small[1], "MiB")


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
    for name, process, earlier in zip(["AppConfig", "a file"], processes, before):
        count = sum(switches - earlier.get(task, 0) for task, switches in wake_ups(process).items())
        print(f"{'Wake-ups in 10 s, unfocused, ' + name:44} {count:7}", flush=True)
    for process in processes:
        process.terminate()
        process.wait()


os.chdir(os.environ["HOME"])
parts = {"launch": launch, "keys": keys, "link": link, "set": set_value, "growth": growth, "idle": idle}
for part in sys.argv[2:] or parts:
    parts[part]()
