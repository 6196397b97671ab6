/// A value with the place of its bytes. Scanners build nodes; nothing changes them afterwards.
final class Node {
  typealias Warning = (offset: Int, fault: TextFault)

  enum Kind {
    case scalar(ConfigValue)
    case table
    case list
  }

  /// How a table or a list is written.
  enum Layout {
    /// Between brackets or braces. Scalars and aliases have this layout too: one span holds all of them.
    case bracketed
    /// As lines: under a header, or by indentation.
    case block
    /// Only as the first part of dotted keys.
    case dotted
    /// With no text of its own: as the first part of headers, a repeated key, or a file of several documents.
    case implied
  }

  /// What few nodes have. Keeping it apart halves the size of all the others.
  private final class Rarities {
    var laterHeaders: [Range<Int>] = []
    weak var shadowed: Node?
    var propertiesStart: Int?
    var alias: (name: String, target: Node)?
    var lastReference: (name: String, offset: Int)?
    var warnings: [Warning] = []
    var otherCommands: [Range<Int>] = []
    var statements: [Range<Int>] = []
    var isUnbounded: Bool = false
    var isOrdered: Bool = false
    var hasMergeKey: Bool = false
    var written: [(key: String, node: Node)]?
  }

  private indirect enum Boxed {
    case place(YAMLPlace)
  }

  let kind: Kind
  var layout: Layout

  /// The bytes of the value; for a table under a header, those of the header.
  var span: Range<Int>

  /// The bytes of the key, all of it if it is dotted. For an item of a list, its dash if it has one.
  var keySpan: Range<Int>?

  private var rarities: Rarities?

  /// The headers that open an INI section again.
  var laterHeaders: [Range<Int>] { rarities?.laterHeaders ?? [] }

  /// In a format of statements, those that give this value, each with its name and its end.
  var statements: [Range<Int>] {
    get { rarities?.statements ?? [] }
    set { ownRarities.statements = newValue }
  }

  /// Whether it is uncertain where its text ends for the file's reader. Such a value is never edited.
  var isUnbounded: Bool {
    get { rarities?.isUnbounded ?? false }
    set { if newValue != isUnbounded { ownRarities.isUnbounded = newValue } }
  }

  var isOrdered: Bool {
    get { rarities?.isOrdered ?? false }
    set { ownRarities.isOrdered = newValue }
  }

  /// Of the root only: the commands of the file that are no settings.
  var otherCommands: [Range<Int>] {
    get { rarities?.otherCommands ?? [] }
    set { ownRarities.otherCommands = newValue }
  }

  /// Another value under the same key, which this one overrides. The table owns it.
  var shadowed: Node? { rarities?.shadowed }

  var yaml: YAMLPlace? {
    get { if case .place(let place)? = boxedPlace { place } else { nil } }
    set { boxedPlace = newValue.map(Boxed.place) }
  }

  private var boxedPlace: Boxed?

  /// Where a YAML anchor or tag stands before the value.
  var propertiesStart: Int? {
    get { rarities?.propertiesStart }
    set { if newValue != propertiesStart { ownRarities.propertiesStart = newValue } }
  }

  var alias: (name: String, target: Node)? { rarities?.alias }

  /// The last alias of this node's anchor.
  var lastReference: (name: String, offset: Int)? {
    get { rarities?.lastReference }
    set { ownRarities.lastReference = newValue }
  }

  /// Of the root only: whether the file has aliases or merge keys, and what is doubtful in it.
  var hasReferences: Bool = false
  var warnings: [Warning] {
    get { rarities?.warnings ?? [] }
    set { ownRarities.warnings = newValue }
  }

  /// The values that are in effect, merged ones included.
  private(set) var children: [Node] = []
  private var index: KeyIndex = KeyIndex()

  /// What stands in the text, once that differs from `children`: with overridden values and merge keys.
  private var written: [(key: String, node: Node)]? { rarities?.written }

  private var ownRarities: Rarities {
    let own = rarities ?? Rarities()
    rarities = own
    return own
  }

  init(_ kind: Kind, layout: Layout = .bracketed, span: Range<Int>) {
    self.kind = kind
    self.layout = layout
    self.span = span
  }

  convenience init(aliasOf target: Node, named name: String, span: Range<Int>) {
    self.init(target.kind, span: span)
    (ownRarities.alias, ownRarities.written) = ((name, target), [])
    (children, index) = (target.children, target.index)
  }

  var keys: [String] { index.keys }
  var isTable: Bool { if case .table = kind { true } else { false } }
  var isList: Bool { if case .list = kind { true } else { false } }
  var scalar: ConfigValue? {
    if case .scalar(let value) = kind { value } else { nil }
  }

  /// The nodes that stand in this one's text.
  var entries: [Node] { written?.map(\.node) ?? children }

  /// From the start of the key to the end of the value.
  var entry: Range<Int> {
    let start = keySpan?.lowerBound ?? propertiesStart ?? span.lowerBound
    return min(start, span.lowerBound)..<span.upperBound
  }

  var hasOwnText: Bool { layout == .bracketed || layout == .block }

