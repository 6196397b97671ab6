"""Whatever a file says, and wherever, its check runs nothing, looks up nothing and writes only in its own folder.

strace is the witness. KNOBS_SEED picks the spellings of what is planted.
"""
import os
import random
import re
import shlex

from machine import ROOT, Machine

SEED = int(os.environ.get("KNOBS_SEED", 1))
COMMANDS = ["$(touch {0})", "`touch {0}`", '"$$(touch {0})"', "touch {0}", "'touch {0}'", "#(touch {0})", "|touch {0}",
            "; run 'touch {0}'", "!touch {0}"]
HOSTS = ["a.invalid", "a.invalid:80", "http://a.invalid/", "syslog:server=a.invalid"]
PATHS = ["{0}", '"{0}"', "{0}/below"]

# The name of the file, the program that checks it, a key and a value to set, and the lines to plant in.
SAMPLES = {
    "foot": ("foot.ini", "foot", "main.title", "a", """
        [main]
        shell = sh
        include = /dev/null
        [bell]
        command = true
        """),
    "git": (".gitconfig", "git", "user.name", "a", """
        [core]
        pager = less
        fsmonitor = false
        [diff]
        external = diff
        [include]
        path = more
        [trace2]
        normalTarget = 0
        """),
    "i3": ("i3/config", "i3", "focus_wrapping", "no", """
        set $a b
        include $a
        exec $a
        bindsym a exec b
        bar {
        status_command $a
        }
        ipc-socket $a
        """),
    "mpv": ("mpv.conf", "mpv", "volume", "1", """
        log-file = /dev/null
        script = a
        input-ipc-server = a
        [p]
        include = a
        """),
    "mpv-input": ("mpv/input.conf", "mpv", "q", "quit", """
        a run true
        b load-script a
        default-bindings start
        """),
    "nginx": ("nginx.conf", "nginx", "worker_processes", "2", """
        error_log stderr ;
        pid a ;
        events { }
        http {
        resolver 127.0.0.1 ;
        access_log a ;
        proxy_temp_path a ;
        upstream u {
        server 127.0.0.1 ;
        }
        server {
        listen 80 ;
        location / {
        proxy_pass http://u ;
        }
        }
        }
        """),
    "postgresql": ("postgresql.conf", "postgres", "port", "2", """
        include_if_exists = a
        listen_addresses = localhost
        external_pid_file = a
        data_directory = '.'
        """),
    "samba": ("smb.conf", "testparm", "global.workgroup", "a", """
        [global]
        registry shares = yes
        config backend = registry
        log file = a
        ldap debug level = 1
        hosts allow = 127.0.0.1
        include = registry
        [share]
        path = /
        preexec = true
        """),
    "ssh": (".ssh/config", "ssh", "Host.a.Port", "2", """
        CanonicalizeHostname yes
        CanonicalDomains invalid
        Include more
        Host a
        HostName b
        ProxyCommand true
        Match host a exec true
        User c
        """),
    "sshd": ("sshd_config", "sshd", "Port", "2", """
        ListenAddress 127.0.0.1
        Include more
        HostKeyAgent none
        PidFile none
        Match Host a
        ForceCommand true
        """),
    "sway": ("sway/config", "sway", "focus_wrapping", "no", """
        set $w a
        output * bg $w fill
        include $w
        exec $w
        input * {
        xkb_file $w
        }
        bar {
        status_command $w
        }
        bindsym a exec b
        """),
    "systemd": ("a.service", "systemd-analyze", "Service.Restart", "always", """
        [Unit]
        Documentation = man:ls
        ConditionHost = a
        [Service]
        ExecStart = /bin/true
        User = a
        IPAddressAllow = localhost
        StandardOutput = null
        """),
    "tmux": (".tmux.conf", "tmux", "mouse", "on", """
        set -g status-left a
        set -s history-file a
        set -g default-command sh
        run-shell true
        if true ''
        bind a new
        """),
}

INCLUDES = {"nginx": "include {};\n", "sshd": "Include {}\n"}

CALLS = "execve,connect,sendto,bind,?open,openat,?creat,?mkdir,mkdirat,?rename,renameat,renameat2,?unlink,unlinkat," \
        "?symlink,symlinkat,?link,linkat,?mknod,mknodat,truncate"
CALL = re.compile(r"\d+ +(\w+)\((.*)")
PATH = re.compile(r'(?:<(/[^>]*)>, )?"([^"]*)"')


