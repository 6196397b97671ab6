/// What scanners fill a table or a list with.
extension Node {
  func reserveCapacity(_ count: Int) {
    guard count > 0 else { return }
    members.reserveCapacity(count)
    if isTable { index.reserveCapacity(count) }
  }

  func append(_ member: ParsedMember) {
    if case .node = member {
      let latest = members.latestNodes
      latest.last?.shrink(after: latest.beforeLast)
    }
    members.append(member)
  }

  func set(_ key: String, to child: Node) {
    if let position = index.position(of: key) {
      members.replace(at: position, with: child)
    } else {
      addNew(key, .node(child))
    }
  }

  /// Adds a key that the table is known not to have.
  func addNew(_ key: String, _ member: ParsedMember) {
    if childCount == 2 { members.reserveCapacity(12) }
    index.append(key)
    append(member)
  }

  /// The same for a member that stands in this table's own text, which may also hold overridden values.
  func addOwn(_ key: String, _ member: ParsedMember) {
    addNew(key, member)
    if written != nil { ownRareData.written?.append((key, child(at: childCount - 1))) }
  }

  /// Adds a key in a format whose readers take the last of several with one name.
  func addEntry(_ member: ParsedMember, for key: String, warnings: inout [Warning]) {
    guard let position = index.position(of: key) else { return addOwn(key, member) }
    let node = member.node
    addWritten(key, node)
    node.ownRareData.shadowed = child(at: position)
    warnings.append((node.entry.lowerBound, .repeatedKey(key)))
    members.replace(at: position, with: node)
  }

  /// Adds a key in a format whose readers take the first of several with one name.
  func addOverruledEntry(_ member: ParsedMember, for key: String, warnings: inout [Warning]) {
    guard let winner = self[key] else { return addOwn(key, member) }
    let node = member.node
    addWritten(key, node)
    node.ownRareData.shadowed = winner.shadowed
    winner.ownRareData.shadowed = node
    warnings.append((node.entry.lowerBound, .overruledKey(key)))
  }

  /// Adds a value under a key that makes a list by being repeated.
  func addRepeatable(_ member: ParsedMember, for key: String, isAlwaysList: Bool = false) {
    guard let position = index.position(of: key) else {
      return addOwn(key, isAlwaysList ? .node(Node(listStartingWith: member.node)) : member)
    }
    let earlier = child(at: position)
    if earlier.isList, earlier.layout == .implied { return earlier.append(member) }
    let list = Node(listStartingWith: earlier)
    list.append(member)
    setOwn(key, to: list)
  }

  /// Puts a node in the place of what the table's own text has for a key, or adds it.
  func setOwn(_ key: String, to node: Node) {
    guard let position = index.position(of: key) else { return addOwn(key, .node(node)) }
    let earlier = child(at: position)
    if let place = written?.lastIndex(where: { $0.node === earlier }) {
      rareData?.written?[place].node = node
    }
    members.replace(at: position, with: node)
  }

  /// The table at a path, which is made if it is missing, and has no text of its own. Nil if a value is in its way.
  func impliedTable(at path: ConfigPath) -> Node? {
    path.keys.reduce(self) { outer, key in
      guard let outer else { return nil }
      if !outer.has(key) { outer.addOwn(key, .node(Node(.table, layout: .implied, span: 0..<0))) }
      return outer[key].flatMap { $0.isTable ? $0 : nil }
    }
  }

  func addLaterHeader(_ span: Range<Int>) {
    ownRareData.laterHeaders.append(span)
  }

  func addMergeEntry(_ child: Node) {
    addWritten("<<", child)
    ownRareData.hasMergeKey = true
  }

  /// Takes the keys of another table in place of its own if they are the same, so that they are held only once.
  @discardableResult
  func shareKeys(with other: Node) -> Bool {
    guard index.hasSameOrder(as: other.index) else { return false }
    index = other.index
    return true
  }

  /// Gives back spare room, once the scanner has gone on to the next table or list. Tables in a row often have the same
  /// keys, and then share them.
  private func shrink(after earlier: Node?) {
    members.shrink()
    if earlier.map(shareKeys) != true { index.shrink() }
  }

  private func addWritten(_ key: String, _ node: Node) {
    if written == nil { ownRareData.written = Array(zip(keys, children)) }
    ownRareData.written?.append((key, node))
  }

  private convenience init(listStartingWith first: Node) {
    self.init(.list, layout: .implied, span: first.entry)
    append(.node(first))
  }
}
