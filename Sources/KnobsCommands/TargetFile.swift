import KnobsPrograms
import KnobsStore

/// The profile that `--program` names, and the file that is meant.
@MainActor
package struct TargetFile {
  package private(set) var profile: Profile?
  /// Nil for Knobs' own settings.
  package private(set) var file: ConfigFile?

  package init(_ arguments: Arguments) throws {
    file = arguments.file.map(ConfigFile.init(_:))
    guard let id = arguments.program else { return }
    let loadError = Catalogue.shared.loadError(of: id)
    guard let profile = Catalogue.shared[id] ?? Catalogue.shared[id.lowercased()], profile.isProgram else {
      throw loadError ?? ProgramError.noSuchProgram(id: id)
    }
    if let loadError { printMessage(loadError.description) }
    self.profile = profile
    file = file ?? profile.file
    if file == nil { throw ProgramError.hasNoOneFile(program: profile.name) }
  }
}
