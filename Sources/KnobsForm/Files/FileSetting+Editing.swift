import KnobsDocument
import KnobsSchema

/// What a user can do to a setting besides typing in its control. Each action throws what the schema has against it.
extension FileSetting {
  /// Whether the key may be set to null, which for most programs differs from leaving it out.
  package var takesNull: Bool { shape.isNullable && (source?.format == .json || source?.format == .yaml) }

  package var isNull: Bool { held == .null }

  /// How many items the list around this one has.
  package var siblingCount: Int { parent?.contents?.list?.count ?? 0 }

  package func set(_ value: ConfigValue) throws(InvalidValue) {
    try perform(.set(path, spelled(value)))
  }

  package func remove() throws(InvalidValue) {
    parent?.pending.removeAll { $0 == path.steps.last }
    if held != nil { try perform(.remove(path)) }
    forget()
  }

  /// Returns the new key.
  package func rename(to name: String) throws(InvalidValue) -> ConfigPath {
    guard !name.isEmpty else { throw InvalidValue("Enter a name") }
    let renamed = path.parent.appending(.key(name))
    guard renamed != path else { return path }
    try perform(.rename(path, to: name))
    return renamed
  }

  /// Returns the item's new key.
  package func move(by distance: Int) throws(InvalidValue) -> ConfigPath {
    let destination = (path.steps.last?.index ?? 0) + distance
    try perform(.move(path, to: destination))
    forget()
    return path.parent.appending(.index(destination))
  }

  /// Takes another alternative. A value that is set is carried over, or replaced if the new control needs no typing.
  package func pick(_ variant: Variant) {
    guard variant !== self.variant, let new = replaced(by: variant) else { return }
    if let old = held, !variant.fits(new.read(old)) {
      let carried = [new.carriedOver(old), new.starter].compactMap { $0 }
      _ = carried.first { (try? new.perform(.set(path, new.spelled($0)), isStart: true)) != nil }
    }
    new.valueWhenPicked = new.held
    source?.onChange()
  }

  /// The values that a text may mean under the schema, likeliest first.
  package func readings(of text: String) -> [ConfigValue] {
    let json = (try? ConfigValue(json: text)).flatMap { value in
      value == .null ? (takesNull ? value : nil) : value.isScalar ? nil : value
    }
    let takesText = shape.variants.contains { $0.kind == .text }
    let typed = shape.variants.filter { $0.kind != .list }.compactMap { $0.reading(of: text) }.filter {
      !takesText || $0.plainText == text
    }
    let plain = held.map { if case .date = $0 { .date(text) } else { .string(text) } } ?? ConfigValue.string(text)
    let asItIs = variant.kind == .text && held?.string != nil && json == nil ? [plain] : []
    return (asItIs + typed.sorted { $0.bool == nil && $1.bool != nil } + [json, plain].compactMap { $0 }).map(spelled)
  }

  /// The edits that bring `edit` about. An unset list is written whole, and a new table with the keys that mark it.
  package func edits(for edit: ConfigEdit) -> [ConfigEdit] {
    guard let source else { return [] }
    var edits: [ConfigEdit] = []
    for outer in sequence(first: self, next: \.parent).reversed() where outer.path.steps.count < edit.path.steps.count {
      let present = source.values.value[outer.path]
      if outer.variant.kind == .list, present?.list == nil || source.format.isTextual {
        var list = outer.contents.flatMap { $0.list == nil ? nil : $0 } ?? .list([])
        let inner = sequence(first: self, next: \.parent).prefix { $0 !== outer }.reversed().flatMap {
          $0.tagEdits(for: edit)
        }
        guard (inner + [edit]).allSatisfy({ (try? list.apply($0.relative(toDepth: outer.path.steps.count))) != nil })
        else { break }
        // A repeated key has no way to be an empty list.
        return edits + [list == .list([]) && source.format.isTextual ? .remove(outer.path) : .set(outer.path, list)]
      }
      edits += outer.tagEdits(for: edit)
    }
    return edits + [edit]
  }

  /// A value as this file would have it: `yes` for true where that is its word, and `2` for a whole number.
  func spelled(_ value: ConfigValue) -> ConfigValue {
    guard let format = source?.format else { return value }
    let model = held ?? spelledDefault
    if let flag = value.bool, format.isTextual || !isTyped, let word = model?.string.flatMap(SwitchWord.init),
      variant.kind == .toggle || format.isTextual
    {
      return .string(word.word(for: flag))
    }
    if case .decimal = variant.kind, let whole = value.number?.exactly(Int64.self), abs(Double(whole)) < 9e15,
      model.map({ read($0).number?.isInteger == true }) ?? (format != .toml)
    {
      return format.isTextual ? .string(String(whole)) : .integer(whole)
    }
    return format.isTextual && value.isScalar ? .string(value.plainText) : value
  }

