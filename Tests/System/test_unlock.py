"""System files, changed through the window by a user who is not root."""
import json
import os
import pty
import re
import select
import shutil
import subprocess
from pathlib import Path

from desktop import ROOTS_STATE, Desktop
from machine import ROOT
from window import wait


class RealFiles(Desktop):
    def change_and_restore(self, path, mode, words, title, enter, read, expected):
        file = Path(path)
        os.chown(file, 0, 4)
        file.chmod(mode)
        original, identity, before = file.read_bytes(), self.identity(file), read()
        self.assertNotEqual(before, expected)
        self.open(file)
        self.window.see("You need an administrator’s permission")
        self.unlock()
        self.window.see(self.sign_of_rows)
        self.window.find(words, title)
        enter()
        wait(lambda: file.read_bytes() != original, "the save")
        self.window.see(self.sign_of_save)
        self.assertEqual((read(), self.identity(file)), (expected, identity))
        self.window.press("ctrl+h")
        self.window.click("Version 1: as first seen")
        self.window.click("Restore")
        wait(lambda: file.read_bytes() == original, "the restoring")
        self.assertEqual((read(), self.identity(file)), (before, identity))
        self.close()
        wait(lambda: not self.helpers(), "the helper's end")

    sign_of_rows, sign_of_save = "Format:", "Saved"

    def sshd_says(self, keyword):
        key = self.folder / "key"
        if not key.exists():
            self.call("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key)
        return re.search(f"^{keyword} (.*)", self.call("/usr/sbin/sshd", "-T", "-h", key).stdout, re.M)[1]

    def test_sshd_config_whether_or_not_the_user_may_read_it(self):
        self.sign_of_rows, self.sign_of_save = "Manual:", "Saved, checked by SSH Server"
        for mode in (0o644, 0o600):
            self.change_and_restore(
                "/etc/ssh/sshd_config", mode, "max auth tries", "Max Auth Tries", lambda: self.window.retype("3"),
                lambda: self.sshd_says("maxauthtries"), "3")

    def test_sshd_objects_through_the_helper(self):
        file = self.system_file("sshd_config", "LogLevel INFO\n", 0o600)
        self.open(file, "--key", "LogLevel")
        self.unlock()
        self.window.await_row("Log Level")
        self.window.retype("LOUD")
        self.window.see("unsupported log level 'LOUD'")
        self.assertEqual(file.read_text(), "LogLevel INFO\n")

    def test_default_grub(self):
        # grub-mkconfig reads the file with the shell's dot command.
        script = '. /etc/default/grub; printf %s "$GRUB_CMDLINE_LINUX_DEFAULT"'
        self.change_and_restore(
            "/etc/default/grub", 0o644, "linux default", "Grub Cmdline Linux Default",
            lambda: self.window.retype("quiet splash"), lambda: self.call("sh", "-c", script).stdout, "quiet splash")

    def logind_says(self, name):
        # It gets no devices, so that it takes hold of no console and no button.
        script = 'mount -t tmpfs none /dev && mknod /dev/null c 1 3 && mount -t tmpfs none /sys/class && exec "$0"'
        logind = self.start("unshare", "--mount", "sh", "-c", script, ROOT / "lib/systemd/systemd-logind")
        service = "org.freedesktop.login1"
        self.call("gdbus", "wait", "--system", "--timeout", "20", service)
        answer = self.call(
            "gdbus", "call", "--system", "--dest", service, "--object-path", "/org/freedesktop/login1",
            "--method", "org.freedesktop.DBus.Properties.Get", service + ".Manager", name)
        logind.kill()
        logind.wait()
        return answer.stdout.strip() or answer.stderr + logind.stderr.read()

    def test_logind_conf(self):
        self.sign_of_rows = "Manual:"
        self.change_and_restore(
            "/etc/systemd/logind.conf", 0o644, "laptop close", "Handle Lid Switch", lambda: self.window.retype("ignore"),
            lambda: self.logind_says("HandleLidSwitch"), "(<'ignore'>,)")


class Refusals(Desktop):
    def edit_in_vain(self, file, reason, **variables):
        self.open(file, "--key", "a", **variables)
        self.window.await_row("A")
        self.window.type("2\n")
        self.window.see("Your changes are kept in this window")
        self.window.press("ctrl+l")
        self.window.see(reason)
        self.window.see("Your changes are kept in this window")
        self.assertEqual((file.read_text(), self.helpers()), ("a = 1\n", []))
        self.window.press("ctrl+w")
        self.window.click("Save As…")
        self.window.click("Save")
        self.assertEqual(self.process.wait(30), 0)
        self.assertEqual((self.home / file.name).read_text(), "a = 2\n")

    def test_a_user_whom_polkit_denies(self):
        self.become("denied")
        self.edit_in_vain(self.system_file("a.toml", "a = 1\n"), "the permission was refused")

    def test_no_agent(self):
        self.edit_in_vain(self.system_file("ask.toml", "a = 1\n"), "no authentication agent is running")

    def test_no_pkexec(self):
        self.edit_in_vain(self.system_file("a.toml", "a = 1\n"), "pkexec is not installed", PATH="/nowhere")

    def test_a_folder_that_another_user_can_change(self):
        file = self.system_file("shared/a.toml", "a = 1\n")
        shutil.chown(file.parent, "denied")
        self.edit_in_vain(file, f"a user other than root can change {file.parent}")

    def test_the_prompt_names_the_file_and_comes_each_time(self):
        file = self.system_file("ask.toml", "a = 1\n")
        self.open(file, "--key", "a")
        ready, notify = os.pipe()
        terminal, inner = pty.openpty()
        command = self.as_user("setsid", "-c", "pkttyagent", "--process", self.process.pid, "--notify-fd", notify)
        agent = subprocess.Popen(command, stdin=inner, stdout=inner, stderr=inner, pass_fds=[notify])
        self.addCleanup(lambda: (agent.kill(), agent.wait(), [os.close(end) for end in (ready, terminal, inner)]))
        os.close(notify)
        os.read(ready, 1)
        self.window.await_row("A")
        self.window.type("2\n")
        for password, outcome in (("secret", "is unlocked"), ("wrong", "the permission was refused")):
            self.window.click("Unlock")
            shown = ""
            while "Password:" not in shown:
                self.assertTrue(select.select([terminal], [], [], 30)[0], shown)
                shown += os.read(terminal, 4096).decode()
            self.assertRegex(shown, f"org.knobs.Knobs.unlock.*\n.*let Knobs read and change one file: .* {file}")
            self.window.see("Waiting for permission")
            os.write(terminal, password.encode() + b"\n")
            self.window.see(outcome)
            if password == "secret":
                wait(lambda: file.read_text() == "a = 2\n", "the edit from before")
                self.window.click("Lock")
                wait(lambda: not self.helpers(), "the helper's end")


class Unlocked(Desktop):
    def open_unlocked(self, file):
        self.open(file, "--key", "a")
        self.unlock()
        self.window.find("a", "A")

    def log(self, file, *before):
        versions = json.loads(self.call(*self.as_user(*before, "knobs", "log", "--json", "-f", file)).stdout)
        return [version["keys"] for version in reversed(versions)]

    def test_undo_conflicts_and_history_are_as_for_any_file(self):
        for mode in (0o644, 0o600):
            file = self.system_file(f"{mode}.toml", "a = 1\nb = 1\n", mode)
            self.open_unlocked(file)
            self.window.type("2\n")
            wait(lambda: file.read_text() == "a = 2\nb = 1\n")
            file.write_text("a = 2\nb = 5\n")
            self.window.press("ctrl+z")
            wait(lambda: file.read_text() == "a = 1\nb = 5\n")
            self.window.press("ctrl+a")
            self.window.type("7")
            file.write_text("a = 8\nb = 5\n")
            self.window.click("Keep Mine")
            wait(lambda: file.read_text() == "a = 7\nb = 5\n")
            self.close()
            reader = ["sudo"] if mode == 0o600 else []
            self.assertEqual(self.log(file, *reader), [[], ["a"], ["b"], ["a"], ["a"], ["a"]])

    def test_nothing_of_a_closed_file_is_left_for_the_user_to_read(self):
        file = self.system_file("closed/a.conf", "[s]\na = 1\nnote = xyzzy\n", 0o600)
        file.parent.chmod(0o700)
        self.open(file)
        self.window.see("Unlock the file to see what it holds")
        self.unlock()
        self.window.find("s.a", "A")
        self.window.type("2\n")
        wait(lambda: "a = 2" in file.read_text())
        self.window.click("Lock")
        self.window.see("Unlock the file to see what it holds")
        wait(lambda: not self.helpers(), "the helper's end")
        self.close()
        self.assertNotEqual(self.call("grep", "-rl", "xyzzy", ROOTS_STATE).stdout, "")
        places = [self.home, ROOTS_STATE, "/run", "/etc", "/var/tmp", *Path("/tmp").glob("knobs-*")]
        self.assertEqual(self.call(*self.as_user("grep", "-rlsD", "skip", "xyzzy", *places)).stdout, "")

    def test_the_users_settings_neither_shorten_nor_sign_roots_history(self):
        file = self.system_file("a.toml", "a = 1\n", 0o600)
        for name in "bcde":
            self.call(*self.as_user("sudo", "knobs", "set", "-f", file, name, "1"))
        self.knobs("set", "editing.keep_versions", "2")
        self.knobs("set", "profile.full_name", "root")
        self.open_unlocked(file)
        self.window.type("2\n")
        wait(lambda: "a = 2" in file.read_text())
        self.close()
        versions = json.loads(self.call(*self.as_user("sudo", "knobs", "log", "--json", "-f", file)).stdout)
        self.assertEqual((len(versions), versions[0]["author"]), (6, "allowed"))

    def test_a_lock_that_is_called_off_does_not_outlast_the_window(self):
        file = self.system_file("a.toml", "a = 1\n", 0o600)
        self.knobs("set", "editing.save", "manual")
        self.open_unlocked(file)
        self.window.type("2\n")
        self.window.press("ctrl+l")
        self.window.see("Save your changes?")
        self.window.press("Escape")
        self.window.await_focus()
        self.window.press("ctrl+s")
        wait(lambda: "a = 2" in file.read_text())
        self.close()

    def test_a_new_file_is_roots_and_can_be_read_by_all(self):
        file = self.folder / "new.toml"
        self.open(file)
        self.unlock()
        self.window.click("New Key in General")
        self.window.type("a\nx\n")
        wait(file.exists)
        self.assertEqual((file.read_text(), self.identity(file)), ('a = "x"\n', (0, 0, "0o100644")))

    def test_the_helper_ends_when_the_window_is_killed(self):
        self.open_unlocked(self.system_file("a.toml", "a = 1\n"))
        self.assertEqual(len(self.helpers()), 1)
        self.process.kill()
        wait(lambda: not self.helpers(), "the helper's end")

    def kill_helper_at(self, call):
        tracer = self.start("strace", "-p", self.helpers()[0], "-e", f"trace={call}", "-e", f"inject={call}:signal=KILL")
        self.assertIn("attached", tracer.stderr.readline())

    def test_a_helper_that_is_killed_in_mid_save_loses_nothing(self):
        for mode, call in ((0o644, "fsync"), (0o644, "/^rename"), (0o600, "fchown")):
            file = self.system_file(f"{call[-3:]}/a.toml", "a = 1\n", mode)
            self.open_unlocked(file)
            self.kill_helper_at(call)
            self.window.type("2\n")
            self.window.see("the helper has ended")
            self.window.see("Your changes are kept in this window")
            self.assertEqual(file.read_text(), "a = 1\n")
            self.unlock()
            wait(lambda: file.read_text() == "a = 2\n", "the edit from before")
            self.assertEqual((os.listdir(file.parent), file.stat().st_mode & 0o777), (["a.toml"], mode))
            self.close()

    def test_a_save_in_place_that_is_cut_off_is_offered_back(self):
        for mode in (0o644, 0o600):
            old = 'a = "a long first value"\n# the end\n'
            file = self.system_file(f"{mode}.toml", old, mode)
            os.link(file, self.folder / f"{mode}.other")
            self.open_unlocked(file)
            self.kill_helper_at("ftruncate")
            self.window.type("x\n")
            self.window.see("the helper has ended")
            self.assertNotIn(file.read_text(), (old, 'a = "x"\n# the end\n'))
            self.process.kill()
            self.process.wait()
            self.open(file)
            self.unlock()
            self.window.see("was cut off")
            self.window.click("Restore")
            wait(lambda: (self.folder / f"{mode}.other").read_text() == old)
            self.close()

    def test_a_path_that_is_swapped_for_a_link_is_not_followed(self):
        file, other = self.system_file("a.toml", "a = 1\n"), self.system_file("other.toml", "a = 1\n")
        self.open_unlocked(file)
        self.window.type("2")
        (self.folder / "link").symlink_to(other)
        (self.folder / "link").rename(file)
        self.window.type("\n")
        self.window.see("the path no longer leads to the file that was unlocked")
        self.window.see("Your changes are kept in this window")
        self.assertEqual((other.read_text(), file.is_symlink(), self.helpers()), ("a = 1\n", True, []))

    def test_the_users_own_profile_never_runs_as_root(self):
        file = self.system_file("sshd_config", "Port 22\n")
        check = f'["sh", "-c", "id -u >{self.home}/ran", "{{file}}"]'
        self.write(".config/knobs/programs/sshd.toml", f'matches = ["sshd_config"]\nformat = "sshd"\ncheck = {check}\n')
        self.call("chown", "-R", "allowed:", self.home)
        self.open(file, "--key", "Port")
        self.unlock()
        self.window.find("port", "Port")
        self.window.type("23\n")
        wait(lambda: file.read_text() == "Port 23\n")
        self.assertEqual((self.home / "ran").read_text(), f"{self.user.pw_uid}\n")
