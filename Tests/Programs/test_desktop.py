"""What the desktop's own libraries and manuals say of its settings, and how well plain words find them."""
import json

from machine import Machine

# For each query, the settings of which one is to be among the first three hits.
QUERIES = {
    "dark theme": ["org.gnome.desktop.interface.color-scheme"],
    "cursor size": ["org.gnome.desktop.interface.cursor-size"],
    "bigger text": ["org.gnome.desktop.interface.text-scaling-factor"],
    "default browser": ["Default Applications.x-scheme-handler/http", "Default Applications.x-scheme-handler/https"],
    "tap to click": ["org.gnome.desktop.peripherals.touchpad.tap-to-click"],
    "window gaps": ["gaps.inner"],
    "terminal font": ["font", "font_family"],
    "sign commits": ["commit.gpgSign"],
    "keep ssh alive": ["ServerAliveInterval"],
    "subtitle language": ["slang"],
    "change my commit email": ["user.email"],
    "show line numbers": ["linenumbers", "line_numbers"],
    "see through terminal": ["colors.alpha", "background_opacity"],
}


class Desktop(Machine):
    def test_everyday_words_find_their_setting(self):
        for words, wanted in QUERIES.items():
            with self.subTest(words):
                first = [hit["key"].replace('"', "") for hit in json.loads(self.knobs("search", "--json", words).stdout)[:3]]
                self.assertTrue(set(first) & set(wanted), first)

    def test_gtk_describes_its_own_settings(self):
        for name, key in [(".config/gtk-3.0/settings.ini", "Settings.gtk-cursor-blink"), (".gtkrc-2.0", "gtk-cursor-blink"),
                          (".config/gtk-4.0/settings.ini", "Settings.gtk-cursor-blink")]:
            with self.subTest(name):
                rows = self.rows(self.write(name, ""))
                self.assertGreater(len(rows), 30)
                self.assertEqual((rows[key]["control"], rows[key + "-time"]["control"]), ("switch", "number"))
                self.assertIn("blink", rows[key]["description"])

    def test_gtk_has_what_was_set(self):
        for key, value in [("gtk-application-prefer-dark-theme", "true"), ("gtk-cursor-theme-size", "48")]:
            self.assertEqual(self.knobs("set", "-p", "gtk3", key, value).stderr, "")
        script = """import gi
gi.require_version("Gtk", "3.0")
from gi.repository import Gtk
print(*Gtk.Settings.get_default().get_properties("gtk-application-prefer-dark-theme", "gtk-cursor-theme-size"))"""
        self.assertEqual(self.call("/usr/bin/python3", "-c", script).stdout, "True 48\n")

    def test_zathuras_manual_gives_types_and_defaults(self):
        row = self.rows(self.write(".config/zathura/zathurarc", ""))["recolor"]
        self.assertEqual((row["control"], row["default"]), ("switch", "false"))
