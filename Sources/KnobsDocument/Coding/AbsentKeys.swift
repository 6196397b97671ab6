/// Settles the fields whose keys a table lacks, once its `init(from:)` has run.
///
/// What the initializer has made of other keys stands, as it would under `JSONDecoder`. But there a file has every
/// key, and here only those that were edited, so an optional gets its default, a system file has its say, and a
/// migration is not applied to a default.
struct AbsentKeys<Value: Decodable> {
  let runner: InitializerRunner<Value>
  let log: InitializerLog

  func completing(_ value: Value) -> Value {
    guard let defaults = log.defaultValue?.value else { return value }
    runner.context.decodingReport.defaults[log.path] = defaults
    guard !log.absent.isEmpty || log.hasMetNil, let encoded = ConfigValue(encodingIfPossible: value) else {
      return value
    }
    let formerKeys = log.present.filter { $0 != log.path && encoded[inner($0)] == nil && !hasProblem(at: $0) }
    runner.context.decodingReport.formerKeys.formUnion(formerKeys)
    var edits: [ConfigEdit] = []
    for key in log.absent.uniqued() where encoded[inner(key)] != defaults[inner(key)] {
      if runner.context.options.ignored.contains(key) {
        edits.append(defaults[inner(key)].map { .set(inner(key), $0) } ?? .remove(inner(key)))
      } else if let usual = defaults[inner(key)],
        takes(usual, at: key, inPlaceOf: encoded[inner(key)], formerKeys: formerKeys)
      {
        edits.append(.set(inner(key), usual))
      } else if encoded[inner(key)] != nil {
        runner.context.decodingReport.derived[key] = defaults[inner(key)] ?? runner.context.options.nilValue
      }
    }
    guard !edits.isEmpty, let tree = try? encoded.applying(edits), let completed = runner.decode(complete: tree) else {
      return value
    }
    // An enum that goes by which key there is would have become the default's case.
    let again = ConfigValue(encodingIfPossible: completed)
    return log.present.allSatisfy { again?[inner($0)] != nil || encoded[inner($0)] == nil } ? completed : value
  }

  private func takes(
    _ usual: ConfigValue, at key: ConfigPath, inPlaceOf made: ConfigValue?, formerKeys: Set<ConfigPath>
  )
    -> Bool
  {
    guard made != nil || !formerKeys.isEmpty else { return log.defaultValue?.source != .row }
    guard let file = runner.file, let withKey = try? file.applying([.set(inner(key), usual)]) else { return false }
    let given = runner.trial(on: withKey)
    if !formerKeys.isEmpty {
      let isFallback = given.map { !$0.log.present.isSuperset(of: formerKeys) } == true
      let without = (try? file.applying(formerKeys.map { .remove(inner($0)) })).flatMap(runner.trial)
      if isFallback || without.map({ $0.encoded?[inner(key)] != made }) == true { return false }
    }
    guard made != nil else { return log.defaultValue?.source != .row }
    let isMigrated = given.map { $0.encoded?[inner(key)] != usual } == true
    let givesWayToSystem = log.defaultValue?.source == .store && made == runner.context.options.appDefaults?[key]
    return isMigrated || givesWayToSystem
  }

  private func hasProblem(at key: ConfigPath) -> Bool {
    runner.context.decodingReport.fallen.contains(key) || runner.file?[inner(key)] == runner.context.options.nilValue
  }

  private func inner(_ key: ConfigPath) -> ConfigPath { key.relative(to: log.path) }
}
