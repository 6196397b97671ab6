import KnobsDescription
import KnobsDocument

/// The setting of a list, a dictionary or a set, whose members are the rows of a sub-page.
class CollectionSetting<Root: Codable & Equatable>: FieldSetting<Root> {
  private var unreadable: [ConfigPath.Step: UnreadableSetting] = [:]

  override var page: Form.Page? {
    Form.Page(title: title, owner: self) { [self] _ in
      [Form.Group(title: title, settings: makeRows(), owner: self)]
    }
  }

  override var facts: [SettingFact] {
    let titles = memberTitles
    return [.items(count: titles.count, first: titles.prefix(12).map(ConfigValue.string))]
  }

  var memberTitles: [String] { [] }

  func makeRows() -> [any Setting] { [] }

  /// The row of something that the file has in this collection, and that could not be read.
  final func unreadableRow(at step: ConfigPath.Step, title: String? = nil, mending: [ConfigEdit] = [])
    -> UnreadableSetting
  {
    let title = title ?? step.key ?? GeneratedTitle.unreadableItem
    if let known = unreadable[step], known.title == title, known.mending == mending { return known }
    let row = UnreadableSetting(title, at: step, in: self, mending: mending)
    unreadable[step] = row
    return row
  }

  /// The indexes of the items that could not be read.
  final var unreadableItems: [Int] {
    guard let key, let items = model?.file.decodingReport.lists[key]?.items else { return [] }
    return items.indices.filter { items[$0] == nil }
  }
}

/// An item or an entry that could not be read. It shows its problem, and can be removed.
final class UnreadableSetting: StructSetting {
  /// What takes its bad values out, so that it is read with the defaults for them.
  fileprivate let mending: [ConfigEdit]
  private let isItem: Bool

  fileprivate init(_ title: String, at step: ConfigPath.Step, in collection: StructSetting, mending: [ConfigEdit]) {
    isItem = step.index != nil
    self.mending = mending
    let mend = Control.button(GeneratedTitle.resetInvalid, status: nil) { [weak model = collection.model] in
      do throws(Refusal) { try model?.submit(mending) } catch { model?.target?.report(error) }
    }
    let control = mending.isEmpty ? Control.info(Observable(""), isCopyable: false) : mend
    super.init(SettingDescription(title: title), control: control, in: collection.model) { [weak collection] in
      collection?.key.map { [$0.appending(step)] } ?? []
    }
  }

  override var provenance: SettingProvenance { isItem ? .item : .entry }
  override var currentValue: ConfigValue? { nil }
  override var facts: [SettingFact] { [.withheld] }
}
