"""Single edits that are easy to get wrong: what the file must then be, and what its program must read."""
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable

from libraries import java, qt
from programs import (bash, dconf, dotenv, dunst, environment_d, git, gnupg, gtk2, i3, kconfig, key_file, kitty, mako, mpv,
                      mysql, pacman, php, php_fpm, postgres, python, redis, ripgrep, samba, ssh, sshd, sway, systemd, tmux, user_dirs,
                      wireguard, xsettingsd)

OPTIONS = ("--json", "--expand", "--literal")


@dataclass
class Case:
    file: str
    text: str
    edit: tuple

    # None if the edit must be refused.
    result: str
    read: Callable = None
    values: dict = field(default_factory=dict)

    # Words of the refusal or the warning. With none, nothing may be said.
    says: str = ""

    def run(self, knobs, folder):
        file = folder / self.file
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(self.text)
        options = [word for word in self.edit[1:] if word in OPTIONS]
        done = knobs(self.edit[0], "-f", file, *options, "--", *[word for word in self.edit[1:] if word not in OPTIONS])
        assert done.returncode == (self.result is None), f"{done.stderr} {file.read_text()!r}"
        assert self.says in done.stderr if self.says else not done.stderr, f"it says {done.stderr!r}"
        assert file.read_text() == (self.text if self.result is None else self.result), f"it wrote {file.read_text()!r}"
        if self.read:
            read = self.read(file)
            assert {name: read.get(name) for name in self.values} == self.values, read


def edit(file, text, key, value, result, *rest, **named):
    command = ("unset", key) if value is None else ("set", key, value) if isinstance(value, str) else ("set", key, *value)
    return Case(file, text, command, result, *rest, **named)


def json(text):
    return ("--json", text)


HOME = str(Path.home())
PEER = "[Interface]\nListenPort = 1\n\n[Peer]\nAllowedIPs = 10.0.0.2/32\n"
POOL = "[global]\nerror_log = /dev/null\n[www]\nuser = nobody\nlisten = a.sock\npm = static\npm.max_children = 1\n"
SSH, SHELL = ".ssh/config", "default/grub"
HOSTS = "# work\nHost work\n  User ada\n  # Port 1\n\n# all\nHost *\n  Port 22\n"
TWO = "Host work\n  Port 1\nHost other\n  Port 2\n"
UNIT = "[Service]\nExecStart=/bin/true \\\n# why\n  -a 1 \\\n  -s 2\n"
DEPS = "[a]\ndeps = pytest\n    # why\n\n    flake8>=3\nk:v\n"
BAR = "# i3 config file (v4)\nfont pango:a 8\nbar {\n  position top\n}\n"
SITE = "http {\n  server {\n    listen 80;\n    location / { root /a; }\n  }\n}\n"
ENTRY = "[Desktop Entry]\nName=a\n"
CHAIN = "output DP-1 mode 1920x1080 scale 1 position 0 0\n"

