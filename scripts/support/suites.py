"""The test suites: what each checks, what it needs, and the jobs that it is run as."""
import ast
import math
import os
import re
import shutil
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / ".build"
RELEASE = BUILD / "optimised/bin"
PROGRAMS = BUILD / "readers/root"
CURRENT_PROGRAMS = BUILD / "current/root"
BUNDLE = "debug/KnobsPackageTests.xctest"
HEADLESS = ROOT / "scripts/support/headless"

# So many tests share a process, and a display if they need one.
TESTS_PER_JOB = 4

# Tests with these names take tens of seconds, and are a suite of their own so that the others stay quick.
STRESS = r"\w+\.(Random|Ending)|.*/test\w*(Hundred|Thousands|AnySystemCall|AtAnyPlace)"

# These modules of Tests/Programs also run against the current versions. Those that trace or signal a program cannot, since
# its process is sid's loader.
CURRENT_MODULES = ["test_checks", "test_coverage", "test_keys", "test_options", "test_precedence"]
# These of their tests expect the programs, paths, defaults or spellings of Debian 12.
DEBIAN_12_TESTS = [
    "test_a_key_of_one_tool_or_one_path_needs_its_section", "test_btop_reads_a_text_with_blanks",
    "test_plain_words_find_the_setting_first", "test_shipped_files_draw_no_complaint_and_no_warning",
    "test_tmux_is_reloaded_only_when_asked",
]

# The only programs that tests in Swift find on their PATH, so that no other that the machine has can matter.
TOOLS = """
    as bash bzip2 cat chmod cp curl dbus-daemon env find flock foot gcc gdbus git gnome-keyring-daemon grep gsettings gzip id
    import ld ldd ln mkdir mount mv patch prlimit realpath rm rmdir secret-tool sed setpriv setsid sh sha256sum sleep tee touch
    unshare weston xdotool xz zstd
""".split()
# The same for data folders, where the manuals would be.
DATA = ["dbus-1", "glib-2.0", "icons", "mime", "themes"]

# Each is a line of shell, for lib.sh.
BUILDS = {
    "debug": "build_debug --build-tests && build_locale",
    "sanitized": "build_sanitized",
    "release": "build_release knobs knobs-cli knobs-helper real-file-edits",
    "programs": "unpack_readers",
    "current": "scripts/support/unpack-current",
}

TOOL_PACKAGES = ["dbus", "locales", "python3-yaml", "python3-jsonschema", "git", "foot", "gcc", "time", "patch", "util-linux", "xz-utils", "zstd", "bzip2"]
DISPLAY_PACKAGES = TOOL_PACKAGES + ["${headless_packages[@]}", "at-spi2-core", "python3-pyatspi"]
GSETTINGS_PACKAGES = ["dconf-gsettings-backend", "gsettings-desktop-schemas", "libglib2.0-bin", "python3-gi", "gir1.2-gtk-3.0"]
READER_PACKAGES = DISPLAY_PACKAGES + ["python3-gi", "gir1.2-glib-2.0", "default-jdk-headless", "cpp"]


@dataclass
class Job:
    command: list
    # The names that are added to the command. Without any, the job counts as one test.
    tests: list = field(default_factory=list)
    variables: dict = field(default_factory=dict)


@dataclass
class Suite:
    about: str
    # Takes a function that tells whether a test is wanted.
    jobs: Callable
    needs: list = field(default_factory=list)
    packages: list = field(default_factory=list)


def link_tools():
    """Makes the PATH and the data folder of the tests in Swift, and returns the variables that name them."""
    folder = BUILD / "tools"
    links = {f"bin/{name}": shutil.which(name) for name in TOOLS} | {f"share/{name}": f"/usr/share/{name}" for name in DATA}
    for name, target in links.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        if target and not (folder / name).is_symlink():
            (folder / name).symlink_to(target)
    return [f"PATH={folder}/bin", f"XDG_DATA_DIRS={folder}/share", "MANPATH=", f"LOCPATH={BUILD}/locales:/usr/lib/locale"]


def batches(tests):
    """Neighbours take alike long, so they go to different jobs."""
    count = math.ceil(len(tests) / TESTS_PER_JOB)
    return [tests[start::count] for start in range(count)]


def swift(names, display=False, bundle=BUILD / BUNDLE, **variables):
    """`names` is a pattern for the start of the tests' full names."""
    def jobs(is_wanted):
        listed = subprocess.check_output([BUILD / BUNDLE, "--list-tests"], text=True).split()
        tests = [name for name in listed if re.match(names, name) and is_wanted(name)]
        command = [HEADLESS, *([] if display else ["--no-display"]), "env", *link_tools(), bundle]
        return [Job(command + [",".join(batch)], batch, variables) for batch in batches(tests)]

    return jobs


def quick(target, **options):
    return swift(f"(?!{STRESS}){target}", **options)


def python(folder, *wrapper, programs=PROGRAMS):
    def tests_in(file):
        for case in ast.parse(file.read_text()).body:
            for member in case.body if isinstance(case, ast.ClassDef) else []:
                if getattr(member, "name", "").startswith("test_"):
                    yield f"{file.stem}.{case.name}.{member.name}"

    def jobs(is_wanted):
        files = sorted((ROOT / "Tests" / folder).glob("test_*.py"))
        tests = [name for file in files for name in tests_in(file) if is_wanted(name)]
        paths = ":".join(str(ROOT / "Tests" / name) for name in (folder, "Programs", "Driver"))
        variables = {"PYTHONPATH": paths, "KNOBS": str(RELEASE / "knobs"), "KNOBS_PROGRAMS": str(programs)}
        command = [*wrapper, HEADLESS, "/usr/bin/python3", "-B", "-m", "unittest"]
        return [Job(command + batch, batch, variables) for batch in batches(tests)]

    return jobs


