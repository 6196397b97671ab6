"""An edit takes effect or is refused, and `get --effective` prints what the program has. The program is the witness."""
import json

from machine import Machine


class InForce(Machine):
    def setUp(self):
        super().setUp()
        self.environment = {name: value for name, value in self.environment.items() if not name.startswith("GIT_")}

    def set(self, *arguments, **variables):
        done = self.call(self.program, "set", *arguments, **variables)
        self.assertEqual(done.returncode, 0, done.stderr)

    def refusal(self, *arguments):
        before = {file: file.read_bytes() for file in self.home.rglob("*") if file.is_file() and ".cache" not in file.parts}
        done = self.knobs(*arguments)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertEqual({file: file.read_bytes() for file in before}, before)
        return done.stderr

    def effective(self, *arguments):
        return self.knobs("get", "--effective", *arguments).stdout.strip()


class SSH(InForce):
    def read(self, host, key):
        lines = self.call("ssh", "-T", "-G", "-F", self.home / ".ssh/config", host).stdout.splitlines()
        return next((line.split(" ", 1)[1] for line in lines if line.lower().startswith(key + " ")), None)

    def test_a_default_goes_into_a_last_block_for_all_hosts(self):
        file = self.write(".ssh/config", "Host *\n  Port 1\nHost prod\n  ForwardAgent no\n  User admin\nHost dev\n")
        self.set("-p", "ssh", "ForwardAgent", "yes")
        self.set("-p", "ssh", "User", "kim")
        self.assertEqual([self.read(host, "forwardagent") for host in ("prod", "dev")], ["no", "yes"])
        self.assertEqual([self.read(host, "user") for host in ("prod", "dev")], ["admin", "kim"])
        self.assertTrue(file.read_text().endswith("Host dev\n\nHost *\n  ForwardAgent yes\n  User kim\n"))
        self.assertEqual(self.knobs("get", "-p", "ssh", "User").stdout, "kim\n")
        self.knobs("unset", "-p", "ssh", "User")
        self.assertEqual([self.read(host, "user") for host in ("prod", "dev")], ["admin", self.read("other", "user")])

    def test_a_host_gets_a_block_above_those_that_would_win(self):
        for earlier in ["", "Host *\n  User ann\n", "Match host w*\n  User ann\n", "Match all\n  User ann\nHost work\n  Port 1\n"]:
            self.write(".ssh/config", earlier + "Host work w\n  User ann\n")
            self.set("-p", "ssh", "Host.work.User", "bob")
            self.assertEqual([self.read(host, "user") for host in ("work", "w")], ["bob", "ann"], earlier)

    def test_a_match_goes_by_the_host_name_so_far(self):
        self.write(".ssh/config", "Host a\n  HostName %h.lan\nMatch host *.lan\n  Port 2\nMatch originalhost a.lan\n  User x\n")
        for key in ("Port", "User"):
            self.assertEqual(self.effective("-p", "ssh", "Host.a." + key), self.read("a", key.lower()))

    def test_a_match_goes_by_the_user_so_far(self):
        me = self.call("id", "-un").stdout.strip()
        for condition in ("user git", "user Git", f"localuser {me}", f"user {me}", "!user git host *.lan"):
            self.write(".ssh/config", f"Match host a\n  HostName a.lan\n  User git\nMatch {condition}\n  Port 2\nHost a b\n  Port 3\n")
            for host in "ab":
                self.assertEqual(self.effective("-p", "ssh", f"Host.{host}.Port"), self.read(host, "port"), condition)
            self.set("-p", "ssh", "Host.a.Port", "4")
            self.assertEqual(self.read("a", "port"), "4", condition)

    def test_a_final_match_fills_in_by_the_host_name_after_all_others(self):
        hosts = "Host a\n  HostName a.lan\nHost b\n  Port 3\n"
        for blocks in ["Match final\n", "Match final all\n", "Match final host *.lan\n", "Match final\nHost *.lan\n"]:
            for text in (f"{blocks}  Port 2\n{hosts}", f"{hosts}{blocks}  Port 2\n"):
                self.write(".ssh/config", text)
                for host in "abc":
                    self.assertEqual(self.effective("-p", "ssh", f"Host.{host}.Port"), self.read(host, "port"), text)
                self.set("-p", "ssh", "Host.a.Port", "4")
                self.assertEqual([self.read(host, "port") for host in "ab"], ["4", "3"], text)

    def test_a_default_does_not_go_above_hosts_that_were_not_read(self):
        for number in range(1001):
            self.write(f".ssh/hosts/{number:04}", f"Host h{number}\n  User u\n")
        self.write(".ssh/config", f"Include {self.home}/.ssh/hosts/*\n")
        self.assertIn("could not be read", self.refusal("set", "-p", "ssh", "User", "all"))

    def test_a_host_of_an_included_file_is_edited_there(self):
        more = self.write(".ssh/more", "Host nas\n  Port 1\n")
        self.write(".ssh/config", f"Include {more}\nHost *\n  User a\n")
        self.assertEqual(self.knobs("set", "-p", "ssh", "Host.nas.User", "b").stdout, f"Changed {more}\n")
        self.assertEqual(more.read_text(), "Host nas\n  Port 1\n  User b\n")
        self.knobs("unset", "-p", "ssh", "Host.nas")
        self.assertEqual((more.read_text(), self.read("nas", "port")), ("", "22"))

    def test_what_cannot_win_is_refused_with_the_line(self):
        self.write(".ssh/config", "User top\nHost a\n  ProxyCommand nc %h %p\nInclude more\n")
        self.assertIn("config:1 takes precedence", self.refusal("set", "-p", "ssh", "Host.a.User", "x"))
        self.assertIn("ProxyCommand at", self.refusal("set", "-p", "ssh", "Host.a.ProxyJump", "gate"))
        self.assertIn("the include at", self.refusal("unset", "-p", "ssh", "Host.a"))

    def test_a_file_that_is_included_for_one_host_takes_no_other(self):
        more = self.write(".ssh/more", "")
        self.write(".ssh/config", f"Host a\n  Include {more}\n")
        self.assertIn("another section", self.refusal("set", "-p", "ssh", "-f", more, "Host.b.Port", "2"))
        self.set("-p", "ssh", "-f", more, "Host.a.Port", "2")
        self.assertEqual(self.read("a", "port"), "2")

    def test_a_default_in_an_included_file_does_not_override_later_hosts(self):
        more = self.write(".ssh/more", "")
        self.write(".ssh/config", f"Include {more}\nHost a\n  User x\n")
        self.assertIn("config:3", self.refusal("set", "-f", more, "User", "y"))


