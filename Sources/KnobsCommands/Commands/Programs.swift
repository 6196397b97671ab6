import KnobsDocument
import KnobsGLib
import KnobsPrograms
import KnobsText

extension Command {
  /// A profile that cannot be used is told of, and leaves the exit status at 0.
  static let programs: Command = Command(
    name: "programs", summary: tr("Print the installed programs and their files"), takesBrokenFile: true
  ) { call in
    for broken in Catalogue.shared.loadErrors { printMessage(broken.error.description) }
    let programs = Catalogue.shared.installed.map { (profile: $0, path: $0.file?.path) }
    guard !call.arguments.has(.json) else {
      let items = programs.map { profile, path in
        ConfigValue.object([
          "program": .string(profile.id), "name": .string(profile.name),
          "file": path.map(ConfigValue.string) ?? .null, "exists": .bool(path.map(fileExists) ?? false),
        ])
      }
      return try output(json: .list(items))
    }
    let rows = programs.map { profile, path in
      guard let path else { return [profile.id, profile.name, tr("(name a file with --file)")] }
      return [profile.id, profile.name, fileExists(at: path) ? path : path + " " + tr("(not made yet)")]
    }
    try output(columns: rows)
  }
}
