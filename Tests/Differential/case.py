"""One case: a generated set of files and a sequence of edits, each held to what the program then reads."""
import os
import re
import shlex
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

import programs
from model import IN_BLOCK, TEXT, Setting
from writer import GENERATED, Writer

EDITS_PER_CASE = 5
KNOBS = Path(os.environ["KNOBS_CLI"]).resolve()


class Wrong(Exception):
    def __init__(self, expected, got):
        super().__init__(f"expected: {expected}\ngot: {got}")


@dataclass(frozen=True)
class Outcome:
    verdict: str

    # The message of a refusal, or the way to reproduce a wrong edit.
    details: str = ""


@dataclass(frozen=True)
class Edit:
    setting: Setting

    # The only file that may change, or None to leave the choice to Knobs.
    file: Optional[Path]
    value: str
    flags: tuple = ()

    # The edit takes back an earlier one, which set the value.
    is_unset: bool = False

    def arguments(self):
        if self.is_unset:
            return ["unset", "--", self.setting.key]
        return ["set", *self.flags, "--", self.setting.key, self.value]


def is_protected(file, text):
    return "theme" in file.name or GENERATED.encode() in text


class Case:
    def __init__(self, program, seed, folder, cache):
        self.program, self.home = program, folder / "home"
        self.home.mkdir()

        # The readers take their home from the process, and none may find a project's files in the current folder.
        os.environ["HOME"] = str(self.home)
        os.chdir(self.home)
        self.environment = programs.environment(
            MANPATH=str(programs.ROOT / "usr/share/man"), XDG_CACHE_HOME=str(cache), XDG_RUNTIME_DIR=str(folder),
            XDG_STATE_HOME=str(folder / "state"), XDG_CONFIG_DIRS=str(folder / "xdg"),
            **{name: os.path.expanduser(value) for name, value in program.variables.items()})

        self.writer = Writer(seed, program, self.home)
        program.generate(self.writer)
        generated = self.paths()
        self.values = self.read()
        self.readers_files = self.paths() - generated

        # For each key, the last edit that wrote it.
        self.written = {}

    def paths(self):
        return {path for path in self.home.rglob("*") if path.is_file()}

    def files(self):
        return {path: path.read_bytes() for path in sorted(self.paths() - self.readers_files)}

    def read(self):
        return self.program.read(self.writer.main_file)

    def command(self, file, arguments):
        program = ["-p", self.program.id] if self.program.has_default_file else []
        return [arguments[0], *program, *(["-f", str(file)] if file else []), *arguments[1:]]

    def knobs(self, file, arguments):
        return subprocess.run(
            [KNOBS, *self.command(file, arguments)], env=self.environment, stdin=subprocess.DEVNULL,
            capture_output=True, text=True, timeout=120)

    def expanded(self, text):
        return re.sub(r"^~|\$HOME|\$\{HOME\}", str(self.home), text)

    def draw_edit(self, files):
        if self.written and self.writer.maybe(0.3):
            earlier = self.written.pop(self.writer.choice(sorted(self.written)))
            return Edit(earlier.setting, earlier.file, earlier.value, is_unset=True)

        # A second draw keeps the edits that may rightly be refused well under the limit.
        edit = self.draw_set(files)
        return self.draw_set(files) if self.is_contested(edit, files) else edit

    def draw_set(self, files):
        file = self.draw_file(files)
        is_in_block = file is not None and file.parent.name == IN_BLOCK
        setting = self.writer.choice([setting for setting in self.program.settings if not (is_in_block and setting.heirs)])
        if self.program.expands and setting.option.kind is TEXT and self.writer.maybe(0.4):
            value = self.writer.choice(["$HOME/v", "${HOME}/a b", "~/v"]) + str(next(self.writer.serials))
            return Edit(setting, file, value, (self.writer.choice(["--literal", "--expand"]),))
        return Edit(setting, file, self.writer.value(setting.option.kind))

    def draw_file(self, files):
        if not self.program.has_default_file:
            drop_ins = [file for file in files if self.program.drop_ins and file.match(self.program.drop_ins)]
            return self.writer.choice(sorted({self.writer.main_file, *drop_ins}))
        if self.writer.maybe(0.8):
            return None
        return self.writer.choice([file for file, text in files.items() if not is_protected(file, text)])

    @staticmethod
    def may_change(edit, file, text):
        return file == edit.file if edit.file else not is_protected(file, text)

    def is_contested(self, edit, files):
        """Whether the key stands in a file that the edit must leave alone."""
        others = b"".join(text for file, text in files.items() if not self.may_change(edit, file, text))
        return any(spelling.encode() in others for spelling in edit.setting.option.spellings)

    def try_edit(self):
        before = self.files()
        edit = self.draw_edit(before)
        done = self.knobs(edit.file, edit.arguments())
        after = self.files()
        try:
            self.check_files(edit, done, before, after)
            values = self.values if done.returncode else self.check_values(edit)
            self.check_reports(edit, values, was_set=not done.returncode and not edit.is_unset)
        except Wrong as wrong:
            self.restore(before)
            return Outcome("wrong", self.reproducer(edit, before, after, wrong))
        if done.returncode:
            return Outcome("refused", self.gist(edit, done.stderr))
        self.values = values
        if after != before and not edit.is_unset:
            self.written[edit.setting.key] = edit
        return Outcome("right")

    def check_files(self, edit, done, before, after):
        if done.returncode not in (0, 1) or (done.returncode and not done.stderr):
            raise Wrong("exit 0, or exit 1 with a message", f"exit {done.returncode}, {done.stderr!r}")
        for file in sorted({*before, *after}):
            if before.get(file) == after.get(file):
                continue
            if done.returncode:
                raise Wrong("no change after a refusal", f"a change to {file}, and {done.stderr!r}")
            if not self.may_change(edit, file, before.get(file, b"")):
                raise Wrong(f"no change to {file}", "a change")

    def check_values(self, edit):
        """Returns what the program now reads."""
        try:
            values = self.read()
        except programs.Unreadable as error:
            raise Wrong("files that the program reads", repr(str(error)[-300:])) from error

        setting, read = edit.setting, values.get(edit.setting.name)
        value = self.expanded(edit.value) if "--expand" in edit.flags else edit.value
        inheriting = setting.inheriting(self.values)
        if edit.is_unset:
            if setting.option.kind.is_unique and setting.agrees(value, read):
                raise Wrong(f"{setting.name} is no longer {value!r}", repr(read))
            may_differ = inheriting
        else:
            if not setting.agrees(value, read):
                raise Wrong(f"{setting.key} is {value!r}", f"{setting.name} is {read!r}")
            may_differ = {name for name in inheriting if values.get(name) == read}

        for name in sorted({*values, *self.values} - may_differ - {setting.name, *setting.hides}):
            if values.get(name) != self.values.get(name):
                raise Wrong(f"{name} is still {self.values.get(name)!r}", repr(values.get(name)))
        return values

    def check_reports(self, edit, values, was_set):
        """Holds `get --effective` to the reader, for the edited key and two others."""
        others = [setting for setting in self.program.settings if setting != edit.setting]
        file = None if self.program.has_default_file else self.writer.main_file
        for setting in [edit.setting, *self.writer.sample(others, min(2, len(others)))]:
            done = self.knobs(file, ["get", "--effective", "--", setting.key])
            if done.returncode == 1 and not (was_set and setting == edit.setting):
                continue
            printed, read = done.stdout.removesuffix("\n"), values.get(setting.name)
            meanings = [printed, self.expanded(printed)] if self.program.expands else [printed]
            if done.returncode or not any(setting.agrees(meaning, read) for meaning in meanings):
                got = f"exit {done.returncode}, {done.stderr!r}" if done.returncode else repr(printed)
                raise Wrong(f"get --effective {setting.key} agrees with {setting.name} = {read!r}", got)

    def restore(self, files):
        for file in self.files().keys() - files.keys():
            file.unlink()
        for file, text in files.items():
            file.write_bytes(text)

    def reproducer(self, edit, before, after, wrong):
        lines = [f"{file}: {text.decode()!r}" for file, text in before.items()]
        lines.append("knobs " + shlex.join(self.command(edit.file, edit.arguments())))
        lines += [f"wrote {file}: {text.decode()!r}" for file, text in after.items() if text != before.get(file)]
        return "\n".join([*lines, str(wrong)]).replace(str(self.home), "<home>")

    @staticmethod
    def gist(edit, message):
        """The message without what is particular to the case, so that refusals of one kind are counted together."""
        names = "|".join(map(re.escape, [edit.setting.key, *edit.setting.option.spellings]))
        message = re.sub(rf"(?i)(?<!\w)({names})(?!\w)", "KEY", message.splitlines()[-1])
        return re.sub(r"\d+", "N", re.sub(r"~?/[\w./@-]+(:\d+)*", "FILE", message))


def run_case(program, seed, scratch):
    """Returns the outcome of each edit. A wrong edit is taken back, so that the next starts from sound files."""
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        case = Case(program, seed, Path(folder), scratch / "cache")
        return [case.try_edit() for _ in range(EDITS_PER_CASE)]
