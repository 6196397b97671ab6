import KnobsGLib

/// How one reader of keys and values takes its lines. docs/dialects.md explains each key.
///
/// A key that a profile leaves out is false, empty or the first case.
struct INIDialect: Dialect {
  enum Sections: String, Codable, CaseIterable {
    /// `[any name]`
    case flat
    case none
    /// The same, but a key means one thing under any of them.
    case headings
    /// `[name]` and `[name "subsection"]`
    case subsections
    /// `[outer][inner]`
    case nested
    /// A line that starts with one of `blocks`, with its arguments for a name.
    case keywords
  }

  enum Continuation: String, Codable, CaseIterable {
    case none
    /// By all lines that are indented more than the key, across empty ones.
    case deeper
    /// The same, but not by those that look like keys, nor across empty ones.
    case indented
    /// By a backslash at the end of the line, which stands for a space.
    case backslash
    /// By the next line, for a key that stands alone and a line that is no key.
    case valueBelow = "value below"
    /// By the next line, where nothing follows the separator.
    case afterSeparator = "after separator"
    /// Only some versions of the reader go on after these, so such a value is never edited.
    case openQuote = "open quote"
    case backslashBelow = "backslash below"
  }

  /// What it means that a key stands more than once.
  enum Repeats: String, Codable, CaseIterable {
    case lastWins = "last"
    case firstWins = "first"
    case list
  }

  /// The language of the values.
  enum Values: String, Codable, CaseIterable {
    case text
    /// Words, of which one is read without its quotes and several stay as they are written.
    case arguments
    /// What both a shell and dotenv libraries read.
    case dotenv
    case gvariant
  }

  /// Who reads the file, for messages.
  var kind: EditError.FileKind = .ini

  /// Whether the dialect stands for any program, so that it is not known how a value is read.
  var hasUnknownReader: Bool = false
  /// Whether the user or a profile has said that the file is of this kind, which leaves only values in doubt.
  var isVouchedFor: Bool = false

  // Lines.

  var comments: ByteSet = "#"
  /// The starts of the lines that are neither settings nor mistakes.
  var directives: [String] = []
  /// Whether what stands in braces, or between `/*` and `*/`, is passed over.
  var skipsBraces: Bool = false
  /// Whether the C preprocessor reads the file first.
  var isPreprocessed: Bool = false
  var continuation: Continuation = .none
  /// Whether another key may follow a value on its line.
  var sharesLines: Bool = false
  /// Whether a value that the reader would not take is an error of the whole file.
  var isStrict: Bool = false

  // Sections.

  var sections: Sections = .flat
  var blocks: KeywordBlocks = KeywordBlocks()
  var allowsKeysAboveSections: Bool = false
  /// Whether a key can be named without its section, and where it goes if it is new. `*` is the only section.
  var findsKeysInSections: Bool = false
  var mainSection: String?
  /// The sections in which it is found only by their names too, because they are not for the program as a whole.
  var specialSections: [String] = []
  /// The sections that start with the values above the first, and take their place at times.
  var conditionalSections: [String] = []
  /// The section whose values each later one starts with.
  var defaultSection: String?
  /// The keys that go into another section instead, folded.
  var keysOfSections: [String: [String]] = [:]
  /// The sections that are a list even while there is only one, and whether any other is one once it is repeated.
  var listSections: [String] = []
  var listsRepeatedSections: Bool = false
  /// The first words of the sections whose names have dots.
  var dottedSections: [String] = []
  /// The same for keys.
  var dottedKeys: [String] = []
  var newSection: PCREPattern?

  // Keys.

  var names: NameRules = NameRules()
  /// A blank among them stands for any number of blanks.
  var separators: ByteSet = "="
  /// Whether a colon is one too, if it follows a key of one word and a blank follows it.
  var takesColonAndBlank: Bool = false
  /// Whether blanks beside the separator would be part of the key or the value.
  var isTight: Bool = false
  var repeats: Repeats = .lastWins
  /// The keys that make a list all the same, folded.
  var listKeys: [String] = []
  /// What a key without a separator reads as; nil where that is not a setting.
  var flagValue: String?
  var hasOnlyBareSwitches: Bool = false
  /// The keys that never take a value, where others do.
  var bareKeys: [String] = []
  /// What the key of a commented-out setting looks like, where prose would parse too.
  var commentedKey: PCREPattern?

