import KnobsGLib

/// Gives an id of its own to each item of a list whose file has none for it, or the UUID or the number of another item.
///
/// The id follows from the item's name, so it lasts even where it cannot be saved, as in a system file.
struct ItemIDs {
  /// Where an item has its stored property `id`.
  let key: String

  private let list: ConfigPath
  private var taken: Set<ConfigValue>
  private var seen: Set<ConfigValue>
  /// How many items of each name there have been.
  private var twins: [String: Int] = [:]
  private var highest: Int
  /// An id that the user types is theirs to choose, and may pass through another's on the way.
  private let isTyped: Bool

  /// Nil unless the items are `Identifiable` by a key of their own.
  init?(
    like item: Any, encoded: ConfigValue, at list: ConfigPath, inFile items: [ConfigValue], withheld: [Int],
    typedKeys: Set<ConfigPath>
  ) {
    guard let item = item as? any Identifiable, let id = ConfigValue(encodingIfPossible: item.erasedID.base),
      Mirror(reflecting: item).children.contains(where: { $0.label == "id" }),
      let table = encoded.table, let key = (["id"] + table.keys).first(where: { table[$0] == id })
    else { return nil }
    self.key = key
    self.list = list
    isTyped = typedKeys.contains(list.appending(.index(0)).appending(.key(key)).shape)
    // The app cannot know the ids of the items that it does not get.
    seen = Set(withheld.compactMap { items[$0][.key(key)] })
    taken = Set(items.compactMap { $0[.key(key)] })
    highest = taken.compactMap { $0.number?.exactly() }.max() ?? 0
  }

  /// Nil if the item, which was read with the id `read`, may keep that.
  mutating func newID(for item: ConfigValue, read: ConfigValue?) -> ConfigValue? {
    if let own = item[.key(key)]?.nonNull {
      guard !seen.insert(own).inserted, own.isUUID || own.number != nil, !isTyped else { return nil }
    }
    if read?.number != nil {
      highest &+= 1
      return .integer(highest)
    }
    let names = item.table?.namingKeys.compactMap { item[.key($0)] } ?? []
    let text = "\(list) \(names.isEmpty ? [item] : names)"
    var id: ConfigValue
    repeat {
      twins[text, default: 0] += 1
      id = Self.uuid(from: "\(text) \(twins[text, default: 0])")
    } while !taken.insert(id).inserted
    return id
  }

  private static func uuid(from text: String) -> ConfigValue {
    var digits = Array(text.digest.uppercased())
    // The version for UUIDs of one's own making, and the usual variant.
    (digits[12], digits[16]) = ("8", "A")
    for position in [20, 16, 12, 8] { digits.insert("-", at: position) }
    return .string(String(digits))
  }
}

extension ConfigValue {
  package var isUUID: Bool {
    string?.split(separator: "-").map { $0.allSatisfy(\.isHexDigit) ? $0.count : 0 } == [8, 4, 4, 4, 12]
  }
}
