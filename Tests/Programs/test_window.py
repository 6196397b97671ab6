"""From an empty home, with real keys and plain words. The real program then reads each change back."""
from window import Window


class Tasks(Window):
    def test_git_rebases_on_pull_and_names_new_branches_main(self):
        self.open_program("git")
        self.set("rebase on pull", "Rebase", "true")
        self.set("default branch name", "Default Branch", "main")
        self.see("Saved, checked by Git")
        self.see("Git reads the change at its next start")
        self.close()
        self.assertEqual(self.call("git", "config", "--type=bool", "pull.rebase").stdout, "true\n")
        self.call("git", "init", "new")
        self.assertEqual(self.call("git", "-C", "new", "branch", "--show-current").stdout, "main\n")

    def test_mpv_decodes_in_hardware_and_is_found_from_the_first_page(self):
        self.open()
        self.see("~/.config/mpv/mpv.conf")
        self.find("mpv hardware decoding", "mpv › Video › Hwdec")
        self.press("Return")
        self.wait(lambda: self.has_focus("Hwdec"))
        self.type("auto-safe\n")
        self.see("Saved, checked by mpv")
        script = self.write("show.lua", 'print(mp.get_property("hwdec")) mp.command("quit")')
        self.assertIn("auto-safe", self.call("mpv", "--idle", f"--script={script}").stdout)

    def test_foot_gets_padding_and_a_font_after_it_has_objected(self):
        file = self.home / ".config/foot/foot.ini"
        self.open_program("foot")
        self.set("padding", "Pad", "wide")
        self.see("invalid padding")
        self.assertFalse(file.exists())
        self.tab_to("Undo Pad")
        self.press("space")
        self.set("padding", "Pad", "8x8")
        self.set("font", "Font", "monospace:size=12")
        self.close()
        self.assertEqual(file.read_text(), "pad=8x8\nfont=monospace:size=12\n")
        self.assertEqual(self.call("foot", "--check-config").returncode, 0)

    def test_ssh_gets_a_host_with_a_port_and_a_key(self):
        file = self.home / ".ssh/config"
        self.open_program("ssh")
        self.tab_to("New Key in Host")
        self.type("work\n")
        self.set("port", "Port", "2222")
        self.set("key", "Identity File", "~/.ssh/work key")
        self.close()
        own, other = (self.call("ssh", "-T", "-G", "-F", file, host).stdout.splitlines() for host in ("work", "other"))
        self.assertLessEqual({"port 2222", "identityfile ~/.ssh/work key"}, set(own))
        self.assertIn("port 22", other)
        self.assertEqual((file.stat().st_mode & 0o777, file.parent.stat().st_mode & 0o777), (0o600, 0o700))

    def test_tmux_takes_the_mouse_when_it_is_reloaded(self):
        self.environment["TMUX_TMPDIR"] = str(self.home)
        self.environment.pop("TMUX", None)
        self.call("tmux", "new-session", "-d", "cat")
        self.addCleanup(self.call, "tmux", "kill-server")
        self.open_program("tmux")
        self.find("mouse", "Mouse")
        self.press("space")
        self.see("when it is reloaded")
        self.assertEqual(self.call("tmux", "show-options", "-gv", "mouse").stdout, "off\n")
        self.press("ctrl+r")
        self.see("has been told to reload")
        self.assertEqual(self.call("tmux", "show-options", "-gv", "mouse").stdout, "on\n")
        self.close()

    def test_a_file_with_match_exec_is_edited_and_checked_without_running_it(self):
        file = self.write(".ssh/config", f'Port 22\nMatch exec "touch {self.home}/ran"\n  User a\n')
        self.open("-p", "ssh", "--key", "Port")
        self.wait(lambda: self.has_focus("Port"))
        self.type("2222\n")
        self.see("Saved, checked by SSH")
        self.close()
        self.assertTrue(file.read_text().startswith("Port 2222\nMatch exec"))
        self.assertFalse((self.home / "ran").exists())

    def test_a_row_that_loses_leads_to_the_line_that_wins(self):
        drop_in = self.write("ssh/sshd_config.d/50-cloud.conf", "PasswordAuthentication yes\n")
        main = self.write("ssh/sshd_config", f"Include {drop_in.parent}/*.conf\n")
        self.open(main, "--key", "PasswordAuthentication")
        self.see(f"Set in {drop_in}:1")
        self.press("space")
        self.see(f"Overridden by {drop_in}:1")
        self.tab_to(f"Overridden by {drop_in}:1 Open")
        self.press("Return")
        self.see("~/ssh/sshd_config.d/50-cloud.conf")
        self.wait(lambda: self.has_focus("Password Authentication"))
