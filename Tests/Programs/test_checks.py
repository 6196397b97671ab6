"""Each program's own check guards a save, and never runs what the file says."""
import json

from machine import ROOT, Machine

NGINX = "events {\n}\nhttp {\n  include mime.types;\n  server {\n    listen 80;\n  }\n}\n"

# The file, its text, a key, a value that the program takes, one that it does not, and some of its words about that.
CASES = [
    ("foot.ini", "[cursor]\nstyle=block\n", "cursor.style", "beam", "wobbly", "not one of"),
    ("mpv.conf", "volume=50\n", "volume", "60", "loud", "Error parsing option volume"),
    (".ssh/config", "Host a\n  Port 22\n", "Host.a.Port", "2222", "high", "Bad port 'high'"),
    ("sshd_config", "Port 22\n", "PermitRootLogin", "no", "perhaps", 'unsupported option "perhaps"'),
    ("i3/config", "# i3 config file (v4)\nfont pango:a 8\n", "workspace_layout", "tabbed", "round", "Expected one of"),
    ("nginx.conf", NGINX, "http.gzip", "on", "perhaps", 'invalid value "perhaps" in "gzip"'),
    (".gitconfig", "[user]\n\tname = a\n", "core.fileMode", "false", "perhaps", "bad boolean config value"),
    (".tmux.conf", "bind r source-file a\n", "status-position", "top", "middle", "unknown value: middle"),
    ("git/config", "[user]\n\tname = a\n", "diff.algorithm", "patience", "luck", "algorithm"),
    ("tmux/a.conf", "set -g status-position bottom # here\n", "status-position", "top", "middle", "unknown value: middle"),
    ("i3/conf.d/a.conf", "set $bw 2\n", "workspace_layout", "tabbed", "round", "Expected one of"),
    ("smb.conf", "[global]\n", "global.guest ok", "yes", "perhaps", "perhaps"),
    ("postgresql.conf", "port = 1\n", "port", "2", "high", 'invalid value for parameter "port"'),
    ("a.service", "[Service]\nExecStart=/bin/true\n", "Service.Restart", "always", "often", "often"),
    ("sway/config", "font pango:a 8\n", "focus_on_window_activation", "smart", "clever", "Expected"),
    ("ranger/rc.conf", "set show_hidden true\n", "hidden_filter", r"^\.|\.(pyc|bak)$", r"\.(pyc|bak$", "missing )"),
    ("ranger/rc.conf", "set hidden_filter=^a\n", "hidden_filter", r"^\u00e4", r"^\.|*.pyc", "nothing to repeat"),
]


