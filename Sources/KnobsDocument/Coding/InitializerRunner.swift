/// Runs a type's `init(from:)` on one place of a file.
///
/// The initializer first sees the file alone, and gets the errors that `JSONDecoder` would give it, so that its own
/// fallbacks and migrations work. It is then run again with a repair for each error that it has let escape.
struct InitializerRunner<Value: Decodable> {
  private var place: ValueDecoder

  init(at place: ValueDecoder) {
    self.place = place
    self.place.log = nil
  }

  func run() throws(ValueProblem) -> Value {
    do {
      guard place.mode != .exact, place.file?.isScalar == false else { return try runOnce() }
      let (value, log) = try runWithRepairs()
      return AbsentKeys(runner: self, log: log).completing(value)
    } catch {
      let problem = problem(for: error)
      if ValueProblem(wrappedIn: error) == nil, let value = withoutCulprits(of: problem) { return value }
      throw problem
    }
  }

  var path: ConfigPath { place.path }
  var file: ConfigValue? { place.file }
  var context: DecodingContext { place.context }

  private var defaultValue: DefaultValue? {
    let found = context.options.defaultValue(of: Value.self, at: path, inherited: place.defaultValue)
    // An enum gives way to its default only whole: with the tag of another case, its values would mean something else.
    return found?.source == .store && EnumCases.isEnum(Value.self)
      ? DefaultValue(value: found?.value, source: .type) : found
  }

  /// What the initializer would make of another table here. Nothing of that is reported.
  func trial(on table: ConfigValue) -> (encoded: ConfigValue?, log: InitializerLog)? {
    var other = self
    (other.place.file, other.place.mode) = (table, .forgiving)
    other.place.context = DecodingContext(context.options)
    guard let (value, log) = try? other.runWithRepairs() else { return nil }
    return (ConfigValue(encodingIfPossible: value), log)
  }

  func decode(complete tree: ConfigValue) -> Value? {
    try? place.holding(only: tree).read() as Value
  }

  private func runOnce() throws -> Value {
    if place.isBlank, let first = (Value.self as? any CaseIterable.Type)?.everyCase.first as? Value { return first }
    var decoder = place
    if decoder.mode == .forgiving { decoder.mode = .plain }
    let value = try Value(from: decoder)
    guard let known = context.knownKeys.removeValue(forKey: path),
      let unknown = file?.table?.keys.first(where: { !known.contains($0) })
    else { return value }
    throw ValueProblem(
      at: path.appending(.key(unknown)), ValueTypeError.oneOfTheNames(known.uniqued().map(ConfigValue.string)))
  }

  private func runWithRepairs() throws -> (value: Value, log: InitializerLog) {
    let isForgiving = place.mode == .forgiving
    let table = RequiredKeys.Table(type: ObjectIdentifier(Value.self), keys: file?.table?.keys ?? [])
    var repairs = isForgiving ? context.options.requiredKeys.reads(in: table, at: path) : []
    var decoder = place
    (decoder.mode, decoder.defaultValue) = (.plain, defaultValue)
    while true {
      let log = InitializerLog(at: path, defaultValue: decoder.defaultValue, repairs: repairs)
      decoder.log = log
      do {
        let value = try Value(from: decoder)
        guard log.swallowed.isEmpty else {
          repairs.formUnion(log.swallowed)
          continue
        }
        if isForgiving { context.options.requiredKeys.note(log.filled, in: table, at: path) }
        return (value, log)
      } catch {
        let more = isForgiving ? log.repairs(for: error) : []
        guard !more.isEmpty else { throw error }
        repairs.formUnion(more)
      }
    }
  }

  /// A struct whose `init(from:)` rejects its values loses only the keys that it takes to satisfy it.
  private func withoutCulprits(of problem: ValueProblem) -> Value? {
    guard place.mode == .forgiving, defaultValue?.source == .store else { return nil }
    guard let defaults = place.defaultValue?.value, let file, file.table?.isEmpty == false else { return nil }
    func decode(ignoring keys: Set<ConfigPath>) -> (value: Value, decodingReport: DecodingReport)? {
      var options = context.options
      options.ignored.formUnion(keys)
      var again = self
      again.place.context = DecodingContext(options)
      guard let (value, log) = try? again.runWithRepairs() else { return nil }
      return (AbsentKeys(runner: again, log: log).completing(value), again.context.decodingReport)
    }
    // Of all that could be given up, a list is the most.
    func cost(of key: ConfigPath) -> Int { file[key]?.isScalar != true ? 2 : defaults[key] == nil ? 1 : 0 }
    let keys = file.leafPaths().sorted { cost(of: $0) < cost(of: $1) }
    let culprits = keys.map(path.appending).culprits { decode(ignoring: $0) != nil }
    guard let culprits, let result = decode(ignoring: Set(culprits)) else { return nil }
    for key in culprits { context.report(ValueProblem(at: key, problem.message)) }
    context.adopt(result.decodingReport)
    return result.value
  }

  private func problem(for error: any Error) -> ValueProblem {
    if let problem = ValueProblem(wrappedIn: error) { return problem }
    if let message = error as? any Message, context.options.strictness == .all {
      return ValueProblem(at: path, message)
    }
    if let choices = Value.self as? any (CaseIterable & Encodable).Type {
      return ValueProblem(at: path, ValueTypeError.oneOf(choices.encodedCases))
    }
    if let cases = EnumCases.scalars(of: Value.self), !cases.isEmpty {
      return ValueProblem(at: path, ValueTypeError.oneOf(cases))
    }
    switch error {
    case DecodingError.dataCorrupted(let context) where !_typeName(Value.self).hasPrefix("Foundation"):
      return ValueProblem(at: path, VerbatimMessage(context.debugDescription))
    case is DecodingError:
      return ValueProblem(at: path, ValueTypeError.valid(typeName: "\(Value.self)"))
    default:
      return ValueProblem(at: path, VerbatimMessage(String(describing: error)))
    }
  }
}
