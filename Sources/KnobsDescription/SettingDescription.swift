import KnobsDocument
import KnobsText

/// How far something that is said about a setting can be relied on.
package enum DescriptionAuthority: Sendable {
  /// It comes from the program itself: a row of a struct, or a schema. What it rules out is refused.
  case enforced
  /// The program has printed it when it was asked, or its grammar settles it. It is certain, but refuses nothing.
  case reported
  /// It comes from a manual, a comment or a guess. It picks the control, but never refuses a value.
  case advisory
}

/// What a setting is, whichever source says so. Each part is empty until a source fills it.
package struct SettingDescription {
  /// How a key stands in a table whose keys are described.
  package enum KeyStatus {
    case named
    /// The user names the keys of this table.
    case entry
    case unknown
  }

  /// How a value is best shown, where its kind leaves that open.
  package enum ControlHint: Equatable {
    case plain
    case password, multiline, color, font, file, folder, keys
    indirect case spelledColor(ColorNotation)
    indirect case spelledFont(FontNotation)
    case slider, checkBox, segments
  }

  package enum Help {
    case verbatim(String)
    /// Broken into lines for an editor, and perhaps with rulers.
    case wrapped(String)

    /// Nil for a text without a word.
    package init?(wrapped text: String?) {
      guard let text, text.contains(where: { $0.isLetter || $0.isNumber }) else { return nil }
      self = .wrapped(text)
    }

    package var text: String {
      switch self {
      case .verbatim(let text): text
      case .wrapped(let text): TitleFormatter.prose(text)
      }
    }
  }

  package struct Default: Equatable {
    /// As the source spells it.
    package let value: ConfigValue
    package let authority: DescriptionAuthority
    package var isQuoted: Bool = false
    /// Whether it is only what a line that is commented out has.
    package var isCommentedOut: Bool = false

    package init(_ value: ConfigValue, authority: DescriptionAuthority) {
      self.value = value
      self.authority = authority
    }
  }

  package var title: String?

  package var help: Help?
  /// The comment behind the value, on its line.
  package var remark: String?
  /// What the program's manual says. It does not take the place of a comment in the file.
  package var documentation: String?
  /// What people call the setting, where its name does not say so.
  package var keywords: [String] = []
  /// The name of an icon, and those to try if the theme lacks it.
  package var icons: [String] = []
  package var keyStatus: KeyStatus?
  package var controlHint: ControlHint?

  /// The kinds of value that may stand here, with their choices and limits.
  package var variants: [Variant] = []

  /// The variant that suits the present value, or else the default, best.
  package var likeliest: Variant?

  /// A default of null says that there is none, and keeps a later source from giving one.
  package var fallback: Default?

  /// What a source has in place of a default, such as `<a path>`.
  package var hint: String?
  /// The kind that an advisory source expects, and the texts that it offers.
  package var expectedKind: ValueKind?
  package var suggestions: [String] = []
  package var isCommentedOut: Bool = false
  package var isNullable: Bool = false
  package var isDeprecated: Bool = false
  package var isForbidden: Bool = false
  /// Whether an administrator has fixed its value.
  package var isLocked: Bool = false
  /// False where the help says all that needs saying of them.
  package var showsLimits: Bool = true

  package init(title: String? = nil, help: String? = nil) {
    self.title = title
    self.help = help.map(Help.verbatim)
  }

  package var isEnforced: Bool { variants.first?.authority == .enforced }
  /// The manual's words, and then those of the file or the schema.
  package var fullHelp: String? {
    guard let documentation else { return help?.text }
    guard let own = help?.text, !documentation.holds(bytesOf: own) else { return documentation }
    return documentation + "\n\n" + own
  }

  /// The same, for where the remark is shown by itself.
  package var helpBesidesRemark: String? {
    guard let remark, help?.text == remark else { return fullHelp }
    return documentation
  }

  package var defaultValue: ConfigValue? { fallback?.value.nonNull }

  /// Takes from a later source what is not known yet.
  mutating func fillGaps(from other: SettingDescription) {
    if title == nil { title = other.title }
    if help == nil { help = other.help }
    if remark == nil { remark = other.remark }
    if documentation == nil { documentation = other.documentation }
    if expectedKind == nil { expectedKind = other.expectedKind }
    if suggestions.isEmpty { suggestions = other.suggestions }
    if !other.keywords.isEmpty { keywords += other.keywords }
    if keyStatus == nil { keyStatus = other.keyStatus }
    if controlHint == nil { controlHint = other.controlHint }
    // A line that is commented out may be a former value of the user's, so it gives way to any other default.
    if fallback == nil || (fallback?.isCommentedOut == true && other.fallback != nil) { fallback = other.fallback }
    if hint == nil { hint = other.hint }
    if variants.isEmpty {
      variants = other.variants
      likeliest = other.likeliest
    }
    if other.isCommentedOut { isCommentedOut = true }
    if other.isNullable { isNullable = true }
    if other.isDeprecated { isDeprecated = true }
    if other.isForbidden { isForbidden = true }
    if other.isLocked { isLocked = true }
  }
}

/// What is known about the keys of a table.
package struct TableDescription {
  /// A page with a group of rows for each of some tables, which may lie anywhere.
  package struct Page {
    package let title: String
    package var groups: [(title: String, table: ConfigPath)]

    package init(title: String, groups: [(title: String, table: ConfigPath)]) {
      self.title = title
      self.groups = groups
    }
  }

  /// The keys that it may have, set or not.
  package var named: [String] = []
  package var required: [String] = []

  /// The keys of the file in their order, where a source sees more there than the values have.
  package var inFile: [String]?

  /// The keys that a manual has, and for each that is no table the title that it belongs under, which may be empty.
  package var documented: [String] = []
  package var topics: [String: String] = [:]
  /// The names to offer for a new key.
  package var completions: [String] = []
  /// Whether the user is meant to make up keys.
  package var takesNewKeys: Bool = true
  /// Of the whole file only: its pages, if those are not its tables.
  package var pages: (() -> [Page])?

  /// Of the whole file only: the titles of the pages that gather others, each with patterns for those. A table is
  /// `NAME.*`, and a topic `#NAME`.
  package var pageRules: [(title: String, patterns: [String])] = []

  /// Titles for topics, by those in lower case.
  package var glossary: [String: String] = [:]

  package init() {}

  package func title(ofTopic topic: String) -> String { translation(of: glossary[topic.inLowerCase] ?? topic) }

  mutating func fillGaps(from other: TableDescription) {
    named += other.named
    required += other.required
    documented += other.documented
    topics.merge(other.topics) { own, _ in own }
    completions += other.completions
    inFile = inFile ?? other.inFile
    pages = pages ?? other.pages
    if pageRules.isEmpty { pageRules = other.pageRules }
    if glossary.isEmpty { glossary = other.glossary }
    if !other.takesNewKeys { takesNewKeys = false }
  }
}
