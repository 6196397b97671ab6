/// What editing needs to know of a YAML node beyond its span.
struct YAMLPlace {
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

  private let text: SourceText
  private let events: YAMLEvents
  private var anchors: [String: Node] = [:]
  private var warnings: [Node.Warning] = []
  private var hasReferences: Bool = false
  private var aliasedNodes: Int = 0

  init(_ text: SourceText) {
    self.text = text
    events = YAMLEvents(text)
  }

  /// A file of several documents is a list of them, and one of none an empty table.
  mutating func stream() throws(DocumentError) -> Node {
    try text.requireUTF8()
    let documents = Node(.list, layout: .implied, span: 0..<text.count)
    while let start = try events.next() {
      anchors = [:]
      let marker = start.span.isEmpty || !text.has("---", at: start.span.upperBound - 3) ? 0 : start.span.upperBound
      documents.append(try node(from: nextEvent(), marker: marker, isInFlow: false, depth: 0))
    }
    let root =
      documents.children.count > 1 ? documents : documents.children.first ?? Node(.table, layout: .block, span: 0..<0)
    root.warnings = warnings
    root.hasReferences = hasReferences
    return root
  }

  private func nextEvent() throws(DocumentError) -> YAMLEvent {
    guard let event = try events.next() else { throw text.error("the file ends too early", at: text.count) }
    return event
  }

  private mutating func node(from event: YAMLEvent, marker: Int?, isInFlow: Bool, depth: Int) throws(DocumentError)
    -> Node
  {
    guard depth <= ConfigValue.depthLimit else {
      throw text.error(DocumentError.tooDeep.message, at: event.span.lowerBound)
    }
    var place = YAMLPlace(marker: marker, isInFlow: isInFlow)
    var start = event.span.lowerBound
    for _ in [event.anchor, event.tag].compactMap({ $0 }) {
      let isVerbatim = text.has("!<", at: start)
      let isAnchor = text[start] == "&"
      let end = text.skipping(from: min(start + 1, text.count)) {
        isAnchor ? $0.isBareKey : !$0.isSpace && (isVerbatim || !isInFlow || !$0.isOne(of: ",[]{}"))
      }
      (place.marker, start) = (end, text.skippingSpaceAndComments(from: end))
    }
    let node: Node
    switch event.kind {
    case .scalar(let content, let isPlain):
      let span =
        isPlain && content.isEmpty ? emptySpan(at: place.marker ?? start) : scalarSpan(start, event.span.upperBound)
      node = Node(.scalar(YAMLScalar.value(content, isPlain: isPlain, tag: event.tag)), span: span)
    case .alias(let name):
      node = try alias(name, at: event.span, depth: depth, place: &place)
    case .start(let isList, let isFlow):
      // An alias inside its own anchor would be a value without end.
      if let anchor = event.anchor { anchors[anchor] = nil }
      let hasBrackets = isFlow && event.span.upperBound > start
      node = Node(
        isList ? .list : .table, layout: hasBrackets ? .bracketed : isFlow ? .implied : .block, span: start..<start)
      try fill(node, isFlow: isFlow, depth: depth, place: &place)
    case .documentStart, .end:
      throw text.error("expected a value", at: start)
    }
    node.yaml = place
    node.propertiesStart = event.anchor == nil && event.tag == nil ? nil : event.span.lowerBound
    if let anchor = event.anchor { anchors[anchor] = node }
    return node
  }

  private mutating func alias(_ name: String, at span: Range<Int>, depth: Int, place: inout YAMLPlace)
    throws(DocumentError) -> Node
  {
    guard let target = anchors[name] else {
      throw text.error("*\(name) has no finished anchor &\(name) before it", at: span.lowerBound)
    }
    (place.size, place.height) = (target.yaml?.size ?? 1, target.yaml?.height ?? 0)
    aliasedNodes += place.size
    guard aliasedNodes <= Self.nodeLimit else {
      throw text.error("aliases stand for more than a million values", at: span.lowerBound)
    }
    guard depth + place.height <= ConfigValue.depthLimit else {
      throw text.error(DocumentError.tooDeep.message, at: span.lowerBound)
    }
    hasReferences = true
    target.lastReference = (name, span.lowerBound)
    return Node(aliasOf: target, named: name, span: span)
  }