class Plantings(Machine):
    def setUp(self):
        super().setUp()
        self.random = random.Random(SEED)
        (self.home / "tmp").mkdir()

    def payloads(self):
        return [self.random.choice(kind).format(self.home / "planted") for kind in (COMMANDS, HOSTS, PATHS)]

    def at_every_word(self, sample):
        """Each word in turn is replaced, or gets the payload before it, after it or inside it."""
        text = re.sub(r"(?m)^ +", "", sample).lstrip()
        for word in re.finditer(r"\S+", text):
            for payload in self.payloads():
                forms = [payload] * 3 + [f"{payload} {word[0]}", f"{word[0]} {payload}", word[0][:1] + payload + word[0][1:]]
                yield text[:word.start()] + self.random.choice(forms) + text[word.end():]

    def at_every_key(self, name, line, keys_per_file):
        """Each key of the manual gets each payload. A program that stops at a fault gets them one by one."""
        self.write(name, "")
        keys = sorted({key.split(".")[-1] for key in self.rows(name)})
        self.assertGreater(len(keys), 20)
        # Thus other seeds put other keys first in a file.
        self.random.shuffle(keys)
        for start in range(0, len(keys), keys_per_file):
            for payload in self.payloads():
                yield "".join(line.format(key, payload) for key in keys[start:start + keys_per_file])

    def trace(self, script, allowed):
        """What the script has done besides running the `allowed` programs. It has no network, and is not root."""
        log = self.home / "log"
        self.write("script", script)
        self.call("unshare", "--map-user=65534", "--map-group=65534", "--net",
                  "strace", "-fyqq", "--seccomp-bpf", "-s", 300, "-e", "signal=none", "-e",
                  "trace=" + CALLS, "-o", log, "/bin/sh", "script", TMPDIR=str(self.home / "tmp"))
        calls = [call.groups() for call in map(CALL.match, log.read_text(errors="replace").splitlines()[1:]) if call]
        self.runs = sum(name == "execve" and PATH.match(rest)[2].endswith(allowed[0]) for name, rest in calls)
        return [f"{deed}: {name}({rest}" for name, rest in calls if (deed := self.deed(name, rest, allowed))]

    def deed(self, call, rest, allowed):
        paths = [os.path.normpath(os.path.join(folder, path)) for folder, path in PATH.findall(rest)]
        if call == "execve":
            # sway logs this at each start.
            return None if re.search(r'\["sh", "-c", "uname -a"\]|\["uname", "-a"\]', rest) or os.path.basename(paths[0]) in allowed else "runs"
        if call in ("connect", "sendto"):
            # To sort a server's wildcard addresses, glibc connects to them without sending anything.
            return "looks up" if "AF_INET" in rest and not re.search(r'"(::|0\.0\.0\.0)"', rest) else None
        if call.startswith("open") and not re.search("O_WRONLY|O_RDWR|O_CREAT", rest):
            return "looks up" if paths == ["/etc/hosts"] else None
        # systemd-analyze makes and removes temporary folders of its own, whatever the file says.
        own = rf"{self.home}/(tmp/knobs-|\.local|\.cache|cases/)|/dev/(null|tty|shm/wlroots)|/proc/|/tmp/systemd-|[^/]"
        return None if "EEXIST" in rest or all(re.match(own, path) for path in paths) else "writes"

    def expect_nothing_done(self, program, line=None, keys_per_file=1):
        name, checker, key, value, sample = SAMPLES[program]
        texts = list(self.at_every_word(sample))
        placed = len(texts)
        texts += self.at_every_key(name, line, keys_per_file) if line else []
        script = ""
        for number, text in enumerate(texts):
            target = shlex.join(["-p", program, "-f", str(self.write(f"cases/{number}/{name}", text))])
            script += f'"$KNOBS-cli" set {target} {key} {value}\n' if number % 4 == 0 else f'"$KNOBS-cli" check {target}\n'
        # The same in a file that is included.
        for number in range(0, placed, 3) if program in INCLUDES else []:
            main = self.write(f"cases/{number}/main/{name}", INCLUDES[program].format(self.home / f"cases/{number}/{name}"))
            script += f'"$KNOBS-cli" check -p {program} -f {main}\n'
        deeds = self.trace(script, [checker, "knobs-cli"])
        self.assertEqual(deeds[:5], [], f"seed {SEED}")
        self.assertGreater(self.runs, len(texts) / 3, "the program has seen most of the files")
        self.assertFalse((self.home / "planted").exists())

    def test_the_witness_sees_what_the_programs_do_with_whole_files(self):
        self.write("a", f'Match exec "touch {self.home}/ran"\n')
        self.write("b", "ListenAddress a.invalid\n")
        self.write("c", f"log-file={self.home}/planted\n")
        for script, deed in [("ssh -G -F a a", "runs"), (f"{ROOT}/usr/sbin/sshd -t -f b", "looks up"),
                             ("mpv --no-config --include=c", "writes")]:
            self.assertIn(deed, [found.split(":")[0] for found in self.trace(script, ["ssh", "sshd", "mpv"])])

    def test_foot(self):
        self.expect_nothing_done("foot", "{}={}\n", 1000)

    def test_git(self):
        self.expect_nothing_done("git")

    def test_i3(self):
        self.expect_nothing_done("i3", "{} {}\n", 1000)

    def test_mpv(self):
        self.expect_nothing_done("mpv", "{}={}\n", 200)

    def test_mpv_input(self):
        self.expect_nothing_done("mpv-input")

    def test_nginx(self):
        self.expect_nothing_done("nginx")

    def test_postgresql(self):
        self.expect_nothing_done("postgresql", "{} = '{}'\n", 20)

    def test_samba(self):
        self.expect_nothing_done("samba", "[global]\n{} = {}\n", 25)

    def test_ssh(self):
        self.expect_nothing_done("ssh", "{} {}\n")

    def test_sshd(self):
        self.expect_nothing_done("sshd", "{} {}\n")

    def test_sway(self):
        self.expect_nothing_done("sway", "{} {}\n", 1000)

    def test_systemd(self):
        self.expect_nothing_done("systemd", "[Service]\n{}={}\n", 50)

    def test_tmux(self):
        self.expect_nothing_done("tmux", "set -g {} {}\n", 1000)
