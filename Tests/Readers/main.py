"""Edits files with Knobs, and holds each edit to what the file's own program then reads."""
import os
import random
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HOME = tempfile.TemporaryDirectory(prefix="knobs-")
os.environ["HOME"] = HOME.name

import cases
import plain
from dialects import CURRENT_DIALECTS, DIALECTS
from programs import Unreadable

ORDINARY = ["plain", "two words", "a.b-c_d", "42", "Zoë"]
AWKWARD = [
    "", " lead", "trail ", "a  b", "a\tb", "#x", "a #b", "a#b", "a;b", "a ; b", ";", "a;", "it's", 'say "hi"', '"q"', "'q'",
    '"', "'", "a\"b'c", "$x", "a$", "${x}", "$(echo ran)", "`x`", "~", "a\\b", "a\\\\b", "end\\", "\\n", "\\;", "a=b", "=",
    "a:b", "[x]", "{x}", "x {", "}", "*", "日本", "a\u00a0", "two\nlines",
    "a,b", "50%", "@@a", "é1", "😀", "a!", "-a",
]


def knobs(*arguments):
    # This is about grammar, so the values need not make sense to the program, and no check is to be found.
    environment = {"HOME": HOME.name, "LANG": "C.UTF-8", "PATH": HOME.name}
    return subprocess.run([os.environ["KNOBS_CLI"], *arguments], env=environment, capture_output=True, text=True)


class Trial:
    """One file of one dialect, which is edited again and again."""

    def __init__(self, dialect, text, folder):
        self.dialect, self.file = dialect, Path(folder, dialect.file)
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.file.write_text(text)
        self.values = dialect.read(self.file)
        self.counts = Counter()

    def set(self, key, text):
        before, value = self.file.read_bytes(), self.dialect.start + self.dialect.spell(text)
        done = knobs("set", "-f", self.file, "--", key, value)
        if done.returncode:
            assert done.returncode == 1 and done.stderr and self.file.read_bytes() == before, done
            assert text not in ORDINARY, f"refused: {done.stderr}"
            self.counts["refused"] += 1
        else:
            self.expect(key, lambda read: read == value or (value == "" and read is None))

    def unset(self, key):
        self.set(key, "gone")
        done = knobs("unset", "-f", self.file, "--", key)
        assert done.returncode == 0, done.stderr
        self.expect(key, lambda read: "gone" not in str(read))

    def expect(self, key, is_right):
        values, names = self.dialect.read(self.file), self.dialect.keys[key]
        assert all(is_right(values.get(name)) for name in names), f"it reads {[values.get(name) for name in names]}"
        changed = {name for name in {*values, *self.values} if values.get(name) != self.values.get(name)}
        assert changed <= set(names), f"it also changed {changed - set(names)}"
        self.values = values
        self.counts["exact"] += 1


def try_dialect(name):
    dialect, counts, failures = (DIALECTS | CURRENT_DIALECTS)[name], Counter(), []
    chance = random.Random(name + os.environ.get("KNOBS_SEED", ""))
    for text in dialect.texts:
        with tempfile.TemporaryDirectory(dir=HOME.name) as folder:
            trial = Trial(dialect, text, folder)
            # None removes the key, so that the next value for it is added.
            values = ORDINARY + AWKWARD + [None] * 8
            for value in chance.sample(values, len(values)):
                key, before = chance.choice(list(dialect.keys)), trial.file.read_bytes()
                try:
                    trial.unset(key) if value is None else trial.set(key, value)
                except (AssertionError, Unreadable) as error:
                    new = set(trial.file.read_bytes().splitlines()) - set(before.splitlines())
                    failures.append(f"{name}: {key} = {value!r}, written as {new}: {error}")
                    trial.file.write_bytes(before)
            counts += trial.counts
    print(f"{name}: {dict(sorted(counts.items()))}", flush=True)
    return failures


def try_case(case):
    with tempfile.TemporaryDirectory(dir=HOME.name) as folder:
        try:
            case.run(knobs, Path(folder))
        except (AssertionError, Unreadable) as error:
            return [f"{case.file}: {case.text!r}, {case.edit}: {error}"]
    return []


def try_plain_edits(pool):
    results = list(pool.map(lambda number: plain.try_file(number, knobs, Path(HOME.name)), range(plain.FILES)))
    counts = sum((counts for counts, _ in results), Counter())
    print(f"plain edits: {dict(sorted(counts.items()))}", flush=True)
    assert counts["read alike by all six"] > plain.FILES, "too few edits were made to tell"
    return [failure for _, failures in results for failure in failures]


def main(names):
    failures = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        chosen = CURRENT_DIALECTS if names == ["current"] else names or DIALECTS
        for found in pool.map(try_dialect, [name for name in chosen if name in DIALECTS | CURRENT_DIALECTS]):
            failures += found
        if not names or "cases" in names:
            failures += [failure for found in pool.map(try_case, cases.CASES) for failure in found]
        if not names or "plain" in names:
            failures += try_plain_edits(pool)
    print("\n".join(failures) or "Each program reads what was set.")
    return bool(failures)


sys.exit(main(sys.argv[2:]))
