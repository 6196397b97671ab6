/// A plain value with the place of its bytes. Most of a file is these, so each becomes a ``Node`` only when asked for.
struct ScalarNode {
  let value: ConfigValue
  var span: Range<Int>
  var keySpan: Range<Int>?
  var yaml: YAMLNodeInfo?
  var statement: Range<Int>?

  init(_ value: ConfigValue, span: Range<Int>, keySpan: Range<Int>? = nil) {
    self.value = value
    self.span = span
    self.keySpan = keySpan
  }
}

/// What a scanner has read, on its way into a table or a list.
enum ParsedMember {
  case leaf(ScalarNode)
  case node(Node)

  /// For a leaf, this is a new node each time.
  var node: Node {
    switch self {
    case .node(let node):
      return node
    case .leaf(let leaf):
      let node = Node(.scalar(leaf.value), span: leaf.span)
      node.keySpan = leaf.keySpan
      node.yaml = leaf.yaml
      if let statement = leaf.statement { node.ownRareData.statements = [statement] }
      return node
    }
  }

  var span: Range<Int> {
    switch self {
    case .leaf(let leaf): leaf.span
    case .node(let node): node.span
    }
  }

  var yaml: YAMLNodeInfo? {
    switch self {
    case .leaf(let leaf): leaf.yaml
    case .node(let node): node.yaml
    }
  }

  /// The same member, with its key at `keySpan`.
  func placed(afterKey keySpan: Range<Int>) -> ParsedMember {
    switch self {
    case .leaf(var leaf):
      leaf.keySpan = keySpan
      return .leaf(leaf)
    case .node(let node):
      node.keySpan = keySpan
      return self
    }
  }
}
