/// What editing needs to know of a YAML node beyond its span.
struct YAMLNodeInfo {
  /// The offset after the colon or dash and after any anchor or tag; nil for a key that has no colon.
  var marker: Int?
  var isInFlow: Bool

  /// How many nodes, and how many levels, it stands for once its aliases are followed.
  var size: Int = 1
  var height: Int = 0
}

/// Builds nodes from libyaml's events, and finds in the text what those leave out: dashes, colons and real ends.
struct YAMLParser {
  static let nodeLimit: Int = 1_000_000
  private static let byteLimit: Int = 32 << 20

  private let text: SourceText
  private let showsTags: Bool
  private let events: YAMLEventReader
  /// Each with the length that its text has once its aliases are followed.
  private var anchors: [String: (node: Node, length: Int)] = [:]
  private var warnings: [Node.Warning] = []
  private var hasReferences: Bool = false
  private var aliasedNodes: Int = 0
  private var aliasedBytes: Int = 0
  private var valueCount: Int = 0

  init(_ text: SourceText, showsTags: Bool) {
    self.text = text
    self.showsTags = showsTags
    events = YAMLEventReader(text)
  }

  /// A file of several documents is a list of them, and one of none an empty table.
  mutating func stream() throws(DocumentError) -> Node {
    try text.requireUTF8()
    let documents = Node(.list, layout: .implied, span: 0..<text.count)
    while let start = try events.next() {
      anchors = [:]
      let hasDashes = !start.span.isEmpty && text.has("---", at: start.span.upperBound - 3)
      let place = YAMLNodeInfo(marker: hasDashes ? start.span.upperBound : 0, isInFlow: false)
      documents.append(try value(from: nextEvent(), at: place, depth: 0))
    }
    let root =
      switch documents.childCount {
      case 0: Node(.table, layout: .block, span: 0..<0)
      case 1: documents.child(at: 0)
      default: documents
      }
    root.ownRareData.warnings = warnings
    root.hasReferences = hasReferences
    return root
  }

  private func nextEvent() throws(DocumentError) -> YAMLEvent {
    guard let event = try events.next() else { throw text.error(.endsEarly, at: text.count) }
    return event
  }

  private mutating func value(from event: YAMLEvent, at start: YAMLNodeInfo, depth: Int) throws(DocumentError)
    -> ParsedMember
  {
    valueCount += 1
    guard valueCount <= ConfigValue.countLimit else { throw text.error(.tooManyValues, at: event.span.lowerBound) }
    return try member(from: event, at: start, depth: depth)
  }

  private mutating func member(from event: YAMLEvent, at start: YAMLNodeInfo, depth: Int) throws(DocumentError)
    -> ParsedMember
  {
    guard depth <= ConfigValue.depthLimit else { throw text.error(.tooDeep, at: event.span.lowerBound) }
    var place = start
    var start = event.span.lowerBound
    var tag: Range<Int>?
    for _ in 0..<event.propertyCount {
      let end = endOfProperty(at: start, isInFlow: place.isInFlow)
      if text[start] == "!" { tag = start..<end }
      place.marker = end
      start = text.skippingSpaceAndComments(from: end)
    }
    let node: Node
    let aliasedBefore = aliasedBytes
    switch event.kind {
    case .scalar(let content, let isPlain):
      var value = YAMLScalar.value(content, isPlain: isPlain, tag: event.tag)
      if showsTags, let tag, !YAMLScalar.isCore(tag: event.tag) {
        value = .string(text.string(tag) + (content.isEmpty ? "" : " " + content))
      }
      var span = emptySpan(at: place.marker ?? start)
      if !isPlain || !content.isEmpty { span = scalarSpan(start, event.span.upperBound) }
      var leaf = ScalarNode(value, span: span)
      leaf.yaml = place
      guard event.propertyCount > 0 else { return .leaf(leaf) }
      node = ParsedMember.leaf(leaf).node
    case .alias(let name):
      node = try alias(name, at: event.span, depth: depth, place: &place)
    case .start(let isList, let isFlow):
      // An alias inside its own anchor would be a value without end.
      if let anchor = event.anchor { anchors[anchor] = nil }
      node = Node(isList ? .list : .table, layout: .block, span: start..<start)
      if isFlow { node.layout = event.span.upperBound > start ? .bracketed : .implied }
      try fill(node, depth: depth, place: &place)
    case .documentStart, .end:
      throw text.error(.noValue, at: start)
    }
    node.yaml = place
    if event.propertyCount > 0 {
      (node.ownRareData.propertiesStart, node.ownRareData.tag) = (event.span.lowerBound, tag)
    }
    if let anchor = event.anchor { anchors[anchor] = (node, node.span.count + aliasedBytes - aliasedBefore) }
    return .node(node)
  }

  /// The end of the anchor or the tag that starts at `start`.
  private func endOfProperty(at start: Int, isInFlow: Bool) -> Int {
    let afterSign = min(start + 1, text.count)
    if text[start] == "&" { return text.skipping(from: afterSign, while: \.isBareKey) }
    let endsAtBrackets = isInFlow && !text.has("!<", at: start)
    return text.skipping(from: afterSign) { byte in
      !byte.isSpace && !(endsAtBrackets && byte.isOne(of: ",[]{}"))
    }
  }

