import KnobsDocument
import KnobsForm
import KnobsPrograms
import KnobsText

/// What one version has changed, in the terms of the featured pages where they have any. Secrets are hidden.
@MainActor
package struct ChangeSummary {
  /// Nil is no value, and an empty text one that is not worth showing.
  package struct Difference {
    package let name: String
    package let old: String?
    package let new: String?
    /// Where the key is one of the Desktop page. The values are then that page's choices.
    package var aspect: DesktopAspect?
  }

  private let source: ConfigSource
  private let masker: SecretMasker
  /// Before and after.
  private let documents: [ConfigDocument]
  private let values: [ConfigValue]
  private let rows: [(title: String, row: CommonRow)]

  init(from old: ConfigDocument, to new: ConfigDocument, in source: ConfigSource) {
    (self.source, documents, values) = (source, [old, new], [old.value, new.value])
    masker = source.store.messages.masker.comparing(old, new)
    rows = source.session?.descriptions?.commonGroups.flatMap(\.rows) ?? []
  }

  var differences: [Difference] {
    let changed = ConfigValue.changedKeys(from: values[0], to: values[1])
    let projected = rows.flatMap { title, row in
      row.keys.compactMap { projection(of: row, titled: title, at: $0, among: changed) }
    }
    let covered = Set(projected.flatMap(\.keys))
    return projected.map(\.difference) + changed.filter { !covered.contains($0) }.flatMap(differences)
  }

  private func projection(of row: CommonRow, titled title: String, at key: ConfigPath, among changed: [ConfigPath])
    -> (difference: Difference, keys: [ConfigPath])?
  {
    // A few colours are changes of their own, and only more of them are a new scheme.
    guard let projection = row.projection,
      case let keys = row.projectedKeys(at: key).compactMap({ try? source.resolve($0) }),
      keys.count(where: changed.contains) > keys.count / 6
    else { return nil }
    let versions = keys.map(shownValues)
    let shown = values.indices.map { version in
      let texts = versions.map { $0[version]?.plainText }
      return projection.isChosen(in: texts) ? projection.value(of: texts) : nil
    }
    return shown[0] == shown[1] ? nil : (Difference(name: title, old: shown[0], new: shown[1]), keys)
  }

  private func differences(at key: ConfigPath) -> [Difference] {
    let shown = shownValues(at: key)
    if let (aspect, known) = source.session?.profile?.desktop?.aspect(at: key) {
      let choices = shown.map { $0.flatMap { known.choice(of: $0, for: aspect) } }
      return [Difference(name: key.description, old: choices[0], new: choices[1], aspect: aspect)]
    }
    let name = name(of: key)
    guard shown.contains(where: { $0?.list != nil }) else {
      let texts = shown.map { $0.map { $0.isScalar ? $0.plainText : "" } }
      return [Difference(name: name, old: texts[0], new: texts[1])]
    }
    // Of a long list, only the items that have come or gone are of interest.
    let items = shown.map { ($0?.items ?? []).map(\.plainText) }
    let (before, after) = (Set(items[0]), Set(items[1]))
    let (gone, come) = (items[0].filter { !after.contains($0) }, items[1].filter { !before.contains($0) })
    if gone.count == 1, come.count == 1 { return [Difference(name: name, old: gone[0], new: come[0])] }
    let all =
      come.map { Difference(name: name, old: nil, new: $0) }
      + gone.map { Difference(name: "\(name): \($0)", old: $0, new: nil) }
    return all.isEmpty ? [Difference(name: name, old: "", new: "")] : all
  }

  /// Before and after, with secrets hidden.
  private func shownValues(at key: ConfigPath) -> [ConfigValue?] {
    zip(documents, values).map { document, all in all[key].map { masker.following(document).masking($0, at: key) } }
  }

  private func name(of key: ConfigPath) -> String {
    let row = rows.first { $0.row.standsForWholeKey && $0.row.keys.contains { (try? source.resolve($0)) == key } }
    if let row { return row.title }
    guard let rules = source.session?.descriptions?.bindings, rules.keys != nil, rules.isKeyed(key.parent),
      let keys = key.lastKey
    else { return masker.masking(name: key.description) }
    return masker.masking(name: KeyBindingList(rules, in: documents[1], router: nil).label(of: keys))
  }
}
