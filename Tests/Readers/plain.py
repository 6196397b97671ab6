"""Makes random edits of files whose reader is not known. Each common reader that read the old file as it was meant must
read the new one so too, unless Knobs refused the edit."""
import configparser
import os
import random
from collections import Counter

from gi.repository import GLib

import libraries
import programs
from programs import Unreadable

FILES, EDITS = 60, 8
WORDS = ["word", "two words", "/a/b.c", "42", "1.5", "-3", "a-b_c", "Zoë", "a:b", "a@b", "*", "<x>", "[x]", "a+b", "a?", ""]
SIGNS = [
    "a,b", "a=b", "50%", "%(a)s", "a!", "~/a", "(a)", "a|b", "a&b", "a^b", "{a}", "$a", "${a}", "@a", "@@a", "none", "on top",
    "yes", "true", "Off", "#abc", "a#b", "a #b", "a;b", "a ; b", "a\\b", "a\\", "it's", '"q"', " a", "a ", "a\tb", "a\nb",
]


def flat(sections):
    found = {}
    for name, value in sections.items():
        is_section = isinstance(value, dict) or value == []
        found |= {f"{name}.{key}": text for key, text in dict(value).items()} if is_section else {name: value}
    return found


def python(file, _):
    parser = configparser.ConfigParser()
    try:
        parser.read(file, encoding="utf-8")
        return flat({name: dict(parser[name]) for name in parser.sections()})
    except configparser.Error as error:
        raise Unreadable(error) from error


def glib(file, _):
    keys = GLib.KeyFile()
    try:
        keys.load_from_file(str(file), GLib.KeyFileFlags.NONE)
        return flat({name: {key: keys.get_string(name, key) for key in keys.get_keys(name)[0]} for name in keys.get_groups()[0]})
    except GLib.Error as error:
        raise Unreadable(error) from error


def php(file, _):
    # It has had no such comments since version 7, and only happens to pass over some.
    if "\n#" in "\n" + file.read_text():
        raise Unreadable("a comment")
    return flat(libraries.php_with_sections(file))


def java(file, keys):
    """It has no sections, so it takes each header for a key. The keys here are unique without theirs."""
    names = {key.split(".")[-1]: key for key in keys}
    return {names.get(key, key): value for key, value in libraries.java(file).items() if not key.startswith("[")}


READERS = {
    "configparser": python, "GKeyFile": glib, "PHP": php, "KConfig": programs.kconfig,
    "QSettings": lambda file, _: libraries.qt_in_utf8(file), "Java": java,
}


def readers_of(file, values, keys):
    def agrees(read):
        try:
            return read(file, keys) == values
        except Unreadable:
            return False

    return {name for name, read in READERS.items() if agrees(read)}


def make_file(chance):
    """Half of the files have only what all readers take alike."""
    is_simple = chance.random() < 0.5
    separator = chance.choice(["=", " = "])
    quote = "" if is_simple else chance.choice(["", "", '"'])
    lines, values = [], {}
    for section in ["s", "t"] if is_simple or chance.random() < 0.7 else [""]:
        lines += [f"[{section}]"] * bool(section)
        for _ in range(2):
            key, value = f"k{len(values)}", chance.choice(WORDS + ([] if is_simple else SIGNS[:20]))
            lines += [chance.choice("#;") + " a note"] * (not is_simple and chance.random() < 0.15)
            lines.append(f"{key}{separator}{quote}{value}{quote}".rstrip())
            values[f"{section}.{key}".lstrip(".")] = value
    return chance.choice(["\n", "\r\n"]).join(lines) + chance.choice(["\n", ""]), values


def try_file(number, knobs, folder):
    chance, counts, failures = random.Random(f"{number} {os.environ.get('KNOBS_SEED', '')}"), Counter(), []
    text, values = make_file(chance)
    file = folder / f"{number}.ini"
    file.write_bytes(text.encode())
    new_keys = ["s.n0", "t.n1", "u.n2", "n3"]
    keys = [*values, *new_keys]
    readers = readers_of(file, values, keys)
    for _ in range(EDITS):
        key, value, before = chance.choice(keys), chance.choice(WORDS + SIGNS + [None] * 8), file.read_bytes()
        if value is None and (key not in values or len(values) < 3):
            continue
        done = knobs("unset", "-f", file, key) if value is None else knobs("set", "-f", file, "--", key, value)
        if done.returncode:
            assert done.returncode == 1 and "--no-check" in done.stderr and file.read_bytes() == before, done
            counts["refused"] += 1
            continue
        # Over a truth value, another takes the file's word.
        value = knobs("get", "-f", file, key).stdout[:-1] if value == "true" else value
        values = {name: text for name, text in (values | {key: value}).items() if text is not None}
        now = readers_of(file, values, keys)
        if readers - now:
            failures.append(f"plain: {readers - now} misread {key} = {value!r}, from {before!r} to {file.read_bytes()!r}")
        counts["read alike by all six" if len(readers) == len(READERS) else "by some"] += 1
        readers = now
    return counts, failures
