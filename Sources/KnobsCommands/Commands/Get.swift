import KnobsDocument
import KnobsSession
import KnobsStore
import KnobsText

extension Command {
  static let get: Command = Command(
    name: "get", operands: [.optionalKey],
    summary: tr("Print a value (its default if unset), or the whole file as JSON"), options: [.effective],
    needsPreferences: false
  ) { call in
    let (source, report) = (call.source, call.store.messages)
    let isEffective = call.arguments.has(.effective)
    guard let key = try call.key() else {
      guard !isEffective else { throw UsageError.wrongOperands(command: "get --effective", [.key]) }
      return try output(json: withoutInvalidText(call.store.document.value, at: .root, in: call))
    }
    // Knobs does not use such a value, and printing the default in its place would hide that.
    let problems = call.store.state.value.problems.filter { $0.path.overlaps(key) }
    if source.isOwn, let error = report.errors(for: problems).first { throw error }
    let found = isEffective ? effectiveValue(of: key, in: call) : source.value(at: key)
    guard let found else { throw source.error(forMissing: key) }
    let value = found == call.store.model?.value(at: key) ? try withoutInvalidText(found, at: key, in: call) : found
    if value.isScalar, !call.arguments.has(.json) { try output(value.plainText) } else { try output(json: value) }
  }

  private static func effectiveValue(of key: ConfigPath, in call: Invocation) -> ConfigValue? {
    let resolver = call.source.resolver(about: key)
    for warning in resolver?.warnings ?? [] { call.warn(warning) }
    let effective = EffectiveValue(of: key, in: call.source, by: resolver) {
      call.source.session?.manual.read()
      return call.store.model?.setting(at: key)
    }
    if let line = effective.conditionalLine { call.warn(EditWarning.mayBeOverridden(key, by: line.description)) }
    return effective.value
  }

  /// A text that is not UTF-8 cannot be printed as it is. In a table or a list it becomes null, with a warning.
  private static func withoutInvalidText(_ value: ConfigValue, at key: ConfigPath, in call: Invocation) throws
    -> ConfigValue
  {
    let document = call.store.document
    let paths = document.nonUTF8Paths.filter { $0.starts(with: key) }
    if paths == [key] {
      throw call.store.messages.error(CommandError.valueIsNotUTF8(key), at: document.location(of: key))
    }
    for (path, place) in zip(paths, document.locations(of: paths)) {
      printMessage(call.source.warning(CommandError.valueIsNotUTF8(path), at: place).description)
    }
    return try value.applying(paths.map { ConfigEdit.set($0, .null).relative(toDepth: key.steps.count) })
  }
}
