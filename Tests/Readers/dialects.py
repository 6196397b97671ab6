"""For each dialect: a file, the one that its package ships, and keys that take any text."""
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

import desktop
import libraries
import programs
import terminal
from programs import shipped


@dataclass
class Dialect:
    file: str
    read: Callable
    texts: list

    # Knobs' key, and the names under which the program reports it.
    keys: dict

    # What stands before each value, and how that is spelled, to make it one that the program accepts.
    start: str = ""
    spell: Callable = str


def without(text, *starts):
    """The text without the lines that name files of the machine."""
    return "".join(line for line in text.splitlines(True) if not line.strip().startswith(starts))


NGINX = """pid a.pid;
error_log main.log; # kept
events { worker_connections 8; }
http {
    access_log all.log;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
    server {
        listen unix:socket;
        location / { access_log "site.log"; }
    }
}
"""
PATHS = "client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;"
SHIPPED_NGINX = (
    without(shipped("etc/nginx/nginx.conf"), "include", "user", "access_log", "error_log")
    .replace("/run/nginx.pid", "a.pid").replace("http {", "http {\n\taccess_log all.log;\n\t" + PATHS))

RASI = """configuration {
  terminal: "foot"; // why
  /* run-command: "{cmd}"; */
}
* { bg: #112233; }
entry {
    placeholder: "Type";
    padding: 2px 4px;
}
"""
RASI_KEYS = {key: [key] for key in ("configuration.terminal", "configuration.run-command", "entry.placeholder", "textbox-a.str")}
SPA = 'context.properties = {\n    core.name = a # b\n    #log.level = 2\n    "a.b": "c",\n}\nlist = [ { name = x } ]\n'
SPA_KEYS = {
    key: [key.replace("[", ".").replace("]", "")]
    for key in ("context.properties.core.name", "context.properties.a.b", "stream.properties.node.name", "list[0].name")}

