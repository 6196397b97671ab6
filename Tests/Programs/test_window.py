"""From an empty home, with real keys and plain words. The real program then reads each change back."""
from session import Session


class Tasks(Session):
    def open_program(self, program):
        self.open("-p", program)
        self.window.see("Manual:")

    def set(self, words, title, value):
        self.window.find(words, title)
        self.window.retype(value)

    def test_git_rebases_on_pull_and_names_new_branches_main(self):
        self.open_program("git")
        self.window.find("rebase on pull", "Rebase When Pulling")
        self.window.press("space")
        self.set("default branch name", "First Branch", "main")
        self.window.see("Saved, checked by Git · applies at the next start")
        self.close()
        self.assertEqual(self.call("git", "config", "--type=bool", "pull.rebase").stdout, "true\n")
        self.call("git", "init", "new")
        self.assertEqual(self.call("git", "-C", "new", "branch", "--show-current").stdout, "main\n")

    def test_mpv_decodes_in_hardware_and_is_found_from_the_first_page(self):
        self.open()
        self.window.find("mpv hardware decoding", "mpv › Hardware Decoding")
        self.window.press("Return")
        self.window.see("Manual:")
        self.window.press("Down")
        self.window.see("Saved, checked by mpv")
        script = self.write("show.lua", 'print(mp.get_property("hwdec")) mp.command("quit")')
        self.assertIn("auto-safe", self.call("mpv", "--idle", f"--script={script}").stdout)

    def test_foot_gets_padding_and_a_font_after_it_has_objected(self):
        file = self.home / ".config/foot/foot.ini"
        self.open_program("foot")
        self.set("padding", "Margin", "wide")
        self.window.see("invalid padding")
        self.assertFalse(file.exists())
        self.window.tab_to("Undo Margin")
        self.window.press("space")
        self.set("padding", "Margin", "8x8")
        self.set("font", "Font", "monospace:size=12")
        self.close()
        self.assertEqual(file.read_text(), "pad=8x8\nfont=monospace:size=12\n")
        self.assertEqual(self.call("foot", "--check-config").returncode, 0)

    def test_ssh_gets_a_host_with_a_port_and_a_key(self):
        file = self.home / ".ssh/config"
        self.open_program("ssh")
        self.window.click("Hosts")
        self.window.tab_to("New Key in Host")
        self.window.type("work\n")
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
        self.window.find("mouse", "Mouse")
        self.window.press("space")
        self.window.see("when it is reloaded")
        self.assertEqual(self.call("tmux", "show-options", "-gv", "mouse").stdout, "off\n")
        self.window.press("ctrl+r")
        self.window.see("has been told to reload")
        self.assertEqual(self.call("tmux", "show-options", "-gv", "mouse").stdout, "on\n")
        self.close()

    def test_a_file_with_match_exec_is_edited_and_checked_without_running_it(self):
        file = self.write(".ssh/config", f'Port 22\nMatch exec "touch {self.home}/ran"\n  User a\n')
        self.open("-p", "ssh", "--key", "Port")
        self.window.await_row("Port")
        self.window.type("2222\n")
        self.window.see("Saved, checked by SSH")
        self.close()
        self.assertTrue(file.read_text().startswith("Port 2222\nMatch exec"))
        self.assertFalse((self.home / "ran").exists())

    def test_a_row_leads_to_the_line_that_wins_and_changes_it_there(self):
        drop_in = self.write("ssh/sshd_config.d/50-cloud.conf", "PasswordAuthentication yes\n")
        main = self.write("ssh/sshd_config", f"Include {drop_in.parent}/*.conf\n")
        self.open(main, "--key", "PasswordAuthentication")
        self.window.see("From ~/ssh/sshd_config.d/50-cloud.conf:1")
        self.window.press("space")
        self.window.see("when it is reloaded")
        self.assertEqual(drop_in.read_text(), "PasswordAuthentication no\n")
        self.window.tab_to("From ~/ssh/sshd_config.d/50-cloud.conf:1 Open")
        self.window.press("Return")
        self.window.wait(lambda: sum(node.role == "frame" for node in self.window.nodes()) == 2, "a second window")
        self.window.await_row("Password Authentication")

    def test_the_file_of_a_conditional_include_is_made_from_its_row(self):
        self.write(".gitconfig", '[user]\n\temail = home@a\n[includeIf "gitdir:~/work/"]\n\tpath = ~/work.inc\n')
        self.open("-p", "git", "--key", 'includeIf."gitdir:~/work/".path')
        self.window.tab_to("~/work.inc does not exist yet Create")
        self.window.press("Return")
        self.window.wait(lambda: sum(node.role == "frame" for node in self.window.nodes()) == 2, "a second window")
        self.set("user email", "Email", "work@a")
        self.window.see("Saved, checked by Git")
        self.call("git", "init", "work/one")
        self.assertEqual(self.call("git", "-C", "work/one", "config", "user.email").stdout, "work@a\n")

    def test_a_step_up_starts_from_the_programs_default(self):
        self.open_program("tmux")
        self.window.find("message limit", "Message Limit")
        self.window.press("Up", "Return")
        self.close()
        self.assertEqual((self.home / ".tmux.conf").read_text(), "set -g message-limit 1001\n")

    def test_i3_has_a_row_for_its_inner_gaps(self):
        file = self.write(".config/i3/config", "font pango:monospace 8\n")
        self.open_program("i3")
        self.set("inner gaps", "Gap Between Windows", "10")
        self.close()
        self.assertEqual(file.read_text(), "font pango:monospace 8\ngaps inner 10\n")

    def test_a_search_says_that_it_is_still_reading(self):
        gate = self.home / "gate"
        script = self.write("bin/pot", f"#!/bin/sh\nuntil [ -e {gate} ]; do sleep 0.1; done\necho steeping\n")
        script.chmod(0o755)
        self.write(".config/knobs/programs/pot.toml", f"""
            name = "A Pot"
            command = "{script}"
            files = ["~/pot.ini"]
            options = [{{ command = ["{script}"], line = '(?<name>.+)' }}]
            """)
        self.open()
        self.window.press("ctrl+f")
        self.window.type("steeping")
        self.window.see("Still reading")
        gate.touch()
        self.window.see("A Pot › General › Steeping")
