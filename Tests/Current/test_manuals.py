"""The current manuals are read: their newer layouts, and those of programs that have no list of options to compare with."""
import json

from machine import Machine


class Manuals(Machine):
    def documented(self, name):
        return {key: row for key, row in self.rows(self.write(name, "")).items() if row.get("description")}

    def test_foots_heading_for_two_sections_gives_its_rows_to_both_and_to_no_other(self):
        rows = self.documented("foot.ini")
        for name in ["foreground", "regular0", "bright7", "selection-background", "alpha"]:
            with self.subTest(name):
                found = {key for key in rows if key.rpartition(".")[2] == name}
                self.assertEqual(found, {f"colors-dark.{name}", f"colors-light.{name}"})

    def test_a_search_for_foots_transparency_finds_it_in_a_section_of_colours(self):
        best = json.loads(self.knobs("search", "--json", "foot transparency").stdout)[0]
        self.assertIn(best["key"], ["colors-dark.alpha", "colors-light.alpha"])

    def test_waybars_pages_give_several_hundred_rows(self):
        self.assertGreater(len(self.documented("waybar/config")), 400)

    def test_waybars_lists_give_an_options_help_and_default(self):
        row = self.documented("waybar/config").get("battery.interval", {})
        self.assertEqual(row.get("description"), "The interval in which the information gets polled.")
        self.assertEqual(str(row.get("default")), "60")

    def test_waybars_own_options_need_no_colon(self):
        self.assertRegex(self.documented("waybar/config").get("layer", {}).get("description", ""), "^Decide if the bar")

    def test_waybars_tables_give_an_options_help_and_default(self):
        row = self.documented("waybar/config").get("clock.interval", {})
        self.assertEqual(row.get("description"), "The interval in which the information gets polled")
        self.assertEqual(str(row.get("default")), "60")

    def test_programs_without_a_list_of_options_have_help_for_their_common_ones(self):
        for name, keys in [
            ("NetworkManager.conf", {"main.dns", "main.plugins", "logging.level", "keyfile.unmanaged-devices"}),
            ("a.network", {"Match.Name", "Network.DHCP", "Network.DNS", "DHCPv4.UseDNS"}),
            ("a.netdev", {"NetDev.Kind", "Bridge.STP", "WireGuard.ListenPort"}),
            ("a.link", {"Match.OriginalName", "Link.MTUBytes", "Link.WakeOnLan"}),
        ]:
            with self.subTest(name):
                self.assertEqual(keys - set(self.documented(name)), set())
