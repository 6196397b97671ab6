/// A collection that does without the members that cannot be read.
protocol DecodableCollection {
  init(at decoder: ValueDecoder) throws
}

extension Array: DecodableCollection where Element: Decodable {
  init(at decoder: ValueDecoder) throws {
    self = try decoder.items(isSet: false)
  }
}

extension Set: DecodableCollection where Element: Decodable {
  init(at decoder: ValueDecoder) throws {
    self.init(try decoder.items(isSet: true) as [Element])
  }
}

extension Dictionary: DecodableCollection where Key: Decodable, Value: Decodable {
  init(at decoder: ValueDecoder) throws {
    self.init()
    guard !decoder.isBlank else { return }
    var decoder = decoder
    // The standard library writes a dictionary as its keys and values in turn, unless the keys are coding keys.
    if let cells = decoder.value?.list, cells.count.isMultiple(of: 2), !(Key.self is any CodingKeyRepresentable.Type) {
      guard let table = ConfigTable(keysAndValues: cells) else {
        readPairs(cells, at: decoder)
        return
      }
      decoder.respell(as: .table(table))
    }
    for name in try decoder.require(decoder.value?.table, .table).keys {
      let member = decoder.member(.key(name))
      guard let key: Key = member.key(named: name) else { continue }
      if let value: Value = member.readMember() { self[key] = value }
    }
  }

  private mutating func readPairs(_ cells: [ConfigValue], at decoder: ValueDecoder) {
    var unread: [ConfigValue] = []
    for index in stride(from: 0, to: cells.count, by: 2) {
      if let key: Key = decoder.member(.index(index)).readMember(),
        let value: Value = decoder.member(.index(index + 1)).readMember()
      {
        self[key] = value
      } else {
        unread += cells[index...index + 1]
      }
    }
    if !unread.isEmpty { decoder.context.decodingReport.unreadPairs[decoder.path] = unread }
  }
}

extension ValueDecoder {
  fileprivate func items<Element: Decodable>(isSet: Bool) throws -> [Element] {
    guard !isBlank else { return [] }
    var decoder = self
    // In a format where a list is a repeated key, one item looks like a plain value.
    if let plainWord {
      let items = context.options.hasSeparatedLists ? plainWord.separatedItems : nil
      decoder.respell(as: .list((items ?? [plainWord]).map(ConfigValue.string)))
    }
    if context.options.isStrict, let single = file, single.list == nil { decoder.respell(as: .list([single])) }
    let indexes = try require(decoder.value?.list, .list).indices
    let read: [Element?] = indexes.map { decoder.member(.index($0)).readMember() }
    if file?.nonNull != nil, !context.options.isStrict {
      let items = (read as [(any Decodable)?]).map { $0.map(Self.encodedAgain) }
      context.decodingReport.lists[path] = DecodingReport.List(items: items, isSet: isSet)
    }
    return read.compactMap { $0 }
  }

  /// Nil for one that is ignored, or that cannot be read, which is then reported.
  fileprivate func readMember<Member: Decodable>() -> Member? {
    guard !context.options.ignored.contains(path) else { return nil }
    do {
      return .some(try decodeOrFallBack() as Member)
    } catch {
      if let problem = error as? ValueProblem { context.report(problem) }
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
    let typeError = names.map(ValueTypeError.oneOfTheNames) ?? .validName
    context.report(ValueProblem(at: path, typeError, kind: .badName))
    return nil
  }

  fileprivate mutating func respell(as value: ConfigValue) {
    guard file?.nonNull != nil else {
      fallback = value
      return
    }
    file = value
    context.decodingReport.respelled[path] = value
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