DIALECTS = {
    "ssh": Dialect(
        ".ssh/config", programs.ssh,
        ["# mine\nHost work\n  User ada\n  XAuthLocation=/x # here\n\nHost *\n  Port 22\n",
         without(shipped("etc/ssh/ssh_config"), "Include")],
        {"Host.work.XAuthLocation": ["work.xauthlocation"], "Host.work.ProxyCommand": ["work.proxycommand"],
         "Host.other.BindInterface": ["other.bindinterface"]}),
    "sshd": Dialect(
        "sshd_config", programs.sshd,
        ["Port 22\nMatch User web\n  X11Forwarding yes\n", without(shipped("usr/share/openssh/sshd_config"), "Include")],
        {"AuthorizedKeysCommandUser": ["web.authorizedkeyscommanduser", "other.authorizedkeyscommanduser"],
         'Match."User web".ForceCommand': ["web.forcecommand"], 'Match."User web".ChrootDirectory': ["web.chrootdirectory"]}),
    "shell": Dialect(
        "etc/default/a", programs.bash,
        ["A=1 B='two' # both\nexport C=\"x\"; D=(a b)\nif false; then\n  E=1\nfi\n", shipped("etc/default/nginx"),
         Path("/etc/skel/.bashrc").read_text().replace("return;;", ";;")],
        {"A": ["A"], "B": ["B"], "C": ["C"], "NEW": ["NEW"]}),
    "dotenv": Dialect(
        ".env", programs.dotenv, ["A=1\nB='two' # b\nexport C=\"x\"\n"], {key: [key] for key in ("A", "B", "C", "NEW")}),
    "git": Dialect(
        ".gitconfig.local", programs.git, ["[user]\n\tname = a # me\n[alias]\n\tl = \"log\"\n"],
        {key: [key] for key in ("user.name", "alias.l", "remote.a.b.url")}),
    "configparser": Dialect(
        "setup.cfg", programs.python,
        ["[a]\nName:v\ndeps = pytest\n    # why\n\n    flake8>=3\nlast = 1\n\n[b]\n"],
        {key: [key] for key in ("a.name", "a.deps", "b.new", "c.new")}),
    "configparser-raw": Dialect("tox.ini", programs.python, ["[a]\nk = 1%\n"], {key: [key] for key in ("a.k", "a.new")}),
    "php": Dialect(
        "php.ini", programs.php,
        ["[PHP]\nerror_log = a ;max\nuser_agent='x'\nerror_reporting = E_ALL & ~E_NOTICE\n",
         shipped("usr/lib/php/*/php.ini-production")],
        {key: [key] for key in ("error_log", "user_agent", "date.timezone", "session.name")}),
    "mysql": Dialect(
        "my.cnf", programs.mysql,
        ["[mysqld]\nport=1 #c\nskip-networking\ninit_connect = 'a'\n[client]\n", shipped("etc/mysql/conf.d/mysql.cnf")],
        {key: [key] for key in ("mysqld.port", "mysqld.init_connect", "client.password")}),
    "postgresql": Dialect(
        "postgresql.conf", programs.postgres,
        ["log_line_prefix 'a' # p\nSyslog_Ident = b\nshared_buffers = 1GB\n",
         shipped("usr/share/postgresql/*/postgresql.conf.sample")],
        {key: [key] for key in ("log_line_prefix", "syslog_ident", "event_source")}),
    "samba": Dialect(
        "smb.conf", programs.samba,
        ["[global]\n  Server String = a \\\n b\n[s]\n  path = /tmp\n", shipped("usr/share/samba/smb.conf")],
        {"server string": ["global.server string"], "global.logon script": ["global.logon script"]}),
    "mpv": Dialect(
        "mpv.conf", programs.mpv, ["fullscreen\nvolume=50 #loud\ntitle='a'\n--osd-font=b # f\n[p]\nvolume=1\n", ""],
        {key: [key] for key in ("title", "osd-font", "term-playing-msg")}),
    "dunst": Dialect(
        "dunstrc", programs.dunst, ["[global]\n  title = a # t\n  class = \"b\"\n", shipped("etc/xdg/dunst/dunstrc")],
        {key: [key] for key in ("global.title", "global.class", "global.font")}),
    "kitty": Dialect(
        "kitty.conf", programs.kitty, ["shell a\nfont_size\t12\n", shipped("usr/share/doc/kitty/examples/kitty.conf")],
        {key: [key] for key in ("shell", "editor", "term")}),
    "pacman": Dialect(
        "pacman.conf", programs.pacman, ["[options]\nLogFile = /a\nColor\n", without(shipped("etc/pacman.conf"), "Include")],
        {key: ["options." + key] for key in ("LogFile", "GPGDir")}),
    "keyfile": Dialect(
        "a.desktop", programs.key_file,
        ["[Desktop Entry]\nName=a\nName[de]=b\nCategories=A;B;\n", shipped("usr/share/applications/mpv.desktop")],
        {"Desktop Entry." + key: [key] for key in ("Name", "Comment", "X-New")}),
    "systemd": Dialect(
        "a.service", programs.systemd,
        ["[Unit]\nDescription=a\n[Service]\nExecStart=/bin/true \\\n  -a\n", shipped("lib/systemd/system/nginx.service")],
        {"Unit.Description": ["Description"], "Service.PAMName": ["PAMName"]}, start="x"),
    "nginx": Dialect("nginx.conf", programs.nginx, [NGINX, SHIPPED_NGINX], {"pid": ["pid"]}, start="p"),
    "i3": Dialect(
        "i3/config", programs.i3,
        ["# i3 config file (v4)\nfont pango:a 8\nbindsym Mod4+F1 kill\nbar {\n  position top\n}\n", shipped("etc/i3/config")],
        {'bindsym."Mod4+F2"': ["one"]}, start="nop one "),
    "sway": Dialect(
        "sway/config", programs.sway,
        ["set $mod Mod4\nbindsym $mod+F1 kill\nbar {\n  position top\n}\n", without(shipped("etc/sway/config"), "include", "output")],
        {'bindsym."$mod+F2"': ["bindsym $mod+F2"], "bar.status_command": ["bar status_command"]}, start="nop "),
    "tmux": Dialect(
        ".tmux.conf", programs.tmux,
        ["set -g mouse on # m\nset-option -g status-left 'a'\nbind r {\n  set -g mouse off\n}\n",
         without(shipped("usr/share/doc/tmux/example_tmux.conf"), "new", "set -t", "setw -t")],
        {key: [key] for key in ("status-left", "@knobs", "set-titles-string")}),
    "nano": Dialect(
        ".nanorc", programs.nano, ["set autoindent\nset operatingdir /no\n", without(shipped("etc/nanorc"), "include")],
        {"operatingdir": ["directory"]}, start="/no"),
    "kconfig": Dialect(
        "kwinrc", programs.kconfig, ["[Tiling][x]\npadding=4\n\n[kwin]\nTiler: Left=Meta+H,none,Left\nOther=a ; b\n"],
        {key: [key] for key in programs.KDE_KEYS}),
    "qsettings": Dialect(
        "qt5ct.conf", libraries.qt, ['[Fonts]\nfixed="Mono,10"\ngeneral=a ; b\n\n[Look]\nsize=@Size(1 2)\n'],
        {key: [key] for key in ("Fonts.fixed", "Fonts.general", "Look.size", "New.key")}),
    "properties": Dialect(
        "a.properties", libraries.java, ["! a\ntitle=Room # 4\na.b : x\\\n  y\nc d\nflag\n"],
        {key: [key] for key in ("title", "a.b", "c", "flag", "new.key", "k: =é")}),
    "npmrc": Dialect(
        ".npmrc", libraries.npm, ['a=1 ; one\nb = "two"\n'], {key: [key] for key in ("a", "b", "init.author.name")}),
    "php-fpm": Dialect(
        "fpm/pool.d/www.conf", programs.php_fpm,
        ["[global]\nerror_log = /dev/null\n[www]\nlisten = socket\npm = static\npm.max_children = 1 ; few\nping.path = /p\n"],
        {"www." + key: [key] for key in ("ping.response", "access.format")} | {'www."env[A]"': ["env[A]"]}, start="x"),
    "gvariant": Dialect(
        "dconf/db/local.d/00-mine", programs.dconf, ["[org/a]\nname='x'\ntitle = \"y\"\ndelay=uint32 1\n"],
        {"org/a." + key: [key] for key in ("name", "title")} | {"org/b.new": ["new"]}, start="x"),
    "gtkrc": Dialect(
        ".gtkrc-2.0", programs.gtk2,
        ['gtk-font-name="Sans 9" # a\ngtk-cursor-blink=0\nstyle "a" {\n  font_name = "b"\n}\ngtk_icon_theme_name = \'c\'\n'],
        {key: [key] for key in ("gtk-font-name", "gtk-icon-theme-name", "gtk-menu-bar-accel")}),
    "ripgrep": Dialect(
        ".ripgreprc", programs.ripgrep, ["# a\n--hidden\n--replace=a # b\n"],
        {key: [key] for key in ("--replace", "--context-separator")}),
    "redis": Dialect(
        "redis.conf", programs.redis, ["masterauth 'a'\nsave \"\"\nSYSLOG-IDENT b\n"],
        {key: [key] for key in ("masterauth", "syslog-ident", "masteruser")}),
    "pam-env": Dialect(
        "etc/environment", programs.pam_env, ['A=1\nexport B="two"\nC=3 # c\n'], {key: [key] for key in ("A", "B", "C", "NEW")}),
    "environment-d": Dialect(
        "environment.d/a.conf", programs.environment_d, ["A=1\nB='two'\nC = \"x\"\n"],
        {key: [key] for key in ("A", "B", "C", "NEW")}),
    "wireguard": Dialect(
        "wg0.conf", programs.wireguard, ["[Interface]\nPostUp = a ; b # c\n\n[Peer]\nPublicKey = k\n"],
        {"Interface." + key: [key] for key in ("PostUp", "Table")}),
    "fail2ban": Dialect(
        "jail.local", programs.fail2ban, ["[sshd]\nport = ssh ; why\naction = a[x=1]\n         b[y=2]\n"],
        {key: [key] for key in ("sshd.port", "sshd.action", "web.filter")}),
    "configparser-inline": Dialect(
        "supervisord.conf", programs.supervisor, ["[program:a]\ncommand=a ; why\nuser = b # who\n"],
        {f'"program:a".{key}': [f"program:a.{key}"] for key in ("command", "user", "directory")}),
    "editorconfig": Dialect(
        ".editorconfig", programs.editorconfig, ["root = true\n\n[*]\none = a ; why\nTwo=b\n"],
        {f'"*".{key}': [key] for key in ("one", "two", "new")}),
    "i3blocks": Dialect(
        "i3blocks/config", programs.i3blocks, ["[a]\ncommand=env -0 >variables; echo saved\ninterval=once\ninstance=y # z\n"],
        {"a.instance": ["BLOCK_INSTANCE"]}),
    "sysctl": Dialect(
        "sysctl.conf", programs.sysctl, ["; a\nkernel.hostname = a # b\n"],
        {key: [key] for key in ("kernel.hostname", "kernel.domainname")}),
    "foot": Dialect("foot/foot.ini", programs.foot, ["bold-text-in-bright=a # b\n"], {"bold-text-in-bright": ["bold-text-in-bright"]}),
    "rofi": Dialect("rofi/config.rasi", desktop.rofi, [RASI], RASI_KEYS),
    "libconfig": Dialect(
        "picom.conf", desktop.libconfig,
        ['backend = "glx" # why\nlist = [ "a", "b" ]; blur: { method = "x" "y", size = 0x10 };\n',
         shipped("usr/share/doc/picom/examples/picom.sample.conf") + 'list = ["a"];\n'],
        {"backend": ["backend"], "blur.method": ["blur.method"], "log-file": ["log-file"]}),
    "spa-json": Dialect("pipewire/a.conf", desktop.spa_json, [SPA], SPA_KEYS),
    "xresources": Dialect(
        ".Xresources", desktop.xresources,
        ["! it's mine\n#define A b\nXft.a:  1 /* c */\nU*font: x,\\\n  y\n#ifdef NONE\nXft.a: 2\n#endif\n/* *b: 1\n*c: 2 */\n"],
        {'"Xft.a"': ["Xft.a"], '"U*font"': ["U*font"], '"*c"': ["*c"]}),
    "zathura": Dialect(
        "zathurarc", desktop.zathura, ["set exec-command 'a b' # why\n\" it's\nmap a set x\nset window-icon\tx\n"],
        {key: [key] for key in ("exec-command", "window-icon", "word-separator")}),
    "readline": Dialect(
        ".inputrc", terminal.readline,
        ['$if mode=vi\nset comment-begin x\n$endif\n"\\e[A": history-search-backward\nset Comment-Begin "a b"\n', "set bell-style none\n"],
        {"comment-begin": ["comment-begin"]}, start="#"),
    "mpv-input": Dialect(
        "mpv/input.conf", terminal.mpv_input, ['a show-text "x # y" # why\n[ multiply speed 0.9\nctrl+b  quit\n'],
        {"a": ["a"], '"["': ["["], '"Ctrl+b"': ["Ctrl+b"], '"."': ["."]}, start="expand-text ",
        spell=lambda text: json.dumps(text, ensure_ascii=False)),
    "i3status": Dialect(
        "i3status/config", terminal.i3status,
        ['general {\n  output_format = "i3bar"\n}\norder += "path_exists a"\norder+="path_exists b" # why\n'
         'path_exists a {\n  path = "/"\n  format = "x" # why\n}\npath_exists "b" {\n  path="/"\n  format=y\n}\n'],
        {f"path_exists.{name}.format": [name] for name in "ab"}),
    "modprobe": Dialect(
        "modprobe.d/a.conf", terminal.modprobe, ["# a\nblacklist x\noptions a b=1 \\\n c=2\ninstall d /bin/true\n"],
        {key: [key] for key in ("options.a", "options.new", "install.d")}, start="k="),
    "ranger": Dialect(
        "ranger/rc.conf", terminal.ranger, ["# a\nset hidden_filter ^a # b\nmap ' quit\nset draw_borders=both\n"],
        {key: [key] for key in ("hidden_filter", "nested_ranger_warning")}),
    "lf": Dialect(
        "lfrc", terminal.lf, ["set ifs 'a' # why\ncmd x ${{\n  set -f\nset filesep it's\n}}\nset hidden; set nodrawbox\nset timefmt a\nmap ' quit\n"],
        {key: [key] for key in ("ifs", "filesep", "timefmt")}),
    "mutt": Dialect(
        ".muttrc", terminal.mutt,
        ["set realname = 'a b' # why\nmacro index x \\\n  \"x\"\nset indent_string=\"> \"\nset beep sort=threads\n"],
        {key: [key] for key in ("realname", "indent_string", "attribution")}),
    "newsboat": Dialect(
        "newsboat/config", terminal.newsboat, ['browser "a %u" # why\nbind-key j down\nplayer mpv\n'],
        {key: [key] for key in ("browser", "player", "user-agent")}),
}

