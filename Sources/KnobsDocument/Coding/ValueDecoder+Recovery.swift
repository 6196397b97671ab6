/// The second try at a table that lacks a field, or has a bad one.
final class DecodingRecovery {
  /// Whether the file gave any field at all. A table of nothing but guesses is not worth having.
  var hasReadField: Bool = false
  var guessed: [ConfigPath] = []
  var problems: [ValueProblem] = []
}

/// Keeps the cost of what cannot be read as small as it can be.
extension ValueDecoder {
  func decodeOrFallBack<Value: Decodable>() throws -> Value {
    guard !context.options.isStrict else { return try decodeStrictly() }
    guard file?.isScalar == false else { return try decodeAnew() }
    let attempt = DecodingContext.Attempt(path: path, type: ObjectIdentifier(Value.self))
    let outcome = context.outcomes[attempt] ?? Result { try decodeAnew() as Value }
    context.outcomes[attempt] = outcome
    return try require(outcome.get() as? Value, .valid(typeName: "\(Value.self)"))
  }

  /// A required field of a table that is being fixed.
  func decodeOrStandIn<Value: Decodable>(in recovery: DecodingRecovery) throws -> Value {
    do {
      let value: Value = try decodeOrFallBack()
      if file != nil { recovery.hasReadField = true }
      return value
    } catch let problem as ValueProblem {
      if let template, let value = try? holding(only: template).decode(Value.self) {
        if file?.nonNull != nil { recovery.problems.append(problem) }
        return value
      }
      guard let value: Value = guess() else { throw problem }
      recovery.problems.append(problem)
      recovery.guessed.append(path)
      return value
    }
  }

  private func decodeStrictly<Value: Decodable>() throws -> Value {
    let value: Value
    do { value = try decode(Value.self) } catch { throw problem(for: error, type: Value.self) }
    guard let known = context.knownKeys.removeValue(forKey: path),
      let unknown = file?.table?.keys.first(where: { !known.contains($0) })
    else { return value }
    throw ValueProblem(
      at: path.appending(.key(unknown)), ValueTypeError.oneOfTheNames(known.uniqued().map(ConfigValue.string)))
  }

  private func decodeAnew<Value: Decodable>() throws -> Value {
    do {
      return try decode(Value.self)
    } catch {
      let problem = problem(for: error, type: Value.self)
      if let recovered: Value = recovered() { return recovered }
      if !(error is ValueProblem), let value: Value = withoutCulprits(of: problem) {
        return value
      }
      guard file != nil, fallback != nil || hasDefault,
        let value = try? holding(only: fallback).decode(Value.self)
      else { throw problem }
      context.report(problem)
      context.decodingReport.fallen.insert(path)
      return value
    }
  }

  /// Stand-ins come only after a plain try, since a decoder that tries one type after another relies on failures.
  private func recovered<Value: Decodable>() -> Value? {
    guard file?.table != nil else { return nil }
    let recovery = DecodingRecovery()
    var second = self
    second.recovery = recovery
    guard let value = try? second.decode(Value.self) else { return nil }
    let isMadeUp = !recovery.guessed.isEmpty && !recovery.hasReadField
    guard !isMadeUp || context.options.guessesEverywhere else { return nil }
    for problem in recovery.problems { context.report(problem) }
    context.decodingReport.guessed += recovery.guessed
    return value
  }

  /// An unknown case is not guessed at, because another case would mean something else.
  private func guess<Value: Decodable>() -> Value? {
    guard isInMember || context.options.guessesEverywhere else { return nil }
    guard path.steps.count < ConfigValue.depthLimit else { return nil }
    let isCase = Value.self is any RawRepresentable.Type || Value.self is any CaseIterable.Type
    guard !isCase || file?.nonNull == nil else { return nil }
    if let example, let value = try? holding(only: example).decode(Value.self) {
      return value
    }
    var blank = holding(only: nil)
    blank.isBlank = true
    return try? blank.decode(Value.self)
  }

  /// A struct whose `init(from:)` rejects its values loses only the keys that it takes to satisfy it.
  private func withoutCulprits<Value: Decodable>(of problem: ValueProblem) -> Value? {
    guard let fallback, let file, file.table?.isEmpty == false else { return nil }
    func decode(ignoring keys: Set<ConfigPath>) -> (value: Value, decodingReport: DecodingReport)? {
      var options = context.options
      options.ignored.formUnion(keys)
      var again = self
      again.context = DecodingContext(options)
      return try? (again.decode(Value.self), again.context.decodingReport)
    }
    // Of all that could be given up, a list is the most.
    let keys = file.leafPaths().sorted { cost(of: $0, in: fallback) < cost(of: $1, in: fallback) }
    let culprits = keys.map(path.appending).culprits { decode(ignoring: $0) != nil }
    guard let culprits, let result = decode(ignoring: Set(culprits)) else { return nil }
    for key in culprits { context.report(ValueProblem(at: key, problem.message)) }
    context.adopt(result.decodingReport)
    return result.value
  }

  private func cost(of key: ConfigPath, in fallback: ConfigValue) -> Int {
    guard file?[key]?.isScalar == true else { return 2 }
    return fallback[key] == nil ? 1 : 0
  }

  private func problem(for error: any Error, type: Any.Type) -> ValueProblem {
    if let problem = error as? ValueProblem { return problem }
    if let message = error as? any Message, context.options.isStrict { return ValueProblem(at: path, message) }
    if let choices = type as? any (CaseIterable & Encodable).Type {
      return ValueProblem(at: path, ValueTypeError.oneOf(choices.encodedCases))
    }
    switch error {
    case DecodingError.dataCorrupted(let context):
      return ValueProblem(at: path, VerbatimMessage(context.debugDescription))
    case is DecodingError:
      return ValueProblem(at: path, ValueTypeError.valid(typeName: "\(type)"))
    default:
      return ValueProblem(at: path, VerbatimMessage(String(describing: error)))
    }
  }

}

extension DecodingContext {
  fileprivate func adopt(_ other: DecodingReport) {
    for problem in other.problems { report(problem) }
    decodingReport.lists.merge(other.lists) { $1 }
    decodingReport.respelled.merge(other.respelled) { $1 }
    decodingReport.unreadPairs.merge(other.unreadPairs) { $1 }
    decodingReport.guessed += other.guessed
    decodingReport.fallen.formUnion(other.fallen)
  }
}
