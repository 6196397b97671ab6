/// A value with the place of its bytes. Scanners build nodes; nothing changes them afterwards.
final class Node {
  enum Kind {
    case scalar(ConfigValue)
    case table
    case list
  }

  /// How a table or a list is written.
  enum Layout {
    /// Between brackets or braces.
    case bracketed
    /// As lines: under a header, or by indentation.
    case block
    /// Only as the first part of dotted keys.
    case dotted
    /// Only as the first part of headers, or as a key that is repeated.
    case implied
  }

  let kind: Kind
  var layout: Layout

  /// The bytes of the value; for a table under a header, those of the header.
  var span: Range<Int>

  /// The bytes of the key, all of it if it is dotted. For an item of a list, its dash if it has one.
  var keySpan: Range<Int>?

  /// The earlier value under the same key, which this one overrides.
  var shadowed: Node?

  private(set) var children: [Node] = []
  private var index: KeyIndex = KeyIndex()

  init(_ kind: Kind, layout: Layout = .bracketed, span: Range<Int>) {
    self.kind = kind
    self.layout = layout
    self.span = span
  }

  var keys: [String] { index.keys }
  var isTable: Bool { if case .table = kind { true } else { false } }
  var isList: Bool { if case .list = kind { true } else { false } }
  var scalar: ConfigValue? { if case .scalar(let value) = kind { value } else { nil } }

  /// From the start of the key to the end of the value.
  var entry: Range<Int> { min(keySpan?.lowerBound ?? span.lowerBound, span.lowerBound)..<span.upperBound }

  var value: ConfigValue {
    switch kind {
    case .scalar(let value): value
    case .list: .list(children.map(\.value))
    case .table: .table(ConfigTable(index: index, values: children.map(\.value)))
    }
  }

  subscript(key: String) -> Node? { index.position(of: key).map { children[$0] } }

  subscript(step: ConfigPath.Step) -> Node? {
    switch step {
    case .key(let key): self[key]
    case .index(let index): isList && children.indices.contains(index) ? children[index] : nil
    }
  }

  func append(_ item: Node) {
    children.append(item)
  }

  func set(_ key: String, to child: Node) {
    if let position = index.position(of: key) {
      children[position] = child
    } else {
      index.append(key)
      children.append(child)
    }
  }

  /// The nodes from this one along `path`, as far as they exist.
  func trail(along path: ConfigPath) -> [Node] {
    var trail = [self]
    for step in path.steps {
      guard let next = trail.last?[step] else { break }
      trail.append(next)
    }
    return trail
  }
}