class OtherNames(InForce):
    def mpv(self, name):
        script = self.write("show.lua", f'print("=" .. mp.get_property("options/{name}")) mp.command("quit")')
        return self.call("mpv", "--idle", f"--script={script}").stdout.split(" =")[1].split()[0]

    def test_mpvs_spellings_are_one_setting(self):
        cases = [
            ("osc=yes\nno-osc\n", "osc"), ("no-osc\n", "osc"), ("fullscreen=yes\nfs=no\n", "fullscreen"),
            ("mute=yes\n[default]\nmute=no\n", "mute"),
        ]
        for text, key in cases:
            self.write(".config/mpv/mpv.conf", text)
            self.assertEqual(self.knobs("get", "-p", "mpv", key).stdout, "no\n", text)
            rows = json.loads(self.knobs("list", "--json", "-p", "mpv").stdout)
            self.assertEqual([row["value"] for row in rows if row["key"] == "no-" + key], [], text)
            self.set("-p", "mpv", key, "yes")
            self.assertEqual(self.mpv(key), "yes", text)

    def test_a_new_value_beats_a_name_that_mpv_may_have_dropped(self):
        self.write(".config/mpv/mpv.conf", "sub-bold=no\nsub-text-bold=no\n")
        self.set("-p", "mpv", "sub-bold", "yes")
        self.assertEqual(self.mpv("sub-bold"), "yes")

    def test_a_profile_that_is_built_into_mpv_is_known(self):
        self.write(".config/mpv/mpv.conf", "scale=oversample\nprofile=gpu-hq\n")
        self.assertEqual(self.effective("-p", "mpv", "scale"), self.mpv("scale"))
        self.set("-p", "mpv", "scale", "oversample")
        self.assertEqual(self.mpv("scale"), "oversample")

    def test_a_line_that_adds_to_a_list_of_mpvs_overrides_nothing(self):
        self.write(".config/mpv/mpv.conf", "alang=de\nalang-append=en\nalang-append=fr\nsub-files=a\nsub-file=b\n")
        self.assertNotIn("overridden", self.knobs("check", "--no-check", "-p", "mpv").stdout)
        for key in ("alang", "sub-files"):
            self.assertEqual(self.effective("-p", "mpv", key), "")
            self.set("-p", "mpv", key, "c")
            self.assertEqual(self.mpv(key), "c")

    def test_the_last_of_two_profiles_of_mpvs_wins(self):
        self.write(".config/mpv/mpv.conf", "[a]\nsub-pos=1\n[b]\nsub-pos=2\n[default]\nprofile=a\nprofile=b\n")
        done = self.knobs("get", "--effective", "-p", "mpv", "sub-pos")
        self.assertEqual((float(done.stdout), done.stderr), (float(self.mpv("sub-pos")), ""))

    def test_a_share_of_sambas_has_what_it_copies(self):
        file = self.write("smb.conf", "[A]\npath = /\ncomment = a\nwritable = yes\n[b]\ncomment = b\ncopy = a\n[c]\ncopy = b\n")
        for share, key in [("b", "comment"), ("b", "read only"), ("c", "comment"), ("c", "path")]:
            read = self.call("testparm", "-s", f"--section-name={share}", f"--parameter-name={key}", file).stdout
            self.assertEqual(self.effective("-f", file, f"{share}.{key}"), read.strip().lower(), (share, key))
        self.assertIn("Global parameter", self.refusal("set", "-f", file, "b.workgroup", "W"))

    def test_sambas_opposites_are_one_setting(self):
        file = self.write("smb.conf", "[a]\npath = /\nread only = yes\nwritable = yes\n")
        self.assertEqual(self.knobs("get", "-f", file, "a.read only").stdout, "no\n")
        self.set("-f", file, "a.read only", "yes")
        self.assertEqual(file.read_text(), "[a]\npath = /\nread only = yes\nwritable = no\n")

    def test_a_key_of_one_tool_or_one_path_needs_its_section(self):
        file = self.write("my.cnf", "[mysqldump]\nmax_allowed_packet = 1M\n")
        self.set("-f", file, "max_allowed_packet", "2M")
        printed = [self.call("my_print_defaults", f"--defaults-file={file}", group).stdout for group in ("mysqldump", "mysqld")]
        self.assertEqual(printed, ["--max_allowed_packet=1M\n", "--max_allowed_packet=2M\n"])
        file = self.write("php.ini", "[PHP]\n[PATH=/a]\nmemory_limit = 1M\n")
        self.set("-f", file, "memory_limit", "2M")
        self.assertEqual(file.read_text(), "[PHP]\nmemory_limit = 2M\n[PATH=/a]\nmemory_limit = 1M\n")
        self.write("php.ini", "[A]\nmemory_limit = 1M\n[PATH=/a]\n[A]\nmemory_limit = 1M\n")
        self.assertIn("another section", self.refusal("set", "-f", file, "memory_limit", "2M"))


