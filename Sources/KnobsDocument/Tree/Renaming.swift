/// The ways to give a key another name where it stands. The caller takes the first that reads back as intended.
struct Renaming {
  private let text: SourceText
  private let old: String
  private let new: String
  private let isTextual: Bool

  /// The keys and headers that spell the name, as all or as a part of them.
  private var places: [Range<Int>] = []

  init(at site: Site, to new: String, isTextual: Bool) {
    (text, old, self.new, self.isTextual) = (site.text, site.path.steps.last?.key ?? "", new, isTextual)
    collect(site.node, isDirect: true)
  }

  var attempts: [[Splice]] {
    let isPlain =
      isTextual
      || (new.first?.isLetter == true && new.utf8.allSatisfy(\.isBareKey) && SwitchWord(new) == nil
        && new.lowercased() != "null")
    let bare = isPlain ? new : new.quoted()
    let spellings = [(old.quoted(), new.quoted()), ("'\(old)'", isPlain ? "'\(new)'" : bare), (old, bare)]
    // In `a.a`, either part may be the one that is meant.
    return [false, true].compactMap { takesLast in
      let splices = places.compactMap { place in
        spellings.firstResult { old, new -> Splice? in
          let starts = place.filter { isWhole(old, at: $0, in: place) }
          return (takesLast ? starts.last : starts.first).map { Splice($0..<$0 + old.utf8.count, new) }
        }
      }
      return splices.isEmpty ? nil : splices
    }
  }

  private mutating func collect(_ node: Node, isDirect: Bool) {
    if let key = node.keySpan {
      if isDirect { places.append(key) }
      return
    }
    if node.layout == .block { places += [node.span] + node.laterHeaders }
    for child in node.children { collect(child, isDirect: isDirect && node.layout != .block) }
  }

  private func isWhole(_ spelling: String, at offset: Int, in place: Range<Int>) -> Bool {
    let end = offset + spelling.utf8.count
    return end <= place.upperBound && text.has(spelling, at: offset) && text[offset - 1]?.isBareKey != true
      && text[end]?.isBareKey != true
  }
}