  // Values.

  var values: Values = .text
  var quoting: Quoting = Quoting()
  var words: TruthWords = TruthWords()
  /// The keys that take several arguments, and those that take the rest of the line as it is.
  var takeSeveral: [String] = []
  var takeLine: [String] = []
  /// The keys whose values always get quotes.
  var quotedKeys: [String] = []
  /// What a text looks like that may be meant as a list, where one without quotes is read as one.
  var listPattern: PCREPattern?
  /// Whether a list is one value, with a semicolon after each item.
  var hasSeparatedLists: Bool = false
  /// The letters that may follow a percent sign, where the reader refuses any other.
  var specifiers: ByteSet = ""

  /// How a new line is written in a file that has no example.
  var assignment: String = "="
  var indent: String = ""

  private enum CodingKeys: String, CodingKey {
    case comments, directives, continuation, sections, blocks, names, separators, repeats
    case values, quoting, specifiers, assignment, indent
    case skipsBraces = "skips_braces"
    case isPreprocessed = "preprocessed"
    case sharesLines = "shares_lines"
    case isStrict = "strict"
    case allowsKeysAboveSections = "top_keys"
    case findsKeysInSections = "finds_keys"
    case mainSection = "main_section"
    case specialSections = "special_sections"
    case conditionalSections = "conditional_sections"
    case defaultSection = "default_section"
    case keysOfSections = "section_keys"
    case quotedKeys = "quoted_keys"
    case listPattern = "list_pattern"
    case listSections = "list_sections"
    case listsRepeatedSections = "lists_repeated_sections"
    case dottedSections = "dotted_sections"
    case dottedKeys = "dotted_keys"
    case newSection = "new_section"
    case isTight = "tight"
    case listKeys = "list_keys"
    case flagValue = "flag"
    case hasOnlyBareSwitches = "bare_switches"
    case bareKeys = "bare_keys"
    case commentedKey = "commented_key"
    case words = "truth"
    case takeSeveral = "take_several"
    case takeLine = "take_line"
    case hasSeparatedLists = "separated_lists"
  }

  var traits: FormatTraits {
    var traits = FormatTraits(isTextual: true, tableDepth: sectionDepth, needsSections: needsSections)
    traits.lists = hasSeparatedLists ? .separated : .repeated
    traits.separatesByBlanks = separatesByBlanks
    traits.hasWordsBeforeKeys = names.prefixes.contains { $0.hasSuffix(" ") }
    traits.keyStart = names.start
    traits.hasOnlyBareSwitches = hasOnlyBareSwitches
    traits.hasUnknownReader = hasUnknownReader
    (traits.wordForTrue, traits.hasOnlyTwoTruthWords) = (words.wordForTrue, words.isOnlyPair)
    traits.blockKeys = blocks.withPatterns.isEmpty ? [] : [blocks.withPatterns]
    return traits
  }

  var needsSections: Bool { sections != .none && !allowsKeysAboveSections }
  var hasBrackets: Bool { sections != .none && sections != .keywords }
  var separatesByBlanks: Bool { separators.has(" ") }

  /// Whether a comment mark ends a key that it touches.
  var endsKeysAtComments: Bool { quoting.commentStart == .anywhere && !quoting.comments.isEmpty }

  var sectionDepth: Int {
    switch sections {
    case .none: 0
    case .flat, .headings: 1
    case .subsections, .keywords: 2
    case .nested: 32
    }
  }

  func isBare(_ key: String) -> Bool { names.folded(key).isAmong(bareKeys) }

  func repeats(of key: String) -> Repeats {
    repeats == .list || names.folded(key).isAmong(listKeys) ? .list : repeats
  }

  func isAlwaysList(section name: String) -> Bool {
    listSections.contains { names.foldedSection($0) == names.foldedSection(name) }
  }
}