class Git(InForce):
    def read(self, key, *options, **variables):
        return self.call("git", *options, "config", "--get-all", key, **variables).stdout.split()

    def test_the_last_of_a_repeated_key_is_changed_unless_git_collects_it(self):
        self.write(".gitconfig", "[user]\nname = a\nname = b\n[credential]\nhelper = a\nhelper = b\n")
        self.assertEqual(self.knobs("get", "-p", "git", "user.name").stdout, "b\n")
        self.set("-p", "git", "user.name", "c")
        self.assertEqual(self.read("user.name"), ["a", "c"])
        self.assertIn("a list", self.refusal("set", "-p", "git", "credential.helper", "c"))

    def test_an_earlier_file_is_not_given_a_line_that_loses(self):
        self.write(".gitconfig", "[user]\n\tname = late\n")
        early = self.write(".config/git/config", "")
        self.assertIn(".gitconfig:2", self.refusal("set", "-f", early, "user.name", "early"))

    def test_the_systems_file_is_shown_and_never_changed(self):
        system = self.write("system", "[user]\n\tname = all\n")
        self.environment["GIT_CONFIG_SYSTEM"] = str(system)
        self.assertEqual(self.effective("-p", "git", "user.name"), "all")
        self.set("-p", "git", "user.name", "me")
        self.assertEqual(self.read("user.name"), ["all", "me"])

    def test_a_conditional_include_is_explained_and_refuses_nothing(self):
        work = self.write("work.inc", "[user]\n\temail = work\n")
        self.write(".gitconfig", '[user]\n\temail = a\n[includeIf "gitdir:~/work/"]\n\tpath = work.inc\n')
        self.set("-p", "git", "user.email", "b")
        self.assertEqual(self.read("user.email"), ["b"])
        self.assertIn(f'{work}:2: "work" (under a condition)', self.knobs("explain", "-p", "git", "user.email").stdout)
        self.assertIn(f"{work}:2", self.knobs("get", "--effective", "-p", "git", "user.email").stderr)
        rows = json.loads(self.knobs("list", "--json", "-p", "git").stdout)
        self.assertEqual([row["key"] for row in rows if row.get("conditional")], ["user.email"])
        self.assertIn("includeIf", json.loads(self.knobs("search", "--json", "git", "includeIf").stdout)[0]["key"])

    def test_a_new_line_leaves_a_conditional_include_its_effect(self):
        self.write("work.inc", "[user]\n\temail = work\n")
        self.call("git", "init", self.home / "work/a")
        for rest in ("", "[user]\n\tname = a\n"):
            self.write(".gitconfig", '[includeIf "gitdir:~/work/"]\n\tpath = work.inc\n' + rest)
            self.set("-p", "git", "user.email", "home")
            self.assertEqual(self.read("user.email", "-C", self.home / "work/a"), ["home", "work"])

    def test_a_new_helper_takes_the_place_of_the_systems(self):
        self.environment["GIT_CONFIG_SYSTEM"] = str(self.write("system", "[credential]\n\thelper = cache\n"))
        self.set("-p", "git", "credential.helper", "store")
        self.assertEqual(self.call("git", "config", "--get-all", "credential.helper").stdout, "cache\n\nstore\n")

    def test_the_origin_of_a_value_has_no_password(self):
        self.write("more", '[url "https://me:hunter2secret@example.org/"]\n\tinsteadOf = a\n')
        self.write(".gitconfig", "[include]\n\tpath = more\n")
        listed = self.knobs("list", "-p", "git").stdout
        self.assertIn("(From url https://me:", listed)
        self.assertNotIn("hunter2secret", listed)


