/// A value with the place of its bytes. Scanners build nodes, and what they hold never changes afterwards.
///
/// Reading makes the nodes of plain values and keeps them, so a tree belongs to one thread.
final class Node {
  typealias Warning = (offset: Int, cause: ParseError)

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
    /// As headers of one name, each of which is an item: see ``RepeatedSections``.
    case repeatedSections
  }

  private indirect enum Boxed {
    case place(YAMLNodeInfo)
  }

  let kind: Kind
  var layout: Layout

  /// The bytes of the value; for a table under a header, those of the header.
  var span: Range<Int>

  /// The bytes of the key, all of it if it is dotted. For an item of a list, its dash if it has one.
  var keySpan: Range<Int>?

  var rareData: RareNodeData?

  /// The headers that open an INI section again.
  var laterHeaders: [Range<Int>] { rareData?.laterHeaders ?? [] }

  /// In a format of statements, those that give this value, each with its name and its end.
  var statements: [Range<Int>] { rareData?.statements ?? [] }

  /// Whether it is uncertain where its text ends for the file's reader. Such a value is never edited.
  var hasAmbiguousEnd: Bool { rareData?.hasAmbiguousEnd ?? false }

  /// Whether the file marks it, and all inside it, as not to be changed.
  var isLocked: Bool { rareData?.isLocked ?? false }

  var isOrdered: Bool { rareData?.isOrdered ?? false }

  /// Of the root only: the commands of the file that are no settings.
  var otherCommands: [Range<Int>] { rareData?.otherCommands ?? [] }

  /// Another value under the same key, which this one overrides. The table owns it.
  var shadowed: Node? { rareData?.shadowed }

  /// This value, and all that it overrides.
  var withOverridden: [Node] { Array(sequence(first: self, next: \.shadowed)) }

  var yaml: YAMLNodeInfo? {
    get { if case .place(let place)? = boxedPlace { place } else { nil } }
    set { boxedPlace = newValue.map(Boxed.place) }
  }

  private var boxedPlace: Boxed?

  /// Where a YAML anchor or tag stands before the value.
  var propertiesStart: Int? { rareData?.propertiesStart }

  var tag: Range<Int>? { rareData?.tag }

  var alias: (name: String, target: Node)? { rareData?.alias }

  /// The last alias of this node's anchor.
  var lastReference: (name: String, offset: Int)? { rareData?.lastReference }

  /// Of the root only: whether the file has aliases or merge keys, and what is doubtful in it.
  var hasReferences: Bool = false
  var warnings: [Warning] { rareData?.warnings ?? [] }

  /// The values that are in effect, merged ones included.
  var members: MemberList = MemberList()
  var index: KeyIndex = KeyIndex()

  /// What stands in the text, once that differs from `children`: with overridden values and merge keys.
  var written: [(key: String, node: Node)]? { rareData?.written }

  var ownRareData: RareNodeData {
    let own = rareData ?? RareNodeData()
    rareData = own
    return own
  }

  init(_ kind: Kind, layout: Layout = .bracketed, span: Range<Int>) {
    self.kind = kind
    self.layout = layout
    self.span = span
  }

  convenience init(aliasOf target: Node, named name: String, span: Range<Int>) {
    self.init(target.kind, span: span)
    (ownRareData.alias, ownRareData.written) = ((name, target), [])
    (members, index) = (target.members, target.index)
  }

  var keys: [String] { index.keys }
  var isTable: Bool { if case .table = kind { true } else { false } }
  var isList: Bool { if case .list = kind { true } else { false } }
  var scalar: ConfigValue? {
    if case .scalar(let value) = kind { value } else { nil }
  }

  var childCount: Int { members.count }
  var children: [Node] { (0..<childCount).map(child) }
  var lastChild: Node? { childCount == 0 ? nil : child(at: childCount - 1) }

  /// The nodes that stand in this one's text.
  var entries: [Node] { written?.map(\.node) ?? children }

  /// Those of ``children`` that are tables or lists.
  var innerChildren: [Node] { members.existingNodes.filter { $0.scalar == nil } }

  /// Some of ``entries``: at least all that are more than a plain value with a place.
  var notableEntries: [Node] { written?.map(\.node) ?? members.existingNodes }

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

  /// All aliases of an anchor share its storage.
  var value: ConfigValue { scalar ?? alias?.target.value ?? assemble(members.allValues()) }

  func child(at position: Int) -> Node { members.node(at: position) }

  func has(_ key: String) -> Bool { index.position(of: key) != nil }

  subscript(key: String) -> Node? { index.position(of: key).map(child) }

  subscript(step: ConfigPath.Step) -> Node? { position(of: step).map(child) }

  func position(of step: ConfigPath.Step) -> Int? {
    switch step {
    case .key(let key): index.position(of: key)
    case .index(let index): isList && (0..<childCount).contains(index) ? index : nil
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

  func step(toChildAt position: Int) -> ConfigPath.Step {
    isTable ? .key(keys[position]) : .index(position)
  }

  func assemble(_ values: [ConfigValue]) -> ConfigValue {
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
