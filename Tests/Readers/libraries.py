"""The readers that are libraries. Each runs in a process of its own, which answers each path with a line of JSON."""
import json
import subprocess
import threading
from pathlib import Path

from programs import ROOT, Unreadable, environment


class Server:
    def __init__(self, *command, **variables):
        self.command, self.variables, self.process, self.lock = command, variables, None, threading.Lock()

    def __call__(self, file):
        with self.lock:
            self.process = self.process or subprocess.Popen(
                self.command, env=environment(**self.variables), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
            print(file, file=self.process.stdin, flush=True)
            values = json.loads(self.process.stdout.readline())
        if values is None:
            raise Unreadable(self.command[0])
        return values


QT = """
import json, shutil, sys, tempfile
from PyQt5.QtCore import QSettings
for line in sys.stdin:
    # Qt keeps what it has read of a path.
    copy = tempfile.mktemp(dir=sys.argv[1])
    shutil.copy(line[:-1], copy)
    settings = QSettings(copy, QSettings.IniFormat)
    if sys.argv[2:]:
        settings.setIniCodec(sys.argv[2])
    values = {key.replace("/", "."): settings.value(key) for key in settings.allKeys()}
    print(json.dumps(None if settings.status() else values, default=str), flush=True)
"""
NODE = """
const ini = require(process.argv[1]), fs = require("fs")
require("readline").createInterface({input: process.stdin})
  .on("line", path => console.log(JSON.stringify(ini.parse(fs.readFileSync(path, "utf8")))))
"""
PHP = """
while ($path = fgets(STDIN)) {
  $values = @parse_ini_file(rtrim($path), true);
  echo $values === false ? "null" : json_encode((object) $values), "\n";
}
"""
PACKAGES = str(ROOT / "usr/lib/python3/dist-packages")

java = Server("java", Path(__file__).with_name("Read.java"))
qt = Server("/usr/bin/python3", "-c", QT, Path.home(), PYTHONPATH=PACKAGES)
qt_in_utf8 = Server("/usr/bin/python3", "-c", QT, Path.home(), "UTF-8", PYTHONPATH=PACKAGES)
npm = Server("node", "-e", NODE, ROOT / "usr/share/nodejs/ini")
php_with_sections = Server(sorted(ROOT.glob("usr/bin/php*.*"))[0], "-n", "-r", PHP)