CASES = [
    edit("sway/config", CHAIN, "output.DP-1.mode", "800x600", CHAIN.replace("1920x1080", "800x600"), sway),
    edit("sway/config", CHAIN, "output.DP-1.scale", "2", CHAIN.replace("scale 1", "scale 2"), sway),
    edit("sway/config", CHAIN, "output.DP-1.scale", None, CHAIN.replace("scale 1 ", ""), sway),
    edit("sway/config", CHAIN, "output.DP-1.mode", None, CHAIN.replace("mode 1920x1080 ", ""), sway),
    edit("sway/config", CHAIN, "output.DP-1.transform", "90", CHAIN + "output DP-1 transform 90\n", sway),
    edit("sway/config", CHAIN, "output.DP-1", None, "", sway),
    edit("sway/config", "output DP-1 {\n  mode 1x1 pos 0 0\n}\n", "output.DP-1.mode", None, "output DP-1 {\n  pos 0 0\n}\n", sway),
    edit(".xsettingsd", "Xft/Hinting 1\n", "Net/ThemeName", 'a "b" #\\', 'Xft/Hinting 1\nNet/ThemeName "a \\"b\\" #\\\\"\n',
         xsettingsd, {"count": 2}),
    edit(".xsettingsd", "Xft/Hinting 1\n", "Xft/Hinting", "false", "Xft/Hinting 0\n", xsettingsd, {"count": 1}),
    edit("sshd_config", "Match User web\n  X11Forwarding no\n", "PermitRootLogin", "no",
         "PermitRootLogin no\nMatch User web\n  X11Forwarding no\n", sshd, {"other.permitrootlogin": "no"}),
    edit("sshd_config", "Match User web\n  X11Forwarding no\n", "X11Forwarding", json("true"),
         "X11Forwarding yes\nMatch User web\n  X11Forwarding no\n", sshd, {"web.x11forwarding": "no", "other.x11forwarding": "yes"},
         says="under a condition"),
    edit("sshd_config", "X11Forwarding no\nx11forwarding no\n", "X11Forwarding", "yes",
         "X11Forwarding yes\nx11forwarding no\n", sshd, {"web.x11forwarding": "yes"}),
    edit("sshd_config", "X11Forwarding yes\nPort 1\nx11forwarding yes\n", "X11Forwarding", None, "Port 1\n"),
    edit(SSH, HOSTS, "Host.work", None, "# all\nHost *\n  Port 22\n", ssh, {"other.port": "22"}),
    edit(SSH, HOSTS, "Host.other.example.org.Port", "2", HOSTS.replace("# all", "Host other.example.org\n  Port 2\n\n# all")),
    edit(SSH, HOSTS, "Host.other.Port", "2", HOSTS.replace("# all", "Host other\n  Port 2\n\n# all"),
         ssh, {"other.port": "2", "work.port": "22"}),
    edit(SSH, HOSTS, "Host", json('{"*": {"Port": 22}, "work": {"User": "ada"}}'),
         "# all\nHost *\n  Port 22\n\n# work\nHost work\n  User ada\n  # Port 1\n", ssh, {"work.user": "ada"}),
    edit(SSH, HOSTS, "user", "bob", HOSTS + "  user bob\n", ssh, {"work.user": "ada", "other.user": "bob"}),
    edit(SSH, HOSTS, "Compression", "yes", HOSTS + "  Compression yes\n", ssh, {"other.compression": "yes"}),
    edit(SSH, TWO, "Port", "3", TWO + "\nHost *\n  Port 3\n", ssh, {"work.port": "1", "other.port": "2"}),
    edit(SSH, "Port=2200\n", "Port", "1", "Port=1\n", ssh, {"work.port": "1"}),
    edit(SSH, "port = 2200\n", "Port", "1", "port = 1\n", ssh, {"work.port": "1"}),
    edit(SSH, "Port 2200  # firewall\n", "Port", "1", "Port 1  # firewall\n", ssh, {"work.port": "1"}),
    edit(SSH, "IdentityFile a\n", "IdentityFile", "~/my keys/id", 'IdentityFile "~/my keys/id"\n',
         ssh, {"work.identityfile": "~/my keys/id"}),
    edit(SSH, "IdentityFile a\n", "IdentityFile", "", None, says="cannot hold"),
    edit("dotfiles/dot_ssh/config", "Port 1\n", "LocalForward", "1 b:2", "Port 1\n\nHost *\n    LocalForward 1 b:2\n",
         ssh, {"work.localforward": "1 [b]:2"}),

    *[edit(name, "[a]\n\tb = c\n", "A.B", "x # y", '[a]\n\tb = "x # y"\n', git, {"a.b": "x # y"})
      for name in (".git/./config", ".gitconfig.local", ".git/modules/x/config", "git/gitconfig.symlink")],
    edit("a.service.d/override.conf", "[Unit]\nDescription=1\n", "Unit.Description", "a # b",
         "[Unit]\nDescription=a # b\n", says="not checked"),

    edit(SHELL, "A=1 B=2\n", "A", "x y", 'A="x y" B=2\n', bash, {"A": "x y", "B": "2"}),
    edit(SHELL, "A=1 B=2\n", "A", None, "B=2\n", bash, {"A": None, "B": "2"}),
    edit("a.env", "A=1 B=2\n", "A", "3", "A=3 B=2\n", bash, {"A": "3", "B": "2"}),
    edit("a.env", "A=1; export A\n", "A", "2", "A=2; export A\n", bash, {"A": "2"}),
    edit(SHELL, "A=1; export A\n", "A", None, "export A\n", bash),
    edit(SHELL, 'A="$(echo "a b")"\nB=1\n', "A", "c", 'A="c"\nB=1\n', bash, {"A": "c", "B": "1"}),
    edit(SHELL, 'A="$(echo "a b")"\n', "A", ("--expand", '$(echo "c d")'), 'A="$(echo "c d")"\n', bash, {"A": "c d"}),
    edit(SHELL, 'A="a \\\n  b"\nB=1\n', "A", "a   c", 'A="a \\\n  c"\nB=1\n', bash, {"A": "a   c"}),
    edit(SHELL, "A=a\\\nb\nB=1\n", "A", None, "B=1\n", bash, {"B": "1"}),
    edit("mkinitcpio.conf", "HOOKS=(base udev)\n", "HOOKS[2]", "a b", 'HOOKS=(base udev "a b")\n',
         bash, {"HOOKS": ["base", "udev", "a b"]}),
    edit("mkinitcpio.conf", "HOOKS=(\n  base # b\n  udev\n)\n", "HOOKS[2]", "lvm2", "HOOKS=(\n  base # b\n  udev\n  lvm2\n)\n",
         bash, {"HOOKS": ["base", "udev", "lvm2"]}),
    edit("mkinitcpio.conf", "M=()\n", "M[0]", "a", "M=(a)\n", bash, {"M": ["a"]}),
    edit("mkinitcpio.conf", "M=(a)\n", "M[0]", None, "M=()\n", bash, {"M": []}),
    *[edit(name, "A=~/x\n", "A", "~/y", "A=~/y\n", bash, {"A": HOME + "/y"}) for name in (SHELL, ".env")],
    edit(SHELL, "A=`echo a`\n", "A", ("--expand", "`echo b`"), "A=`echo b`\n", bash, {"A": "b"}),
    edit(".env", "A=`echo a`\n", "A", "`echo b`", "A='`echo b`'\n", bash, {"A": "`echo b`"}),
    edit(".env", "A=${B}\n", "A", "$C", "A='$C'\n", bash, {"A": "$C"}),
    edit("a.sh", "A=1\nB=$C\nexit 0\n", "C", "2", "A=1\nC=2\nB=$C\nexit 0\n"),
    edit(".zprofile", "A=1\n[ -n \"$B\" ] &&\n  exec startx\n", "C", "2", "A=1\nexport C=2\n[ -n \"$B\" ] &&\n  exec startx\n"),
    edit(".profile", "if false; then\n  exec sway\nfi\n", "C", "2", "export C=2\nif false; then\n  exec sway\nfi\n", bash, {"C": "2"}),
    edit(".bashrc", "f()\n{\n  exec bash\n}\n", "C", "2", "f()\n{\n  exec bash\n}\nexport C=2\n", bash, {"C": "2"}),
    edit(".gtkrc-2.0", 'gtk-font-name = # a\n"Sans 9"\n', "gtk-font-name", "Serif 8", 'gtk-font-name = # a\n"Serif 8"\n', gtk2,
         {"gtk-font-name": "Serif 8"}),
    edit(".gtkrc-2.0", 'gtk-font-name =\n"Sans 9"\ngtk-cursor-blink=0\n', "gtk-font-name", None, "gtk-cursor-blink=0\n", gtk2),
    edit("a.sh", "A=1\necho a\nexit 0\n", "C", "2", "A=1\necho a\nC=2\nexit 0\n"),
    edit("a.sh", "#!/bin/sh\nA=1\nB=2\nenv >/dev/null\n", "C", "2", "#!/bin/sh\nA=1\nB=2\nC=2\nenv >/dev/null\n", bash, {"C": "2"}),
    edit("a.sh", "#!/bin/sh\nA=$(false)\n# a\nif [ $? = 0 ]; then A=b; fi\n", "C", "2",
         "#!/bin/sh\nC=2\nA=$(false)\n# a\nif [ $? = 0 ]; then A=b; fi\n", bash, {"A": "", "C": "2"}),
    edit("a.sh", "A=1\nfalse\nexit $?\n", "C", "2", "A=1\nC=2\nfalse\nexit $?\n"),
    edit(".zshrc", "f() { A=1 }\ntrue || { g && h }\nB=1\n", "B", "2", "f() { A=1 }\ntrue || { g && h }\nB=2\n"),
    edit(".zshrc", "f() { A=1 }\n", "A", "2", "f() { A=1 }\nexport A=2\n"),
    edit(".bashrc", "f() {\n  echo }\n  A=1\n}\n", "A", "2", "f() {\n  echo }\n  A=1\n}\nexport A=2\n", bash, {"A": "2"}),
    edit("proxy.conf", "User nobody\nGroup nogroup\nPort 8888\n", "Port", "80", "User nobody\nGroup nogroup\nPort 80\n"),
    edit(SHELL, "A=1\nA+=2\n", "A", None, None, says="would still set it"),
    edit(SHELL, 'P="abc$"\n', "P", ("--literal", "x$(echo ran)y"), 'P="x\\$(echo ran)y"\n', bash, {"P": "x$(echo ran)y"}),
    *[edit(name, "P=a'$x'\n", "P", ("--literal", "x$(echo ran)y"), "P='x$(echo ran)y'\n", bash, {"P": "x$(echo ran)y"}) for name in (SHELL, ".env")],
    edit("a.env", "A=1\nif true; then\n  B=1\nfi\n", "C", "2", "A=1\nif true; then\n  B=1\nfi\nC=2\n", bash, {"C": "2"}),
    edit(SHELL, "A=1\n", "my-key", "2", None, says="my-key"),
    edit(SHELL, "A=1\ntrue && A=3\n", "A", "2", "A=2\ntrue && A=3\n", says="grub:2 overrides A under a condition"),
    edit(SHELL, "cat <<E\nA=1\nE\nf() { A=2; }\n", "A", "3", "cat <<E\nA=1\nE\nf() { A=2; }\nA=3\n", bash, {"A": "3"}),
    edit(".bashrc", Path("/etc/skel/.bashrc").read_text(), "HISTSIZE", "5",
         Path("/etc/skel/.bashrc").read_text().replace("HISTSIZE=1000", "HISTSIZE=5")),
    edit(".env", 'A="x"\n', "A", "pa$word", "A='pa$word'\n", dotenv, {"A": "pa$word"}),
    edit(".env", 'A="x"\n', "A", "a\\\\b", 'A="a\\\\\\\\b"\n', dotenv, {"A": "a\\\\b"}),
    *[edit(".env", 'A="x"\n', "A", value, None, says="dotenv libraries") for value in ("it's $5", "end\\", "${B}")],
    edit(".env", "A=   # where\n", "A", "staging", "A=staging   # where\n", dotenv, {"A": "staging"}),
    edit(".env", "A=  \n", "A", "staging", "A=staging  \n", dotenv, {"A": "staging"}),
    edit(".env", "A=eu   # note\n", "A", "", 'A=""   # note\n', dotenv, {"A": ""}),
    edit("user-dirs.dirs", 'XDG_MUSIC_DIR="$HOME/M"\n', "XDG_VIDEOS_DIR", "$HOME/V", 'XDG_MUSIC_DIR="$HOME/M"\nXDG_VIDEOS_DIR="$HOME/V"\n',
         lambda file: {"videos": user_dirs(file)}, {"videos": HOME + "/V"}),

    edit("sysctl.conf", "net/ipv4/ip_forward=0\n", "net.ipv4.ip_forward", "1", "net/ipv4/ip_forward=1\n"),
    edit("sysctl.d/a.conf", "", "net.ipv4.ip_forward", json("true"), "net.ipv4.ip_forward = 1\n"),
    edit("php.ini", "[PHP]\nm = 128M ;max\n[Date]\n", "date.timezone", "UTC", "[PHP]\nm = 128M ;max\n[Date]\ndate.timezone = UTC\n",
         php, {"date.timezone": "UTC"}),
    edit("php.ini", "[PHP]\nm = 128M ;max\n", "m", "2;/tmp", '[PHP]\nm = "2;/tmp" ;max\n', php, {"m": "2;/tmp"}),
    edit("php.ini", "m = 1\n", "m", "None", 'm = "None"\n', php, {"m": "None"}),
    edit("php.ini", "[opcache]\n", "opcache.enable", "1", "[opcache]\nopcache.enable = 1\n", php, {"opcache.enable": "1"}),
    edit("my.cnf", "[client]\nport=1\n[mysqld]\nport=1\n", "port", "2", None, says="client.port, mysqld.port"),
    edit("my.cnf", "[mysqld]\nmax-connections=1 #c\n", "max_connections", "ab#cd", '[mysqld]\nmax-connections="ab#cd" #c\n',
         mysql, {"mysqld.max-connections": "ab#cd"}),
    edit("postgresql.conf", "", "listen_addresses", "*", "listen_addresses = '*'\n", postgres, {"listen_addresses": "*"}),
    edit("postgresql.conf", "shared_buffers = 1MB\n", "shared_buffers", "1 GB", "shared_buffers = '1 GB'\n",
         postgres, {"shared_buffers": "131072"}),
    edit("mpv.conf", "volume=50 #loud\n", "osd-color", "#FF0000", 'volume=50 #loud\nosd-color="#FF0000"\n', mpv, {"osd-color": "#FFFF0000"}),
    edit("mpv.conf", "fullscreen\n", "fullscreen", "false", "fullscreen=no\n", mpv, {"fullscreen": "no"}),
    edit("a.ini", "on=yes\n", "on", json("false"), "on=no\n"),
    edit("dunstrc", "[global]\n", "title", "#FF0000", '[global]\n    title = "#FF0000"\n', dunst, {"global.title": "#FF0000"}),
    edit("smb.conf", "[global]\n", "server string", "a # b", "[global]\nserver string = a # b\n", samba, {"global.server string": "a # b"}),
    edit("setup.cfg", "[a]\nk = 1\n", "k", "a # b", "[a]\nk = a # b\n", python, {"a.k": "a # b"}),
    edit("kitty.conf", "shell x\n", "shell", "a # b", "shell a # b\n", kitty, {"shell": "a # b"}),
    edit("pacman.conf", "[options]\nColor\n", "Color", "false", "[options]\n#Color\n", pacman, {"options.Color": None}),
    edit("pacman.conf", "[options]\n#Color\n", "Color", "true", "[options]\nColor\n", pacman, {"options.Color": ""}),
    edit("setup.cfg", DEPS, "deps", "pytest\n\nflake8>=4", DEPS.replace("=3", "=4"), python, {"a.deps": "pytest\n\nflake8>=4"}),
    edit("setup.cfg", DEPS, "a.K", "w", DEPS.replace("k:v", "k:w"), python, {"a.k": "w"}),
    edit("a.desktop", ENTRY, "Desktop Entry.Categories", json('["a", "b;c"]'), ENTRY + "Categories=a;b\\;c;\n",
         key_file, {"Categories": ["a", "b;c"]}),
    edit("a.desktop", ENTRY, "Desktop Entry.Name", "a\\;b", "[Desktop Entry]\nName=a\\\\;b\n", key_file, {"Name": "a\\;b"}),
    edit("a.desktop", ENTRY, '"Desktop Entry"."a]b"', "1", None, says="a]b"),
    edit("a.desktop", ENTRY + "Terminal=True\n", "Desktop Entry.Terminal", "true", ENTRY + "Terminal=true\n", key_file, {"Terminal": True}),
    edit("a.desktop", ENTRY + "Terminal=false\n", "Desktop Entry.Terminal", "True", ENTRY + "Terminal=true\n"),
    edit("a.service", UNIT, "Service.ExecStart", "/bin/true    -a 1    -s 3", UNIT.replace("2", "3"),
         systemd, {"Command Line": "/bin/true -a 1 -s 3"}),
    edit("a.service", "[Unit]\n", "Unit.Description", "50%z", None, says="%z"),
    edit("a.ini", 'a = "x"\nn = 1\n', "k", "y", 'a = "x"\nn = 1\nk = "y"\n'),
    edit("a.conf", "a = x \\\ny z\nb = 1\nc = 1\n", "a", "1", None, says="above or below"),

    edit("setup.cfg", DEPS, "deps", "pytest\n\nflake8>=3%", "[a]\n    # why\ndeps = pytest\n\n    flake8>=3%%\nk:v\n",
         python, {"a.deps": "pytest\n\nflake8>=3%"}),
    edit("setup.cfg", "[a]\nk = 1\n", "a.n", "%(k)s%", "[a]\nk = 1\nn = %(k)s%%\n", python, {"a.n": "1%"}),
    edit("setup.cfg", "[a]\nk = %%(x)s\n", "k", "%(y)s", "[a]\nk = %%(y)s\n", python, {"a.k": "%(y)s"}),
    edit("kwinrc", "[kwin]\nPath[$e]=a\n", "kwin.Path", "$HOME", "[kwin]\nPath[$e]=$HOME\n", kconfig, {"kwin.Path": HOME}),
    edit("kwinrc", "[Tiling][x]\npadding=4\n\n[Tiling]\nx=1\n", "Tiling.x", "2", "[Tiling][x]\npadding=4\n\n[Tiling]\nx=2\n",
         kconfig, {"Tiling.x.padding": "4"}),
    *[edit("kwinrc", text, "kwin.Other", "2", None, says="[$i]") for text in ("[$i]\n", "[kwin][$i]\n", "[kwin]\nOther[$i]=1\n")],
    edit("qt5ct.conf", "[A]\nl=a, b\n", "A.l", "c, d", "[A]\nl=c, d\n", qt, {"A.l": ["c", "d"]}),
    edit("db.properties", "a=1\n", "password", "ab\\cd", "a=1\npassword=ab\\\\cd\n", java, {"password": "ab\\cd"}),
    *[edit("dconf/db/a.d/b", f"[a]\nk={old}\n", "a.k", value, f"[a]\nk={new}\n", dconf, {"k": new})
      for old, value, new in [
          ("uint32 1", "2", "uint32 2"), ("1.5", "2", "2.0"), ("['a']", "[]", "@as []"), ("true", "false", "false")]],
    edit(".gtkrc-2.0", 'gtk-color-scheme="a:red"\ngtk-color-scheme="b:red"\n', "gtk-color-scheme[0]", "a:blue",
         'gtk-color-scheme="a:blue"\ngtk-color-scheme="b:red"\n', gtk2),
    edit(".gtkrc-2.0", "gtk-font-name=\ngtk-cursor-blink=0\n", "gtk-font-name", "Serif 8",
         'gtk-font-name="Serif 8"\ngtk-cursor-blink=0\n', gtk2, {"gtk-font-name": "Serif 8", "gtk-cursor-blink": 0}),
    edit("wg0.conf", PEER, "AllowedIPs", "0.0.0.0/0", PEER.replace("10.0.0.2/32", "0.0.0.0/0")),
    edit("wg0.conf", PEER, "Endpoint", "a:1", PEER + "Endpoint = a:1\n"),
    edit("wg0.conf", PEER + "[Peer]\nAllowedIPs = ::1\n", "AllowedIPs", "::2", None, says="Peer[1].AllowedIPs"),
    edit("kwinrc", "[kwin]\nOther=a\n", "Other", "b", "[kwin]\nOther=b\n", kconfig, {"kwin.Other": "b"}),
    edit("kwinrc", "[kwin]\nOther=a\n", "kwin.Other", json('["a", "b"]'), None, says="give its items as one text"),
    edit("a.properties", "a.b[0]=x\n", "a.b[0]", "y", "a.b[0]=y\n", java, {"a.b[0]": "y"}),
    edit("a.properties", "", "a.b[1].c", "y", "a.b[1].c=y\n", java, {"a.b[1].c": "y"}),
    edit("a.conf", "[s]\nb[0]=x\n", "s.b[0]", "y", "[s]\nb[0]=y\n"),
    edit(".npmrc", "omit[]=dev\nomit[]=peer\n", "omit[0]", "optional", "omit[]=optional\nomit[]=peer\n"),
    edit(".npmrc", "omit[]=dev\n", "omit[1]", "peer", "omit[]=dev\nomit[]=peer\n"),
    *[edit("fpm/pool.d/www.conf", POOL, 'www."env[A]"', word, POOL + f'env[A] = "{word}"\n', php_fpm, {"env[A]": word})
      for word in ("false", "true", "E_ALL", "PHP_EOL")],
    edit("fpm/pool.d/www.conf", POOL, "www.env.A", "1", None, says="env.A"),
    edit("php.ini", "a = 1\n", "a", "PHP_EOL", 'a = "PHP_EOL"\n', php, {"a": "PHP_EOL"}),
    edit(".ripgreprc", "--hidden\n", "--hidden", "no", "#--hidden\n"),
    edit(".ripgreprc", "--follow\n", "--hidden", "off", "--follow\n"),
    edit(".ripgreprc", "--follow\n", "hidden", "true", None, says="starts with -"),
    edit("redis.conf", "appendonly no\n", "lazyfree-lazy-eviction", "true", None, says="needs yes for true"),
    edit("mako/config", "icons=1\n", "app-name=org.a.B.invisible", "1", "icons=1\n\n[app-name=org.a.B]\ninvisible=1\n", mako),
    *[edit("dconf/db/local.d/00", "[org/a]\nb=1\n", key, "2", None, says="cannot have the section") for key in ("org.a.c", "/org/a.c")],
    edit("environment.d/a.conf", "P=a:$P\nP=b:$P\n", "P", None, None, says="several lines build up P"),
    edit("qt5ct.conf", "[a]\nMy%20Key=1\nb\\c=1\n", "a.b/c", "2", "[a]\nMy%20Key=1\nb\\c=2\n"),
    edit("qt5ct.conf", "[a]\nMy%20Key=1\n", "a.My Key", "2", "[a]\nMy%20Key=2\n"),
    edit("lxqt/panel.conf", "[a]\nb=menu\n", "a.b", "menu, clock", None, says="may be meant as a list"),
    edit("settings.json", '{"editor.a": 1}', '"[go]".editor.b', "2", '{"editor.a": 1, "[go]": {"editor.b": 2}}'),
    edit("settings.json", '{"editor.a": 1, "[go]": {}}', '"[go]".editor.b', "2", '{"editor.a": 1, "[go]": {"editor.b": 2}}'),
    edit("a.yaml", "lat: !secret lat\n", "lat", "52.1", "lat: 52.1\n"),
    edit("a.yaml", "name: Home\n", "name", "!secret name", None, says="no value of this file has the tag !secret"),
    edit("a.yaml", "l:\n  - !Ref A\n  - b\n", "l", json('["c", "!Ref A"]'), "l:\n  - c\n  - !Ref A\n"),
    edit(".editorconfig", "[*]\nindent_size = 4\n", "indent_size", "2", "[*]\nindent_size = 2\n"),
    edit(".editorconfig", "[*]\nindent_size = 4\n", "*.go.indent_size", "2", None, says="go.indent_size"),
    edit("pacman.conf", "[options]\n", "my.repo.Server", "file:///a", "[options]\n\n[my.repo]\nServer = file:///a\n"),
    edit("my.cnf", "[mysqld]\nport=1\n", "mariadb-10.6.port", "2", "[mysqld]\nport=1\n\n[mariadb-10.6]\nport=2\n"),
    *[edit(name, "[a]\nb = 1\n", "my.share.path", "/a", None, says="if the section has dots") for name in ("smb.conf", "a.ini")],
    edit("a.ini", "[a]\nb = 1\n", '"my.share".path', "/a", "[a]\nb = 1\n\n[my.share]\npath = /a\n"),
    edit("a.ini", "[a]\nb.c = 1\n", "d.b.c", "2", "[a]\nb.c = 1\n\n[d]\nb.c = 2\n"),
    edit("mpv.conf", "no-border\n", "no-border", "false", "border\n", mpv),
    edit("mpv.conf", "fs=yes\n", "no-border", json("true"), "fs=yes\nno-border\n", mpv),
    edit("plotrc", "a.b : 1\nc   : x\n", "c", "y", "a.b : 1\nc   : y\n"),
    edit("plotrc", "a.b : 1\nc   : x\n", "d", "2", "a.b : 1\nc   : x\nd : 2\n"),
    edit(".tmux.conf", "set -g @arrow false\n", "@arrow", "true", "set -g @arrow true\n"),
    edit("kitty/work.conf", "new_tab a\nlaunch sh\nnew_tab b\nlaunch sh\n", "new_tab", None, None, says="reader is not known"),
    edit("kitty/theme.conf", "url_color red\n", "url_color", "#fff", "url_color #fff\n"),
    edit("notes.txt", "buy milk\ncall home\n", "buy", "tea", None, says="--format"),
    edit("config.txt", "gpu_mem=64\n", "gpu_mem", "128", "gpu_mem=128\n"),
    edit(".gtkrc-2.0", "", "gtk-cursor-blink", "false", "gtk-cursor-blink=0\n", gtk2, {"gtk-cursor-blink": 0}),
    edit(".gtkrc-2.0", "", "gtk-toolbar-style", "text", "gtk-toolbar-style=text\n", gtk2, {"gtk-toolbar-style": 1}),
    edit(".ripgreprc", "--hidden\n-S\n", "--hidden", "false", "#--hidden\n-S\n", ripgrep, {"--hidden": None}),
    edit(".ripgreprc", "# --hidden\n", "--hidden", "true", "--hidden\n", ripgrep, {"--hidden": ""}),
    edit(".ripgreprc", "--glob\n!a\n-S\n", "--glob", None, "-S\n", ripgrep, {"!a": None}),
    edit("gpg.conf", "no-greeting\n", "no-greeting", "false", "#no-greeting\n", gnupg),
    edit("gpg.conf", "#no-greeting\n", "no-greeting", "true", "no-greeting\n", gnupg),
    edit("mako/config", "width=1 # wide\n", "width", "300", "width=300\n", mako),
    edit("mako/config", "[urgency=high]\n", "text-color", "#ffffff", "text-color=#ffffff\n[urgency=high]\n", mako),
    edit("redis.conf", "", "save", "60 1", "save 60 1\n", redis, {"save": "60 1"}),
    edit("environment.d/a.conf", "A=$HOME\n", "A", "${HOME}/a b", 'A="${HOME}/a b"\n', environment_d, {"A": HOME + "/a b"}),
    edit("wg0.conf", "[Peer]\nPublicKey = a\n", "Peer[1].PublicKey", "b", "[Peer]\nPublicKey = a\n\n[Peer]\nPublicKey = b\n",
         wireguard, {"peers": 2}),

    edit("nginx.conf", "worker_processes auto;\n", "worker_processes", "4", "worker_processes 4;\n"),
    edit("nginx.conf", SITE, 'http.server[0].location."/".root', "/my site", SITE.replace("/a;", '"/my site";')),
    edit("nginx.conf", SITE, "http.server.listen", "443 ssl", SITE.replace("80", "443 ssl")),
    edit("nginx.conf", SITE, "http.gzip", json("true"), SITE.replace("http {", "http {\n  gzip on;")),
    edit("nginx.conf", SITE, "http.server[1].listen", "81", SITE.replace("  }\n}", "  }\n\n  server {\n    listen 81;\n  }\n}")),
    edit("i3/config", BAR, "focus_follows_mouse", "no", BAR + "focus_follows_mouse no\n", i3),
    edit("i3/config", BAR, "bar.position", "bottom", BAR.replace("top", "bottom"), i3),
    edit("sway/config", "font a\n", 'input."type:touchpad".tap', "enabled", 'font a\n\ninput "type:touchpad" {\n    tap enabled\n}\n',
         sway, {'input "type:touchpad" tap': "enabled"}),
    edit("sway/config", 'set $a "b;\\\n  c"\n', "set.$d", "1", 'set $a "b;\\\n  c"\nset $d 1\n', sway),
    edit("sway/config", 'set $a "b;\\\n  c"\nfont x\n', "set.$a", None, "font x\n", sway),
    edit("i3/config", BAR + "exec 'a \\\n  b'\n", "exec", "c", BAR + "exec c\n", i3),
    edit("sway/config", "output * scale 1\n", "output.*.scale", "2", "output * scale 2\n", sway),
    edit("sway/config", "bindsym $mod+a kill\n", "set.$mod", "Mod4", "set $mod Mod4\nbindsym $mod+a kill\n", sway),
    edit(".tmux.conf", "set -g mouse on\nrun x\n", "mouse", "off", "set -g mouse off\nrun x\n"),
    edit(".tmux.conf", "setw -g mode-keys vi\n", "mouse", "on", "setw -g mode-keys vi\nset -g mouse on\n", tmux, {"mouse": "on"}),
    edit(".nanorc", "set autoindent\n", "autoindent", "false", "unset autoindent\n"),
    edit(".nanorc", "# set linenumbers\n", "linenumbers", "true", "# set linenumbers\nset linenumbers\n"),
    edit(".tmux.conf", "set -g mouse off; set -g status on\n", "mouse", "on", "set -g mouse off; set -g status on\nset -g mouse on\n",
         tmux, {"mouse": "on"}),

    edit(SSH, "Host *\n  Port 22\nHost work\n", "Host.work.Port", "1", "Host work\n  Port 1\n\nHost *\n  Port 22\nHost work\n",
         ssh, {"work.port": "1"}),
    edit(SSH, "Host w*\n  Port 22\n", "Host.work.Port", "1", "Host work\n  Port 1\n\nHost w*\n  Port 22\n", ssh, {"work.port": "1"}),
    edit(SSH, "IdentityFile a\n", "IdentityFile[1]", "b", "IdentityFile a\nIdentityFile b\n", ssh, {"work.identityfile": ["a", "b"]}),
    edit("sshd_config", "Match all\n  X11Forwarding yes\n", "X11Forwarding", "no", None,
         sshd, {"other.x11forwarding": "yes"}, says="sshd_config:2 takes precedence"),
    edit("nginx.conf", "add_header A a;\n", "add_header", "B b=1; c", None, says="quotes around each argument"),
    edit("nginx.conf", "add_header A a;\n", "add_header", 'B "b=1; c"', 'add_header B "b=1; c";\n'),
    edit("setup.cfg", "[a]\n[a.b]\nc = 1\n", "a.b.c", "2", "[a]\n[a.b]\nc = 2\n", python, {"a.b.c": "2"}),
    edit("smb.conf", "[s]\nwritable = yes\nread only = no\n", "s.writable", "no", "[s]\nwritable = yes\nread only = yes\n"),
    edit("php.ini", "[PHP]\nm = 1\n[Date]\nm = 2\n", "PHP.m", "3", "[PHP]\nm = 1\n[Date]\nm = 3\n", php, {"m": "3"}),
    edit("i3/config", BAR + "bindsym Mod4+Shift+q kill\n", "bindsym.Mod4+shift+q", "exit", BAR + "bindsym Mod4+Shift+q exit\n", i3),
]
