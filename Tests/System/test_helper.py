"""The helper by itself, started through pkexec as the window does, and spoken to as the window would not."""
import json
import os
import random
import shutil
import socket
import struct
import subprocess
from pathlib import Path

from desktop import HELPER, Desktop


def packet(head, *attachments):
    parts = [json.dumps(head).encode(), *attachments]
    return struct.pack(">I", len(parts)) + b"".join(struct.pack(">I", len(part)) + part for part in parts)


def write(exists=True, keys=((),)):
    return {"write": {"exists": exists, "keys": keys, "removes": False, "modeLimit": 0o777, "keepsHistory": False}}


class Helper(Desktop):
    def connect(self, path, **variables):
        self.socket, inner = socket.socketpair()
        self.socket.settimeout(30)
        # pkexec asks about its parent, which must be the user's.
        command = self.as_user("sh", "-c", 'pkexec "$@"; exit', "sh", HELPER, path, **variables)
        self.helper = subprocess.Popen(command, stdin=inner, stderr=subprocess.PIPE, text=True)
        inner.close()
        self.input = self.socket.makefile("rb")
        self.addCleanup(self.helper.wait, 30)
        for thing in (self.helper.stderr, self.input, self.socket):
            self.addCleanup(thing.close)
        return self.receive()[0]

    def receive(self):
        def number():
            return struct.unpack(">I", self.input.read(4))[0]

        head, *attachments = [self.input.read(number()) for _ in range(number())]
        return json.loads(head), attachments

    def ask(self, head, *attachments):
        self.socket.sendall(packet(head, *attachments))
        return self.receive()

    def end(self):
        self.socket.shutdown(socket.SHUT_WR)
        return self.helper.wait(30)

    def replace(self, old, new):
        return self.ask(write(), new, old)[0]

    def test_it_writes_only_over_the_bytes_that_it_is_told_of(self):
        file = self.system_file("a.conf", "old")
        self.assertEqual(self.connect(file), {"ready": {}})
        self.assertEqual(self.ask({"read": {}}), ({"contents": {}}, [b"old"]))
        self.assertIn("overtaken", str(self.replace(b"other", b"new")))
        self.assertEqual(file.read_text(), "old")
        self.assertIn("written", str(self.replace(b"old", b"new")))
        self.assertEqual((file.read_text(), self.end()), ("new", 0))

    def test_garbage_ends_it_and_changes_nothing(self):
        file = self.system_file("a.conf", "old")
        noise = random.Random(1)
        inputs = [noise.randbytes(size) for size in (4, 100, 10_000)] + [
            b"\xff" * 8, b"\0" * 8, struct.pack(">II", 1, 2**31), struct.pack(">II", 1, 100_000) + b"[" * 100_000,
            packet({}), packet([]), packet("read"), packet({"run": {"command": "id"}}),
            packet({"read": {"path": "/etc/hostname"}}), packet({"check": {}}),
            packet(write(keys=[]), b"old"), packet(write(), b"a"),
            packet(write(exists="yes"), b"new", b"old"),
            packet({"readVersion": {"_0": 1e99, "withBytes": True}}),
        ]
        for garbage in inputs:
            self.connect(file)
            self.socket.sendall(garbage)
            self.assertEqual((self.end(), self.helper.stderr.read()), (2, "knobs-helper: its input is not a request\n"))
        self.connect(file)
        self.socket.sendall(packet(write(), b"new", b"old")[:-1])
        self.assertEqual(self.end(), 0)
        self.assertEqual((file.read_text(), os.listdir(self.folder)), ("old", ["a.conf"]))

    def test_it_refuses_each_path_that_another_user_can_bend(self):
        file = self.system_file("a.conf", "old")
        bent = [self.system_file(f"{name}/a.conf", "old") for name in ("owned", "group", "all", "list", "sticky")]
        shutil.chown(bent[0].parent, "denied")
        for path, mode in zip(bent[1:], (0o775, 0o757, 0o755, 0o1777)):
            path.parent.chmod(mode)
        self.call("setfacl", "-m", "u:denied:rwx", bent[3].parent)
        links = {self.home / "own": file, self.folder / "others": file, self.folder / "onward": bent[0]}
        for link, target in links.items():
            link.symlink_to(target)
        os.lchown(self.folder / "others", self.user.pw_uid, 0)
        for path in [*bent, *links, f"{self.home}/../..{file}"]:
            self.assertIn("changeable", str(self.connect(path)), path)
            self.assertEqual(self.end(), 1)
        self.assertIn("notAbsolute", str(self.connect("etc/hostname")))

    def test_it_follows_roots_links_only_to_where_they_led_at_first(self):
        file, other = self.system_file("one/a.conf", "old"), self.system_file("two/a.conf", "old")
        (self.folder / "link").symlink_to("one")
        self.connect(self.folder / "link/a.conf")
        self.assertIn("written", str(self.replace(b"old", b"new")))
        (self.folder / "link").unlink()
        (self.folder / "link").symlink_to("two")
        self.assertIn("leadsElsewhere", str(self.replace(b"old", b"new")))
        self.assertEqual((file.read_text(), other.read_text(), self.end()), ("new", "old", 1))

    def test_it_reads_no_folder_and_no_device(self):
        for path in (self.folder, "/dev/zero"):
            self.connect(path)
            self.assertIn("notAFile", str(self.ask({"read": {}})))

    def test_its_check_gets_nothing_of_the_users(self):
        fake = Path("/usr/local/sbin/sshd")
        fake.write_text(f"#!/bin/sh\n(id -u; umask; pwd; env) >{self.folder}/seen\n")
        fake.chmod(0o755)
        self.addCleanup(fake.unlink)
        self.write("bin/sshd", "#!/bin/sh\n").chmod(0o755)
        file = self.system_file("sshd_config", "Port 22\n")
        ready = self.connect(file, PATH=f"{self.home}/bin:/usr/bin", LC_TIME="C.UTF-8", TERM="users")
        self.assertEqual(ready, {"ready": {"profile": "sshd"}})
        self.assertIn("accepted", str(self.ask({"check": {}}, b"Port 23\n")))
        user, mask, _, *variables = (self.folder / "seen").read_text().splitlines()
        self.assertEqual((user, mask), ("0", "0022"))
        self.assertEqual({line.split("=")[0] for line in variables}, {"PATH", "HOME", "LC_ALL", "LANGUAGE", "PWD", "TMPDIR"})

    def test_it_has_no_gtk_and_does_nothing_for_a_caller_who_is_not_root(self):
        self.assertNotRegex(self.call("ldd", HELPER).stdout, "gtk|gdk")
        self.assertEqual(self.call(*self.as_user(HELPER, "/etc/hostname")).returncode, 2)


