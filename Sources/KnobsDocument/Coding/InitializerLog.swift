import Synchronization

/// One place of a file, read as one type.
struct FieldRead: Hashable {
  let path: ConfigPath
  let type: ObjectIdentifier
}

extension FieldRead {
  init(_ path: ConfigPath, as type: Any.Type) {
    self.init(path: path, type: ObjectIdentifier(type))
  }
}

/// What one run of an `init(from:)` has asked for, and how that went.
final class InitializerLog {
  private struct Failure {
    let read: FieldRead
    let problem: ValueProblem
    let isInFile: Bool
  }

  let path: ConfigPath
  let defaultValue: DefaultValue?
  private let repairs: Set<FieldRead>
  private var failures: [Failure] = []

  /// The keys that the file lacks, those of them that have got their default, and the keys that it has.
  private(set) var absent: [ConfigPath] = []
  private(set) var filled: [FieldRead] = []
  private(set) var present: Set<ConfigPath> = []
  private(set) var hasMetNil: Bool = false

  init(at path: ConfigPath, defaultValue: DefaultValue?, repairs: Set<FieldRead>) {
    self.path = path
    self.defaultValue = defaultValue
    self.repairs = repairs
  }

  /// What the file has and the initializer has silently done without. A file has only the keys that were edited, so
  /// that may be a table which lacks nothing but its defaults.
  var swallowed: [FieldRead] {
    failures.filter { $0.isInFile && !present.contains($0.read.path) && !repairs.contains($0.read) }.map(\.read)
  }

  /// The read that `error` comes from; or, if that cannot be mended, all others that have failed.
  func repairs(for error: any Error) -> [FieldRead] {
    let open = failures.filter { !repairs.contains($0.read) }
    let problem = ValueProblem(wrappedIn: error)
    return open.last { $0.problem == problem }.map { [$0.read] } ?? open.map(\.read)
  }

  /// Reads a place, in the mode that the runs before this one call for.
  func read<Value>(_ place: ValueDecoder, as type: Any.Type, by body: (ValueDecoder) throws -> Value) throws -> Value {
    let (read, isInFile) = (FieldRead(place.path, as: type), place.file?.nonNull != nil)
    var place = place
    place.mode = repairs.contains(read) ? .forgiving : .plain
    if !isInFile { noteNil(at: place) }
    do {
      let value = try body(place)
      if isInFile { present.insert(place.path) } else if place.mode == .forgiving { filled.append(read) }
      return value
    } catch let problem as ValueProblem {
      failures.append(Failure(read: read, problem: problem, isInFile: isInFile))
      throw problem
    }
  }

  /// Notes that the initializer has found no value at a place.
  func noteNil(at place: ValueDecoder) {
    if place.file == nil { absent.append(place.path) } else { hasMetNil = true }
  }
}

/// Remembers the keys without which an initializer fails, so that it need not run once for each of them every time.
final class RequiredKeys: Sendable {
  struct Table: Hashable {
    let type: ObjectIdentifier
    let keys: [String]
  }

  private static let limit: Int = 1000

  private let known: Mutex<[Table: [FieldRead]]> = Mutex([:])

  func reads(in table: Table, at path: ConfigPath) -> Set<FieldRead> {
    Set(known.withLock { $0[table] ?? [] }.map { FieldRead(path: path.appending($0.path), type: $0.type) })
  }

  func note(_ reads: [FieldRead], in table: Table, at path: ConfigPath) {
    let relative = reads.map { FieldRead(path: $0.path.relative(to: path), type: $0.type) }
    known.withLock { if $0.count < Self.limit { $0[table] = relative } }
  }
}

extension ValueProblem {
  /// The problem that an initializer has let escape. Nil for an error of its own.
  init?(wrappedIn error: any Error) {
    let cause: (any Error)? =
      switch error as? DecodingError {
      case .keyNotFound(_, let context)?, .valueNotFound(_, let context)?, .typeMismatch(_, let context)?:
        context.underlyingError
      default: error
      }
    guard let problem = cause as? ValueProblem else { return nil }
    self = problem
  }

  /// What `JSONDecoder` would throw for it, which an initializer may catch by its case.
  func decodingError(reading type: Any.Type, at place: ValueDecoder) -> DecodingError {
    let context = DecodingError.Context(codingPath: place.codingPath, debugDescription: "", underlyingError: self)
    if place.file == nil, let key = place.codingPath.last { return .keyNotFound(key, context) }
    return place.isNil ? .valueNotFound(type, context) : .typeMismatch(type, context)
  }
}
