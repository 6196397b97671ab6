/// The ways to give a key another name where it stands. The caller takes the first that reads back as intended.
struct KeyRenamer {
  private let text: SourceText

  /// The old name in each way that a file may spell it, with what then stands for the new one.
  private let spellings: [(old: String, new: String)]

  /// The keys and headers that spell the name, as all or as a part of them.
  private var places: [Range<Int>] = []

  init(at site: EditSite, to new: String, isTextual: Bool) {
    text = site.text
    let old = site.path.lastKey ?? ""
    let isPlain = isTextual || Self.needsNoQuotes(new)
    spellings = [
      (old.quoted(), new.quoted()),
      ("'\(old)'", isPlain ? "'\(new)'" : new.quoted()),
      (old, isPlain ? new : new.quoted()),
    ]
    collect(site.node, isDirect: true)
  }

  /// In `a.a`, either part may be the one that is meant.
  var attempts: [[Splice]] {
    let first = places.compactMap { splice(in: $0, choosing: \.first) }
    let last = places.compactMap { splice(in: $0, choosing: \.last) }
    return first.isEmpty ? [] : [first, last]
  }

  private static func needsNoQuotes(_ name: String) -> Bool {
    guard name.first?.isLetter == true, name.utf8.allSatisfy(\.isBareKey) else { return false }
    return BooleanWord(name) == nil && name.lowercased() != "null"
  }

  private func splice(in place: Range<Int>, choosing choose: ([Int]) -> Int?) -> Splice? {
    spellings.firstNonNil { old, new in
      let starts = place.filter { isWhole(old, at: $0, in: place) }
      return choose(starts).map { Splice($0..<$0 + old.utf8.count, new) }
    }
  }

  private mutating func collect(_ node: Node, isDirect: Bool) {
    if let key = node.keySpan {
      if isDirect { places.append(key) }
      return
    }
    let hasHeader = node.layout == .block
    if hasHeader { places += [node.span] + node.laterHeaders }
    for child in node.children { collect(child, isDirect: isDirect && !hasHeader) }
  }

  private func isWhole(_ spelling: String, at offset: Int, in place: Range<Int>) -> Bool {
    let end = offset + spelling.utf8.count
    guard end <= place.upperBound, text.has(spelling, at: offset) else { return false }
    return text[offset - 1]?.isBareKey != true && text[end]?.isBareKey != true
  }
}