class CommandLine(Desktop):
    def test_a_refusal_for_permissions_suggests_sudo_where_that_helps(self):
        for mode, words in ((0o644, ["set", "a", "2"]), (0o600, ["get", "a"])):
            done = self.knobs(*words, "-f", self.system_file("a.toml", "a = 1\n", mode))
            self.assertEqual(done.returncode, 1)
            self.assertIn("run the command with sudo", done.stderr)
        own = self.write("own.toml", "a = 1\n")
        shutil.chown(own, "allowed")
        own.chmod(0o444)
        self.assertRegex(self.knobs("set", "a", "2", "-f", own).stderr, "read-only\n$")

    def test_sudo_leaves_nothing_of_roots_in_the_users_home(self):
        file = self.system_file("sshd_config", "Port 22\n", 0o600)
        chosen = {f"XDG_{name}_HOME": f"{self.home}/{name}" for name in ("STATE", "CACHE", "CONFIG")}
        for sudo, variables in ((["sudo"], {}), (["sudo", "-E"], {}), (["sudo", "-E"], chosen)):
            for words in (
                ["set", "-f", file, "Port", 1000 + len(sudo) + len(variables)], ["set", "appearance.style", "dark"],
                ["set", "-f", f"{self.home}/new/{len(sudo)}/a.toml", "a", "1"], ["explain", "-f", file, "Port"],
            ):
                done = self.call(*self.as_user(*sudo, "knobs", *words, **variables))
                self.assertEqual((done.returncode, done.stderr), (0, ""), words)
        self.assertEqual(self.call("find", self.home, "-user", "root").stdout, "")
        self.assertEqual(self.call("grep", "-rl", "Port", self.home).stdout, "")
        self.assertIn("dark", (self.home / ".config/knobs/config.toml").read_text())
        self.assertIn("+Port 1005", self.call(*self.as_user("sudo", "knobs", "log", "-f", file)).stdout)

    def test_sudo_gives_a_new_file_to_nobody_but_its_caller(self):
        shutil.chown(self.folder, "denied")
        self.call(*self.as_user("sudo", "knobs", "set", "-f", self.folder / "a.toml", "a", "1"))
        self.assertEqual((self.folder / "a.toml").owner(), "root")
