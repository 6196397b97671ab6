/// Breaks an edit down into the elementary ones that a ``Syntax`` knows, and checks each.
extension ConfigDocument {
  package mutating func apply(_ edit: ConfigEdit) throws(DocumentError) {
    var probe = value
    do {
      try probe.apply(edit)
    } catch {
      throw site(along: edit.path).refusal(error.message)
    }
    var copy = self
    do {
      switch edit {
      case .set(let path, let new): try copy.set(path, to: new)
      case .remove(let path): try copy.remove(path)
      case .insert(let path, let new): try copy.insert(syntax.stored(new, over: nil), at: path)
      case .move(let path, let destination): try copy.move(path, to: destination)
      case .rename(let path, let name): try copy.rename(path, to: name)
      }
    } catch {
      throw error.location == nil ? site(along: edit.path).refusal(error.message) : error
    }
    self = copy
  }

  private var syntax: any Syntax { format.syntax }

  private mutating func set(_ path: ConfigPath, to given: ConfigValue) throws(DocumentError) {
    guard value[path] != given else { return }
    var new = try syntax.stored(given, over: value[path])
    guard let old = value[path] else { return try add(new, at: path) }
    // A program that reads a float may refuse an integer.
    if let number = new.number, old.number?.isInteger == false { new = .number(number.asFloat) }
    guard new != old else { return }
    let site = site(along: path)
    if site.parent.node.inherits(site.node) { return try addKey(path, new) }
    let edits = ConfigValue.edits(from: old, to: new, at: path)
    guard site.node.alias == nil, edits != [.set(path, new)] else { return try replace(path, with: new) }
    for edit in edits { try apply(edit) }
    if value[path] == nil { try add(new, at: path) }
  }

  private mutating func replace(_ path: ConfigPath, with new: ConfigValue) throws(DocumentError) {
    if let splices = try syntax.replace(at: ownSite(path.parent, then: path), with: new) {
      return try commit(splices, meaning: .set(path, new))
    }
    guard !path.isRoot else { throw DocumentError("the whole file cannot be replaced by \(new.kindName)") }
    try remove(path)
    if path.steps.last?.index == nil { try add(new, at: path) } else { try insert(new, at: path) }
  }

  private mutating func add(_ new: ConfigValue, at path: ConfigPath) throws(DocumentError) {
    let site = site(along: path)
    let missing = path.steps.dropFirst(site.path.steps.count)
    func nested(in steps: ArraySlice<ConfigPath.Step>) throws(DocumentError) -> ConfigValue {
      let value = steps.reversed().reduce(new) { inner, step in
        step.key.map { .table(ConfigTable([($0, inner)])) } ?? .list([inner])
      }
      return try syntax.stored(value, over: nil)
    }
    guard site.node.scalar == nil, let first = missing.first else { return try set(site.path, to: nested(in: missing)) }
    let inner = try nested(in: missing.dropFirst())
    if first.key == nil {
      try insert(inner, at: site.path.appending(first))
    } else {
      try addKey(site.path.appending(first), inner)
    }
  }

  private mutating func addKey(_ path: ConfigPath, _ new: ConfigValue) throws(DocumentError) {
    let splices = try syntax.add(path.steps.last?.key ?? "", new, toTable: ownSite(path.parent))
    if let moved = placedUnderDefault(splices, for: path), (try? commit([moved], meaning: .set(path, new))) != nil {
      return
    }
    try commit(splices, meaning: .set(path, new))
  }

  /// A new line of one key, moved to right under that key's commented-out default.
  private func placedUnderDefault(_ splices: [Splice], for path: ConfigPath) -> Splice? {
    guard splices.count == 1, splices[0].range.isEmpty, splices[0].bytes.contains(where: \.isLineEnd) else {
      return nil
    }
    let lines = splices[0].bytes.split(whereSeparator: \.isLineEnd)
    guard lines.count == 1, let comment = commentedDefaults.last(where: { $0.path == path }) else { return nil }
    return text.insertLines([String(decoding: lines[0], as: UTF8.self)], at: text.nextLine(after: comment.offset))
  }