  /// The headers and the pairs that make up this node, wherever they stand, in a format that has headers.
  var pieces: [Range<Int>] {
    guard layout != .bracketed else { return [entry] }
    let headers = layout == .block && !span.isEmpty ? [span] + laterHeaders : []
    return headers + entries.flatMap(\.pieces)
  }

  /// Computed once, so that all aliases of an anchor share its storage.
  var value: ConfigValue { scalar ?? assembled }
  private lazy var assembled: ConfigValue = alias?.target.value ?? assemble(children.map(\.value))

  /// The values that stand in the text, with null in the place of each alias.
  var ownValues: ConfigValue { asWritten { $0.alias == nil ? $0.value : .null } }

  /// The name of each alias, with null in the place of all other values.
  var aliasNames: ConfigValue {
    asWritten { $0.alias.map { .string($0.name) } ?? .null }
  }

  /// The tree with merge keys as ordinary keys, and what `leaf` makes of each scalar and alias.
  private func asWritten(_ leaf: (Node) -> ConfigValue) -> ConfigValue {
    guard alias == nil, scalar == nil else { return leaf(self) }
    guard let written else { return assemble(children.map { $0.asWritten(leaf) }) }
    return .table(ConfigTable(written.map { ($0.key, $0.node.asWritten(leaf)) }))
  }

  subscript(key: String) -> Node? { index.position(of: key).map { children[$0] } }

  subscript(step: ConfigPath.Step) -> Node? {
    switch step {
    case .key(let key): self[key]
    case .index(let index): isList && children.indices.contains(index) ? children[index] : nil
    }
  }

  /// Whether `child` is in this table only through a merge key.
  func inherits(_ child: Node) -> Bool {
    alias == nil && child !== self && written?.contains { $0.node === child } == false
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

  /// Visits this node and all inside it that have their text here, parents first.
  func walk(at path: ConfigPath = .root, _ visit: (ConfigPath, Node) -> Void) {
    visit(path, self)
    guard alias == nil else { return }
    for (position, child) in children.enumerated() {
      guard rarities?.hasMergeKey != true || span.overlaps(child.entry) else {
        continue
      }
      child.walk(at: path.appending(step(toChildAt: position)), visit)
    }
  }

  func step(toChildAt position: Int) -> ConfigPath.Step {
    isTable ? .key(keys[position]) : .index(position)
  }

  func append(_ item: Node) {
    children.append(item)
  }

  func set(_ key: String, to child: Node) {
    if let position = index.position(of: key) {
      children[position] = child
    } else {
      addNew(key, child)
    }
  }

  /// The same for a child that stands in this table's own text, which may also hold overridden values.
  func setOwn(_ key: String, to child: Node) {
    guard let position = index.position(of: key) else {
      addNew(key, child)
      rarities?.written?.append((key, child))
      return
    }
    if let place = written?.lastIndex(where: { $0.node === children[position] }) {
      rarities?.written?[place].node = child
    }
    children[position] = child
  }

  /// Adds a key that the table is known not to have.
  func addNew(_ key: String, _ child: Node) {
    if children.count == 2 { children.reserveCapacity(12) }
    index.append(key)
    children.append(child)
  }

  /// Adds a key in a format whose readers take the last of several with one name.
  func addEntry(_ child: Node, for key: String, warnings: inout [Warning]) {
    if let position = index.position(of: key) {
      if written == nil { ownRarities.written = Array(zip(keys, children)) }
      child.ownRarities.shadowed = children[position]
      warnings.append((child.entry.lowerBound, .repeatedKey(key)))
      children[position] = child
    } else {
      addNew(key, child)
    }
    rarities?.written?.append((key, child))
  }

  /// Adds a key in a format whose readers take the first of several with one name.
  func addOverruledEntry(_ child: Node, for key: String, warnings: inout [Warning]) {
    guard let winner = self[key] else {
      return addEntry(child, for: key, warnings: &warnings)
    }
    if written == nil { ownRarities.written = Array(zip(keys, children)) }
    rarities?.written?.append((key, child))
    child.ownRarities.shadowed = winner.shadowed
    winner.ownRarities.shadowed = child
    warnings.append((child.entry.lowerBound, .overruledKey(key)))
  }

  /// Adds a value under a key that makes a list by being repeated.
  func addRepeatable(_ child: Node, for key: String, isAlwaysList: Bool = false) {
    let earlier = self[key]
    if let earlier, earlier.isList, earlier.layout == .implied {
      return earlier.append(child)
    }
    guard earlier != nil || isAlwaysList else { return setOwn(key, to: child) }
    let list = Node(.list, layout: .implied, span: (earlier ?? child).entry)
    list.children = [earlier, child].compactMap { $0 }
    setOwn(key, to: list)
  }

  func addLaterHeader(_ span: Range<Int>) {
    ownRarities.laterHeaders.append(span)
  }

  func addMergeEntry(_ child: Node) {
    let earlier = written ?? Array(zip(keys, children))
    ownRarities.written = earlier + [("<<", child)]
    ownRarities.hasMergeKey = true
  }

  private func assemble(_ values: [ConfigValue]) -> ConfigValue {
    switch kind {
    case .scalar(let value):
      return value
    case .list:
      return .list(values)
    case .table:
      var table = ConfigTable(index: index, values: values)
      table.isOrdered = isOrdered
      return .table(table)
    }
  }
}
