"""GSettings, in a real dconf on a private bus. `gsettings` and `dconf` are the witnesses."""
import json
import re

from gi.repository import GLib
from session import Session
from window import wait

INTERFACE = "org.gnome.desktop.interface"
APP = "org.example.kettle"
SCHEMA = f"""<schemalist>
  <enum id="{APP}.Tone"><value nick="bell" value="0"/><value nick="whistle" value="1"/></enum>
  <flags id="{APP}.Days"><value nick="work" value="1"/><value nick="rest" value="2"/></flags>
  <schema id="{APP}.Cup"><key name="size" type="u"><default>1</default></key></schema>
  <schema id="{APP}" path="/org/example/kettle/">
    <child name="cup" schema="{APP}.Cup"/>
    <key name="heat" type="i">
      <default>90</default><range min="40" max="100"/>
      <summary>Water temperature</summary><description>In degrees Celsius &lt;b&gt;.</description>
    </key>
    <key name="tone" enum="{APP}.Tone"><default>'bell'</default></key>
    <key name="days" flags="{APP}.Days"><default>[]</default></key>
    <key name="warm" type="b"><default>false</default><summary>Keep warm</summary></key>
    <key name="label" type="s"><default>''</default></key>
    <key name="api-token" type="s"><default>''</default></key>
    <key name="place" type="(iid)"><default>(0, 0, 0.5)</default></key>
    <key name="teas" type="a{{sas}}"><default>{{}}</default></key>
    <key name="boils" type="t"><default>0</default></key>
    <key name="level" type="y"><default>0</default></key>
    <key name="owner" type="ms"><default>nothing</default></key>
    <key name="extra" type="a{{sv}}"><default>{{}}</default></key>
    <key name="raw" type="ay"><default>b''</default></key>
  </schema>
</schemalist>"""

TEXT = "it's \"a\" \\ $b # <é>\n\t\x01"
LARGEST = {"y": 2**8, "n": 2**15, "q": 2**16, "i": 2**31, "u": 2**32, "x": 2**63, "t": 2**64}


def sample(kind):
    """A value of a GVariant type as Knobs takes it in JSON, and in GVariant's text format."""
    signature = kind.dup_string()
    if signature in LARGEST:
        number = LARGEST[signature] - 1
        return (number if number < 2**63 else str(number)), str(number)
    if signature in ("b", "d", "s"):
        value = {"b": True, "d": 0.1, "s": TEXT}[signature]
        return value, GLib.Variant(signature, value).print_(False)
    if signature in ("v", "ay") or kind.is_maybe():
        text = {"v": "<uint32 7>", "ay": "b'a'"}.get(signature) or sample(kind.element())[1]
        return text, text
    if signature.startswith("a{s"):
        value, text = sample(GLib.VariantType(signature[3:-1]))
        return {"a.b": value}, "{'a.b': " + text + "}"
    if kind.is_array():
        value, text = sample(GLib.VariantType(signature[1:]))
        return [value, value], f"[{text}, {text}]"
    rest, members = signature[1:-1], []
    while rest:
        length = next(end for end in range(1, len(rest) + 1) if GLib.VariantType.string_is_valid(rest[:end]))
        members.append(sample(GLib.VariantType(rest[:length])))
        rest = rest[length:]
    return [value for value, _ in members], "(" + "".join(text + "," for _, text in members).rstrip(",") + ")"


class Desktop(Session):
    def setUp(self):
        super().setUp()
        self.schemas = self.write(".local/share/glib-2.0/schemas/kettle.gschema.xml", SCHEMA).parent
        self.call("glib-compile-schemas", self.schemas)
        self.environment["GSETTINGS_BACKEND"] = "dconf"
        # One that the bus started would have another home.
        self.start("/usr/libexec/dconf-service")
        self.call("gdbus", "wait", "--session", "--timeout=30", "ca.desrt.dconf")

    def knobs(self, *arguments, **variables):
        return self.call(self.program, "-p", "gsettings", *arguments, **variables)

    def succeeds(self, *arguments):
        done = self.knobs(*arguments)
        self.assertEqual((done.returncode, done.stderr), (0, ""), arguments)
        return done.stdout

    def gsettings(self, *arguments):
        done = self.call("gsettings", *arguments)
        self.assertEqual(done.stderr, "")
        return done.stdout.strip()

    def stored(self):
        return self.call("dconf", "dump", "/").stdout

    def lock_heat(self):
        self.write("site.d/values", "[org/example/kettle]\nheat=60\ntone='whistle'\n")
        self.write("site.d/locks/all", "/org/example/kettle/heat\n")
        self.call("dconf", "compile", self.home / "site", self.home / "site.d")
        self.environment["DCONF_PROFILE"] = str(self.write("profile", f"user-db:user\nfile-db:{self.home}/site\n"))


