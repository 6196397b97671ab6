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
    let pairs: [(value: String, title: String)] =
      switch aspect {
      case .style: [("light", DesktopStrings.light), ("dark", DesktopStrings.dark)]
      case .theme: InstalledThemes.widgets.map { ($0, $0) }
      case .icons: InstalledThemes.icons.map { ($0, $0) }
      case .cursor: InstalledThemes.cursors.map { ($0, $0) }
      case .font: []
      case .cursorSize: ["24", "32", "48", "64", "96"].map { ($0, DesktopStrings.pixels($0)) }
      case .textSize:
        [90, 100, 110, 125, 150, 175, 200, 250, 300].map {
          ($0 % 100 == 0 ? "\($0 / 100)" : "\(Double($0) / 100)", DesktopStrings.percent($0))
        }
      default: applications.map { ($0.id, $0.name) }.sorted { $0.title.lowercased() < $1.title.lowercased() }
      }
    return pairs.map { Choice(.string($0.value), title: $0.title) }
  }
}
