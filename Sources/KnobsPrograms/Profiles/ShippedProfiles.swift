import KnobsDocument

/// The profiles in the folder `Shipped`, which are compiled in. Package.swift lists them too.
///
/// Most runs need one of them or none, so each is read in full only when it is asked for.
enum ShippedProfiles {
  static var ids: [String] { all.map(\.key) }

  /// Each profile names its files before its first empty line.
  static let claims: [FileClaim] = all.map { id, bytes in
    let end = bytes.indices.dropFirst().first { bytes[$0].isLineEnd && bytes[$0 - 1].isLineEnd }
    let start = Array(bytes.prefix(end ?? bytes.count))
    let values = try? ConfigDocument(bytes: start, format: .toml).value.table
    func texts(_ key: String) -> [String] {
      values?[key].map { ($0.list ?? [$0]).compactMap(\.string) } ?? []
    }
    return FileClaim(id: id, files: texts("files"), matches: texts("matches"))
  }

  static func profile(_ id: String) -> Profile? {
    guard let bytes = all.first(where: { $0.key == id })?.value else { return nil }
    var profile = try? Profile(id: id, bytes: bytes, file: id + ".toml")
    profile?.isShipped = true
    return profile
  }

  private static var all: KeyValuePairs<String, [UInt8]> {
    [
      "btop": PackageResources.btop_toml,
      "dunst": PackageResources.dunst_toml,
      "foot": PackageResources.foot_toml,
      "git": PackageResources.git_toml,
      "i3": PackageResources.i3_toml,
      "journald": PackageResources.journald_toml,
      "kitty": PackageResources.kitty_toml,
      "lazygit": PackageResources.lazygit_toml,
      "logind": PackageResources.logind_toml,
      "mako": PackageResources.mako_toml,
      "mpv": PackageResources.mpv_toml,
      "nano": PackageResources.nano_toml,
      "networkmanager": PackageResources.networkmanager_toml,
      "nginx": PackageResources.nginx_toml,
      "postgresql": PackageResources.postgresql_toml,
      "samba": PackageResources.samba_toml,
      "ssh": PackageResources.ssh_toml,
      "sshd": PackageResources.sshd_toml,
      "starship": PackageResources.starship_toml,
      "sway": PackageResources.sway_toml,
      "systemd": PackageResources.systemd_toml,
      "tmux": PackageResources.tmux_toml,
      "waybar": PackageResources.waybar_toml,
    ]
  }
}
