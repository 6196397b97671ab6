import KnobsGLib

/// The names that the manual of a file without a profile may have, the likeliest first.
struct ManualNames {
  private static let commonNames: [String] = ["config", "conf", "settings"]
  private static let ending: PCREPattern = #"(?:[-_](?:flags|config))?(?:\..*)?\z"#

  private let format: String
  private var folder: String = ""
  private var name: String = ""

  /// A drop-in goes by its main file.
  init(for path: String, format: String) {
    self.format = format
    var names = NormalizedPath(path).names.map { $0[0] }
    let given = path.pathComponents.map { String($0.drop { $0 == "." }) }
    names = zip(names, given).map { $0 == $1.lowercased() ? $1 : $0 }
    name = names.popLast() ?? ""
    if let outer = names.last, outer.hasSuffix(".d"), outer.dropLast(2).contains(".") {
      name = String(names.removeLast().dropLast(2))
    }
    folder = names.last ?? ""
  }

  /// `pulse/daemon.conf` has pulse-daemon.conf(5), and `wofi/config` wofi(5).
  var ofFile: [String] {
    let parts = name.split(separator: ".").map(String.init)
    var guesses = ["\(folder)-\(name)", name]
    if isMainFile { guesses += [folder, folder + ".conf"] }
    if let ending = parts.dropFirst().last { guesses.append("\(format).\(ending)") }
    return Self.usable(guesses)
  }

  /// `.curlrc`, `curl.conf` and `curl/config` have curl(1).
  var ofCommand: [String] {
    let stem = Self.ending.replacing(in: name) { _ in "" } ?? name
    return Self.usable([stem.hasSuffix("rc") ? String(stem.dropLast(2)) : stem, stem, isMainFile ? folder : ""])
  }

  private var isMainFile: Bool {
    (Self.commonNames + [folder, folder + "rc"]).contains(String(name.prefix { $0 != "." }))
  }

  private static func usable(_ names: [String]) -> [String] {
    names.filter { !$0.isEmpty && !Glob.hasWildcards($0) && !commonNames.contains($0) }
  }
}
