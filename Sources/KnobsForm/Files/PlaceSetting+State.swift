import KnobsDescription
import KnobsDocument

/// What a place in a file tells about itself.
extension PlaceSetting {
  var keys: [ConfigPath] { [path] }
  var keyPath: AnyKeyPath? { nil }
  var variant: Variant? { ownVariant }
  var isOptional: Bool { false }
  var isEnabled: Derived<Bool>? { nil }

  var role: SettingRole {
    if path.isRoot { return .declared }
    if path.lastIndex != nil { return .item }
    return switch description.standing {
    case .named: .declared
    case .entry: .entry
    case .unknown: .stranger
    case nil: .found
    }
  }

  var isSecret: Bool {
    if case .password = control { return true }
    guard let masker = model?.masker else { return false }
    if case .longText = control { return hasSecretInLongText }
    if kind == .raw, let held, masker.masking(held, at: path) != held { return true }
    return [.raw, .list].contains(kind) && masker.hidesAll(at: path)
  }

  var currentValue: ConfigValue? {
    guard let value = held?.nonNull.map(read) else {
      return defaultValue.flatMap { ownVariant.fits($0) ? $0 : nil }
    }
    // What the file has is shown beside the choices, even if it is none of them.
    if case .choice = kind, value.isScalar, description.variants.count == 1 {
      return value
    }
    return ownVariant.fits(value) ? value : nil
  }

  var defaultValue: ConfigValue? { description.defaultValue.map(read) }

  /// The default as it can be written to the file.
  var storableDefault: ConfigValue? {
    model?.traits.hasNull == true ? defaultValue : defaultValue?.withoutNulls
  }

  var origin: ValueOrigin {
    if model?.contents.values[path] != nil { return .file }
    // The one item of a key that is not repeated has no path of its own.
    if role == .item, held != nil {
      return parent?.isSet == true ? .file : .byDefault
    }
    if description.isCommentedOut { return .commentedOut }
    if isPending { return .pending }
    return defaultValue == nil && held == nil ? .nowhere : .byDefault
  }

  var isPending: Bool {
    guard let step = path.steps.last, let parent else { return false }
    return parent.pending.contains(step) && held == nil
  }

  var problem: SettingProblem? {
    guard let model else { return nil }
    let own = model.problems.first { $0.path == path }
    let cause = own ?? model.problems.first { $0.path.starts(with: path) }
    guard let cause else { return nil }
    var found: SettingProblem.Found?
    if let value = model.contents.values[cause.path], value.isScalar {
      found = isSecret ? .secret(value.type) : .value(model.masker.masking(value, at: cause.path))
    }
    return SettingProblem(cause: cause, rowKey: path, found: found)
  }

  var facts: [SettingFact] {
    var facts = [summary, description.isDeprecated ? .deprecated : nil, stateFact].compactMap { $0 }
    if case .slider = control { return facts }
    facts += SettingFact.limits(of: ownVariant)
    return facts
  }

  var page: Form.Page? {
    guard kind.isContainer else { return nil }
    let page = Form.Page(title: title, owner: self) { Layout.groups(of: self, rowLimit: $0) }
    page.hasSetValues = isSet && held?.isEmptyContainer == false
    return page
  }

  var alternatives: [Variant] {
    // A guessed table's keys would be lost with its type, so that takes removing it first.
    if !description.isBinding, kind == .table, isSet { return [] }
    return description.variants.count > 1 ? description.variants : []
  }

  var offers: Set<SettingOffer> {
    var offers: Set<SettingOffer> = []
    if !path.isRoot, isSet || isPending || role == .item { offers.insert(.reset) }
    if isSet, [.entry, .found, .stranger].contains(role) { offers.insert(.rename) }
    if !isSet, let defaultValue, defaultValue.table == nil {
      offers.insert(.setDefault)
    }
    if description.isNullable, model?.traits.hasNull == true, held != .null {
      offers.insert(.setNull)
    }
    if !description.isBinding, kind.isNumber || kind == .date {
      offers.insert(.useText)
    }
    if kind == .list { offers.insert(.addItem) }
    if table?.takesNewKeys == true { offers.insert(.addKey) }
    if kind == .table, holdsNamedBlocks { offers.insert(.addBlock) }
    if kind == .table, holdsOnlySections { offers.insert(.addOnlySections) }
    if model?.sources.isBinding == true { offers.insert(.overrule) }
    if let position {
      offers.formUnion(SettingOffer.moves(ofItemAt: position.index, among: position.count))
    }
    if role == .item, isSet, position != nil { offers.insert(.duplicate) }
    return offers
  }

  var caution: Caution? {
    guard let model else { return nil }
    let isNamed = (isSet || isPending) && kind != .table && role != .item
    if isNamed, let unknown = model.sources.caution(about: path) { return unknown }
    guard wasEdited, !model.contents.isMidEdit else { return nil }
    let text = isSecret ? nil : held?.string
    let slip = text.flatMap { model.sources.caution(about: $0, at: path) }
    return model.contents.document.caution(at: path) ?? slip
  }

  var rival: Rival? { kind == .table ? nil : model?.rivals(path) }

  var completions: [String] {
    guard let table else { return [] }
    return (table.completions + table.named).filter { members?[.key($0)] == nil }
  }

  var hasPosition: Bool { role == .item || position != nil }

  var position: Position? {
    if let index = path.lastIndex {
      return parent?.members?.list.map { Position(index: index, count: $0.count) }
    }
    guard let table = parent?.members?.table,
      table.isOrdered,
      let key = path.lastKey
    else { return nil }
    return table.keys.firstIndex(of: key).map { Position(index: $0, count: table.count) }
  }

  private var stateFact: SettingFact? {
    if held == .null { return .isNull }
    switch origin {
    case .file: return defaultLabel.map(SettingFact.hasDefault)
    case .commentedOut: return .commentedOut(hint: description.hint)
    case _ where currentValue != nil: return nil
    case .pending: return .notSet
    case .byDefault, .nowhere: break
    }
    return switch kind {
    case .table: nil
    case .text where description.documentation != nil: nil
    case _ where description.documentation != nil: .notSet
    // An empty text field or list of choices says "Not set" by itself.
    case .text, .choice: .defaultUnknown
    default: .notSetAndDefaultUnknown
    }
  }

  /// What a list or a table holds, in a few words.
  private var summary: SettingFact? {
    func shown(_ step: ConfigPath.Step, of members: ConfigValue) -> ConfigValue {
      let member = members[step] ?? .null
      guard member.isScalar, let model else { return member }
      return model.masker.masking(member, at: path.appending(step))
    }
    guard kind.isContainer else { return nil }
    guard let members else { return kind == .table && !isPending ? .notSet : nil }
    if let items = members.list {
      let first = items.indices.prefix(12).map { shown(.index($0), of: members) }
      return .items(count: items.count, first: first)
    }
    guard let table = members.table else { return nil }
    let keys = table.keys.prefix(8).filter { ownVariant.details.tags[$0] == nil }
    return .pairs(keys, keys.map { shown(.key($0), of: members) })
  }
}

extension SettingOffer {
  static func moves(ofItemAt index: Int, among count: Int) -> Set<SettingOffer> {
    var moves: Set<SettingOffer> = []
    if index > 0, index < count { moves.insert(.moveUp) }
    if index + 1 < count { moves.insert(.moveDown) }
    return moves
  }
}
