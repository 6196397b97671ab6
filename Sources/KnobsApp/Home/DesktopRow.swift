import KnobsDescription
import KnobsDocument
import KnobsGLib
import KnobsPreferences
import KnobsPrograms
import KnobsSession

/// The row of one aspect of the desktop, with a remark wherever the programs disagree.
@MainActor
final class DesktopRow {
  let setting: ValuelessSetting
  private let remark: Observable<RowRemark?> = Observable(nil)
  private let choose: @MainActor (String) -> Void

  /// Nil where there is nothing to choose from.
  init?(
    for aspect: DesktopAspect, offering applications: [InstalledApplication],
    choose: @escaping @MainActor (String) -> Void
  ) {
    let choices = Self.choices(for: aspect, applications: applications)
    guard aspect == .font || !choices.isEmpty else { return nil }
    let wording = DesktopStrings.wording(of: aspect)
    self.choose = choose
    setting = ValuelessSetting(
      wording.title, help: wording.help, keywords: wording.keywords,
      control: aspect == .font ? .font : .choice(choices, isSegmented: aspect == .style))
    setting.style.remark = remark
    setting.value.handleUserEdits { [weak value = setting.value] _, _ in value?.value?.string.map(choose) }
  }

  func show(_ reading: DesktopSettings.Reading) {
    setting.value <~ reading.choice.map(ConfigValue.string)
    let others = reading.differing.map { DesktopStrings.has($0.program, setting.label(for: .string($0.choice))) }
    let sentences = others + (reading.unset.isEmpty ? [] : [DesktopStrings.notSet(in: reading.unset)])
    let everywhere = RowCommand(DesktopStrings.useEverywhere, name: DesktopStrings.useEverywhere) { [weak self] in
      self?.setting.value.value?.string.map { self?.choose($0) }
    }
    remark <~ sentences.isEmpty
      ? nil : RowRemark(sentences.joined(separator: " "), isWarning: !others.isEmpty, command: everywhere)
  }

  private static func choices(for aspect: DesktopAspect, applications: [InstalledApplication]) -> [Choice] {
    guard !aspect.isApplication else {
      return applications.map { Choice(.string($0.id), title: $0.name) }.sorted {
        $0.title.lowercased() < $1.title.lowercased()
      }
    }
    let values: [String] =
      switch aspect {
      case .style: ["light", "dark"]
      case .theme: InstalledThemes.widgets
      case .icons: InstalledThemes.icons
      case .cursor: InstalledThemes.cursors
      case .cursorSize: ["24", "32", "48", "64", "96"]
      case .textSize: ["0.9", "1", "1.1", "1.25", "1.5", "1.75", "2", "2.5", "3"]
      default: []
      }
    return values.map { Choice(.string($0), title: DesktopStrings.label(of: $0, for: aspect)) }
  }
}