def script(*command, **variables):
    return lambda is_wanted: [Job(list(command), variables=variables)] if is_wanted(Path(command[-1]).name) else []


def readers(*names):
    return script(HEADLESS, "/usr/bin/python3", "-B", ROOT / "Tests/Readers/main.py", PROGRAMS, *names, KNOBS_CLI=str(RELEASE / "knobs-cli"))


def real_files(is_wanted):
    return script(RELEASE / "real-file-edits")(is_wanted) if "KNOBS_CORPUS" in os.environ else []


def current_versions(is_wanted):
    def is_reused(name):
        module, _, test = name.split(".")
        return module in CURRENT_MODULES and test not in DEBIAN_12_TESTS and is_wanted(name)

    own, reused = (python(folder, programs=CURRENT_PROGRAMS) for folder in ("Current", "Programs"))
    return own(is_wanted) + reused(is_reused) + readers("current")(is_wanted)


# The longest come first, so that no core is left with one of them at the end.
QUICK = {
    "stress": Suite("Long runs of random edits, faults and kills", swift(STRESS, display=True), ["debug"], DISPLAY_PACKAGES),
    "commands": Suite("The commands, as processes", quick("CommandTests"), ["debug"], TOOL_PACKAGES),
    "store": Suite("ConfigStore and its files", quick("StoreTests"), ["debug"], TOOL_PACKAGES),
    "document": Suite("The formats and their edits", quick("DocumentTests"), ["debug"], TOOL_PACKAGES),
    "window": Suite("The preferences window, under Xvfb", quick("WindowTests", display=True), ["debug"], DISPLAY_PACKAGES),
    "session": Suite(
        "The programs' windows, as a screen reader has them", quick("SessionTests", display=True), ["debug"],
        DISPLAY_PACKAGES + ["weston", "gir1.2-gtk-3.0", "gsettings-desktop-schemas", "libglib2.0-bin"]),
    "binding": Suite("Observables and controls, under Xvfb", quick("BindingTests", display=True), ["debug"], DISPLAY_PACKAGES),
    "keyring": Suite(
        "Passwords, with a real GNOME Keyring", quick("KeyringTests", display=True), ["debug"],
        DISPLAY_PACKAGES + ["gnome-keyring", "libsecret-tools", "libglib2.0-bin"]),
    "schema": Suite("JSON Schema, and the forms of files", quick("SchemaTests"), ["debug"], TOOL_PACKAGES),
    "manual": Suite("The readers of manuals", quick("ManualTests"), ["debug"], TOOL_PACKAGES),
}

# The examples have a build of their own, and come late so that it does not hold up the release build.
SLOW = {
    "lint": Suite("Formatting, the layers and the translations", script(ROOT / "scripts/support/lint")),
    "corpus": Suite("Each value of the real files in KNOBS_CORPUS", real_files, ["release"]),
    "limits": Suite(
        "Limits on time and memory, and secrets in every format", swift("LimitTests", display=True),
        ["debug", "release"], DISPLAY_PACKAGES),
    "package": Suite(
        "The Debian packages", script(ROOT / "Tests/Package/run"), ["release"],
        DISPLAY_PACKAGES + "desktop-file-utils appstream lintian shared-mime-info python3-gi zsh fish strace".split()
        + ["${meson_packages[@]}"]),
    "examples": Suite(
        "The programs in the README and the guides, of today and of the last release",
        script(ROOT / "Tests/Examples/run"), [], DISPLAY_PACKAGES),
    "readers": Suite(
        "What each format's real program reads after an edit",
        readers(), ["release", "programs"], READER_PACKAGES),
    "differential": Suite(
        "Random edits of awkward files, against what each program then has",
        script("/usr/bin/python3", "-B", ROOT / "Tests/Differential/main.py", PROGRAMS, KNOBS_CLI=str(RELEASE / "knobs-cli")),
        ["release", "programs"], TOOL_PACKAGES + ["python3-gi", "gir1.2-glib-2.0", "default-jdk-headless"]),
    "system": Suite(
        "Unlock, with the real pkexec and polkitd; it needs root or sudo", python("System", ROOT / "Tests/System/run"),
        ["release", "programs"], DISPLAY_PACKAGES + ["pkexec", "polkitd", "sudo", "strace", "acl"]),
    "programs": Suite(
        "The profiles, with the real programs and manuals", python("Programs", "env"),
        ["release", "programs"], DISPLAY_PACKAGES + GSETTINGS_PACKAGES + ["strace"]),
    # GTK never frees its globals. That widgets and closures are freed is proved with weak references instead.
    "memory": Suite(
        "The binding suite under AddressSanitizer",
        swift("BindingTests", True, BUILD / "sanitized" / BUNDLE, ASAN_OPTIONS="detect_leaks=0", G_SLICE="always-malloc"),
        ["debug", "sanitized"], DISPLAY_PACKAGES),
}

# Debian sid changes daily, so these can fail without a change to Knobs. No group has them, and CI does not run them.
ON_REQUEST = {
    "current": Suite(
        "The profiles, with the programs and manuals of Debian sid", current_versions, ["release", "programs", "current"],
        READER_PACKAGES),
}