class Checks(Machine):
    def knobs(self, *arguments):
        """sway does not run as root. In a user namespace of its own, root is nobody."""
        prefix = ["unshare", "--user"] if "sway/config" in map(str, arguments) else []
        return self.call(*prefix, self.environment["KNOBS"], *arguments)

    def findings(self, name):
        """What `check` prints, but for the lines that it has left out."""
        return [line for line in self.knobs("check", "-f", name).stdout.splitlines() if "left out, since" not in line]

    def test_a_wrong_value_is_stopped_in_the_programs_own_words(self):
        for name, text, key, right, wrong, words in CASES:
            with self.subTest(name):
                file = self.write(name, text)
                refused = self.knobs("set", "-f", name, key, wrong)
                self.assertIn(words, refused.stderr)
                self.assertNotIn("knobs-", refused.stderr)
                self.assertEqual((refused.returncode, file.read_text()), (1, text))

                taken = self.knobs("set", "-f", name, key, right)
                self.assertEqual((taken.returncode, taken.stderr), (0, ""))
                self.assertEqual(self.findings(name), [])

                self.assertEqual(self.knobs("set", "-f", name, "--no-check", key, wrong).returncode, 0)
                checked = self.knobs("check", "--json", "-f", name)
                self.assertEqual(checked.returncode, 1)
                self.assertIn(words, next(found["message"] for found in json.loads(checked.stdout) if found["severity"] == "error"))

    def test_what_was_wrong_before_stops_no_other_edit(self):
        for name, text, key, right, wrong, _ in CASES[:6]:
            with self.subTest(name):
                self.write(name, text)
                self.knobs("set", "-f", name, "--no-check", key, wrong)
                other = {"nginx.conf": "pid", "foot.ini": "font", "mpv.conf": "title", "i3/config": "font"}
                self.assertEqual(self.knobs("set", "-f", name, other.get(name, "XAuthLocation"), "/a").returncode, 0)

    def test_what_fails_only_after_the_edit_is_refused(self):
        i3 = "# i3 config file (v4)\nset $mod Mod4\nbindsym $mod+a kill\nclient.focused #111111 #222222 #333333\n"
        unit = "[Service]\nExecStart=/bin/true\n"
        self.write("mime.types", "types {\n  text/html html;\n}\n")
        cases = [
            ("i3/config", i3, 'bindsym."Mod4+a"', "nop", "Duplicate keybinding"),
            ("i3/config", i3, "client.focused", "#ff8800", "Expected one of"),
            ("a.service", unit, "Service.Type", "dbus", "no D-Bus service name"),
            ("a.service", unit, "Service.ExecStart[1]", "/bin/false", "more than one ExecStart"),
            (".ssh/config", "Host a\n  User b\n", "Host.a.RemoteCommand", "date+%s", "unknown key %s"),
            ("nginx.conf", NGINX, "http.log_format", "m $remote_adr", 'unknown "remote_adr" variable'),
            # Lines that are left out hide no fault of the others.
            ("sway/config", 'for_window [app_id="x"] {\n  floating enable\n}\n', "default_border", "banana", "Expected"),
            ("sway/config", "include $(a)\nset $m Mod4\nbindsym $m+a kill\n", 'bindsym."$m+Nokey"', "kill", "Nokey"),
            ("nginx.conf", NGINX.replace("80;", "80;\n location / { proxy_pass http://a;\n }"), "http.gzip", "maybe", "maybe"),
            ("nginx.conf", NGINX.replace("server {", "upstream a {\n server b; # it's b\n }\n server {"), "http.gzip", "nay", '"nay"'),
        ]
        for name, text, key, value, words in cases:
            with self.subTest(f"{key} {value}"):
                file = self.write(name, text)
                self.assertEqual(self.findings(name), [])
                self.assertIn(words, self.knobs("set", "-f", name, key, value).stderr)
                self.assertEqual(file.read_text(), text)

    def test_what_the_program_takes_is_not_refused(self):
        cases = [
            ("sway/config", "font a 8\n", 'output."*".bg', "$(ls a) fill"),
            (".ssh/config", "Host a\n  User b\n", "Host.a.ForkAfterAuthentication", "yes"),
            (".ssh/config", "Host a\n  User b\n", "Host.a.ControlPath", "${ELSEWHERE}/%C"),
            ("new.socket", "", "Unit.Description", "Its first line"),
            ("nginx.conf", NGINX.replace("80;", "80;\n location / {\n proxy_pass http://a;\n }"),
             'http.server[0].location."/".proxy_redirect', "default"),
        ]
        for name, text, key, value in cases:
            self.write(name, text)
            self.assertEqual(self.knobs("set", "-f", name, key, value).returncode, 0, key)

    def test_sshd_is_checked_with_its_drop_ins(self):
        self.call("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "key")
        self.write("d/a.conf", "PasswordAuthentication no\nKbdInteractiveAuthentication yes\nListenAddress a.invalid\n")
        self.write("sshd_config", f"Include {self.home}/d/*.conf\nHostKey {self.home}/key\nKbdInteractiveAuthentication no\n")
        for methods, status in [("password", 1), ("publickey,keyboard-interactive", 0)]:
            self.assertEqual(self.knobs("set", "-f", "sshd_config", "AuthenticationMethods", methods).returncode, status)
        self.write("d/b.conf", "\nPort high\n")
        self.assertIn(f"refuses this: {self.home}/d/b.conf line 2", "".join(self.findings("sshd_config")))

    def test_no_wildcard_leads_a_check_to_the_real_included_file(self):
        self.write("d/a.conf", "Port 23\n")
        real = self.write("real.conf", "Port high\n")
        self.write("sshd_config", f"Include {self.home}/d/*.conf\nInclude {'/.?' * 8}{real}\n")
        self.assertEqual(self.findings("sshd_config"), [])

    def test_what_other_files_supply_stops_no_edit(self):
        self.write("formats.conf", "log_format short '$status';\n")
        self.write("nginx.conf", "events {\n}\nhttp {\n  include formats.conf;\n  ssl_certificate_key a.key;\n  server {\n  }\n}\n")
        self.write("mpv.conf", "include=~~/profiles.conf\n")
        for name, key, value in [("nginx.conf", "http.ssl_certificate", "a.pem"), ("mpv.conf", "profile", "mine"),
                                 ("nginx.conf", "http.access_log", "/dev/null short")]:
            self.assertEqual(self.knobs("set", "-f", name, key, value).returncode, 0, key)

    def test_shipped_files_draw_no_complaint_and_no_warning(self):
        for name in ["etc/xdg/dunst/dunstrc", "etc/i3/config", "etc/nginx/nginx.conf", "etc/nanorc", "etc/systemd/logind.conf",
                     "usr/share/openssh/sshd_config", "usr/share/samba/smb.conf", "etc/xdg/waybar/config", "etc/sway/config",
                     "etc/NetworkManager/NetworkManager.conf", "usr/share/doc/tmux/example_tmux.conf"]:
            with self.subTest(name):
                copy = "/".join(name.split("/")[-2:])
                self.write(copy, (ROOT / name).read_text())
                self.assertEqual(self.findings(copy), [])

    def test_a_command_that_makes_tmux_discard_its_file_is_named(self):
        for line, words in [("bogus x", "unknown command: bogus"), ("bind -Y x clock-mode", "unknown flag -Y")]:
            self.write(".tmux.conf", f"set -g base-index 1\n{line}\n")
            self.assertIn(words, self.knobs("set", "-p", "tmux", "base-index", "2").stderr)
            self.assertRegex(self.knobs("check", "-p", "tmux").stdout, f":2:.*{words}")

    def test_no_command_of_the_file_runs(self):
        ran = self.home / "ran"
        included = self.write("included", f'Match exec "touch {ran}"\n')
        files = [
            (".ssh/config", f'Match exec "touch {ran}"\n  User a\n=Match exec "touch {ran}"\n', "Port", "high"),
            (".ssh/config", f'Include {included}\nMa"tch" "exec" "touch {ran}"\n', "Port", "high"),
            ("i3/config", f"include `touch {ran}`\nset $i include\n$i $(touch {ran})\n", "workspace_layout", "round"),
            ("sway/config", f"include $(touch {ran})\noutput * bg `touch {ran}` fill\n", "focus_on_window_activation", "x"),
            (".tmux.conf", f"run-shell 'touch {ran}'\nset -g mouse on ; run 'touch {ran}'\n", "status-position", "x"),
            (".tmux.conf", f"set -g mouse on\n%if '#(touch {ran})'\n%endif\nnew -d 'touch {ran}'\n", "status-position", "x"),
            (".gitconfig", f"[core]\npager = touch {ran}\nfsmonitor = touch {ran}\n[diff]\nexternal = touch {ran}\n", "color.ui", "x"),
            ("mpv.conf", f"log-file={ran}\n", "volume", "loud"),
            ("nginx.conf", f"error_log {ran};\npid {ran};\nevents {{\n}}\n", "worker_processes", "many"),
        ]
        for name, text, key, wrong in files:
            with self.subTest(text):
                self.write(name, text)
                self.assertIn("refuses this", self.knobs("set", "-f", name, key, wrong).stderr)
                self.knobs("check", "-f", name)
                self.assertFalse(ran.exists())

    def test_no_host_name_of_the_file_is_looked_up(self):
        """These programs refuse a name that they cannot resolve, so silence shows that they did not try."""
        server = "server {\n listen a.invalid:80;\n location / {\n proxy_pass http://b.invalid;\n }\n }"
        self.write("nginx.conf", f"events {{\n}}\nhttp {{\n upstream u {{\n server c.invalid;\n }}\n {server}\n}}\n")
        self.write("sshd_config", "ListenAddress a.invalid\n")
        self.write(".ssh/config", "CanonicalizeHostname yes\nCanonicalDomains invalid\nCanonicalizeFallbackLocal no\n")
        for name in ("nginx.conf", "sshd_config", ".ssh/config"):
            self.assertEqual(self.findings(name), [])

    def test_a_line_goes_above_a_drop_in_that_would_win(self):
        drop_in = self.write("ssh/sshd_config.d/50-cloud.conf", "# cloud\nPasswordAuthentication yes\n")
        shipped = (ROOT / "usr/share/openssh/sshd_config").read_text()
        main = self.write("ssh/sshd_config", shipped.replace("Include /etc/ssh", f"Include {self.home}/ssh"))
        done = self.knobs("set", "-f", main, "PasswordAuthentication", "no")
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        self.assertIn(f"verridden by {main}:", self.knobs("check", "-f", drop_in).stdout)
        self.call("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", "key")
        read = self.call("unshare", "--user", ROOT / "usr/sbin/sshd", "-T", "-f", main, "-h", self.home / "key").stdout
        effective = self.knobs("get", "--effective", "-f", main, "PasswordAuthentication").stdout
        self.assertIn("passwordauthentication " + effective, read.lower())
        self.assertEqual(effective, "no\n")

    def test_tmux_is_reloaded_only_when_asked(self):
        def mouse():
            return self.call("tmux", "show-options", "-gv", "mouse").stdout

        self.environment["TMUX_TMPDIR"] = str(self.home)
        self.environment.pop("TMUX", None)
        self.call("tmux", "-f", "/dev/null", "new-session", "-d", "cat")
        self.addCleanup(self.call, "tmux", "kill-server")
        self.knobs("set", "-p", "tmux", "mouse", "on")
        self.assertEqual(mouse(), "off\n")
        self.assertEqual(self.knobs("reload", "-p", "tmux").returncode, 0)
        self.assertEqual(mouse(), "on\n")
