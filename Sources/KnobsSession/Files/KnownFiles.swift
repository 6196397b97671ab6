import Glibc
import KnobsDocument
import KnobsGLib

/// The files whose names and folders tell their grammar, wherever they lie.
///
/// A pattern is for the end of a path, as ``PlainPath`` spells it. The first format that has a match is taken.
enum KnownFiles {
  private static let foreign: [String] = [
    "fstab", "crypttab", "mtab", "sudoers", "sudoers.d/*", "crontab",
    "cron.d/*", "crontabs/*", "hosts", "hosts.allow", "hosts.deny", "passwd",
    "passwd-", "shadow", "group", "group-", "gshadow", "services", "protocols",
    "rpc", "networks", "ethertypes", "mime.types", "mailcap", "magic",
    "aliases", "pam.d/*", "pam.conf", "limits.conf", "limits.d/*",
    "access.conf", "nsswitch.conf", "tmpfiles.d/*", "sysusers.d/*",
    "modprobe.d/*", "apt.conf", "apt.conf.d/*", "sources.list",
    "sources.list.d/*", "logrotate.conf", "logrotate.d/*", "xresources",
    "xdefaults", "xmodmap", "inputrc", "vimrc", "gvimrc", "muttrc", "zathurarc",
    "sxhkdrc", "hypr/*.conf", "hyprland.conf", "picom.conf", "compton.conf",
    "mpv/input.conf", "unbound.conf", "haproxy.cfg", "requirements*.txt",
    "authorized_keys", "known_hosts", "gitignore",
    "gitattributes", "makefile", "dockerfile", "readme", "issue", "issue.net",
    "motd", "fonts.dir", "*.scale", "sgml/*", "lighttpd/**.conf",
    "xsession.d/*", "*.access",
  ]

  private static let foreignEndings: Set<String> = [
    "lua", "rasi", "kdl", "xml", "css", "scss", "html", "svg", "vim", "el",
    "py", "js", "ts", "rb", "pl", "hs", "nix", "fish", "c", "h", "md", "rules",
    "pem", "crt", "key", "pub", "asc", "yuck", "ron", "csv",
  ]

  private static let formats: [(format: ConfigFormat, patterns: [String])] = [
    (.shell, ["*.sh", "*.bash", "*.zsh"]),
    (.sshd, ["sshd_config", "sshd_config.d/*"]),
    (
      .ssh,
      ["ssh/config", "ssh/config[._-]*", "ssh/config.d/*", "ssh/conf.d/*", "ssh_config", "sshconfig", "ssh_config.d/*"]
    ),
    (.git, ["gitconfig[._-]*", "git/config", "*.git/config", "git/config[._-]*", "git/modules/**/config"]),
    (
      .systemd,
      systemdUnits.map { "*.\($0).d/*.conf" } + ["journald.conf", "logind.conf", "resolved.conf", "timesyncd.conf"]
    ),
    (.nginx, ["nginx.conf", "nginx/**.conf", "nginx/sites-*/*", "nginx/*_params", "*.nginx"]),
    (.sway, ["sway/config", "sway/config.d/*", "i3/config", "i3/config.*", "i3config", "swayconfig"]),
    (.tmux, ["*tmux.conf", "tmux/*.conf"]),
    (.nano, ["nanorc", "sample.nanorc"]),
    (.php, ["php.ini", "php.ini-*", "php-*.ini", "user.ini", "php/**.ini", "php.d/*.ini"]),
    (.mysql, ["my.cnf", "my.ini", "mariadb.cnf", "mysqld.cnf", "mysql/**.cnf", "my.cnf.d/*"]),
    (.postgresql, ["postgresql.conf", "postgresql.auto.conf", "postgresql/**/conf.d/*.conf"]),
    (.samba, ["smb.conf"]),
    (.mpv, ["mpv.conf", "mpv/config"]),
    (.dunst, ["dunstrc", "dunstrc.d/*.conf"]),
    (.kitty, ["kitty.conf", "kitty/*.conf", "kitty/themes/*.conf"]),
    (.pacman, ["pacman.conf"]),
    (.sysctl, ["sysctl.conf", "sysctl.d/*.conf"]),
    (.userDirs, ["user-dirs.dirs"]),
    (
      .configparser,
      [
        "setup.cfg", "tox.ini", "pytest.ini", "mypy.ini", "alembic.ini", "flake8",
        "pylintrc", "pypirc", "coveragerc", "isort.cfg", "pip.conf", "pip.ini",
      ]
    ),
    (
      .shell,
      [
        "bashrc", "bash.bashrc", "bash_profile", "bash_login", "bash_logout",
        "bash_aliases", "profile", "zshrc", "zshenv", "zprofile", "xprofile",
        "xinitrc", "xsessionrc", "envrc", "etc/default/*", "default/grub",
        "grub.d/*.cfg", "sysconfig/*", "etc/conf.d/*", "mkinitcpio.conf",
        "mkinitcpio.conf.d/*", "makepkg.conf", "os-release", "locale.conf",
        "vconsole.conf",
      ]
    ),
  ]

