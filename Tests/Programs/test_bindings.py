"""Key bindings and aliases, recorded from real keys. The real program then has them."""
from machine import ROOT
from session import Session
from window import wait

I3 = "font pango:monospace 8\nset $mod Mod4\nbindsym $mod+Shift+q kill\n"


class Bindings(Session):
    def begin(self, program, keys):
        self.open("-p", program)
        self.window.find("new key binding", "Add…")
        self.window.press("space")
        self.window.see("Press the keys…")
        self.window.press(keys)

    def choose(self, steps):
        """Takes the action that is so many further down."""
        self.window.wait(lambda: not self.window.has_focus("Record Keys"), "the recorder to pass the focus on")
        if self.window.has_focus("Command"):
            self.window.press("shift+Tab")
        self.window.press("Home", *["Down"] * steps)

    def accept(self, title, name, line):
        self.window.click(title)
        file = self.home / name
        wait(lambda: file.exists() and line in file.read_text().splitlines(), line)
        return file

    def test_i3_runs_a_binding_that_has_the_files_own_modifier(self):
        self.write(".config/i3/config", I3)
        self.begin("i3", "super+shift+b")
        self.window.await_row("Command")
        self.window.type("touch pressed")
        self.accept("Add", ".config/i3/config", "bindsym $mod+Shift+b exec touch pressed")
        display = self.start_display()
        self.start("i3", DISPLAY=display)
        wait(lambda: self.call("xdotool", "key", "super+shift+b", DISPLAY=display) and (self.home / "pressed").exists())

    def test_a_clash_is_named_and_replaced_however_it_is_spelled(self):
        file = self.write(".config/sway/config", I3.replace("$mod+Shift", "shift+Mod4"))
        self.begin("sway", "super+shift+q")
        self.window.see("Super+Shift+Q is already used for “Close the window”")
        self.window.type("foot")
        self.accept("Replace", ".config/sway/config", "bindsym Mod4+Shift+q exec foot")
        self.assertNotIn("kill", file.read_text())
        self.assertEqual(self.call("unshare", "--user", self.program, "check", "-p", "sway").returncode, 0)

    def test_junk_is_not_written(self):
        file = self.write(".config/i3/config", I3)
        self.begin("i3", "b")
        self.window.await_row("Command")
        self.window.type("firefox\n")
        self.window.see("This key by itself is needed for typing")
        self.window.click("Keys")
        self.window.retype("Windows key and B")
        self.window.see("names no keys that i3 knows")
        self.assertEqual(file.read_text(), I3)

    def test_typed_names_get_the_programs_spelling(self):
        self.write(".config/i3/config", I3)
        self.begin("i3", "Escape")
        self.window.click("Keys")
        for typed, shown in ("Win + shift + Q", "Super+Shift+Q is already used"), ("$mod+return", "Super+Enter"), ("audiomute", "AudioMute"):
            self.window.press("ctrl+a")
            self.window.type(typed)
            self.window.see(shown)
        self.window.press("ctrl+a")
        self.window.type("Super+Enter")
        self.window.click("Command")
        self.window.type("foot")
        self.accept("Add", ".config/i3/config", "bindsym $mod+Return exec foot")

    def test_a_media_key_has_its_name_in_xkb(self):
        self.write(".config/i3/config", I3)
        self.begin("i3", "XF86AudioMute")
        self.window.await_row("Command")
        self.window.type("foot")
        self.accept("Add", ".config/i3/config", "bindsym XF86AudioMute exec foot")

    def test_tmux_gets_a_sign_that_needs_shift(self):
        self.begin("tmux", "bar")
        self.choose(0)
        file = self.accept("Add", ".tmux.conf", "bind | split-window -h")
        listed = self.call("tmux", "-S", "socket", "-f", file, "start-server", ";", "list-keys", "-T", "prefix", "|")
        self.assertEqual(listed.stdout.split(), "bind-key -T prefix | split-window -h".split())

    def test_mpv_has_a_binding_in_place_of_its_own(self):
        self.begin("mpv-input", "q")
        self.window.see("q is built in for “Quit”")
        self.choose(0)
        self.accept("Replace", ".config/mpv/input.conf", "q cycle pause")
        script = self.write("show.lua", """
            mp.command("keypress q")
            mp.observe_property("pause", "bool", function(_, on) if on then print("paused") mp.command("quit") end end)""")
        self.assertIn("paused", self.call("mpv", "--idle", f"--script={script}").stdout)

    def test_foot_loses_the_keys_from_the_action_that_had_them(self):
        self.environment["XDG_CONFIG_DIRS"] = f"{ROOT}/etc/xdg"
        self.begin("foot", "ctrl+shift+r")
        self.window.see("Ctrl+Shift+R is built in for “Search”")
        self.choose(0)
        file = self.accept("Replace", ".config/foot/foot.ini", "search-start=none")
        self.assertIn("clipboard-copy=Control+Shift+c XF86Copy Control+Shift+r", file.read_text().splitlines())
        self.assertEqual(self.call("foot", "--check-config").returncode, 0)

    def test_kitty_reads_a_binding_with_a_named_key(self):
        self.begin("kitty", "ctrl+alt+Prior")
        self.choose(3)
        file = self.accept("Add", ".config/kitty/kitty.conf", "map ctrl+alt+page_up new_tab")
        script = f"from kitty.config import load_config as l; print([k for k, a in l('{file}').keymap.items() if a == 'new_tab'])"
        self.assertIn("mods=6, key=57354", self.call("kitty", "+runpy", script).stdout)

    def test_hyprland_gets_a_line_outside_its_submap(self):
        text = "$mainMod = SUPER\nbind = $mainMod, Q, killactive,\nsubmap = resize\nbind = , escape, submap, reset\nsubmap = reset\n"
        file = self.write(".config/hypr/hyprland.conf", text)
        self.begin("hyprland", "super+shift+Return")
        self.window.await_row("Command")
        self.window.type("foot")
        line = "bind = $mainMod SHIFT, Return, exec, foot"
        self.accept("Add", ".config/hypr/hyprland.conf", line)
        before, after = file.read_text().split(line + "\n")
        self.assertEqual(before + after, text)
        self.assertEqual(before.count("submap = ") % 2, 0, before)

    def test_a_binding_in_a_block_of_options_is_listed_and_changed_there(self):
        self.write(".config/sway/config", "bindsym --to-code {\n    Mod4+a exec a\n}\n")
        self.begin("sway", "super+a")
        self.window.see("Super+A is already used for “Run a program: a”")
        self.window.press("Escape")
        self.window.press("Escape")
        self.window.click("Key Bindings")
        self.window.click("Run a program: a")
        self.window.click("Command")
        self.window.press("ctrl+a")
        self.window.type("b")
        self.accept("Save", ".config/sway/config", "    Mod4+a exec b")

    def test_bash_has_an_alias_until_it_is_removed(self):
        self.open("-p", "bash")
        self.window.find("new alias", "Add…")
        self.window.press("space")
        self.window.await_row("Name")
        self.window.type("here\techo \"it's $PWD\"\n")
        self.window.see("applies at the next start")
        self.assertEqual(self.call("bash", "-ic", "cd /usr; here").stdout, "it's /usr\n")
        self.window.click("Remove here")
        wait(lambda: (self.home / ".bashrc").read_text() == "")
