import KnobsDescription
import KnobsDocument

/// What a row says about a key of a file, and what can be done to it.
@MainActor
struct FileSettingStatus {
  let value: DescribedValue
  /// Whether the user has added the key, but not given it a value yet.
  var isPending: Bool = false

  var title: String {
    switch path.steps.last {
    case nil:
      let keys = (value.table.map { $0.named + $0.documented } ?? []) + (value.held?.table?.keys ?? [])
      let isTaken = keys.contains { $0.utf8.count == 7 && $0.lowercased() == "general" }
      return isTaken ? GeneratedTitle.topLevel : GeneratedTitle.general
    case .index(let index):
      return GeneratedTitle.item(at: index)
    case .key(let key) where value.provenance == .entry || value.provenance == .unknown:
      return key.isEmpty ? TitleFormatter.empty : key
    case .key(let key):
      return description.title ?? TitleFormatter.readable(key)
    }
  }

  var origin: ValueOrigin {
    if value.isSet { return .file }
    if value.inForce?.isInherited == true { return .inherited }
    if value.provenance == .item, value.held != nil { return .byDefault }
    if description.isCommentedOut { return .commentedOut }
    if isPending { return .pending }
    return value.defaultValue == nil && value.held == nil ? .nowhere : .byDefault
  }

  var position: ItemPosition? {
    let siblings = value.parent?.variant.details.isTuple == true ? nil : value.parent?.members
    if let index = path.lastIndex { return siblings?.list.map { ItemPosition(index: index, count: $0.count) } }
    guard let table = siblings?.table, table.isOrdered, let key = path.lastKey else { return nil }
    return table.keys.firstIndex(of: key).map { ItemPosition(index: $0, count: table.count) }
  }

  var availableActions: Set<AvailableAction> {
    guard !description.isLocked, value.parent?.variant.details.isTuple != true else { return [] }
    let (isSet, provenance, position) = (value.isSet, value.provenance, position)
    var availableActions = position?.moves ?? []
    if !path.isRoot, isSet || isPending || provenance == .item || value.inForce?.isRemovable == true {
      availableActions.insert(.reset)
    }
    if isSet, value.held != nil, [.entry, .found, .unknown].contains(provenance) { availableActions.insert(.rename) }
    if isSet, provenance == .item, position != nil { availableActions.insert(.duplicate) }
    if !isSet, let fallback = value.defaultValue, fallback.table == nil { availableActions.insert(.setDefault) }
    if description.isNullable, value.traits.hasNull, value.held != .null { availableActions.insert(.setNull) }
    if !description.isEnforced, kind.isNumber || kind == .date { availableActions.insert(.useText) }
    if value.context.sources.isEnforced { availableActions.insert(.overrule) }
    if let expansion { availableActions.insert(expansion == .literal ? .expand : .keepLiteral) }
    if kind == .list, !value.variant.details.isTuple { availableActions.insert(.addItem) }
    if value.table?.takesNewKeys == true { availableActions.insert(.addKey) }
    if kind == .table, value.holdsNamedBlocks { availableActions.insert(.addBlock) }
    if kind == .table, path.isRoot, value.traits.needsSections { availableActions.insert(.addOnlySections) }
    return availableActions
  }

  var takesSections: Bool {
    // Where the grammar names its blocks, there are no others.
    guard value.table?.takesNewKeys == true, !value.holdsNamedBlocks, value.traits.blockKeys.isEmpty else {
      return false
    }
    let new = value.child(.key("_")).description
    return new.likeliest?.kind != .table && new.variants.contains { $0.kind == .table }
  }

  var alternatives: [Variant] {
    // A guessed table's keys would be lost with its type, so that takes removing it first.
    if !description.isEnforced, kind == .table, value.isSet { return [] }
    return description.variants.count > 1 ? description.variants : []
  }

  /// A name that the manual lacks is always worth a warning, and a value once the user has entered it.
  func warning(isEdited: Bool, isSecret: @autoclosure () -> Bool) -> ValueWarning? {
    let sources = value.context.sources
    let isNamed = (value.isSet || isPending) && kind != .table && value.provenance != .item
    if isNamed, let unknown = sources.warning(about: path) { return unknown }
    guard isEdited else { return nil }
    let text = isSecret() ? nil : value.shown?.string
    return text.flatMap { sources.warning(about: $0, at: path) }
  }

  func facts(defaultLabel: @autoclosure () -> String?) -> [SettingFact] {
    let tag = kind.isContainer ? value.context.file.document.tag(at: path).map(SettingFact.tagged) : nil
    let marks = [
      tag, isLocked ? .locked : nil, description.isDeprecated ? .deprecated : nil,
      expansion == .literal ? .notExpanded : nil,
    ]
    return ([summary] + marks + [stateFact(defaultLabel)]).compactMap { $0 }
  }

  var isLocked: Bool { description.isLocked || (!kind.isContainer && value.context.file.document.isLocked(at: path)) }

  private var expansion: Expansion? {
    kind == .text && value.shown == value.held ? value.context.file.document.expansion(at: path) : nil
  }

  private var path: ConfigPath { value.path }
  private var kind: ValueKind { value.kind }
  private var description: SettingDescription { value.description }

  private func stateFact(_ defaultLabel: () -> String?) -> SettingFact? {
    if value.held == .null { return .isNull }
    switch origin {
    case .file, .inherited: return defaultLabel().map(SettingFact.hasDefault)
    case .commentedOut:
      return .commentedOut(
        hint: description.hint
          ?? (kind == .toggle && value.currentValue == nil ? value.defaultValue?.plainText : nil))
    case _ where value.currentValue != nil: return nil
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
    guard kind.isContainer else { return nil }
    guard let members = value.members else {
      return kind == .table && !isPending && origin != .inherited ? .notSet : nil
    }
    func shown(_ step: ConfigPath.Step) -> ConfigValue {
      let member = members[step] ?? .null
      return member.isScalar ? value.context.file.masker.masking(member, at: path.appending(step)) : member
    }
    if let items = members.list {
      return .items(count: items.count, first: items.indices.prefix(12).map { shown(.index($0)) })
    }
    guard let table = members.table else { return nil }
    let keys = table.keys.prefix(8).filter { value.variant.details.tags[$0] == nil }
    return .pairs(keys, keys.map { shown(.key($0)) })
  }
}