class Commands(Desktop):
    def new_value(self, schema, key):
        """One that the key takes, its type, and its text."""
        kind, *rest = self.gsettings("range", schema, key).split(None, 1)
        if kind == "range":
            signature, _, highest = rest[0].split()
            return json.loads(highest), signature, highest
        if kind == "type":
            value, text = sample(GLib.VariantType(rest[0]))
            return value, rest[0], text
        names = re.findall("'(.*)'", rest[0])
        is_list = kind == "flags" or self.gsettings("get", schema, key).endswith("]")
        return (names, "as", repr(names)) if is_list else (names[-1], "s", repr(names[-1]))

    def test_every_writable_key_reads_back_and_a_reset_leaves_nothing(self):
        keys = [(schema, key) for schema in self.gsettings("list-schemas").split()
                for key in self.gsettings("list-keys", schema).split()]
        self.assertGreater(len(keys), 300)
        for schema, key in keys:
            with self.subTest(f"{schema} {key}"):
                value, signature, text = self.new_value(schema, key)
                self.succeeds("set", "--json", "--", f"{schema}.{key}", json.dumps(value))
                read, wanted = (
                    GLib.Variant.parse(GLib.VariantType(signature), one) for one in (self.gsettings("get", schema, key), text))
                self.assertEqual(read, wanted)
                self.assertNotEqual(self.stored(), "")
                self.succeeds("unset", f"{schema}.{key}")
                self.assertEqual(self.stored(), "")

    def test_parts_of_a_value_are_edited_in_place(self):
        self.succeeds("set", f"{APP}.place[1]", "7")
        self.succeeds("set", f"{APP}.days[0]", "rest")
        self.succeeds("set", f"{APP}.teas.green", '["sencha"]')
        self.succeeds("set", f"{APP}.cup.size", "3")
        self.succeeds("set", f"{APP}.label", "12")
        self.assertEqual(self.stored().split(), """
            [org/example/kettle] days=['rest'] label='12' place=(0, 7, 0.5) teas={'green': ['sencha']}
            [org/example/kettle/cup] size=uint32 3""".split())

    def test_what_a_schema_does_not_take_is_refused_with_the_cause(self):
        for key, value, cause in [
            ("heat", "101", "from 40 to 100"), ("tone", "horn", "whistle"), ("days", '["never"]', "rest"),
            ("place", "[1, 2]", "3 items"), ("owner", "(", "GVariant"), ("heet", "1", "did you mean heat?"),
            ("level", "256", "from 0 to 255"),
        ]:
            for options in ([], ["--no-check"]):
                done = self.knobs("set", *options, f"{APP}.{key}", value)
                self.assertEqual(done.returncode, 1, key)
                self.assertIn(cause, done.stderr)
        self.assertIn(f"did you mean {APP}?", self.knobs("set", "org.example.ketle.heat", "50").stderr)
        self.assertEqual(self.stored(), "")

    def test_defaults_are_those_of_the_vendor_and_the_administrator(self):
        (self.schemas / "vendor.gschema.override").write_text(f"[{APP}]\nwarm=true\n")
        self.call("glib-compile-schemas", self.schemas)
        self.gsettings("set", APP, "heat", "50")
        self.lock_heat()
        self.assertEqual([self.succeeds("get", f"{APP}.{key}") for key in ("warm", "tone", "heat")], ["true\n", "whistle\n", "60\n"])
        self.assertIn("locked by the administrator", self.knobs("set", f"{APP}.heat", "70").stderr)
        self.succeeds("set", f"{APP}.tone", "bell")
        del self.environment["DCONF_PROFILE"]
        self.assertEqual(self.stored(), "[org/example/kettle]\nheat=50\ntone='bell'\n")

    def test_a_write_that_does_not_last_is_no_success(self):
        for variables, cause in [({"GSETTINGS_BACKEND": "memory"}, "only in memory"),
                                 ({"DBUS_SESSION_BUS_ADDRESS": f"unix:path={self.home}/none"}, "did not read back")]:
            done = self.knobs("set", f"{APP}.heat", "50", **variables)
            self.assertEqual(done.returncode, 1)
            self.assertIn(cause, done.stderr)
        self.assertEqual((self.stored(), json.loads(self.knobs("log", "--json").stdout or "[]")[1:]), ("", []))

    def test_the_history_has_each_author_and_restores_only_what_differs(self):
        self.call("dconf", "write", "/org/example/gone/key", "1")
        self.assertIn("+heat = 50", self.succeeds("set", "--dry-run", f"{APP}.heat", "50"))
        self.succeeds("set", f"{APP}.heat", "50")
        self.gsettings("set", APP, "warm", "true")
        self.succeeds("set", f"{APP}.heat", "70")
        log = json.loads(self.succeeds("log", "--json"))
        self.assertEqual([entry["keys"] for entry in log[:3]], [[f"{APP}.heat"], [f"{APP}.warm"], [f"{APP}.heat"]])
        self.assertNotEqual(log[0]["author"], log[1]["author"])
        self.succeeds("restore", log[2]["version"])
        self.assertEqual(self.stored(), "[org/example/gone]\nkey=1\n\n[org/example/kettle]\nheat=50\n")

    def test_watch_tells_of_another_programs_change(self):
        output = self.home / "output"
        self.start("sh", "-c", 'exec "$0" watch -p gsettings >output', self.program)
        heats = iter(range(10**6))

        def has_told():
            self.gsettings("set", APP, "heat", 40 + next(heats) % 50)
            return output.exists() and f"{APP}.heat" in output.read_text()
        wait(has_told)

    def test_help_and_search_come_from_the_schema_and_show_no_secret(self):
        self.assertIn("Water temperature. In degrees Celsius <b>.", self.succeeds("explain", f"{APP}.heat"))
        self.gsettings("set", APP, "api-token", "Zq7secret")
        hits = json.loads(self.call(self.program, "search", "--json", "water temperature").stdout)
        self.assertEqual(hits[0]["key"], f"{APP}.heat")
        self.succeeds("set", f"{APP}.heat", "50")
        shown = self.succeeds("list") + self.succeeds("log") + self.call(self.program, "search", "api token").stdout
        self.assertIn("api-token", shown)
        self.assertNotIn("Zq7secret", shown)
        self.assertEqual(self.call("grep", "-rl", "Zq7secret", ".cache").stdout, "")

    def test_only_this_source_loads_gio_and_none_loads_gtk(self):
        def libraries(*arguments):
            loaded = self.call(self.program + "-cli", *arguments, LD_DEBUG="libs").stderr
            return set(re.findall(r"calling init: \S*/lib(gio|gtk)-", loaded))
        self.assertEqual(libraries("get", "-p", "gsettings", f"{APP}.heat"), {"gio"})
        self.assertEqual(libraries("set", "-p", "git", "user.name", "a") | libraries("programs"), set())


