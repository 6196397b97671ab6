import KnobsPrograms
import KnobsText

extension Command {
  /// A program that has no way to reload is no failure: the change applies all the same, only later.
  static let reload: Command = Command(
    name: "reload", summary: tr("Tell the running program to read its file again"), takesBrokenFile: true
  ) { subject, _ in
    guard let profile = subject.session?.profile else { throw ProgramFault.noProgramForFile }
    guard let reload = profile.reload else {
      return try output(lines: [ProgramFault.readsAtStart(program: profile.name).text])
    }
    try reload.perform(for: subject.store.file, of: profile)
  }
}
