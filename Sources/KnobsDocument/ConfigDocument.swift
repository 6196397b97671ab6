/// A file's bytes and the values in them.
///
/// An edit changes as few bytes as it can. The result is scanned again and must hold exactly the intended values, or
/// the edit is refused and the document stays as it was.
package struct ConfigDocument {
  package let format: ConfigFormat
  package private(set) var value: ConfigValue

  private let encoding: TextEncoding
  private(set) var text: SourceText
  private(set) var root: Node

  package init(bytes: [UInt8], format: ConfigFormat) throws(DocumentError) {
    self.format = format
    encoding = try TextEncoding(of: bytes)
    if format == .toml, case .utf16 = encoding {
      throw DocumentError("the file is in UTF-16, but TOML must be UTF-8", at: SourceLocation(line: 1, column: 1))
    }
    text = try encoding.decode(bytes)
    try text.requireNoNUL()
    root = try format.syntax.parse(text)
    value = root.value
  }

  package var bytes: [UInt8] { encoding.encode(text) }

  /// The file's text, whatever its encoding.
  package var plainText: String { text.string(0..<text.count) }

  /// Where the value at `path` stands, or else the nearest table or list around it.
  package func location(of path: ConfigPath) -> SourceLocation {
    text.location(of: site(along: path).node.span.lowerBound)
  }

  package mutating func apply(_ edit: ConfigEdit) throws(DocumentError) {
    var probe = value
    try probe.apply(edit)
    var copy = self
    switch edit {
    case .set(let path, let new): try copy.set(path, to: format.syntax.stored(new))
    case .remove(let path): try copy.remove(path)
    case .insert(let path, let new): try copy.insert(format.syntax.stored(new), at: path)
    case .move(let path, let destination): try copy.move(path, to: destination)
    }
    self = copy
  }

  func site(along path: ConfigPath) -> Site {
    let trail = root.trail(along: path)
    return Site(text: text, trail: trail, path: ConfigPath(path.steps.prefix(trail.count - 1)))
  }

  private mutating func set(_ path: ConfigPath, to new: ConfigValue) throws(DocumentError) {
    guard let old = value[path] else { return try add(new, at: path) }
    var new = new
    // A program that reads a float may refuse an integer.
    if let number = new.number, old.number?.isInteger == false { new = .number(number.asFloat) }
    guard new != old else { return }
    let edits = ConfigValue.edits(from: old, to: new, at: path)
    guard edits != [.set(path, new)] else { return try replace(path, with: new) }
    for edit in edits { try apply(edit) }
    if value[path] == nil { try add(new, at: path) }
  }

  private mutating func replace(_ path: ConfigPath, with new: ConfigValue) throws(DocumentError) {
    if let splices = try format.syntax.replace(at: site(along: path), with: new) {
      return try commit(splices, meaning: .set(path, new))
    }
    guard !path.isRoot else { throw DocumentError("the whole file cannot be replaced by \(new.kindName)") }
    try remove(path)
    if path.steps.last?.index == nil { try add(new, at: path) } else { try insert(new, at: path) }
  }

  private mutating func add(_ new: ConfigValue, at path: ConfigPath) throws(DocumentError) {
    let site = site(along: path)
    let missing = path.steps.dropFirst(site.path.steps.count)
    func nested(in steps: ArraySlice<ConfigPath.Step>) -> ConfigValue {
      steps.reversed().reduce(new) { inner, step in
        step.key.map { .table(ConfigTable([($0, inner)])) } ?? .list([inner])
      }
    }
    guard site.node.scalar == nil, let first = missing.first else {
      return try replace(site.path, with: format.syntax.stored(nested(in: missing)))
    }
    let inner = try format.syntax.stored(nested(in: missing.dropFirst()))
    guard let key = first.key else { return try insert(inner, at: site.path.appending(first)) }
    try commit(format.syntax.add(key, inner, toTable: site), meaning: .set(site.path.appending(first), inner))
  }

  private mutating func insert(_ new: ConfigValue, at path: ConfigPath) throws(DocumentError) {
    guard var items = value[path.parent]?.list, let index = path.steps.last?.index else {
      return try add(new, at: path)
    }
    if let splices = try format.syntax.insert(new, at: index, inList: site(along: path.parent)) {
      return try commit(splices, meaning: .insert(path, new))
    }
    items.insert(new, at: index)
    try replace(path.parent, with: .list(items))
  }

  private mutating func remove(_ path: ConfigPath) throws(DocumentError) {
    guard value[path] != nil else { return }
    try commit(format.syntax.remove(at: site(along: path)), meaning: .remove(path))
  }

  private mutating func move(_ path: ConfigPath, to destination: Int) throws(DocumentError) {
    guard let source = path.steps.last?.index, source != destination else { return }
    let splices = try format.syntax.move(from: source, to: destination, inList: site(along: path.parent))
    try commit(splices, meaning: .move(path, to: destination))
  }

  /// Takes the spliced text if it reads back as `edit` intends.
  private mutating func commit(_ splices: [Splice], meaning edit: ConfigEdit) throws(DocumentError) {
    let newText = text.applying(splices)
    let site = site(along: edit.path)
    guard let newRoot = try? format.syntax.parse(newText), case let newValue = newRoot.value,
      try Intention(edit, at: site, before: value).isMet(by: newValue)
    else { throw site.refusal("\(edit.path) cannot be changed like this without changing something else in the file") }
    (text, root, value) = (newText, newRoot, newValue)
  }
}
