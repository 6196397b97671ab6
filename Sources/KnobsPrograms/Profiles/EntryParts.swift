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

  init(_ bytes: [UInt8]) {
    var isDescription = false
    for line in bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false) {
      if line.first == UInt8(ascii: "[") {
        let name = line.drop { $0 == UInt8(ascii: "[") }.prefix(while: \.isBareKey)
        isDescription = ProfileDescriptions.keys.contains(String(utf8: name))
        if isDescription { described.insert(String(utf8: name)) }
      }
      let whole = bytes[line.startIndex..<min(line.endIndex + 1, bytes.count)]
      if isDescription { descriptions += whole } else { rest += whole }
    }
  }
}
