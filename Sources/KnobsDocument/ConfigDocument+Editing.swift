/// Breaks an edit down into the elementary ones that a ``FormatSyntax`` knows, and checks each.
extension ConfigDocument {
  /// Up to this many bytes, scanning the text again takes less time than there is between two keys.
  private static let smallSize: Int = 1 << 16
  private static let fewEdits: Int = 32

  /// Makes all of the edits or none. Of many, or in a large file, those that are independent of each other share one scan.
  package mutating func apply(_ edits: [ConfigEdit]) throws(DocumentError) {
    var copy = self
    var rest = edits[...]
    var limit = edits.count
    while let first = rest.first {
      let isCostly = text.count > Self.smallSize || edits.count > Self.fewEdits
      let batch = EditBatch(of: isCostly && limit > 1 ? rest.prefix(limit) : [], in: copy)
      if batch.count < 2 {
        do { try copy.apply(first) } catch { throw error.about(first.path) }
      } else if (try? copy.commit(batch.splices, meaning: batch.edits)) == nil {
        // One of them needs more than its splices, or is refused. It is found by halving.
        limit = batch.count / 2
        continue
      }
      rest.removeFirst(max(1, batch.count))
      limit = min(limit * 2, rest.count)
    }
    self = copy
  }

  package mutating func apply(_ edit: ConfigEdit) throws(DocumentError) {
    var copy = self
    do throws(DocumentError) {
      if let reason = format.foreignReason { throw DocumentError(.foreign(reason)) }
      _ = try value.applying([edit])
      switch edit {
      case .set(let path, let new): try copy.set(path, to: new)
      case .write(let path, let new, let options):
        copy = try DirectedWrite(path: path, value: new, options: options).applied(to: self)
      case .remove(let path): try copy.remove(path)
      case .insert(let path, let new): try copy.insert(new, at: path)
      case .move(let path, let destination): try copy.move(path, to: destination)
      case .rename(let path, let name): try copy.rename(path, to: name)
      }
    } catch {
      throw error.located(at: site(along: edit.path).location)
    }
    self = copy
  }

  /// How a plain value would read back if it were set, or why the format cannot hold it. This is quick enough for
  /// each keystroke: in a large file it spells the value for its place, but does not scan the whole text again.
  package func trial(of new: ConfigValue, at path: ConfigPath) throws(DocumentError) -> ConfigValue {
    guard text.count > Self.smallSize else {
      var copy = self
      try copy.apply(.set(path, new))
      return copy.value[path] ?? new
    }
    do {
      let stored = try stored(new, at: path)
      if value[path] != nil {
        _ = try syntax.replace(at: ownSite(path.parent, then: path), with: stored)
      } else if let key = path.lastKey, value[path.parent]?.table != nil {
        _ = try syntax.add(key, stored, toTable: ownSite(path.parent))
      }
      return stored
    } catch {
      throw error.located(at: site(along: path).location)
    }
  }

  var syntax: any FormatSyntax { format.syntax }

  func stored(_ new: ConfigValue, at path: ConfigPath) throws(DocumentError) -> ConfigValue {
    let site = site(along: path)
    let old = site.path == path ? site.node.value : nil
    var stored = try syntax.shaped(syntax.stored(new, over: old), at: path)
    if old != nil { stored = syntax.adapted(stored, toReplace: site) }
    // A program that reads a float may refuse an integer.
    guard let number = stored.number, old?.type == .number else { return stored }
    return .number(number.asFloat)
  }

  private mutating func set(_ path: ConfigPath, to given: ConfigValue) throws(DocumentError) {
    guard value[path] != given else { return }
    let new = try stored(given, at: path)
    if let toggle = CommentToggle(at: path, to: new, in: self), try apply(toggle) { return }
    guard let old = value[path] else { return try add(new, at: path) }
    guard new != old else { return }
    let site = site(along: path)
    guard !site.isInherited else { return try addKey(path, new) }
    let edits = ConfigValue.edits(from: old, to: new, at: path)
    // The last of a key's repetitions is no item that could be removed.
    let emptiesRepetitions = site.node.layout == .implied && new == .list([])
    if site.node.alias != nil || emptiesRepetitions || edits == [.set(path, new)] {
      return try replace(path, with: new)
    }
    // A tag can be written only while the file has it, so the values that have one are replaced last.
    var (first, last) = ([ConfigEdit](), [ConfigEdit]())
    for edit in edits {
      if case .set(let path, _) = edit, tag(at: path) != nil { last.append(edit) } else { first.append(edit) }
    }
    try apply(first + last)
    if value[path] == nil { try add(new, at: path) }
  }

