import KnobsDocument

/// The text of a shipped entry, parted so that a command which needs no descriptions does not parse them.
///
/// It takes each line that starts with a bracket for a header, which a test confirms for all entries.
struct EntryParts {
  private(set) var rest: [UInt8] = []
  /// The tables of ``ProfileDescriptions``, which are most of a large entry.
  private(set) var descriptions: [UInt8] = []
  /// The names of those.
  private(set) var described: Set<String> = []

  /// With `only`, the rest has no other table than that one, and the descriptions are only named.
  init(_ bytes: [UInt8], keeping only: String? = nil) {
    var (start, name) = (0, "")
    while start < bytes.count {
      let end = Self.nextHeader(in: bytes, after: start)
      let isDescription = ProfileDescriptions.keys.contains(name)
      if isDescription { described.insert(name) }
      if only == nil, isDescription { descriptions += bytes[start..<end] }
      if !isDescription, name.isEmpty || only ?? name == name { rest += bytes[start..<end] }
      (start, name) = (end, String(utf8: bytes[end...].drop { $0 == UInt8(ascii: "[") }.prefix(while: \.isBareKey)))
    }
  }

  /// No entry starts with one.
  private static func nextHeader(in bytes: [UInt8], after start: Int) -> Int {
    var index = start + 1
    while index < bytes.count, bytes[index] != UInt8(ascii: "[") || bytes[index - 1] != UInt8(ascii: "\n") {
      index += 1
    }
    return index
  }
}