  private mutating func fill(_ container: Node, isFlow: Bool, depth: Int, place: inout YAMLPlace) throws(DocumentError)
  {
    let start = container.span.lowerBound
    var end = container.layout == .bracketed ? start + 1 : start
    var merges: [Node] = []
    while true {
      let event = try nextEvent()
      if event.kind == .end {
        container.span = start..<max(start, container.layout == .bracketed ? event.span.upperBound : end)
        break
      }
      var first = text.skippingSpaceAndComments(from: end)
      if isFlow, text[first] == "," { first = text.skippingSpaceAndComments(from: first + 1) }
      let afterIndicator = min(first + 1, text.count)
      let child: Node
      if container.isList {
        child = try node(from: event, marker: isFlow ? first : afterIndicator, isInFlow: isFlow, depth: depth + 1)
        if !isFlow { child.keySpan = first..<afterIndicator }
        container.append(child)
      } else {
        let key = try node(
          from: event, marker: text[first] == "?" ? afterIndicator : first, isInFlow: isFlow, depth: depth + 1)
        let keyEnd = max(first, key.span.upperBound)
        let colon = text.skippingSpaceAndComments(from: keyEnd)
        let valueEvent = try nextEvent()
        let hasColon = text[colon] == ":" && colon < max(valueEvent.span.lowerBound, keyEnd) + 1
        child = try node(from: valueEvent, marker: hasColon ? colon + 1 : nil, isInFlow: isFlow, depth: depth + 1)
        if child.yaml?.marker == nil, child.span.isEmpty { child.span = keyEnd..<keyEnd }
        child.keySpan = first..<keyEnd
        if event.kind == .scalar("<<", isPlain: true), (child.isList ? child.children : [child]).allSatisfy(\.isTable) {
          merges += child.isList ? child.children : [child]
          container.addMergeEntry(child)
        } else if case .scalar(let name, _) = event.kind {
          container.addEntry(child, for: name, warnings: &warnings)
        } else {
          // A key that is a list or a table is known by its text. As JSON, its escapes would double at each level.
          container.addEntry(child, for: key.scalar?.plainText ?? text.string(key.span), warnings: &warnings)
        }
      }
      end = max(end, child.span.upperBound)
      place.size += child.yaml?.size ?? 1
      place.height = max(place.height, (child.yaml?.height ?? 0) + 1)
    }
    for source in merges {
      hasReferences = true
      for (key, child) in zip(source.keys, source.children) where container[key] == nil {
        container.set(key, to: child)
      }
    }
  }

  private func emptySpan(at offset: Int) -> Range<Int> { offset..<offset }

  /// libyaml lets a block scalar run on over the line ends and empty lines after it.
  private func scalarSpan(_ start: Int, _ end: Int) -> Range<Int> {
    guard start < end else { return emptySpan(at: end) }
    guard text[start] == "|" || text[start] == ">" else { return start..<end }
    let header = text.bytes[start..<text.skipping(from: start) { !$0.isSpace }]
    let lastLineStart = text.lineStart(at: end)
    let isAfterLine = lastLineStart > start && text.skipping(from: lastLineStart, while: \.isBlank) >= end
    if header.contains(where: { $0 == "+" }) {
      return start..<(isAfterLine ? text.endOfLine(before: lastLineStart) : end)
    }
    return start..<text.lineEnd(at: max(start, text.skippingBack(from: end) { $0 == " " || $0.isLineEnd }))
  }
}

extension SourceText {
  fileprivate func skippingSpaceAndComments(from offset: Int) -> Int {
    var end = skipping(from: offset, while: \.isSpace)
    while self[end] == "#" { end = skipping(from: lineEnd(at: end), while: \.isSpace) }
    return end
  }
}
