import KnobsDescription
import KnobsDocument

/// The model of a `Codable` struct. Changes to ``config`` go down to the store as edits, and the store's values come
/// up into it.
@MainActor
package final class StructModel<Config: Codable & Equatable>: FormModel {
  package let config: Observable<Config>
  package let defaults: Config

  private(set) weak var target: (any EditTarget)?
  private(set) var contents: Contents
  private(set) var last: Reading = Reading()

  private let encodedDefaults: ConfigValue?
  private var pages: [Form.Page] = []
  private var fields: [FieldSetting<Config>] = []

  /// The config as the store last saw it. What differs from this is a change to be sent.
  private var known: ConfigValue?

  /// Whether the config may differ from what the store's values give, although those have not changed.
  private var isStale: Bool = true

  package init(defaults: Config, pages: [Page<Config>], format: ConfigFormat, target: any EditTarget) {
    self.defaults = defaults
    self.target = target
    config = Observable(defaults)
    contents = Contents(emptyIn: format)
    encodedDefaults = ConfigValue(encoding: defaults)
    known = encodedDefaults
    self.pages = pages.map { $0.resolved(in: self) }
    fields = self.pages.flatMap(\.groups).flatMap(\.settings).compactMap { $0 as? FieldSetting<Config> }
    // The first hears of every change. The second hears of each edit by a user, also of one that changes nothing; after
    // the first it finds nothing left to send.
    config.subscribe(self) { model, _, _ in model.sendChanges() }
    config.handleUserEdits { [weak self] in self?.sendChanges(editing: $0) }
  }

  var traits: FormatTraits { contents.document.format.traits }

  package func reading(of new: Contents) -> Reading {
    let old = contents
    contents = new
    let wasInEffect = last.valuesInEffect
    let isFromOutside = new.outsideChanges != old.outsideChanges
    if isStale || new.values != old.values { load(new.values) }
    if isFromOutside { discardItems(movedSince: wasInEffect) }
    // Only a list's rows depend on the values, and rows must not come and go while the user types.
    let hasSettled = !new.isMidEdit && (old.isMidEdit || new.revision != old.revision)
    if hasSettled || isFromOutside {
      last.form = Form { [pages] in pages.map { $0.renewed() } }
    }
    return last
  }

  package func setting(at key: ConfigPath) -> (any Setting)? {
    if let field = fields.first(where: { $0.key == key }) { return field }
    return value(at: key) == nil ? nil : FieldSetting(withoutRowAt: key, in: self)
  }

  package func value(at key: ConfigPath) -> ConfigValue? {
    last.valuesInEffect[key] ?? contents.values[key]
  }

  package func hidesValue(at path: ConfigPath) -> Bool {
    fields.contains { $0.isSecret && $0.keys.contains(path) }
  }

  package func unfinished(since saved: ConfigValue) -> ValueProblem? { nil }
  package var doubts: [ValueProblem] { [] }

  /// The keys of a field, whether or not it has a row.
  package func keys<Value: Codable>(of keyPath: WritableKeyPath<Config, Value>) -> [ConfigPath] {
    if let field = fields.first(where: { $0.keyPath == keyPath }) { return field.keys }
    let present = config.value[keyPath: keyPath]
    let dictionaries = (try? EncodedValue(config.value).dictionaries) ?? []
    let probes = [present] + probes(around: present)
    return findKeys(of: keyPath, in: defaults, probes: probes).map { key in
      let around = dictionaries.filter(key.starts(with:))
      return around.min { $0.steps.count < $1.steps.count } ?? key
    }
  }

  /// Takes keys out of the file, and with them any bad value that stands where their table should.
  package func reset(_ keys: [ConfigPath]) throws(Refusal) {
    sendChanges()
    target?.endGestures()
    let blockers = last.problems.map(\.path).filter { path in
      keys.contains { $0.starts(with: path) }
    }
    try target?.submit((keys + blockers).filter { !$0.isRoot }.map { .remove($0) })
  }

  /// Hands the store what has changed in the config. Inside a transaction, it has not heard of that yet.
  ///
  /// A user's edit of the field at `keyPath` sets its key even when the value stays what it was.
  package func sendChanges(editing keyPath: AnyKeyPath? = nil) {
    do throws(Refusal) {
      let encoded = try encode(config.value)
      let edits = edits(toReach: encoded, editing: keyPath)
      // The store answers with a reading before `submit` returns, so all must be noted by then.
      known = encoded.value
      guard !edits.isEmpty else { return }
      let broken = problems(inFields: encoded.value ?? .null).first { problem in
        edits.contains { $0.path.overlaps(problem.path) }
      }
      if let broken { throw .value(broken) }
      isStale = true
      try target?.submit(edits)
    } catch {
      // The reading that follows puts the config back.
      isStale = true
      target?.report(error)
    }
  }

  /// Why the file's format cannot hold this config.
  func refusal(of candidate: Config, editing keyPath: AnyKeyPath?) -> Refusal? {
    guard let encoded = try? encode(candidate) else { return nil }
    return target?.refusal(of: edits(toReach: encoded, editing: keyPath))
  }

  /// Sets a key in the file, unless loading would then find a problem there.
  func set(_ key: ConfigPath, to value: ConfigValue) throws(Refusal) {
    let edits: [ConfigEdit] = [.set(key, value)]
    if let values = try? contents.values.applying(edits),
      let problem = decode(values).problems.first(where: { $0.path.starts(with: key) })
    {
      throw .value(problem)
    }
    try target?.submit(edits)
  }

  private func discardItems(movedSince old: ConfigValue) {
    for field in fields {
      guard let key = field.key else { continue }
      field.discardItems(after: ListChange(from: old[key], to: last.valuesInEffect[key]))
    }
  }

  private func encode(_ config: Config) throws(Refusal) -> EncodedValue {
    do {
      return try EncodedValue(config)
    } catch {
      throw .value(ValueProblem(at: .root, EntryAdvice.notEncodable("\(error)")))
    }
  }

  private func edits(toReach new: EncodedValue, editing keyPath: AnyKeyPath?) -> [ConfigEdit] {
    let touched = keyPath.flatMap { keyPath in fields.first { $0.keyPath == keyPath }?.key }
    return FieldChanges(from: known, to: new, file: contents.values, touching: touched).edits
  }

  private func load(_ values: ConfigValue) {
    let (loaded, problems) = decode(values)
    // Decoding would reset the fields that are not coded, so a config that is already right is left alone.
    if ConfigValue(encoding: loaded) != ConfigValue(encoding: config.value) { config <~ loaded }
    known = ConfigValue(encoding: config.value)
    isStale = false
    last.problems = problems
    last.valuesInEffect = known ?? .emptyTable
  }

  private func decode(_ values: ConfigValue) -> (config: Config, problems: [ValueProblem]) {
    var usable = traits.isTextual ? values.typed(like: typeGuide) : values
    let broken = problems(inFields: usable)
    for problem in broken { try? usable.apply(.remove(problem.path)) }
    guard let decoded = try? usable.decoded(as: Config.self, over: encodedDefaults) else {
      return (defaults, broken + [ValueProblem(at: .root, EntryAdvice.notDecodable)])
    }
    return (decoded.value, broken + decoded.problems)
  }

  /// What the rows' limits have against the values.
  private func problems(inFields values: ConfigValue) -> [ValueProblem] {
    fields.compactMap { field in
      guard let key = field.key, let value = values[key]?.nonNull else { return nil }
      return field.problem(with: value)
    }
  }

  /// A value of the right type for each key: its default, or for an optional number, any number.
  private var typeGuide: ConfigValue? {
    var guide = encodedDefaults
    for field in fields where field.defaultValue == nil && field.variant?.kind.isNumber == true {
      if let key = field.key { try? guide?.apply(.set(key, .integer(0))) }
    }
    return guide
  }
}

extension Form.Page {
  /// The same page, without what has been worked out from the values.
  fileprivate func renewed() -> Form.Page { Form.Page(title: title, icon: icon, groups: groups) }
}