  private mutating func alias(_ name: String, at span: Range<Int>, depth: Int, place: inout YAMLNodeInfo)
    throws(DocumentError) -> Node
  {
    guard let (target, length) = anchors[name] else { throw text.error(.unknownAnchor(name), at: span.lowerBound) }
    (place.size, place.height) = (target.yaml?.size ?? 1, target.yaml?.height ?? 0)
    aliasedNodes += place.size
    guard aliasedNodes <= Self.nodeLimit else { throw text.error(.tooManyAliasedValues, at: span.lowerBound) }
    aliasedBytes += length
    guard aliasedBytes <= Self.byteLimit else { throw text.error(.tooMuchAliasedText, at: span.lowerBound) }
    guard depth + place.height <= ConfigValue.depthLimit else { throw text.error(.tooDeep, at: span.lowerBound) }
    hasReferences = true
    target.ownRareData.lastReference = (name, span.lowerBound)
    return Node(aliasOf: target, named: name, span: span)
  }

  private mutating func fill(_ container: Node, depth: Int, place: inout YAMLNodeInfo) throws(DocumentError) {
    let start = container.span.lowerBound
    let hasBrackets = container.layout == .bracketed
    let isFlow = container.layout != .block
    var end = hasBrackets ? start + 1 : start
    var merges: [Node] = []
    var event = try nextEvent()
    while event.kind != .end {
      var first = text.skippingSpaceAndComments(from: end)
      if isFlow, text[first] == "," { first = text.skippingSpaceAndComments(from: first + 1) }
      let child: ParsedMember
      if container.isList {
        child = try item(from: event, at: first, isInFlow: isFlow, depth: depth + 1)
        container.append(child)
      } else {
        let pair = try pair(from: event, at: first, isInFlow: isFlow, depth: depth + 1)
        child = pair.value
        merges += add(pair, keyEvent: event, to: container)
      }
      end = max(end, child.span.upperBound)
      place.size += child.yaml?.size ?? 1
      place.height = max(place.height, (child.yaml?.height ?? 0) + 1)
      event = try nextEvent()
    }
    container.span = start..<max(start, hasBrackets ? event.span.upperBound : end)
    for source in merges { merge(source, into: container) }
  }

  private mutating func item(from event: YAMLEvent, at start: Int, isInFlow: Bool, depth: Int) throws(DocumentError)
    -> ParsedMember
  {
    let dash = start..<min(start + 1, text.count)
    let place = YAMLNodeInfo(marker: isInFlow ? start : dash.upperBound, isInFlow: isInFlow)
    let item = try value(from: event, at: place, depth: depth)
    return isInFlow ? item : item.placed(afterKey: dash)
  }

  private mutating func pair(from event: YAMLEvent, at start: Int, isInFlow: Bool, depth: Int) throws(DocumentError)
    -> (key: ParsedMember, value: ParsedMember)
  {
    var place = YAMLNodeInfo(marker: text[start] == "?" ? start + 1 : start, isInFlow: isInFlow)
    let key = try member(from: event, at: place, depth: depth)
    let keyEnd = max(start, key.span.upperBound)
    let colon = text.skippingSpaceAndComments(from: keyEnd)
    let valueEvent = try nextEvent()
    let hasColon = text[colon] == ":" && colon <= max(valueEvent.span.lowerBound, keyEnd)
    place.marker = hasColon ? colon + 1 : nil
    var value = try value(from: valueEvent, at: place, depth: depth)
    if value.yaml?.marker == nil, value.span.isEmpty {
      let node = value.node
      node.span = keyEnd..<keyEnd
      value = .node(node)
    }
    return (key, value.placed(afterKey: start..<keyEnd))
  }

  /// Adds a pair to a table. For a merge key, it returns the tables that are to be merged into it.
  private mutating func add(_ pair: (key: ParsedMember, value: ParsedMember), keyEvent: YAMLEvent, to table: Node)
    -> [Node]
  {
    guard case .scalar(let name, let isPlain) = keyEvent.kind else {
      // A key that is a list or a table is known by its text. As JSON, its escapes would double at each level.
      let name = pair.key.node.scalar?.plainText ?? text.string(pair.key.span)
      table.addEntry(pair.value, for: name, warnings: &warnings)
      return []
    }
    if isPlain, name == "<<", case .node(let merged) = pair.value {
      let sources = merged.isList ? merged.children : [merged]
      if sources.allSatisfy(\.isTable) {
        table.addMergeEntry(merged)
        return sources
      }
    }
    table.addEntry(pair.value, for: name, warnings: &warnings)
    return []
  }

  private mutating func merge(_ source: Node, into table: Node) {
    hasReferences = true
    for (key, child) in zip(source.keys, source.children) where !table.has(key) {
      table.set(key, to: child)
    }
  }

  private func emptySpan(at offset: Int) -> Range<Int> { offset..<offset }

  /// libyaml lets a block scalar run on over the line ends and empty lines after it.
  private func scalarSpan(_ start: Int, _ end: Int) -> Range<Int> {
    guard start < end else { return emptySpan(at: end) }
    guard text[start] == "|" || text[start] == ">" else { return start..<end }
    let header = text.bytes[start..<text.skipping(from: start) { !$0.isSpace }]
    guard header.contains(where: { $0 == "+" }) else {
      let lastText = text.skippingBack(from: end) { $0 == " " || $0.isLineEnd }
      return start..<text.lineEnd(at: max(start, lastText))
    }
    let lastLine = text.lineStart(at: end)
    let isAfterLine = lastLine > start && text.skippingBlanks(from: lastLine) >= end
    return start..<(isAfterLine ? text.endOfLine(before: lastLine) : end)
  }
}
