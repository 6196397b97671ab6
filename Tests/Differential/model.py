"""What the test knows of a program: how to write its files, how to ask it, and what an edit may touch."""
from dataclasses import dataclass, field
from typing import Callable

# The folder of the files that are included inside a block. A key without a block means that one there, not a default.
IN_BLOCK = "in-block"

TRUTH = {word: True for word in ("yes", "true", "on", "1")} | {word: False for word in ("no", "false", "off", "0", "")}


@dataclass(frozen=True)
class Kind:
    """A type of value. Its templates take a serial number, so that a value tells which line it came from."""

    templates: tuple

    # Brings the spellings of one value to one form.
    normalise: Callable = str

    @property
    def is_unique(self):
        return "{}" in self.templates[0]


def truth(text):
    return TRUTH.get(text.lower(), text)


def number(text):
    try:
        return float(text)
    except ValueError:
        return text


def switch(*words):
    return Kind(words, truth)


WORD = Kind(("v{}",))
WORDS = Kind(("v{}", "two words{}"))
TEXT = Kind(("v{}", "two words{}", "it's #{}", "a=b;{}"))
NUMBER = Kind(("{}",), number)
YES_NO = switch("yes", "no")


@dataclass(frozen=True)
class Option:
    """A key as it stands in a file."""

    name: str
    kind: Kind

    # Its other spellings and synonyms, and the lines that only it can have.
    aliases: tuple = ()
    forms: tuple = ()

    @property
    def spellings(self):
        return (self.name, *self.aliases)


def texts(*names):
    return [Option(name, TEXT) for name in names]


@dataclass(frozen=True)
class Setting:
    """A key as Knobs' commands take it."""

    key: str
    option: Option

    # The name under which the reader reports it, and whether that is the key's opposite.
    name: str
    is_inverted: bool = False

    # For a default, the names that may inherit it. An heir has no line of its own, and may therefore change, if it has
    # the value of one of the witnesses: the heirs to which no file gives such a line.
    heirs: tuple = ()
    witnesses: tuple = ()

    # The names that the program drops while this one has a value.
    hides: tuple = ()

    def inheriting(self, values):
        defaults = [values.get(name) for name in (self.name, *self.witnesses)]
        return {name for name in (*self.heirs, *self.witnesses) if values.get(name) in defaults}

    def agrees(self, text, read):
        """Whether the text, in this key's terms, is what the reader printed."""
        if not isinstance(read, str):
            return False
        meant = self.option.kind.normalise(text)
        if self.is_inverted and isinstance(meant, bool):
            meant = not meant
        return meant == self.option.kind.normalise(read)


def settings_of(options, section=None):
    """For a reader that reports each key under the name that Knobs has for it."""
    keys = {f"{section}.{option.name}" if section else option.name: option for option in options}
    return [Setting(key, option, key) for key, option in keys.items()]


@dataclass(frozen=True)
class Program:
    id: str

    # The main file, under the home folder.
    file: str

    # Takes a Writer, and writes a set of files.
    generate: Callable

    # Takes the main file's path, and returns the values that the program has.
    read: Callable
    settings: list

    # Its share of the edits.
    weight: int = 1

    # Whether `-p` finds the files. If not, `-f` names the main file, or a drop-in whose path has this pattern.
    has_default_file: bool = False
    drop_ins: str = ""

    # Whether values expand `$HOME` and `~`, so that an edit must say what it means.
    expands: bool = False

    comment: str = "#"
    takes_crlf: bool = True

    # For Knobs' environment. A leading `~` is the home folder.
    variables: dict = field(default_factory=dict)
