/// What a table or a list holds. A leaf takes only its value and four offsets here, and the array of values is the very
/// one that the container's ``ConfigValue`` has.
struct MemberList {
  /// A range in half the room. Files are far smaller than its offsets can count.
  private struct Span {
    static let none: Span = Span(nil)

    private let start: Int32
    private let end: Int32

    init(_ range: Range<Int>?) {
      start = Int32(clamping: range?.lowerBound ?? -1)
      end = Int32(clamping: range?.upperBound ?? -1)
    }

    var range: Range<Int>? { start < 0 ? nil : Int(start)..<Int(end) }
  }

  /// The value of a table or a list is null here until ``allValues()`` is called.
  private var values: [ConfigValue] = []
  private var hasAllValues: Bool = true
  private var places: [(value: Span, key: Span)] = []

  /// Each of these ends with the last member that has such a thing.
  private var yamlPlaces: [(marker: Int32?, isInFlow: Bool)?] = []
  private var statements: [Span] = []
  private var nodes: [Node?] = []

  var count: Int { values.count }

  /// The members that are nodes already, among which are all that are no leaves.
  var existingNodes: [Node] { nodes.compactMap { $0 } }

  var latestNodes: (last: Node?, beforeLast: Node?) {
    (nodes.last ?? nil, nodes.dropLast().last ?? nil)
  }

  /// Calls `visit` with the place of each member that is not among ``existingNodes``.
  func forEachSpanOfLeaf(_ visit: (Range<Int>) -> Void) {
    for position in places.indices where existingNode(at: position) == nil {
      if let span = places[position].value.range { visit(span) }
    }
  }

  mutating func reserveCapacity(_ count: Int) {
    values.reserveCapacity(count)
    places.reserveCapacity(count)
  }

  /// Gives back the room that growing has left over.
  mutating func shrink() {
    values.shrink()
    places.shrink()
    yamlPlaces.shrink()
    statements.shrink()
  }

  mutating func append(_ member: ParsedMember) {
    switch member {
    case .leaf(let leaf):
      if let yaml = leaf.yaml {
        yamlPlaces.put((yaml.marker.map(Int32.init(clamping:)), yaml.isInFlow), at: count, filling: nil)
      }
      if let statement = leaf.statement { statements.put(Span(statement), at: count, filling: .none) }
      values.append(leaf.value)
      places.append((Span(leaf.span), Span(leaf.keySpan)))
    case .node(let node):
      values.append(.null)
      places.append((.none, .none))
      replace(at: count - 1, with: node)
    }
  }

  mutating func replace(at position: Int, with node: Node) {
    nodes.put(node, at: position, filling: nil)
    hasAllValues = false
  }

  /// The same node each time.
  mutating func node(at position: Int) -> Node {
    let node = passingNode(at: position)
    nodes.put(node, at: position, filling: nil)
    return node
  }

  /// A node that is not kept, for a walk over the whole tree.
  func passingNode(at position: Int) -> Node {
    existingNode(at: position) ?? ParsedMember.leaf(leaf(at: position)).node
  }

  mutating func allValues() -> [ConfigValue] {
    guard !hasAllValues else { return values }
    for case (let position, let node?) in nodes.enumerated() { values[position] = node.value }
    hasAllValues = true
    return values
  }

  private func existingNode(at position: Int) -> Node? {
    position < nodes.count ? nodes[position] : nil
  }

  private func leaf(at position: Int) -> ScalarNode {
    let place = places[position]
    var leaf = ScalarNode(values[position], span: place.value.range ?? 0..<0, keySpan: place.key.range)
    if position < yamlPlaces.count, let yaml = yamlPlaces[position] {
      leaf.yaml = YAMLNodeInfo(marker: yaml.marker.map(Int.init), isInFlow: yaml.isInFlow)
    }
    if position < statements.count { leaf.statement = statements[position].range }
    return leaf
  }
}

extension Array {
  fileprivate mutating func put(_ element: Element, at position: Int, filling gap: Element) {
    while count <= position { append(gap) }
    self[position] = element
  }

  /// Gives back spare capacity, where that is worth a copy.
  mutating func shrink() {
    guard capacity - count > 2, count < 1000 else { return }
    self = map { $0 }
  }
}
