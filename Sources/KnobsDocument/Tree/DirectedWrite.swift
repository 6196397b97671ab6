/// Sets a value as its ``WriteOptions`` say. Unlike other edits, that may change the text and leave the values alone.
struct DirectedWrite {
  let path: ConfigPath
  let value: ConfigValue
  let options: WriteOptions

  func applied(to original: ConfigDocument) throws(DocumentError) -> ConfigDocument {
    var document = original
    if let expansion = options.expansion { document.format = try original.format.writing(expansion) }
    let new = try document.stored(value, at: path)
    if let splices = try splices(writing: new, in: document) {
      try document.commit(splices, at: document.site(along: path)) { isWritten(new, in: $0, over: original) }
    } else {
      try document.apply(.set(path, value))
    }
    document.format = original.format
    return document
  }

  /// Nil where an ordinary edit does it.
  private func splices(writing new: ConfigValue, in document: ConfigDocument) throws(DocumentError) -> [Splice]? {
    let site = document.site(along: path)
    if let placement = options.placement {
      let place = NewLinePlace(placement, in: document.text)
      guard let splice = try document.syntax.addLine(for: path, new, at: place, in: site) else {
        throw site.refusal(.sideEffect(path))
      }
      return [splice]
    }
    guard options.expansion != nil, site.path == path, new.isScalar else { return nil }
    try site.requireKnownEnd()
    return try document.syntax.replace(at: site, with: new)
  }

  /// Where a repeated key makes a list, the key's other lines stay in that.
  private func isWritten(_ new: ConfigValue, in root: Node, over original: ConfigDocument) -> Bool {
    guard let read = root.value[path] else { return false }
    let items = new.list ?? [new]
    guard read == new || read.list?.suffix(items.count).elementsEqual(items) == true else { return false }
    let site = original.site(along: path)
    return (try? EditPostcondition(edits: [.set(path, read)], site: site, takesAnyReading: false).isMet(by: root))
      == true
  }
}

/// A ``LinePlacement`` in one text: the side, and the first byte of the line that is meant.
enum NewLinePlace {
  case above(Int)
  case below(Int)
  case last

  init(_ placement: LinePlacement, in text: SourceText) {
    func offset(of line: Int) -> Int {
      text.skippingBlanks(from: (1..<max(1, line)).reduce(0) { start, _ in text.nextLine(after: start) })
    }
    switch placement {
    case .above(let line): self = .above(offset(of: line))
    case .below(let line): self = .below(offset(of: line))
    case .last: self = .last
    }
  }
}
