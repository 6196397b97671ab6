import Glibc
import KnobsDocument
import KnobsPrograms
import KnobsSession
import KnobsStore

/// One run of a command: its arguments, and the source that they name, opened in a workspace.
@MainActor
struct Invocation {
  let arguments: Arguments
  let workspace: Workspace
  let source: ConfigSource

  /// Throws if the source is in no state for the command.
  init(of command: Command, with arguments: Arguments) throws {
    self.arguments = arguments
    let choice = try TargetFile(arguments)
    let file = choice.file ?? OwnSettings.file
    // An edit that was worked out on half a file could be of the wrong type.
    if command.changesFile { try file.awaitOtherWriters() }
    // Knobs' own file is like any other once the arguments say how to read it.
    let isReadAsUsual = arguments.schema == nil && arguments.format ?? OwnSettings.format == OwnSettings.format
    let own =
      isReadAsUsual && file.realPath == OwnSettings.file.realPath
      ? OwnSettings.makeStore(file: file, isLive: command.isLive) : nil
    let settings = own ?? (command.needsPreferences ? OwnSettings.makeStore(isLive: false) : nil)
    workspace = Workspace(
      preferences: settings?.cautious ?? OwnSettings.defaults, isLive: command.isLive,
      isChecked: !arguments.has(.noCheck))
    source =
      try own.map(workspace.open)
      ?? workspace.open(
        file, format: arguments.format, schema: arguments.schema, program: choice.profile,
        scope: command.changesFile ? nil : arguments.key)
    if command.needsManual { source.session?.manual.read() }
    try requireUsable(by: command, mayBeMissing: source.isOwn || choice.profile != nil)
  }

  var store: Store { source.store }

  /// The key of the arguments, as the file spells it.
  func key() throws(StoreError) -> ConfigPath? { try arguments.key.map(source.resolve) }

  /// The settings of the form that stand for one key each.
  var rows: [(key: ConfigPath, setting: any Setting)] {
    store.form.settings.compactMap { setting in setting.key.flatMap { $0.isRoot ? nil : ($0, setting) } }
  }

  /// Why the file cannot be read, or else each value in it that cannot be used.
  var errors: [StoreError] {
    let state = store.state.value
    return state.failure.map { [$0] } ?? store.messages.errors(for: state.problems)
  }

  func error(_ cause: CommandError) -> StoreError { store.messages.error(cause) }

  /// A program's refusal, or a doubt, with the way to overrule it.
  func suggestingNoCheck(for error: StoreError) -> StoreError {
    if let doubt = error.doubt {
      return StoreError(error.kind, file: error.file, at: error.location, CommandError.doubt(doubt))
    }
    return (error.cause as? CheckRefusal).map { StoreError(.invalid, file: error.file, CommandError.checkRefusal($0)) }
      ?? error
  }

  func warn(_ message: some Message) {
    printMessage(source.warning(message).description)
  }

  /// A terminal gets control characters as escapes. A pipe gets what `patch` needs, unless that has a secret.
  func outputDiff(from old: [UInt8], to new: [UInt8], wasPrivate: Bool = false, of other: Store? = nil)
    throws(CommandError)
  {
    let text = (other ?? store).messages.diff(from: old, to: new, wasPrivate: wasPrivate) { diff in
      guard isatty(STDOUT_FILENO) == 0 else { return diff.description.escapingControls(except: "\n\t") }
      if let patch = diff.patch { return patch }
      warn(CommandError.diffIsMasked)
      return diff.description
    }
    try output(text, terminator: "")
  }

  private func requireUsable(by command: Command, mayBeMissing: Bool) throws(StoreError) {
    let state = store.state.value
    if let reason = store.document.format.foreignReason, state.failure == nil, !command.takesForeignFile {
      throw store.messages.error(EditError.foreign(reason))
    }
    // The commands that ask which line wins say so by themselves.
    if [Command.get.name, Command.list.name].contains(command.name), !arguments.has(.effective),
      let preferred = source.session?.profile?.file(replacing: store.backend.path)
    {
      warn(IncludeWarning.neverRead(insteadOf: preferred))
    }
    if let number = state.interruptedVersion, command.name != Command.restore.name {
      printMessage(error(.cutOffSave(version: number)).description)
    }
    if let failure = state.failure {
      guard failure.location != nil, command.takesBrokenFile else { throw failure }
    } else if !state.fileExists, !mayBeMissing, !command.takesMissingFile {
      throw error(.noSuchFile)
    }
  }
}
