import KnobsGLib

/// Where the XDG Base Directory Specification puts config files.
///
/// ```swift
/// let name = "my-app/config.toml"
/// ConfigStore(defaults: Config(), file: XDG.userFile(name), systemFiles: XDG.systemFiles(name))
/// ```
public enum XDG {
  /// The path of `name` in `XDG_CONFIG_HOME`, which is `~/.config` by default.
  public static func userFile(_ name: String) -> String {
    Folders.config + "/" + name
  }

  /// The paths of `name` in `XDG_CONFIG_DIRS`, the most important first. By default that is `/etc/xdg`.
  public static func systemFiles(_ name: String) -> [String] {
    Folders.systemConfig.map { $0 + "/" + name }
  }
}
