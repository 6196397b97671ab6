import KnobsDocument
import KnobsGLib
import KnobsManual
import KnobsStore

/// One entry of the catalogue, as its TOML file has it: what Knobs knows of a program, or of a kind of file.
///
/// docs/programs.md explains each key.
package struct Profile: Decodable, Sendable {
  package private(set) var id: String = ""
  /// The whole file, which decides whether a cached manual still holds.
  private(set) var text: String = ""
  package private(set) var isShipped: Bool = false

  package private(set) var name: String
  let commands: [String]
  private let icons: [String]
  let files: [String]
  /// The one of them that is made if none exists, where that is not the first.
  let creates: String?
  /// Patterns for the files outside the home that are for the user's own instance of the program.
  let userFiles: [String]
  /// For each variable, the paths that the program does not read while that is set.
  let ignoredIf: [String: [String]]
  let matches: [String]
  /// Patterns for the files that are the program's only if they have its signature.
  let neighbours: [String]
  private let signature: PCREPattern?
  let formatName: String?
  private(set) var dialect: ConfigValue?
  package private(set) var format: ConfigFormat?
  let isPrivate: Bool
  let lockSuffix: String
  let writesOnExit: Bool
  /// The system's files that the user's own takes the place of.
  let templates: [String]
  /// The path of its file's JSON Schema.
  package private(set) var schema: String?
  let manualPages: [ManualPageSpec]
  /// The package that has the manual, where that is not the program's own.
  package let manualPackage: String?
  let examples: [String]
  let settings: [ProfileSettings]
  /// They may be many, and are needed only to read the manual anew.
  private var undecodedCorrections: ConfigValue?
  let optionQueries: [OptionQuery]
  /// The titles of the window's pages, each with patterns for its keys.
  let topics: OrderedTable<[String]>
  let negation: String?
  /// The section that is the same as the top of the file.
  package let top: String?
  private let unlisted: [String]
  private let keywords: [String: [String]]
  private let checkCommand: ExternalCommand?
  private let checking: CheckRules
  let includes: IncludeRules?
  package let reload: ReloadRules?

  private enum CodingKeys: String, CodingKey {
    case name, files, matches, neighbours, signature, settings, negation, top, unlisted, keywords, checking, includes,
      reload, creates, schema
    case userFiles = "user_files"
    case optionQueries = "options"
    case formatName = "format"
    case ignoredIf = "ignored_if"
    case commands = "command"
    case icons = "icon"
    case isPrivate = "private"
    case lockSuffix = "lock"
    case writesOnExit = "writes_on_exit"
    case templates = "template"
    case manualPages = "manual"
    case manualPackage = "manual_package"
    case examples = "example"
    case topics = "pages"
    case checkCommand = "check"
  }

  init(id: String, bytes: [UInt8], file: String, isShipped: Bool, in catalogue: Catalogue) throws(StoreError) {
    let document: ConfigDocument
    do {
      document = try ConfigDocument(bytes: bytes, format: .toml)
    } catch {
      throw StoreError(.unreadable, file: file, error)
    }
    do {
      let values = Self.withoutUnusedKeys(document.value)
      self = try ConfigDecoder.decodeStrictly(values)
      (self.id, self.isShipped, text) = (id, isShipped, document.plainText)
      if name.isEmpty { name = id }
      if let path = schema, !path.isAbsolutePath { schema = file.folder + "/" + path }
      dialect = document.value[.key("dialect")].flatMap { _ in
        catalogue.dialect(in: document.value, of: id, isShipped: isShipped)
      }
      undecodedCorrections = document.value[.key("corrections")]
      if !isShipped { _ = try corrections }
      try validate(document.value)
      format = try resolvedFormat(in: catalogue)
    } catch {
      throw StoreError(
        .invalid, file: file, at: document.location(of: error.path), VerbatimMessage(error.text(about: .root)))
    }
  }

  /// A shipped entry without a command only tells a format.
  package var isProgram: Bool { !isShipped || !commands.isEmpty }

  func hasSignature(_ bytes: [UInt8]) -> Bool {
    signature?.isFound(in: String(utf8: bytes.prefix(1 << 16))) != false
  }

  /// Its own icons, and then one that every theme has.
  package var iconNames: [String] { icons + ["application-x-executable"] }

  package var conventions: KeyConventions {
    KeyConventions(
      negation: negation, top: top, unlisted: unlisted, keywords: keywords.mapValues { $0.map { $0.lowercased() } })
  }

  var corrections: ManualCorrections {
    get throws(ValueProblem) {
      do {
        return try ConfigDecoder.decodeStrictly(undecodedCorrections ?? .emptyTable)
      } catch {
        throw ValueProblem(at: ConfigPath([.key("corrections")]).appending(error.path), error.message)
      }
    }
  }

  var check: CheckRules? {
    var rules = checking
    rules.command = checkCommand?.words ?? []
    return checkCommand == nil ? nil : rules
  }

  private func resolvedFormat(in catalogue: Catalogue) throws(ValueProblem) -> ConfigFormat? {
    if let formatName, !catalogue.hasFormat(named: formatName) {
      throw ValueProblem(at: ConfigPath([.key("format")]), ProfileKeyError.needsOneOf(Catalogue.shipped.formatNames))
    }
    guard let dialect else {
      let format = formatName.flatMap(catalogue.format(claimedAs:))
      return isProgram ? format?.vouchedFor : format
    }
    do {
      return try ConfigFormat(name: id, program: name, dialect: dialect)
    } catch {
      throw ValueProblem(at: ConfigPath([.key("dialect")]).appending(error.path), error.message)
    }
  }

  /// A key that has no effect beside the others may hold anything. The dialect and the corrections are decoded by
  /// themselves.
  private static func withoutUnusedKeys(_ values: ConfigValue) -> ConfigValue {
    let reload = ConfigPath([.key("reload")])
    let hasCommand = values[reload.appending(.key("command"))] != nil
    var unused = [
      ConfigPath([.key("dialect")]), ConfigPath([.key("corrections")]),
      reload.appending(.key(hasCommand ? "signal" : "user_command")),
    ]
    if values[.key("check")] == nil { unused.append(ConfigPath([.key("checking")])) }
    return (try? values.applying(unused.map(ConfigEdit.remove))) ?? values
  }

  private func validate(_ values: ConfigValue) throws(ValueProblem) {
    func require(_ holds: Bool, at steps: ConfigPath.Step..., else cause: ProfileKeyError) throws(ValueProblem) {
      if !holds { throw ValueProblem(at: ConfigPath(steps), cause) }
    }
    if let path = values.paths(ofTextsWhere: { $0.utf8.contains(0) }).first {
      throw ValueProblem(at: path, ProfileKeyError.needsText)
    }
    try require(
      !files.isEmpty || !matches.isEmpty || !neighbours.isEmpty || dialect != nil, at: .key("files"),
      else: .needsFullPath)
    for (index, path) in files.enumerated() {
      try require(path.utf8.first?.isOne(of: "/~$") == true, at: .key("files"), .index(index), else: .needsFullPath)
    }
    let areNames = checking.environment.keys.allSatisfy { !$0.isEmpty && $0.utf8.allSatisfy(\.isBareKey) }
    try require(areNames, at: .key("checking"), .key("environment"), else: .needsVariableNames)
    try require(reload?.isComplete != false, at: .key("reload"), else: .needsWayToReload)
  }
}