class InWindow(Desktop):
    def test_a_change_is_saved_undone_and_followed(self):
        self.open("-p", "gsettings")
        self.window.find("keep warm", "Warm")
        self.window.press("space")
        self.window.see("Saved")
        self.assertEqual(self.gsettings("get", APP, "warm"), "true")
        self.window.press("ctrl+z")
        wait(lambda: self.stored() == "")
        self.window.find("kettle label", "Label")
        self.assertNotIn("Reset Label", [node.name for node in self.window.nodes()])
        self.gsettings("set", APP, "label", "from outside")
        self.window.see("Reset Label")
        self.close()

    def test_tuples_are_added_to_an_unset_list_and_to_a_set_one(self):
        schema, stored = "org.gnome.desktop.input-sources", []
        for layout in ("de", "fr"):
            self.open("-p", "gsettings", "--key", schema + ".sources")
            self.window.await_row("Sources")
            self.window.press("Return")
            self.window.click("Add to Sources")
            self.window.await_row("Item 1")
            self.window.type("xkb\n")
            self.window.tab_to("Item 2")
            self.window.type(layout + "\n")
            self.close()
            stored.append(("xkb", layout))
            self.assertEqual(self.gsettings("get", schema, "sources"), repr(stored))

    def test_a_locked_key_says_so(self):
        self.lock_heat()
        self.open("-p", "gsettings", "--key", f"{APP}.heat")
        self.window.see("ocked")
        self.close()

    def test_the_first_page_finds_the_dark_style(self):
        self.open()
        self.window.press("ctrl+f")
        self.window.type("dark theme")
        self.window.see("Color Scheme")
