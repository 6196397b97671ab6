import Glibc
import KnobsDocument
import KnobsGLib
import KnobsSession
import KnobsStore
import KnobsText

extension Command {
  /// With a KEY a line is the new value, and without one `KEY = VALUE` with secrets hidden.
  /// It runs until it is ended, or cannot go on.
  static let watch: Command = Command(
    name: "watch", operands: [.optionalKey], summary: tr("Print a line for each change"), options: [.everything],
    takesBrokenFile: true, takesMissingFile: true, isLive: true
  ) { call in
    let printer = ChangePrinter(asJSON: call.arguments.has(.json))
    guard !call.arguments.has(.everything) else {
      let watcher = MachineWatcher(preferences: call.workspace.preferences) { source, old, new in
        printer.printChanges(from: old, to: new, in: source.store, as: ChangeOrigin(of: source))
      }
      if let failure = watcher.failure { throw CommandError.cannotWatch(failure) }
      if isatty(STDERR_FILENO) == 1 { printMessage(CommandError.watching.text) }
      withExtendedLifetime(watcher) { MainQueue.run { printer.hasFailed } }
      throw AlreadyReported()
    }
    let state = call.store.state
    if let key = try call.key() {
      guard !call.source.isOwn || call.source.value(at: key) != nil else { throw call.source.error(forMissing: key) }
      state.map { _ in call.source.value(at: key) }.subscribe(printer) { printer, value, _ in
        printer.print(value)
      }
    } else {
      state.model.valuesInEffect.subscribe(printer) { printer, new, old in
        printer.printChanges(from: old, to: new, in: call.store)
      }
    }
    state.map { _ in call.errors }.observe(on: printer) { _, errors in
      for error in errors { printMessage(error.description) }
    }
    MainQueue.run { printer.hasFailed || state.value.watchFailure != nil }
    throw state.value.watchFailure ?? AlreadyReported() as any Error
  }
}

@MainActor
private final class ChangePrinter {
  private(set) var hasFailed: Bool = false
  private let asJSON: Bool

  init(asJSON: Bool) {
    self.asJSON = asJSON
  }

  func print(_ value: ConfigValue?) {
    let plain = value?.plainText.escapingControls() ?? ""
    emit(asJSON ? (value ?? .null).description : plain)
  }

  func printChanges(from old: ConfigValue, to new: ConfigValue, in store: Store, as origin: ChangeOrigin? = nil) {
    let masker = store.messages.masker
    for path in ConfigValue.changedKeys(from: old, to: new) {
      let (key, value) = (masker.masking(name: path.description), new[path].map { masker.masking($0, at: path) })
      let object = ConfigValue.object(["key": .string(key), "value": value])
      let plain = value.map { "\(key) = \($0)" } ?? "\(key) is unset"
      let start = origin.map { $0.name.escapingControls() + "  " } ?? ""
      emit(asJSON ? (origin?.adding(to: object) ?? object).description : start + plain)
    }
  }

  private func emit(_ line: String) {
    if (try? output(line)) == nil { hasFailed = true }
  }
}
