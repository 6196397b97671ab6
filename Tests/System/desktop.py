"""A window of a user who is not root, on the machine that Tests/System/run has set up. The tests run as root."""
import os
import pwd
import shutil
import subprocess
import tempfile
from pathlib import Path

from session import Session

# The usual accessibility bus admits only the user who has started it.
rules = Path("/usr/share/defaults/at-spi2/accessibility.conf").read_text()
Path("/run/a11y.conf").write_text(rules.replace('<allow user="root"/>', '<allow user="*"/>'))
os.environ["AT_SPI_BUS_ADDRESS"] = "unix:path=/run/a11y"
subprocess.run(
    ["dbus-daemon", "--config-file=/run/a11y.conf", "--address=unix:path=/run/a11y", "--fork"],
    stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)

HELPER = "/usr/libexec/knobs-helper"
ROOTS_STATE = Path("/run/homes/root/.local")


class Desktop(Session):
    def setUp(self):
        super().setUp()
        self.folder = Path(tempfile.mkdtemp(dir="/etc"))
        self.folder.chmod(0o755)
        shutil.rmtree(ROOTS_STATE, ignore_errors=True)
        self.become("allowed")

    def become(self, user):
        self.user = pwd.getpwnam(user)
        shutil.chown(self.home, user, user)
        kept = {name: os.environ[name] for name in ("DISPLAY", "AT_SPI_BUS_ADDRESS", "LANG", "GSETTINGS_BACKEND")}
        self.users_environment = kept | {
            "HOME": str(self.home), "XDG_RUNTIME_DIR": str(self.home), "PATH": "/usr/bin:/bin", "GIO_USE_VFS": "local",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:", "SHELL": "/bin/sh",
        }

    def as_user(self, *command, **variables):
        """The words that run a command as the user."""
        ids = ["--reuid", self.user.pw_uid, "--regid", self.user.pw_gid, "--init-groups"]
        settings = [f"{name}={value}" for name, value in (self.users_environment | variables).items()]
        return list(map(str, ["setpriv", *ids, "env", "-i", *settings, *command]))

    def knobs(self, *arguments):
        return self.call(*self.as_user("knobs", *arguments))

    def open(self, *arguments, **variables):
        self.launch(*self.as_user("/usr/bin/knobs", *arguments, **variables), user=self.user.pw_uid)

    def system_file(self, name, text, mode=0o644):
        file = self.folder / name
        file.parent.mkdir(exist_ok=True)
        file.write_text(text)
        file.chmod(mode)
        return file

    def unlock(self):
        self.window.click("Unlock")
        self.window.see("Changes are saved as root")

    def helpers(self):
        """The ids of the living helpers. This namespace has no processes but the tests' own."""
        found = []
        for entry in Path("/proc").glob("[0-9]*"):
            try:
                if os.readlink(entry / "exe") == HELPER:
                    found.append(int(entry.name))
            except OSError:
                pass
        return found

    def identity(self, file):
        status = file.stat()
        return status.st_uid, status.st_gid, oct(status.st_mode)