  private static let systemdUnits: [String] = [
    "service", "socket", "timer", "mount", "automount", "target", "slice",
    "path", "network", "netdev", "link",
  ]

  /// What the name of a file tells, as it was given or as its links lead.
  static func format(ofPaths paths: [String]) -> ConfigFormat? {
    let spellings = paths.withoutRepeats().flatMap(PlainPath.spellings)
    let general = spellings.firstResult { ConfigFormat(path: $0.original) }
    if general?.traits.isTextual == false { return general }
    if spellings.contains(where: { foreignEndings.contains($0.ending) }) { return .foreign(.name) }
    let known = formats.first { entry in spellings.contains { $0.matches(anyOf: entry.patterns) } }
    if let format = known?.format ?? general { return format }
    return spellings.contains { $0.matches(anyOf: foreign) } ? .foreign(.name) : nil
  }
}

/// A path in lower case, without `.` and `..`, and without what a dotfiles repository adds to a name or takes from it.
struct PlainPath {
  private static let prefixes: [String] = ["private_", "executable_", "dot_", "dot-", ".", "_"]
  private static let suffixes: [String] = [
    ".symlink", ".local", ".example", ".sample", ".dist", ".default", ".orig",
    ".bak", ".old", ".new", ".pacnew", ".rpmnew", ".dpkg-dist", "~",
  ]

  let original: String
  private let names: [String]

  /// The path itself, and the one of the file that it is a copy or a part of.
  static func spellings(of path: String) -> [PlainPath] {
    let suffix = suffixes.first { path.hasSuffix($0) && path.fileName != $0 }
    return ([path] + (suffix.map { [String(path.dropLast($0.count))] } ?? [])).map(PlainPath.init)
  }

  private init(_ path: String) {
    var names: [String] = []
    for name in path.pathComponents where name != "." {
      if name == ".." { _ = names.popLast() } else { names.append(name) }
    }
    original = "/" + names.joined(separator: "/")
    self.names = names.map { name in
      Self.prefixes.reduce(name.lowercased()) { $0.hasPrefix($1) ? String($0.dropFirst($1.count)) : $0 }
    }
  }

  var ending: String {
    let parts = names.last?.split(separator: ".") ?? []
    return parts.count > 1 ? String(parts[parts.count - 1]) : ""
  }

  /// In a pattern, `*` stays within a name and `**` does not.
  func matches(anyOf patterns: [String]) -> Bool {
    patterns.contains { pattern in
      guard pattern.firstRange(of: "**") == nil else {
        return fnmatch("*/" + pattern, "/" + names.joined(separator: "/"), 0) == 0
      }
      let end = names.suffix(pattern.utf8.count { $0 == UInt8(ascii: "/") } + 1)
      return fnmatch(pattern, end.joined(separator: "/"), FNM_PATHNAME) == 0
    }
  }
}
