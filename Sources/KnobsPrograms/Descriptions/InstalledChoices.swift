import KnobsDescription
import KnobsDocument
import KnobsGLib

/// Offers what is installed to the settings that name a theme or an application, in any file.
@MainActor
package final class InstalledChoices: DescriptionSource {
  /// A profile's `[offers]`: patterns for the dotted keys whose names do not tell what they take.
  struct Patterns: Decodable, Sendable {
    var themes: [String] = []
    var icons: [String] = []
    var cursors: [String] = []
    var applications: [String] = []
  }

  private static let nameOfTheme: PCREPattern = #"(?i)(gtk|net|icons?|cursor)[ ._/-]?theme(?:[ ._-]?name)?\z"#

  private let patterns: Patterns
  private lazy var themes: [String] = InstalledThemes.widgets
  private lazy var icons: [String] = InstalledThemes.icons
  private lazy var cursors: [String] = InstalledThemes.cursors
  private lazy var applications: [InstalledApplication] = InstalledApplication.all

  package init(for descriptions: ProfileDescriptions?) {
    patterns = descriptions?.offers ?? Patterns()
  }

  package func description(of place: KeyContext, in file: DescribedFile, after known: SettingDescription)
    -> SettingDescription
  {
    var description = SettingDescription()
    let example = place.value ?? known.defaultValue
    guard example == nil || example?.string != nil, known.likeliest.map({ $0.kind == .text }) != false else {
      return description
    }
    description.suggestions = choices(for: place.path)
    return description
  }

  private func choices(for path: ConfigPath) -> [String] {
    let keys = path.keys
    if path.isAmong(patterns.applications) {
      // A key that is a MIME type takes those that can open it.
      let able = applications.filter { $0.mimeTypes.contains(keys.last ?? "") }
      return (able.isEmpty ? applications.filter(\.isListed) : able).map(\.id)
    }
    let mayBeNamed = keys.last?.inLowerCase.holds(bytesOf: "theme") == true
    let kind = mayBeNamed ? Self.nameOfTheme.first(in: keys.suffix(2).joined(separator: "."))?[1].lowercased() : nil
    if kind == "cursor" || path.isAmong(patterns.cursors) { return cursors }
    if kind?.hasPrefix("icon") == true || path.isAmong(patterns.icons) { return icons }
    return kind != nil || path.isAmong(patterns.themes) ? themes : []
  }
}
