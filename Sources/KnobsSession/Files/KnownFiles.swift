import KnobsDocument
import KnobsGLib
import KnobsPrograms

/// The files whose names and folders tell their grammar, wherever they lie.
///
/// The names that belong to one program are in its profile. A pattern is for the end of a path, as ``NormalizedPath``
/// spells it. The first format that has a match is taken.
enum KnownFiles {
  private static let foreign: [String] = [
    "fstab", "crypttab", "mtab", "sudoers", "sudoers.d/*", "crontab",
    "cron.d/*", "crontabs/*", "hosts", "hosts.allow", "hosts.deny", "passwd",
    "passwd-", "group", "group-", "services", "protocols",
    "rpc", "networks", "ethertypes", "mime.types", "mailcap", "magic",
    "aliases", "pam.d/*", "pam.conf", "limits.conf", "limits.d/*",
    "access.conf", "nsswitch.conf", "tmpfiles.d/*", "sysusers.d/*",
    "modprobe.d/*", "apt.conf", "apt.conf.d/*", "sources.list",
    "sources.list.d/*", "logrotate.conf", "logrotate.d/*", "xresources",
    "xdefaults", "themerc", "xmodmap", "inputrc", "vimrc", "gvimrc", "muttrc", "zathurarc",
    "sxhkdrc", "hypr/*.conf", "hyprland.conf", "picom.conf", "compton.conf",
    "mpv/input.conf", "unbound.conf", "haproxy.cfg", "requirements*.txt",
    "authorized_keys", "known_hosts", "gitignore",
    "gitattributes", "makefile", "dockerfile", "readme", "issue", "issue.net",
    "motd", "fonts.dir", "*.scale", "sgml/*", "lighttpd/**.conf",
    "xsession.d/*", "*.access",
  ]

  private static let passwordLists: [String] = [
    "pgpass", "pgpass.conf", "netrc", "authinfo", "htpasswd", "*.htpasswd", "htdigest", "git-credentials",
    "git/credentials", "shadow", "shadow-", "gshadow", "gshadow-", "smbpasswd", "?*ap-secrets", "ipsec.secrets",
  ]

  private static let foreignEndings: Set<String> = [
    "lua", "rasi", "kdl", "xml", "css", "scss", "html", "svg", "vim", "el",
    "py", "js", "ts", "rb", "pl", "hs", "nix", "fish", "c", "h", "md", "rules",
    "pem", "crt", "key", "pub", "asc", "yuck", "ron", "csv",
  ]

  private static let scriptEndings: Set<String> = ["sh", "bash", "zsh"]

  private static let formats: [(format: ConfigFormat, patterns: [String])] = [
    (.systemd, ["*.network.d/*.conf", "*.netdev.d/*.conf", "*.link.d/*.conf", "resolved.conf", "timesyncd.conf"]),
    (.php, ["php.ini", "php.ini-*", "php-*.ini", "user.ini", "php/**.ini", "php.d/*.ini"]),
    (.mysql, ["my.cnf", "my.ini", "mariadb.cnf", "mysqld.cnf", "mysql/**.cnf", "my.cnf.d/*"]),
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

  /// What the name of a file tells, as it was given or as its links lead.
  static func format(ofPaths paths: [String]) -> ConfigFormat? {
    let spellings = paths.uniqued().flatMap(NormalizedPath.spellings)
    let general = spellings.firstNonNil { StoredAppFileFormats.format(ofFileAt: $0.original) }
    if general?.traits.isTextual == false { return general }
    if spellings.contains(where: { $0.matches(anyOf: passwordLists) }) { return .foreign(.secrets) }
    if spellings.contains(where: { foreignEndings.contains($0.ending) }) { return .foreign(.name) }
    if spellings.contains(where: { scriptEndings.contains($0.ending) }) { return .shell }
    if let format = ProfileRegistry.shared.profile(recognising: spellings)?.format { return format }
    let known = formats.first { entry in spellings.contains { $0.matches(anyOf: entry.patterns) } }
    if let format = known?.format ?? general { return format }
    return spellings.contains { $0.matches(anyOf: foreign) } ? .foreign(.name) : nil
  }
}
