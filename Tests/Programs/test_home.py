"""The home window and the Common pages, from an empty home. The real programs are the witnesses."""
from machine import ROOT
from test_gsettings import INTERFACE, Desktop
from window import wait

GTK = """
import gi; gi.require_version("Gtk", "3.0")
from gi.repository import Gdk, Gtk
print(Gtk.Settings.get_default().props.gtk_application_prefer_dark_theme, Gdk.Screen.get_default().get_resolution())
"""


class Home(Desktop):
    def setUp(self):
        super().setUp()
        self.environment |= {"XDG_CONFIG_DIRS": f"{ROOT}/etc:{ROOT}/etc/xdg", "XDG_DATA_DIRS": f"{ROOT}/usr/share:/usr/share"}

    def go(self, words, result, row):
        self.open()
        self.window.find(words, result)
        self.window.press("Return")
        self.window.await_row(row)

    def has(self, name, line):
        file = self.home / name
        wait(lambda: file.exists() and line in file.read_text().splitlines(), line)

    def test_it_shows_what_is_configured_and_leads_to_its_own_preferences(self):
        self.write(".gitconfig", "")
        self.open()
        for text in ("Configured in ~/.gitconfig", "Not configured yet"):
            self.window.see(text)
        self.assertEqual(self.window.nodes()[0].name, "Knobs")
        self.assertEqual([node for node in self.window.nodes() if node.isFocusable and not node.name and node.role != "scroll pane"], [])
        self.window.click("Preferences")
        self.window.see("First Name")

    def test_a_work_address_holds_in_its_folder_whichever_is_entered_first(self):
        self.go("work email", "Git › Another Identity for Some Repositories", "Add…")
        self.window.press("space")
        self.window.await_row("Folder")
        self.window.type("~/work\t\twork@example.org\n")
        self.window.see("In ~/work/")
        self.window.click("Email")
        self.window.type("home@example.org\n")
        self.window.see("Saved, checked by Git")
        for folder, address in ("work/a", "work@example.org\n"), ("b", "home@example.org\n"):
            self.call("git", "init", folder)
            self.assertEqual(self.call("git", "-C", folder, "config", "user.email").stdout, address)

    def test_a_border_colour_changes_only_its_words(self):
        self.write(".config/i3/config", "font pango:monospace 8\nclient.focused #111111  #222222  #333333\n")
        self.go("i3 active border", "i3 › Active Border Color", "Active Border Color")
        self.window.retype("red")
        self.window.see("Enter a value such as #285577")
        self.window.retype("#ff8800")
        self.has(".config/i3/config", "client.focused #ff8800  #ff8800  #333333")
        self.window.see("Saved, checked by i3")

    def test_a_colour_scheme_is_one_step(self):
        self.open("-p", "foot")
        self.window.see("Manual:")
        self.window.pick("Color Scheme", "Home")
        self.has(".config/foot/foot.ini", "bright7=bcc0cc")
        self.window.see("Saved, checked by foot")
        self.window.press("alt+Home")
        self.window.click("Changes")
        self.window.click("Take Back: foot, Color Scheme: Catppuccin Latte")
        self.window.see("has been taken back")
        self.assertNotIn("\nforeground", (self.home / ".config/foot/foot.ini").read_text())

    def test_tmux_gets_a_recorded_prefix(self):
        self.go("tmux prefix", "tmux › Prefix", "Prefix")
        self.window.press("Tab", "space", "ctrl+a")
        self.has(".tmux.conf", "set -g prefix C-a")
        self.assertEqual(self.call("tmux", "-S", "socket", "start-server", ";", "show", "-gv", "prefix").stdout, "C-a\n")
        self.window.click("Prefix")
        self.window.retype("Ctrl+Space")
        self.has(".tmux.conf", "set -g prefix C-Space")

    def test_typing_replaces_a_default_that_was_clicked(self):
        self.open("-p", "git")
        self.window.see("Manual:")
        self.window.find("first branch", "First Branch")
        self.window.press("Tab")
        self.window.click("First Branch")
        self.window.type("main\n")
        self.has(".gitconfig", "\tdefaultBranch = main")

    def test_a_dark_desktop_with_larger_text_reaches_gtk_and_is_taken_back(self):
        witness = {"DISPLAY": self.start_display()}
        self.write(".xsettingsd", 'Net/ThemeName "Adwaita"\n')
        self.addCleanup(self.call, "xrdb", "-nocpp", "-remove")
        self.open()
        self.window.click("Desktop")
        self.window.click("Dark")
        self.window.see("Saved in GSettings, GTK 3, GTK 4")
        self.window.pick("Text Size", "Down")
        self.has(".xsettingsd", "Xft/DPI 108134")
        self.has(".Xresources", "Xft.dpi: 106")
        self.assertEqual([self.gsettings("get", INTERFACE, key) for key in ("color-scheme", "text-scaling-factor")], ["'prefer-dark'", "1.1000000000000001"])
        self.call("xrdb", "-nocpp", "-merge", ".Xresources", **witness)
        is_dark, dots = self.call("/usr/bin/python3", "-c", GTK, **witness).stdout.split()
        self.assertEqual((is_dark, round(float(dots))), ("True", 106))
        self.window.click("Changes")
        self.window.click("Take Back: Desktop, Style: Dark")
        self.window.see("has been taken back")
        self.assertEqual(self.gsettings("get", INTERFACE, "color-scheme"), "'default'")
        self.assertEqual(self.call("/usr/bin/python3", "-c", GTK, **witness).stdout.split(), ["False", dots])
        self.window.click("Make Again: Desktop, Style: Dark")
        self.window.see("has been made again")
        self.assertEqual(self.gsettings("get", INTERFACE, "color-scheme"), "'prefer-dark'")

    def test_places_that_disagree_are_named_and_brought_in_line(self):
        self.gsettings("set", INTERFACE, "icon-theme", "Adwaita")
        self.write(".gtkrc-2.0", 'gtk-icon-theme-name="hicolor"\n')
        self.open()
        self.window.click("Desktop")
        self.window.tab_to("GTK 2: hicolor. Not set in GTK 3, GTK 4. Use This Everywhere")
        self.window.press("Return")
        self.has(".gtkrc-2.0", 'gtk-icon-theme-name="Adwaita"')

    def test_a_default_application_is_the_one_that_gio_starts(self):
        for name in "ab":
            self.write(f".local/share/applications/{name}.desktop", f"""[Desktop Entry]
                Type=Application\nName={name}\nExec=true %u\nMimeType=x-scheme-handler/https;x-scheme-handler/http;""".replace("  ", ""))
        self.write(".config/mimeapps.list", "[Default Applications]\nx-scheme-handler/https=a.desktop\n")
        self.open()
        self.window.type("default browser")
        self.window.see("Desktop › Default Apps")
        self.window.press("Return", "Down")
        self.window.see("Saved in Default Applications")
        for scheme in ("http", "https"):
            self.assertIn(": b.desktop\n", self.call("gio", "mime", f"x-scheme-handler/{scheme}").stdout)

    def test_chosen_settings_travel_through_a_file(self):
        bashrc, gitconfig = self.write(".bashrc", "EDITOR=vi\nAPI_TOKEN=hunter2hunter2\n"), self.write(".gitconfig", "[pull]\nrebase=true\n")
        self.open()
        self.window.click("Transfer")
        self.window.click("Export…")
        self.window.see("Left out as secrets: API_TOKEN")
        self.window.click("Save…")
        self.window.wait(lambda: any(node.role == "file chooser" for node in self.window.nodes()), "the file chooser")
        self.window.retype(f"{self.home}/out.toml")
        self.window.see("Exported to ~/out.toml")
        bashrc.unlink()
        gitconfig.unlink()
        self.window.click("Import…")
        self.window.wait(lambda: any(node.role == "file chooser" for node in self.window.nodes()), "the file chooser")
        self.window.type(f"{self.home}/out.toml\n")
        self.window.see("Lines to Be Written")
        self.assertFalse(gitconfig.exists())
        # The first line is that of Bash.
        self.window.press("space")
        self.window.click("Apply")
        self.window.see("1 file has been changed")
        self.assertEqual(self.call("git", "config", "pull.rebase").stdout, "true\n")
        self.assertFalse(bashrc.exists())