  /// Returns whether that was all to do.
  private mutating func apply(_ toggle: CommentToggle) throws(DocumentError) -> Bool {
    guard !toggle.isOn else { return toggle.uncommenting.map { attempt([$0], meaning: toggle.edit) } ?? false }
    if let marks = toggle.commenting { try commit(marks, meaning: toggle.edit) } else { try remove(toggle.edit.path) }
    return true
  }

  private mutating func replace(_ path: ConfigPath, with new: ConfigValue) throws(DocumentError) {
    let site = try ownSite(path.parent, then: path)
    try site.requireKnownEnd()
    if let splices = try syntax.replace(at: site, with: new) {
      return try commit(splices, meaning: .set(path, new))
    }
    guard !path.isRoot else { throw DocumentError(.rootCannotBecome(new.type)) }
    // Of two repetitions, the one that stays would be no list meanwhile.
    if let index = path.lastIndex, site.parent.node.layout == .implied, site.parent.node.childCount == 2 {
      try insert(new, at: path)
      return try remove(path.parent.appending(.index(index + 1)))
    }
    try remove(path)
    if path.lastIndex == nil { try add(new, at: path) } else { try insert(new, at: path) }
  }

  /// Adds a value with the tables and lists around it that are missing.
  private mutating func add(_ new: ConfigValue, at path: ConfigPath) throws(DocumentError) {
    let site = site(along: path)
    let missing = path.steps.dropFirst(site.path.steps.count)
    guard site.node.scalar == nil, let first = missing.first else {
      return try set(site.path, to: nested(new, in: missing))
    }
    let place = site.path.appending(first)
    let inner = try syntax.shaped(nested(new, in: missing.dropFirst()), at: place)
    if first.key == nil { try insert(inner, at: place) } else { try addKey(place, inner) }
  }

  func nested(_ value: ConfigValue, in steps: ArraySlice<ConfigPath.Step>) throws(DocumentError) -> ConfigValue {
    let outermost = steps.reversed().reduce(value) { inner, step in
      guard let key = step.key else { return .list([inner]) }
      return .table(ConfigTable([(key, inner)]))
    }
    return try syntax.stored(outermost, over: nil)
  }

  private mutating func addKey(_ path: ConfigPath, _ new: ConfigValue) throws(DocumentError) {
    let splices = try syntax.add(path.lastKey ?? "", new, toTable: ownSite(path.parent))
    let meaning = ConfigEdit.set(path, new)
    if let moved = placedUnderDefault(splices, for: path, among: commentedDefaults), attempt([moved], meaning: meaning)
    {
      return
    }
    try commit(splices, meaning: meaning)
  }

  /// A new line of one key, moved to right under that key's commented-out default.
  func placedUnderDefault(
    _ splices: [Splice], for path: ConfigPath, among defaults: @autoclosure () -> [CommentedDefault]
  ) -> Splice? {
    guard splices.count == 1, let splice = splices.first else { return nil }
    guard splice.range.isEmpty, splice.bytes.contains(where: \.isLineEnd) else { return nil }
    let lines = splice.bytes.split(whereSeparator: \.isLineEnd)
    guard lines.count == 1 else { return nil }
    let line = String(decoding: lines[0], as: UTF8.self)
    let comment = defaults().last { $0.path == path }
    return comment.map { text.insertLines([line], below: $0.offset) }
  }

  private mutating func insert(_ given: ConfigValue, at path: ConfigPath) throws(DocumentError) {
    let new = try syntax.shaped(syntax.stored(given, over: nil), at: path)
    guard value[path.parent]?.table == nil else { throw DocumentError(.notAList(path.parent, .table)) }
    guard var items = value[path.parent]?.list, let index = path.lastIndex else { return try add(new, at: path) }
    if let splices = try syntax.insert(new, at: index, inList: ownSite(path.parent)) {
      return try commit(splices, meaning: .insert(path, new))
    }
    items.insert(new, at: index)
    try replace(path.parent, with: .list(items))
  }

