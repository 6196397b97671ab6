/// A collection that does without the members that cannot be read.
protocol DecodableCollection {
  init(at place: ValueDecoder) throws
}

extension Array: DecodableCollection where Element: Decodable {
  init(at place: ValueDecoder) throws {
    self = try place.items(isSet: false)
  }
}

extension Set: DecodableCollection where Element: Decodable {
  init(at place: ValueDecoder) throws {
    self.init(try place.items(isSet: true) as [Element])
  }
}

extension Dictionary: DecodableCollection where Key: Decodable, Value: Decodable {
  init(at place: ValueDecoder) throws {
    self.init()
    guard !place.isBlank else { return }
    var place = place
    // The standard library writes a dictionary as its keys and values in turn, unless the keys are coding keys.
    if let cells = place.value?.list, cells.count.isMultiple(of: 2), !(Key.self is any CodingKeyRepresentable.Type) {
      guard let table = ConfigTable(keysAndValues: cells) else {
        readPairs(cells, at: place)
        return
      }
      place.respell(as: .table(table))
    }
    for name in try place.require(place.value?.table, .table).keys {
      let member = place.member(.key(name))
      guard let key: Key = member.key(named: name) else { continue }
      if let value: Value = member.readMember() { self[key] = value }
    }
  }

  private mutating func readPairs(_ cells: [ConfigValue], at place: ValueDecoder) {
    var unread: [ConfigValue] = []
    for index in stride(from: 0, to: cells.count, by: 2) {
      if let key: Key = place.member(.index(index)).readMember(),
        let value: Value = place.member(.index(index + 1)).readMember()
      {
        self[key] = value
      } else {
        unread += cells[index...index + 1]
      }
    }
    if !unread.isEmpty { place.run.findings.unreadPairs[place.path] = unread }
  }
}

extension ValueDecoder {
  fileprivate func items<Element: Decodable>(isSet: Bool) throws -> [Element] {
    guard !isBlank else { return [] }
    var place = self
    // In a format where a list is a repeated key, one item looks like a plain value.
    if let plainWord {
      let items = run.options.hasSeparatedLists ? plainWord.separatedItems : nil
      place.respell(as: .list((items ?? [plainWord]).map(ConfigValue.string)))
    }
    if run.options.isStrict, let single = file, single.list == nil { place.respell(as: .list([single])) }
    let indexes = try require(place.value?.list, .list).indices
    let read: [Element?] = indexes.map { place.member(.index($0)).readMember() }
    if file?.nonNull != nil, !run.options.isStrict {
      let items = (read as [(any Decodable)?]).map { $0.map(Self.encodedAgain) }
      run.findings.lists[path] = DecodingReport.List(items: items, isSet: isSet)
    }
    return read.compactMap { $0 }
  }

  /// Nil for one that is ignored, or that cannot be read, which is then reported.
  fileprivate func readMember<ParsedMember: Decodable>() -> ParsedMember? {
    guard !run.options.ignored.contains(path) else { return nil }
    do {
      return .some(try decodeOrFallBack() as ParsedMember)
    } catch {
      if let problem = error as? ValueProblem { run.report(problem) }
      return nil
    }
  }

  /// The key of a dictionary that this member's name stands for.
  fileprivate func key<Key: Decodable>(named name: String) -> Key? {
    if let type = Key.self as? any CodingKeyRepresentable.Type {
      let key = type.init(codingKey: PathCodingKey(name: name)) as? Key
      if let key { return key }
    } else if let key = try? holding(only: .string(name)).decode(Key.self) {
      return key
    }
    let names = (Key.self as? any (CaseIterable & Encodable).Type)?.encodedCases
    let advice = names.map(ValueTypeError.oneOfTheNames) ?? .validName
    run.report(ValueProblem(at: path, advice, kind: .badName))
    return nil
  }

  fileprivate mutating func respell(as value: ConfigValue) {
    guard file?.nonNull != nil else {
      fallback = value
      return
    }
    file = value
    run.findings.respelled[path] = value
  }

  private static func encodedAgain(_ item: any Decodable) -> ConfigValue {
    (item as? any Encodable).flatMap { ConfigValue(encoding: $0) } ?? .null
  }
}

extension CaseIterable where Self: Encodable {
  static var encodedCases: [ConfigValue] {
    allCases.compactMap { ConfigValue(encoding: $0) }
  }
}

extension ConfigTable {
  /// Nil unless each key is text.
  fileprivate init?(keysAndValues cells: [ConfigValue]) {
    self.init()
    for index in stride(from: 0, to: cells.count, by: 2) {
      guard let key = cells[index].string else { return nil }
      self[key] = cells[index + 1]
    }
  }
}