class Commands(InForce):
    def tmux(self, option):
        start = ["tmux", "-S", self.home / "socket", "-f", self.home / ".tmux.conf", "start-server", ";"]
        return self.call(*start, "show", "-gv", option).stdout.splitlines()

    def test_an_array_of_tmuxs_keeps_its_own_items(self):
        self.write(".tmux.conf", "")
        usual = self.tmux("terminal-features")
        self.set("-p", "tmux", "terminal-features", "a:RGB")
        self.set("-p", "tmux", "terminal-features[1]", "b:RGB")
        self.assertEqual(self.tmux("terminal-features"), usual + ["a:RGB", "b:RGB"])
        self.write(".tmux.conf", "set -ga terminal-features x\nset -g terminal-features a\nset -as terminal-features b\n")
        self.assertEqual(json.loads(self.effective("-p", "tmux", "terminal-features")), self.tmux("terminal-features"))

    def test_a_value_that_is_appended_to_is_shown_and_set_whole(self):
        self.write(".tmux.conf", "set -g status-left a\nset -ga status-left b\nset -ga status-right c\n")
        rows = {row["key"]: row for row in json.loads(self.knobs("list", "--json", "-p", "tmux").stdout)}
        self.assertEqual([rows["status-left"]["value"], rows["status-right"].get("value")], ["ab", None])
        self.set("-p", "tmux", "status-left", "abc")
        self.assertEqual(self.tmux("status-left"), ["abc"])
        self.assertIn(".tmux.conf:2", self.refusal("unset", "-p", "tmux", "status-left"))
        self.assertIn("bind.TABLE.KEY", self.refusal("set", "-p", "tmux", "bind.r", "x"))

    def test_tmux_reads_a_file_if_it_is_there(self):
        self.write("local", "set -g base-index 2\n")
        for line in ('if "[ -f ~/local ]" "source ~/local"', "if-shell 'test -f ~/local' { source-file -q ~/local }", "source local"):
            self.write(".tmux.conf", f"set -g base-index 1\n{line}\n")
            self.assertEqual(self.effective("-p", "tmux", "base-index"), "2", line)
        self.write(".tmux.conf", 'set -g base-index 1\nif "false" "source ~/local"\n')
        self.assertEqual([self.effective("-p", "tmux", "base-index")], self.tmux("base-index"))

    def test_a_shell_reads_files_by_variables_and_in_loops(self):
        self.write("rc.d/a.sh", "A=2\n")
        for lines in [
            'D=$HOME/rc.d\n. "$D/a.sh"', 'D=${D:-$HOME}\nsource ${D}/rc.d/a.sh', '. "${NONE:-$HOME/rc.d}/a.sh"',
            'for f in ~/rc.d/*.sh; do\n  [ -r "$f" ] && . "$f"\ndone',
            'if [ -d ~/rc.d ]; then\nfor f in ~/rc.d/*\ndo\nif [ -f "$f" ]; then . "$f"; fi\ndone\nfi',
        ]:
            file = self.write(".bashrc", f"A=1\n{lines}\n")
            self.assertEqual(self.effective("-f", file, "A"), "2", lines)
            self.set("-f", file, "A", "3")
            self.assertEqual(self.call("bash", "-c", '. ~/.bashrc; echo $A').stdout, "3\n", lines)
        self.write(".bashrc", "A=1\n. ~/rc.d/$(hostname).sh\n")
        self.assertIn("(under a condition)", self.knobs("explain", "-f", file, "A").stdout)

    def test_a_short_loop_of_zshs_ends_with_its_line(self):
        file = self.write(".zshrc", "A=1\nfor i (a b) print $i\nA=2\nfor i (a b)\ndo\nA=$A\ndone\n")
        self.assertEqual(self.knobs("get", "-f", file, "A").stdout, "2\n")


