import KnobsPrograms
import KnobsSession
import KnobsStore
import KnobsText

extension Command {
  /// A program that has no way to reload is no failure: the change applies all the same, only later.
  static let reload: Command = Command(
    name: "reload", summary: tr("Tell the running program to read its file again"), options: [.noCheck],
    takesBrokenFile: true
  ) { call in
    guard let profile = call.source.session?.profile else { throw ProgramError.noProgramForFile }
    guard let reload = profile.reload else {
      let remark: ProgramError =
        profile.watches ? .watches(program: profile.name) : .readsAtStart(program: profile.name)
      return try output(lines: [remark.text])
    }
    do throws(ProgramError) {
      try reload.perform(for: call.store.backend, of: profile, isChecked: !call.arguments.has(.noCheck))
    } catch {
      let words = call.store.messages.hidingSecrets(in: error.text)
      guard case .failsCheck = error else { throw CommandError.notReloaded(words) }
      throw CommandError.reloadRefused(words)
    }
  }
}