# Their readers are not in Debian 12, or have changed since.
CURRENT_DIALECTS = {
    "hyprlang": Dialect(
        "hypr/hyprland.conf", desktop.hyprlang,
        ["$v = 1\ngeneral {\n  layout = a ## b # c\n}\nbind=a, \\\n  b\na:b:c = 1\nlistener {\n  on-timeout = x\n}\n"
         "# hyprlang if NONE\ntop = 2\n# hyprlang endif\ngeneral {\n  col.a =\n}\n"],
        {"general.layout": ["general:layout"], "general.col.a": ["general:col.a"], "misc.font": ["misc:font"], "a.b.c": ["a:b:c"],
         "bind": ["bind[0]"], "top": ["top"]}),
    "zellij": Dialect(
        "zellij/config.kdl", desktop.zellij,
        ['/- layout_dir "no"\nlayout_dir r#"a"# // why\nkeybinds { normal { bind "a" { Quit; }; }; }\n'],
        {"layout_dir": ["layout_dir"]}, start="/"),
    "rofi-2": Dialect("rofi/config.rasi", lambda file: desktop.rofi(file, desktop.CURRENT / "root/usr/bin/rofi"), [RASI], RASI_KEYS),
    "spa-json-1": Dialect(
        "pipewire/a.conf", lambda file: desktop.spa_json(file, desktop.CURRENT / "root/usr/bin/spa-json-dump"), [SPA], SPA_KEYS),
}