  private mutating func insert(_ new: ConfigValue, at path: ConfigPath) throws(DocumentError) {
    guard var items = value[path.parent]?.list, let index = path.steps.last?.index else {
      return try add(new, at: path)
    }
    if let splices = try syntax.insert(new, at: index, inList: ownSite(path.parent)) {
      return try commit(splices, meaning: .insert(path, new))
    }
    items.insert(new, at: index)
    try replace(path.parent, with: .list(items))
  }

  private mutating func remove(_ path: ConfigPath) throws(DocumentError) {
    guard value[path] != nil else { return }
    var site = try ownSite(path.parent, then: path)
    guard !site.parent.node.inherits(site.node) else { throw site.parent.refusal(Self.inherited(path)) }
    // The earlier values of a repeated key go first, or the last of them would come into effect.
    while let earlier = site.node.shadowed {
      let splices = try syntax.remove(at: Site(text: text, trail: site.trail.dropLast() + [earlier], path: path))
      let (before, count) = (value, text.count)
      try commit(splices, at: site) { $0.value == before }
      guard text.count < count else { throw site.refusal("\(path) is repeated in a way that cannot be undone") }
      site = self.site(along: path)
    }
    guard site.node.layout == .dotted else { return try commit(syntax.remove(at: site), meaning: .remove(path)) }
    for key in site.node.keys { try remove(path.appending(.key(key))) }
  }

  private mutating func move(_ path: ConfigPath, to destination: Int) throws(DocumentError) {
    guard let source = path.steps.last?.index, source != destination else { return }
    let splices = try syntax.move(from: source, to: destination, inList: ownSite(path.parent))
    try commit(splices, meaning: .move(path, to: destination))
  }

  private mutating func rename(_ path: ConfigPath, to name: String) throws(DocumentError) {
    let site = try ownSite(path.parent, then: path)
    for splices in Renaming(at: site, to: name, isTextual: format.isTextual).attempts {
      if (try? commit(splices, meaning: .rename(path, to: name))) != nil { return }
    }
    try addKey(path.parent.appending(.key(name)), site.node.value)
    try remove(path)
  }

  /// The site of `path`, provided that the text of `container` is its own and not an anchor's.
  private func ownSite(_ container: ConfigPath, then path: ConfigPath? = nil) throws(DocumentError) -> Site {
    var site = site(along: container)
    while !site.path.isRoot {
      if let alias = site.node.alias {
        throw site.refusal(
          "\(site.path) is an alias of &\(alias.name); change the value there, or set \(site.path) as a whole")
      }
      if site.parent.node.inherits(site.node) { throw site.parent.refusal(Self.inherited(site.path)) }
      site = site.parent
    }
    return self.site(along: path ?? container)
  }

  private static func inherited(_ path: ConfigPath) -> String {
    "\(path) comes from a merge key (<<); change it at its anchor, or set \(path) as a whole"
  }

  private mutating func commit(_ splices: [Splice], meaning edit: ConfigEdit) throws(DocumentError) {
    let site = site(along: edit.path)
    try commit(splices, at: site) { (try? Intention(edit, at: site).isMet(by: $0)) == true }
  }

  /// Takes the spliced text if it reads back as intended.
  private mutating func commit(_ splices: [Splice], at site: Site, if isIntended: (Node) -> Bool) throws(DocumentError)
  {
    let newText = text.applying(splices)
    guard !newText.bytes.contains(0), encoding.isEvident(in: newText), let newRoot = try? syntax.parse(newText),
      isIntended(newRoot)
    else {
      let place = site.path.isRoot ? "the file" : site.path.description
      throw site.refusal("this change to \(place) would also change something else, because of how it is written")
    }
    (text, root) = (newText, newRoot)
  }
}
