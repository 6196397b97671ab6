import KnobsDescription
import KnobsDocument

/// What a row shows its value in.
package enum Control {
  case text
  case password
  case multiline
  /// Text with a line so long that a field would take seconds to lay it out. It is not shown.
  case longText
  /// Another program may know colours that GTK does not, so its file takes any text for one.
  case color(takesAnyText: Bool)
  case font
  /// Any text, with a picker that writes as the file does.
  case spelledColor(ColorNotation)
  case spelledFont(FontNotation)
  case path(isFolder: Bool)
  /// A date or a time, as text in the file's own spelling.
  case date
  /// A point in time, as local text with a calendar.
  case moment
  case duration
  case timeOfDay
  case shortcut

  /// Keys in the spelling of the file's program, with a button that records them.
  case keys
  /// The last resort: a value typed as JSON.
  case raw
  case integer(ClosedRange<Int128>, step: Int128)
  case decimal(ClosedRange<Double>, step: Double)
  case slider(ClosedRange<Double>, step: Double?)
  case toggle
  case check
  case choice([Choice], isSegmented: Bool)
  /// Any text, with some to pick from.
  case suggested([String])
  /// Opens the sub-page of a list or a table.
  case page(isList: Bool)
  /// A password that is kept outside the file, and what there is to say of that.
  case keptPassword(Observable<String>, status: Derived<String>)
  /// Leads somewhere else.
  case link(@MainActor () -> Void)
  case info(Derived<String>, isCopyable: Bool)
  case button(String, status: Derived<String>?, action: @MainActor () -> Void)
  /// Makes a widget, whose type this module cannot name.
  case custom(@MainActor () -> AnyObject)

  /// The control for one variant of a description. Where that names no look, `example` helps to pick one.
  init(for variant: Variant, in description: SettingDescription, example: ConfigValue?) {
    let step = variant.details.step
    let isOpen = description.controlHint == nil
    let hasDefault = description.defaultValue != nil
    switch variant.kind {
    case .text where !description.suggestions.isEmpty && description.controlHint?.outweighsSuggestions != true:
      self = .suggested(description.suggestions)
    case .text:
      self = Control(forText: description.controlHint)
    case .toggle:
      self = description.controlHint == .checkBox ? .check : .toggle
    case .date:
      self = .date
    case .raw:
      self = .raw
    case .list, .table:
      self = .page(isList: variant.kind == .list)
    case .integer(let range):
      self = .integer(range, step: step?.exactly() ?? 1)
    case .decimal(let range) where !isOpen:
      let isSlider = description.controlHint == .slider
      self = isSlider ? .slider(range, step: step?.double) : .decimal(range, step: step?.double ?? 1)
    case .decimal(let range):
      self = Control(guessingFor: range, example: example, hasDefault: hasDefault)
    case .choice(let choices):
      let suitsSegments = isOpen && hasDefault && description.variants.count == 1
      let isSegmented = description.controlHint == .segments || (suitsSegments && choices.areFewAndShort)
      self = .choice(choices, isSegmented: isSegmented)
    }
  }

  /// The control for a key of a file.
  @MainActor
  init(for described: DescribedValue, holding value: ConfigValue?) {
    let example = value ?? described.description.defaultValue
    self =
      Control(concealing: example, of: described)
      ?? Control(for: described.variant, in: described.description, example: example.map(described.typed))
  }

  /// The control for a value that is not to be shown as others of its type are: a secret, or a very long text.
  @MainActor
  init?(concealing value: ConfigValue?, of described: DescribedValue) {
    guard described.kind == .text || described.kind.isNumber else { return nil }
    let isTooLong = Self.isTooLong(value)
    // One of a few words that a manual lists is no secret, whatever its key is called.
    let choices = described.description.documentation == nil ? [] : described.description.suggestions
    if !choices.isEmpty, value.map({ choices.contains($0.plainText) }) != false { return nil }
    guard isTooLong || described.context.file.masker.hides(value, at: described.path) else { return nil }
    self = isTooLong ? .longText : .password
  }

  private init(forText controlHint: SettingDescription.ControlHint?) {
    switch controlHint {
    case .password: self = .password
    case .multiline: self = .multiline
    case .color: self = .color(takesAnyText: true)
    case .font: self = .font
    case .spelledColor(let spelling): self = .spelledColor(spelling)
    case .spelledFont(let spelling): self = .spelledFont(spelling)
    case .keys: self = .keys
    case .file: self = .path(isFolder: false)
    case .folder: self = .path(isFolder: true)
    case .plain, .checkBox, .slider, .segments, nil: self = .text
    }
  }

  /// A slider cannot be empty, so it needs a default.
  private init(guessingFor range: ClosedRange<Double>, example: ConfigValue?, hasDefault: Bool) {
    let width = range.upperBound - range.lowerBound
    if width > 0, width <= 1, hasDefault {
      self = .slider(range, step: nil)
    } else {
      let isFine = width <= 10 || example?.type == .number
      self = .decimal(range, step: isFine ? 0.1 : 1)
    }
  }

  static func isTooLong(_ value: ConfigValue?) -> Bool {
    let limit = 20_000
    guard let text = value?.string, text.utf8.count > limit else { return false }
    return text.lines.contains { $0.utf8.count > limit }
  }

  /// What the command line calls this kind of row.
  package var name: String {
    switch self {
    case .text, .longText: "text"
    case .password, .keptPassword: "password"
    case .multiline: "multiline"
    case .color, .spelledColor: "color"
    case .font, .spelledFont: "font"
    case .path: "path"
    case .date, .moment: "date"
    case .duration: "duration"
    case .timeOfDay: "time"
    case .shortcut, .keys: "shortcut"
    case .raw: "raw"
    case .page(let isList): isList ? "list" : "table"
    case .link: "link"
    case .check: "check"
    case .custom: "custom"
    case .integer, .decimal: "number"
    case .slider: "slider"
    case .toggle: "switch"
    case .choice(_, let isSegmented): isSegmented ? "segments" : "combo"
    case .suggested: "combo"
    case .info: "info"
    case .button: "button"
    }
  }
}

extension SettingDescription.ControlHint {
  fileprivate var outweighsSuggestions: Bool {
    switch self {
    case .multiline, .spelledColor, .spelledFont, .keys: true
    default: false
    }
  }
}

extension [Choice] {
  fileprivate var areFewAndShort: Bool {
    (2...3).contains(count) && map(\.title.count).reduce(0, +) <= 24
  }
}
