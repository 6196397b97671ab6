import KnobsDocument
import KnobsPrograms

/// The formats of the catalogue that the tests name.
extension ConfigFormat {
  package static let all = Catalogue.shipped.formatNames.map(named)
  package static let (git, keyfile, systemd, env) = (named("git"), named("keyfile"), named("systemd"), named("env"))
  package static let (ssh, sshd, nginx, sway) = (named("ssh"), named("sshd"), named("nginx"), named("sway"))
  package static let (tmux, postgresql, userDirs) = (named("tmux"), named("postgresql"), named("user-dirs"))
  package static let (mpv, kitty, nano) = (named("mpv"), named("kitty"), named("nano"))
  package static let (hyprland, kdl, niri, rofi) = (named("hyprland"), named("kdl"), named("niri"), named("rofi"))
  package static let (libconfig, picom, pipewire) = (named("libconfig"), named("picom"), named("pipewire"))
  package static let (xresources, zathura, mutt) = (named("xresources"), named("zathura"), named("mutt"))

  package static func named(_ name: String) -> ConfigFormat { Catalogue.shipped.format(named: name) ?? .foreign(.name) }
}
