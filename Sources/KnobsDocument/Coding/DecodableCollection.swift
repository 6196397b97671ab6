/// A collection of the standard library's. Where it is forgiven, it does without the members that cannot be read.
protocol DecodableCollection {
  init(at decoder: ValueDecoder) throws
}

protocol DecodableOptional: DecodableCollection {}

extension Optional: DecodableCollection, DecodableOptional where Wrapped: Decodable {
  init(at decoder: ValueDecoder) throws {
    self = decoder.isNil ? nil : .some(try decoder.read() as Wrapped)
  }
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
    if let cells = decoder.file?.list, cells.count.isMultiple(of: 2), !(Key.self is any CodingKeyRepresentable.Type) {
      guard let table = ConfigTable(keysAndValues: cells) else {
        try readPairs(cells, at: decoder)
        return
      }
      decoder.respell(as: .table(table))
    }
    for name in try decoder.require(decoder.file?.table, .table).keys {
      let member = decoder.member(.key(name))
      guard let key: Key = try member.key(named: name) else { continue }
      if let value: Value = try member.readMember() { updateValue(value, forKey: key) }
    }
  }

  private mutating func readPairs(_ cells: [ConfigValue], at decoder: ValueDecoder) throws {
    var unread: [ConfigValue] = []
    for index in stride(from: 0, to: cells.count, by: 2) {
      if let key: Key = try decoder.member(.index(index)).readMember(),
        let value: Value = try decoder.member(.index(index + 1)).readMember()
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
    if context.options.strictness == .all, let single = file, single.list == nil {
      decoder.respell(as: .list([single]))
    }
    let inFile = try require(decoder.file?.list, .list)
    var read: [Element?] = try inFile.indices.map { try decoder.member(.index($0)).readMember() }
    guard mode != .exact else { return read.compactMap { $0 } }
    let items = read.map { $0.map { ConfigValue(encodingIfPossible: $0) ?? .null } }
    var list = DecodingReport.List(items: items, isSet: isSet)
    giveIDs(to: &read, in: &list, inFile: inFile)
    context.decodingReport.lists[path] = list
    return read.compactMap { $0 }
  }

  private func giveIDs<Element: Decodable>(
    to read: inout [Element?], in list: inout DecodingReport.List, inFile: [ConfigValue]
  ) {
    guard let first = read.firstIndex(where: { $0 != nil }), let item = read[first], let encoded = list.items[first],
      var ids = ItemIDs(
        like: item, encoded: encoded, at: path, inFile: inFile, withheld: read.indices.filter { read[$0] == nil },
        typedKeys: context.options.keysWithRows)
    else { return }
    list.idKey = ids.key
    let key = ConfigPath([.key(ids.key)])
    for case (let index, let encoded?) in list.items.enumerated() {
      guard let id = ids.newID(for: inFile[index], read: encoded[key]),
        let tree = try? encoded.applying([.set(key, id)]), let item = try? holding(only: tree).read() as Element,
        ConfigValue(encodingIfPossible: item) == tree
      else { continue }
      (read[index], list.items[index]) = (item, tree)
      context.decodingReport.givenIDs[path.appending(.index(index)).appending(key)] = id
    }
  }

  /// Nil for one that is ignored, or that cannot be read, which is then reported.
  fileprivate func readMember<Member: Decodable>() throws -> Member? {
    guard file != nil else { return nil }
    do {
      return .some(try read() as Member)
    } catch let problem as ValueProblem {
      try forgive(problem)
      return nil
    }
  }

  /// The key of a dictionary that this member's name stands for.
  fileprivate func key<Key: Decodable>(named name: String) throws -> Key? {
    if let type = Key.self as? any CodingKeyRepresentable.Type {
      let key = type.init(codingKey: PathCodingKey(name: name)) as? Key
      if let key { return key }
    } else if let key = try? holding(only: .string(name)).read() as Key {
      return key
    }
    let names = (Key.self as? any (CaseIterable & Encodable).Type)?.encodedCases
    try forgive(ValueProblem(at: path, names.map(ValueTypeError.oneOfTheNames) ?? .validName, kind: .badName))
    return nil
  }

  private func forgive(_ problem: ValueProblem) throws(ValueProblem) {
    guard mode == .forgiving else { throw problem }
    context.report(problem)
  }

  fileprivate mutating func respell(as value: ConfigValue) {
    file = value
    if mode != .exact { context.decodingReport.respelled[path] = value }
  }
}

extension CaseIterable {
  package static var everyCase: [Any] { Array(allCases) }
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
