/// The format that `ConfigStore` gives an app's file by its name, and so the one that the app's users have their data in.
///
/// No entry may change or go. That holds also for those that look stale, such as `kitty.conf`: Knobs reads that
/// program's own file in a better grammar, but an app that has written a file of this name must be able to read it.
package enum StoredAppFileFormats {
  private static let byName: KeyValuePairs<ConfigFormat, [String]> = [
    .toml: ["pipfile"],
    .yaml: ["clang-format", "clang-tidy"],
    .ini: ["editorconfig"],
    .git: ["gitconfig", "gitmodules"],
    .keyfile: ["mimeapps.list"],
    .env: ["env", "envrc", "environment", "os-release", "user-dirs.dirs", "locale.conf", "vconsole.conf"],
    .spaced: ["kitty.conf", "valkey.conf", "redis.conf", "sshd_config", "ssh_config"],
  ]

  private static let byEnding: KeyValuePairs<ConfigFormat, [String]> = [
    .toml: ["toml"],
    .json: ["json", "jsonc"],
    .yaml: ["yaml", "yml"],
    .ini: ["ini", "editorconfig"],
    .git: ["gitconfig"],
    .keyfile: ["desktop", "directory", "nmconnection"],
    .systemd: [
      "service", "socket", "timer", "mount", "automount", "target", "slice", "path", "network", "netdev", "link",
    ],
    .env: ["env"],
  ]

  /// Nil if the path tells none.
  package static func format(ofFileAt path: String) -> ConfigFormat? {
    var folders = path.lowercased().split(separator: "/").map(String.init)
    let fullName = folders.popLast() ?? ""
    let (folder, name) = (folders.last ?? "", String(fullName.drop { $0 == "." }))
    let ending = name.contains(".") ? String(name.split(separator: ".").last ?? "") : ""
    if name == "config", folder == "git" || folder.hasSuffix(".git") { return .git }
    if name == "config", folder == ".ssh" { return .spaced }
    if name == "settings.ini", folder.hasPrefix("gtk-") { return .keyfile }
    if ending == "conf", folder == "environment.d" { return .env }
    if ending == "conf", folders.suffix(3).contains("systemd") { return .systemd }
    if let entry = byName.first(where: { $0.value.contains(name) }) { return entry.key }
    if let entry = byEnding.first(where: { $0.value.contains(ending) }) { return entry.key }
    return fullName.hasPrefix(".env.") || folders == ["etc", "default"] ? .env : nil
  }
}