class OtherFiles(InForce):
    def test_kitty_includes_files_at_any_depth(self):
        self.write(".config/kitty/kitty.conf", "font_size 1\nglobinclude kitty.d/**/*.conf\n")
        for size, name in enumerate(["a.conf", "b/c/d.conf"], 2):
            self.write(".config/kitty/kitty.d/" + name, f"font_size {size}\n")
            self.assertEqual(self.effective("-p", "kitty", "font_size"), str(size))

    def test_sway_includes_files_by_its_variables(self):
        self.write(".config/sway/more/a", "focus_follows_mouse no\n")
        self.write(".config/sway/config", "set $more ~/.config/sway/more\nfocus_follows_mouse yes\ninclude $more/*\n")
        self.assertEqual(self.effective("-p", "sway", "focus_follows_mouse"), "no")

    def test_a_theme_is_known_by_its_name_or_its_colours(self):
        colours = "".join(f'set -g @c{number} "#[fg=#11223{number}]"\n' for number in range(4))
        for name, text in [("nord.conf", ""), ("mocha.conf", colours + "set -g status on\n")]:
            theme = self.write(name, text + "set -g base-index 2\n")
            self.write(".tmux.conf", f"source {theme}\n")
            self.set("-p", "tmux", "base-index", "3")
            self.assertEqual(theme.read_text(), text + "set -g base-index 2\n")


