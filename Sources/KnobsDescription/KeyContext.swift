import KnobsDocument

/// A key or an item that is to be described, whether or not the file has it.
package struct KeyContext {
  /// The table or the list around a place.
  package struct Container {
    package let path: ConfigPath
    package let variant: Variant
    package let value: ConfigValue?
    package let fallback: SettingDescription.Default?

    package init(path: ConfigPath, variant: Variant, value: ConfigValue?, fallback: SettingDescription.Default?) {
      self.path = path
      self.variant = variant
      self.value = value
      self.fallback = fallback
    }
  }

  package let path: ConfigPath

  /// The one in force. Nil where it is absent or null.
  package var value: ConfigValue?
  package let container: Container?

  package init(rootOf values: ConfigValue) {
    path = .root
    value = values.nonNull
    container = nil
  }

  package init(_ step: ConfigPath.Step, in container: Container) {
    path = container.path.appending(step)
    value = container.value?[step]?.nonNull
    self.container = container
  }

  package var isItem: Bool { path.lastIndex != nil }

  /// What the enforced default of the table around it has for this key.
  package var inheritedDefault: SettingDescription.Default? {
    guard let key = path.lastKey, let outer = container?.fallback else { return nil }
    guard outer.authority == .enforced, let value = outer.value.table?[key] else { return nil }
    return SettingDescription.Default(value, authority: .enforced)
  }

  /// For an item, the last of its list.
  package var sibling: ConfigValue? { isItem ? container?.value?.list?.last?.nonNull : nil }

  /// Whether the sources would say the same about both, as long as the file's comments are the same.
  package func isLike(_ other: KeyContext) -> Bool {
    guard value == other.value, inheritedDefault == other.inheritedDefault else { return false }
    guard let container, let others = other.container else { return true }
    guard container.variant == others.variant else { return false }
    return !container.variant.details.hasConditions || container.value == others.value
  }
}

/// One version of the file whose settings are described.
@MainActor
package final class DescribedFile {
  package let document: ConfigDocument
  package let traits: FormatTraits
  package private(set) lazy var commentIndex: CommentIndex = CommentIndex(of: document, masker: masker)
  package let masker: SecretMasker

  package init(_ document: ConfigDocument, masker: SecretMasker) {
    self.document = document
    self.masker = masker
    traits = document.format.traits
  }

  /// A value of the file as a variant sees it: a text may stand for a truth value, a number or a list.
  package func reading(of value: ConfigValue, at path: ConfigPath, as variant: Variant) -> ConfigValue {
    guard value.string != nil else { return value }
    if traits.isTextual {
      // An item of a repeated key is never a list again.
      let isNested = variant.kind == .list && path.lastIndex != nil
      return isNested ? value : variant.kind.typed(value)
    }
    guard traits.hasBareSwitchWords, variant.kind == .toggle, !variant.isEnforced else { return value }
    return document.isQuoted(at: path) ? value : variant.kind.typed(value)
  }
}
