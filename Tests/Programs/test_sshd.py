"""A running sshd outlives whatever Knobs saves and has it reload."""
import os
import random
import socket
from pathlib import Path

from machine import ROOT, Machine
from window import wait

PROFILE = Path(__file__).resolve().parents[2] / "Sources/KnobsPrograms/Catalogue/sshd.toml"


class Server(Machine):
    def setUp(self):
        super().setUp()
        self.taken = self.enterContext(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
        self.pid_file = self.home / "pid"
        self.write(".config/knobs/programs/sshd.toml", PROFILE.read_text().replace("/run/sshd.pid", str(self.pid_file)))
        self.call("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "key")
        self.text = (f"Port {self.free_port()}\nListenAddress 127.0.0.1\nHostKey {self.home}/key\nPidFile {self.pid_file}\n"
                     "PasswordAuthentication no\n")
        self.file = self.write("sshd_config", self.text)
        # In a user namespace it is not root, and so needs neither an account nor a folder of its own.
        self.server = self.start("unshare", "--user", ROOT / "usr/sbin/sshd", "-D", "-E", self.home / "log", "-f", self.file)
        wait(lambda: self.pid_file.exists() and self.pid_file.read_text(), "sshd")

    def free_port(self):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            return probe.getsockname()[1]

    def knobs(self, *arguments):
        return self.call("nsenter", "--user", "--preserve-credentials", "--target", self.server.pid, os.environ["KNOBS"],
                         *arguments, "-f", self.file)

    def reload(self):
        """Returns whether Knobs has reloaded it. sshd writes its id again once it listens."""
        os.utime(self.pid_file, (0, 0))
        is_reloaded = self.knobs("reload").returncode == 0
        if is_reloaded:
            wait(lambda: self.server.poll() is not None or self.has_restarted(), "sshd to start anew")
        self.assertIsNone(self.server.poll(), self.file.read_text() + (self.home / "log").read_text())
        return is_reloaded

    def has_restarted(self):
        try:
            status = self.pid_file.stat()
            return status.st_mtime > 0 and status.st_size > 0
        except FileNotFoundError:
            return False

    def test_the_typos_that_would_end_it_are_refused(self):
        for key, value in [("HostKey", self.home / "kye"), ("ListenAddress", "127.0.0.1:99999"),
                           ("AuthenticationMethods", "password")]:
            self.assertIn("refuses this", self.knobs("set", key, value).stderr, key)
        self.assertEqual(self.file.read_text(), self.text)
        self.assertTrue(self.reload())

    def test_no_accepted_edit_and_reload_ends_it(self):
        broken = self.write("broken.conf", "Ciphers none-such\n")
        values = {
            "Port": [self.free_port(), self.free_port(), self.taken, 0, 99999, "ssh?"],
            # The machine does not have the last address, which is kept for documentation.
            "ListenAddress": ["127.0.0.1", "127.0.0.2", f"127.0.0.1:{self.taken}", "127.0.0.1:99999", "127.0.0.1 rdomain none0",
                              "192.0.2.1"],
            "AddressFamily": ["any", "inet", "inet6"], "HostKey": [self.home / name for name in ("key", "kye", "key.pub")],
            "HostKeyAlgorithms": ["ssh-ed25519", "ssh-rsa", "none"], "HostCertificate": [self.home / "key.pub"],
            "HostKeyAgent": ["none", self.home / "agent"], "AuthenticationMethods": ["any", "password", "publickey"],
            "PubkeyAuthentication": ["yes", "no"], "Include": ["/dev/null", broken], "Ciphers": ["aes128-ctr", "rot13"],
            "AuthorizedKeysCommand": ["none", "/bin/true"], "MaxStartups": ["10", "0", "9:200:1"], "LogLevel": ["QUIET", "loud"],
            "RequiredRSASize": [4096, 1], "Subsystem": ["sftp internal-sftp", "sftp"], "RDomain": ["none0"],
        }
        edits = [("set", key, value) for key in values for value in values[key]] * 2
        edits += [("unset", key) for key in values if key not in ("Port", "ListenAddress")]
        random.Random(int(os.environ.get("KNOBS_SEED", 1))).shuffle(edits)
        outcomes = []
        for edit in edits:
            before = self.file.read_text()
            if self.knobs(*edit).returncode != 0:
                continue
            outcomes.append(self.reload())
            if not outcomes[-1]:
                self.file.write_text(before)
        self.assertGreater(outcomes.count(True), 20)
        self.assertGreater(outcomes.count(False), 3, "Some edits pass by themselves, and are stopped only by the reload")