  private mutating func remove(_ path: ConfigPath) throws(DocumentError) {
    guard value[path] != nil else { return }
    let found = try ownSite(path.parent, then: path)
    guard !found.isInherited else { throw found.parent.refusal(.inherited(path)) }
    try found.requireKnownEnd()
    // Lines of keys and values go all at once, since the first of them gives the key its spelling.
    if syntax.lineDialect == nil { try removeOverriddenValues(of: path) }
    let site = site(along: path)
    guard site.node.layout == .dotted else { return try commit(syntax.remove(at: site), meaning: .remove(path)) }
    for key in site.node.keys { try remove(path.appending(.key(key))) }
  }

  /// The earlier values of a repeated key go first, or the last of them would come into effect.
  private mutating func removeOverriddenValues(of path: ConfigPath) throws(DocumentError) {
    while case let site = site(along: path), let earlier = site.node.shadowed {
      let trail = site.trail.dropLast() + [earlier]
      let splices = try syntax.remove(at: EditSite(text: text, trail: Array(trail), path: path))
      let (before, size) = (value, text.count)
      try commit(splices, at: site) { $0.value == before }
      guard text.count < size else { throw site.refusal(.unremovableDuplicate(path)) }
    }
  }

  private mutating func move(_ path: ConfigPath, to destination: Int) throws(DocumentError) {
    let list = try ownSite(path.parent)
    let position = path.lastIndex ?? path.lastKey.flatMap(list.node.keys.firstIndex)
    guard let source = position, source != destination else { return }
    try list.requireKnownEnd()
    let splices = try syntax.move(from: source, to: destination, inList: list)
    try commit(splices, meaning: .move(path, to: destination))
  }

  private mutating func rename(_ path: ConfigPath, to name: String) throws(DocumentError) {
    let site = try ownSite(path.parent, then: path)
    if !site.node.isSection { try syntax.validate(newKey: name) }
    let renaming = KeyRenamer(at: site, to: name, isTextual: format.traits.isTextual)
    for splices in renaming.attempts {
      if attempt(splices, meaning: .rename(path, to: name)) { return }
    }
    try addKey(path.parent.appending(.key(name)), site.node.value)
    try remove(path)
  }

  /// The site of `path`, provided that the text of `container` is its own and not an anchor's.
  func ownSite(_ container: ConfigPath, then path: ConfigPath? = nil) throws(DocumentError) -> EditSite {
    var outer = site(along: container)
    while !outer.path.isRoot {
      if let alias = outer.node.alias {
        throw outer.refusal(.insideAlias(outer.path, anchor: alias.name))
      }
      if outer.isInherited { throw outer.parent.refusal(.inherited(outer.path)) }
      outer = outer.parent
    }
    return site(along: path ?? container)
  }

  private mutating func attempt(_ splices: [Splice], meaning edit: ConfigEdit) -> Bool {
    (try? commit(splices, meaning: edit)) != nil
  }

  private mutating func commit(_ splices: [Splice], meaning edit: ConfigEdit) throws(DocumentError) {
    try commit(splices, meaning: [edit])
  }

  private mutating func commit(_ splices: [Splice], meaning edits: [ConfigEdit]) throws(DocumentError) {
    let site = site(along: edits.last?.path ?? .root)
    let postcondition = EditPostcondition(edits: edits, site: site, takesAnyReading: format.traits.hasUnknownReader)
    try commit(splices, at: site) { (try? postcondition.isMet(by: $0)) == true }
  }

  /// Takes the spliced text if it reads back as intended.
  mutating func commit(_ splices: [Splice], at site: EditSite, if isIntended: (Node) -> Bool)
    throws(DocumentError)
  {
    guard !losesBytes(by: splices) else { throw site.refusal(.copiesInvalidText) }
    let newText = text.applying(splices)
    guard !newText.bytes.contains(0), encoding.isEvident(in: newText), let newRoot = try? syntax.parse(newText) else {
      throw site.refusal(.sideEffect(site.path))
    }
    newRoot.shareKeys(with: root)
    guard isIntended(newRoot) else { throw site.refusal(.sideEffect(site.path)) }
    text = newText
    root = newRoot
  }
}