  /// Puts a setting of another variant in this one's place.
  func replaced(by variant: Variant) -> FileSetting? {
    guard let source else { return nil }
    let new =
      path.steps.last.map { parent?.makeChild($0, variant: variant) } ?? FileSetting(rootOf: source, variant: variant)
    if let step = path.steps.last { parent?.children[step] = new } else if let new { source.replaceRoot(by: new) }
    return new
  }

  func makeAdder() -> Setting {
    let isKeyed = variant.kind == .table
    let control = Control.add(isKeyed: isKeyed) { [weak self] (name) throws(InvalidValue) in
      try self?.add(isKeyed ? .key(name) : .index(self?.contents?.list?.count ?? 0)) ?? .root
    }
    return Setting(title: path.isRoot ? "the file" : title, description: nil, control: control)
  }

  /// A value to begin with, where the control has no empty state that the user could type into.
  private var starter: ConfigValue? {
    if let defaultValue, variant.fits(defaultValue), variant.kind != .table { return defaultValue }
    switch variant.kind {
    case .toggle: return .bool(true)
    case .choice(let choices):
      return choices.map(\.value).first { role != .item || parent?.contents?.list?.contains($0) != true }
        ?? choices.first?.value
    case .list: return source?.format.isTextual == true ? nil : .list([])
    case .table:
      let required = variant.requiredKeys.compactMap { key in child(.key(key))?.defaultValue.map { (key, $0) } }
      return source?.format.isTextual == true
        ? nil : .table(ConfigTable(required + variant.tags.map { ($0.key, $0.value) }))
    default: return nil
    }
  }

  private func carriedOver(_ old: ConfigValue) -> ConfigValue? {
    switch variant.kind {
    case .text: return old.isScalar && old != .null ? .string(old.plainText) : nil
    case .list: return old.isScalar && old != .null ? .list([old]) : nil
    case .table:
      let kept = old.table?.filter { variant.declaredKeys.contains($0.key) }.map { ($0.key, $0.value) } ?? []
      return kept.isEmpty ? nil : .table(ConfigTable(kept + variant.tags.map { ($0.key, $0.value) }))
    default:
      let single = old.list.map { $0.count == 1 ? $0[0] : old } ?? old
      return variant.reading(of: single.plainText).flatMap { variant.fits($0) ? $0 : nil }
    }
  }

  private func add(_ step: ConfigPath.Step) throws(InvalidValue) -> ConfigPath {
    guard step != .key("") else { throw InvalidValue("Enter a name") }
    guard contents?[step] == nil else { throw InvalidValue("There is a key of this name already") }
    children[step] = nil
    guard let new = child(step) else { return path }
    if let problem = source?.objection(to: new.edits(for: .set(new.path, new.starter ?? .string(""))), isStart: true),
      step.key != nil
        ? new.role == .stranger || problem.advice.hasPrefix("This name") : problem.path == path && new.starter != nil
    {
      throw InvalidValue(problem.advice)
    }
    if let starter = new.starter { try? new.perform(.set(new.path, new.spelled(starter)), isStart: true) }
    if new.held == nil, !pending.contains(step) { pending.append(step) }
    source?.onChange()
    return new.path
  }

  private func tagEdits(for edit: ConfigEdit) -> [ConfigEdit] {
    guard held == nil, variant.kind == .table, path != edit.path else { return [] }
    return variant.tags.map { .set(path.appending(.key($0.key)), $0.value) }
  }

  private func perform(_ edit: ConfigEdit, isStart: Bool = false) throws(InvalidValue) {
    let edits = edits(for: edit)
    if let problem = source?.objection(to: edits, isStart: isStart) { throw InvalidValue(problem.advice(about: path)) }
    source?.apply(edits)
  }

  /// After a list has shifted, what was picked for an index belongs to another item.
  private func forget() {
    let source = source
    if role == .item {
      parent?.discardChildren()
    } else if !alternatives.isEmpty, let step = path.steps.last {
      parent?.children[step] = nil
    }
    source?.onChange()
  }
}