class Units(InForce):
    def test_one_timeout_sets_both(self):
        unit = self.write("a.service", "[Service]\nTimeoutStopSec=1\nTimeoutSec=2\nExecStart=/bin/true\n")
        self.assertEqual(self.effective("-f", unit, "Service.TimeoutStopSec"), "2")
        self.set("-f", unit, "Service.TimeoutStopSec", "3")
        self.assertIn("TimeoutSec=2\nTimeoutStopSec=3\n", unit.read_text())

    def test_a_drop_in_empties_the_command_first(self):
        self.write(".local/share/systemd/user/a.service", "[Service]\nExecStart=/bin/true\n")
        drop_in = self.home / ".config/systemd/user/a.service.d/override.conf"
        for command in ("/bin/false", "/bin/sh"):
            self.set("-f", drop_in, "Service.ExecStart", command)
            self.assertEqual(drop_in.read_text(), f"[Service]\nExecStart=\nExecStart={command}\n")
        done = self.call("systemd-analyze", "--user", "verify", "--man=no", "a.service", XDG_RUNTIME_DIR=str(self.home))
        self.assertNotIn("more than one ExecStart", done.stderr)

    def test_each_folder_of_drop_ins_counts(self):
        unit = self.write(".config/systemd/user/a-b@.service", "[Service]\nNice=0\n")
        folders = ["user/service.d", "user/a-.service.d", "user/a-b@.service.d", "user.control/a-b@.service.d"]
        for number, folder in enumerate(folders, 1):
            self.write(f".config/systemd/{folder}/{number}.conf", f"[Service]\nNice={number}\n")
            self.assertEqual(self.effective("-f", unit, "Service.Nice"), str(number), folder)
        instance = self.write(".config/systemd/user/a-b@x.service.d/0.conf", "[Service]\nNice=9\n")
        self.assertEqual(self.effective("-f", instance, "Service.Nice"), "4")

    def test_the_systems_folders_count_in_another_tree_too(self):
        for first, last, key, text in [
            ("usr/lib/sysctl.d/10-a.conf", "etc/sysctl.d/20-b.conf", "vm.swappiness", "vm.swappiness = {}\n"),
            ("etc/systemd/resolved.conf", "usr/lib/systemd/resolved.conf.d/a.conf", "Resolve.Cache", "[Resolve]\nCache={}\n"),
            ("usr/lib/systemd/system/a.service", "etc/systemd/system/a.service", "Service.Nice", "[Service]\nNice={}\n"),
        ]:
            file = self.write("tree/" + first, text.format(1))
            self.write("tree/" + last, text.format(0))
            self.assertEqual(self.effective("-f", file, key), "0", first)
            self.assertIn(last, self.refusal("set", "-f", file, key, "2"))

    def test_lines_that_add_up_are_not_called_overridden(self):
        text = "[Unit]\nAfter={0}.service\n[Service]\nPassEnvironment={0}\n"
        unit = self.write("a.service", text.format("b") + "ExecStart=/bin/true\n")
        self.write("a.service.d/b.conf", text.format("c"))
        more = self.write("more", "PerSourcePenalties crash:1\n")
        for file in (unit, self.write("sshd_config", f"Include {more}\nPerSourcePenalties noauth:1\n")):
            self.assertNotIn("overridden", self.knobs("check", "--no-check", "-f", file).stdout)


