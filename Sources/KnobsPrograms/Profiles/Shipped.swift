/// The profiles in the folder `Shipped`, which are compiled in. Package.swift lists them too.
enum Shipped {
  static var all: KeyValuePairs<String, [UInt8]> {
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
