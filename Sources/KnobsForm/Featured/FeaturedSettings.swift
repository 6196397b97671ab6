import KnobsDescription
import KnobsDocument

/// Second rows for some keys of a file, with titles, help and controls of their own.
///
/// Each stays the same object for as long as its control suits the value.
@MainActor
package final class FeaturedSettings {
  package let model: FileModel
  private var plain: [String: (setting: FileSetting, outsideChanges: Int)] = [:]
  private var projected: [String: ProjectedSetting] = [:]

  package init(of model: FileModel) {
    self.model = model
  }

  /// Whether the file has a key, or the program's manual does.
  package func knows(_ key: ConfigPath) -> Bool {
    let usual = model.tree.setting(at: key)
    return usual.described.shown != nil || usual.description.documentation != nil
      || usual.described.table?.documented.isEmpty == false
  }

  /// `own` has the kind that is expected. `id` tells the row from any other.
  package func setting(at key: ConfigPath, describedAs own: SettingDescription, id: String) -> any Setting {
    fileSetting(at: key, describedAs: own, id: id)
  }

  /// A row for what a `projection` makes of the texts of some keys. The default in `own` is that of each key.
  package func setting(
    projecting keys: [ConfigPath], by projection: any ValueProjection, describedAs own: SettingDescription,
    id: String
  ) -> any Setting {
    if let known = projected[id], known.keys == keys { return known }
    var part = SettingDescription()
    part.expectedKind = .text
    let parts = keys.map { fileSetting(at: $0, describedAs: part, id: "\(id) \($0)") }
    let new = ProjectedSetting(of: parts, by: projection, describedAs: own, in: model)
    projected[id] = new
    return new
  }

  private func fileSetting(at key: ConfigPath, describedAs own: SettingDescription, id: String) -> FileSetting {
    let usual = model.tree.setting(at: key)
    let variant = Self.variant(for: usual.described, expecting: own.expectedKind ?? .text)
    if let (known, outsideChanges) = plain[id], known.path == key, known.variant?.kind == variant.kind,
      outsideChanges == model.outsideChanges || known.isSecret == usual.isSecret
    {
      return known
    }
    let described = DescribedValue(
      at: key, Self.description(own, over: usual.description, as: variant), in: usual.described.parent,
      of: model.context)
    let new = FileSetting(described, at: usual.treeState.place, in: usual.parent, of: model)
    plain[id] = (new, model.outsideChanges)
    return new
  }

  /// A value that the expected control cannot show, such as a variable for a number, keeps the one that it usually has.
  private static func variant(for usual: DescribedValue, expecting kind: ValueKind) -> Variant {
    let expected = Variant(kind, authority: .advisory)
    guard let value = usual.shown?.nonNull else { return expected }
    if case .choice = kind, value.isScalar { return expected }
    let typed = usual.taken(as: expected).typed(value)
    return expected.fits(typed) && kind.isInRange(typed) ? expected : usual.variant
  }

  private static func description(_ own: SettingDescription, over usual: SettingDescription, as variant: Variant)
    -> SettingDescription
  {
    var description = own
    (description.variants, description.likeliest, description.keyStatus) = ([variant], variant, .named)
    // The installed program knows its default better than the catalogue, and that better than a manual's prose.
    let known = usual.fallback.flatMap { $0.isCommentedOut ? nil : $0 }
    description.fallback = known?.authority == .advisory ? own.fallback ?? known : known ?? own.fallback
    if own.suggestions.isEmpty, own.controlHint == .plain { description.suggestions = usual.suggestions }
    (description.keywords, description.isLocked) = (usual.keywords, usual.isLocked)
    description.showsLimits = false
    return description
  }
}