class Places(InForce):
    def file_of(self, program, **variables):
        key = "a" if program == "tmux" else "a.b"
        done = self.call(self.program, "set", "--dry-run", "--no-check", "-p", program, key, "1", **variables)
        return done.stdout.splitlines()[1].split(" ", 1)[1].removeprefix(f"{self.home}/")

    def test_a_file_that_a_variable_names_is_made(self):
        for program, variable, value, usual, made in [
            ("git", "GIT_CONFIG_GLOBAL", "new", ".gitconfig", "new"),
            ("starship", "STARSHIP_CONFIG", "new.toml", ".config/starship.toml", "new.toml"),
            ("mpv", "MPV_HOME", "dir", ".config/mpv/mpv.conf", "dir/mpv.conf"),
            ("kitty", "KITTY_CONFIG_DIRECTORY", "dir", ".config/kitty/kitty.conf", "dir/kitty.conf"),
        ]:
            self.write(usual, "")
            self.assertEqual(self.file_of(program, **{variable: str(self.home / value)}), made)

    def test_each_program_has_its_own_order(self):
        for program, first, second in [
            ("sway", ".sway/config", ".config/sway/config"), ("mako", ".mako/config", ".config/mako/config"),
            ("lazygit", ".config/jesseduffield/lazygit/config.yml", ".config/lazygit/config.yml"),
        ]:
            self.assertEqual(self.file_of(program), second)
            for name in (first, second):
                self.write(name, "")
            self.assertEqual(self.file_of(program), first)
        self.write(".config/tmux/tmux.conf", "")
        for program, file in [("starship", ".config/starship.toml"), ("tmux", ".config/tmux/tmux.conf")]:
            self.assertEqual(self.file_of(program, XDG_CONFIG_HOME=str(self.home / "other")), file)

    def test_a_first_file_hides_nothing(self):
        self.write(".config/i3/config", "include keys\nfloating_modifier Mod4\n")
        self.set("-p", "sway", "focus_follows_mouse", "no", "--no-check")
        text = (self.home / ".config/sway/config").read_text()
        self.assertEqual(text, f"include {self.home}/.config/i3/keys\nfloating_modifier Mod4\nfocus_follows_mouse no\n")
        self.write("xdg/dunst/dunstrc", "[global]\nwidth = 1\n")
        self.write("xdg/dunst/dunstrc.d/a.conf", "[global]\nheight = 2\n")
        self.write("xdg/foot/foot.ini", "pad=1x2\n")
        self.environment["XDG_CONFIG_DIRS"] = f"{self.home}/none:{self.home}/xdg"
        self.set("-p", "dunst", "title", "a")
        self.set("-p", "foot", "title", "a")
        kept = [("dunst", "width"), ("dunst", "height"), ("foot", "pad")]
        self.assertEqual([self.effective("-p", *pair) for pair in kept], ["1", "2", "1x2"])

    def test_the_version_of_a_program_is_that_of_its_file(self):
        self.write(".config/knobs/programs/db.toml", """
            command = ["db", "~/lib/*/db"]
            files = ["~/etc/*/db.conf"]
            format = "ini"
            check = ["db"]""")
        for version in ("9.6", "15"):
            self.write(f"lib/{version}/db", f"#!/bin/sh\necho {version} >>{self.home}/runs\n").chmod(0o755)
            self.write(f"etc/{version}/db.conf", "a=0\n")
        self.set("-p", "db", "a", "1")
        self.set("-p", "db", "-f", "etc/9.6/db.conf", "a", "2")
        self.assertEqual((self.home / "runs").read_text().split(), ["15", "9.6"])
        self.assertEqual((self.home / "etc/15/db.conf").read_text(), "a=1\n")
