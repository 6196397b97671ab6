import KnobsDocument

/// What a row says of a key that its setting once had.
struct FormerName {
  /// A larger number could make the app's arithmetic overflow, and so trap. This one can be multiplied by 1,024 twice.
  private static let numberLimit: Int128 = (1 << 43) - 1

  let text: String
  /// Makes the present key's value of the former one's.
  private(set) var convert: ((ConfigValue, ConfigDecoder) throws -> ConfigValue)?

  init(_ text: String) {
    self.text = text
  }

  init<Old: Decodable, New: Encodable>(_ text: String, convert: @escaping (Old) throws -> New) {
    self.text = text
    self.convert = { value, decoding in
      let takesNil = Old.self is any ExpressibleByNilLiteral.Type
      guard value != decoding.nilValue || takesNil else { return value }
      var alone = decoding
      (alone.defaults, alone.templates) = (nil, [:])
      let (old, report) = try alone.decode(value, as: Old.self)
      if let problem = report.problems.first { throw problem }
      let range = -Self.numberLimit...Self.numberLimit
      if let number = old as? any BinaryInteger, !range.contains(Int128(clamping: number)) {
        throw InputError.wholeNumberWithin(range)
      }
      return try EncodedValue(convert(old)).value ?? decoding.nilValue
    }
  }
}

/// A key that a setting once had, in the config or in each item of a list.
struct FormerKey {
  let name: FormerName
  let base: ConfigPath
  let former: ConfigPath
  let present: ConfigPath
}

/// A file's values as if its former keys had their present names.
struct MigratedValues {
  private struct Move {
    let source: ConfigPath
    let destination: ConfigPath

    /// Nil if the file has the present key too.
    let value: ConfigValue?
    let isConverted: Bool
  }

  private(set) var values: ConfigValue
  /// The values that could not be converted, at their present keys.
  private(set) var problems: [ValueProblem] = []
  private var moves: [Move] = []

  init(_ values: ConfigValue, formerKeys: [FormerKey] = [], decoding: ConfigDecoder = ConfigDecoder()) {
    self.values = values
    for key in formerKeys {
      for base in places(like: key.base) {
        move(base.appending(key.former), to: base.appending(key.present)) { try key.name.convert?($0, decoding) }
      }
    }
  }

  /// The path as the file spells it.
  func inFile(_ path: ConfigPath) -> ConfigPath {
    moves.reversed().reduce(path) { path, move in
      guard move.value != nil, path.starts(with: move.destination) else { return path }
      return ConfigPath(move.source.steps + path.steps.dropFirst(move.destination.steps.count))
    }
  }

  /// Edits to these values as edits to the file: a former key is renamed with its setting's first change.
  func inFile(_ edits: [ConfigEdit]) -> [ConfigEdit] {
    moves.flatMap { preparation(of: $0, for: edits) } + edits
  }

  private func preparation(of move: Move, for edits: [ConfigEdit]) -> [ConfigEdit] {
    let (source, destination) = (move.source, move.destination)
    let isSwept = edits.contains { edit in
      edit == .remove(destination) || edit.sweeps(destination, butNot: source)
    }
    // Left behind, the former key would come into effect.
    if isSwept { return [.remove(source)] }
    let isEdited = edits.contains { $0.path.starts(with: destination) }
    guard isEdited, let value = move.value else { return [] }
    if source.parent == destination.parent, let name = destination.lastKey {
      return [.rename(source, to: name)] + (move.isConverted ? [.set(destination, value)] : [])
    }
    return [.set(destination, value), .remove(source)]
  }

  private mutating func move(
    _ source: ConfigPath, to destination: ConfigPath, convert: (ConfigValue) throws -> ConfigValue?
  ) {
    guard let old = values[source] else { return }
    var value = old
    do {
      if values[destination] == nil { value = try convert(old) ?? old }
    } catch {
      let message = (error as? ValueProblem)?.message ?? error as? any Message ?? VerbatimMessage("\(error)")
      problems.append(ValueProblem(at: destination, message))
    }
    let edits: [ConfigEdit] = [.set(destination, value), .remove(source)]
    let moved = values[destination] == nil ? try? values.applying(edits) : nil
    moves.append(
      Move(source: source, destination: destination, value: moved == nil ? nil : value, isConverted: value != old))
    values = moved ?? values
  }

  private func places(like shape: ConfigPath) -> [ConfigPath] {
    shape.steps.reduce([.root]) { places, step in
      places.flatMap { place in
        let steps = step.index == nil ? [step] : values[place]?.steps ?? []
        return steps.map(place.appending)
      }
    }
  }
}

extension ConfigEdit {
  /// Whether this replaces or removes a table around one path, and leaves another.
  fileprivate func sweeps(_ inner: ConfigPath, butNot other: ConfigPath) -> Bool {
    guard path != inner, inner.starts(with: path), !other.starts(with: path) else { return false }
    return switch self {
    case .set, .remove: true
    case .write, .insert, .move, .rename: false
    }
  }
}
