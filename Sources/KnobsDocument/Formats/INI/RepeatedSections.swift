/// The sections of one name, in a dialect to which each is another item, as each `[Peer]` is another peer.
struct RepeatedSections {
  private let list: Node

  init?(_ node: Node?) {
    guard let node, node.layout == .repeatedSections else { return nil }
    list = node
  }

  /// Makes the table for one more header of this name. An earlier table of that name becomes the first item.
  static func open(_ name: String, at header: Range<Int>, in root: Node) -> Node {
    let section = Node(.table, layout: .block, span: header)
    if let repeated = RepeatedSections(root[name]) {
      repeated.list.append(.node(section))
      return section
    }
    let earlier = root[name]
    let list = Node(.list, layout: .repeatedSections, span: earlier?.span ?? header)
    for item in [earlier, section].compactMap({ $0 }) { list.append(.node(item)) }
    root.setOwn(name, to: list)
    return section
  }

  /// The section that a key without an index means: the only one, or else the only one that has the key.
  func index(of key: String, in place: ConfigPath, where isSame: (String, String) -> Bool) throws(DocumentError) -> Int
  {
    let all = Array(0..<list.childCount)
    let holders = all.filter { list.child(at: $0).keys.contains { isSame($0, key) } }
    let candidates = holders.isEmpty ? all : holders
    guard candidates.count > 1 else { return candidates.first ?? 0 }
    let meanings = candidates.prefix(5).map { place.appending(.index($0)).appending(.key(key)) }
    throw DocumentError(.ambiguous(place.appending(.key(key)).shown, among: meanings))
  }

  /// `lines` are those of a section, and start with an empty one.
  func insertion(of lines: [String], at index: Int, in text: SourceText, marks: [String]) -> Splice {
    guard index < list.childCount else {
      let end = list.lastChild?.pieces.map(\.upperBound).max() ?? list.span.upperBound
      return text.insertLines(lines, at: text.endOfComments(below: end, marks: marks))
    }
    let start = text.startOfComments(above: list.child(at: index).span.lowerBound, marks: marks)
    return text.insertLines(lines.dropFirst() + [""], at: start)
  }

  /// Each section moves with the comments above it.
  func move(from source: Int, to destination: Int, in text: SourceText, marks: [String]) -> [Splice] {
    let slots = list.children.map { section in
      let end = section.pieces.map(\.upperBound).max() ?? section.span.upperBound
      return text.startOfComments(above: section.span.lowerBound, marks: marks)..<text.lineEnd(at: end)
    }
    return text.rotate(slots, from: source, to: destination)
  }
}
