import KnobsDocument
import KnobsGLib
import KnobsStore

/// One entry of the catalogue, as its TOML file has it: what Knobs knows of a program, or of a kind of file.
///
/// docs/programs.md explains each key.
package struct Profile: Decodable, Sendable {
  package enum BackendName: String, Codable, CaseIterable, Sendable {
    case gsettings

    package var title: String { "GSettings" }
  }

  package private(set) var id: String = ""
  /// The whole file, which decides whether a cached manual still holds.
  private(set) var text: String = ""
  package private(set) var isShipped: Bool = false

  package private(set) var name: String
  /// Where its settings are, if not in the text of its file.
  package let backend: BackendName?
  let commands: [String]
  private let icons: [String]
  let files: [String]
  /// The one of them that is made if none exists, where that is not the first. Empty if none is.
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
  /// The package that has the manual, where that is not the program's own.
  package let manualPackage: String?
  /// What it says of the settings may be much, and is decoded only when those are described.
  private var undecodedDescriptions: ConfigValue = .emptyTable
  private var unparsedDescriptions: [UInt8] = []
  private var unparsedTables: Set<String> = []
  let negation: String?
  /// The section that is the same as the top of the file.
  package let top: String?
  /// Whether `a.b` at the top of its file is one key, and not one in a table.
  package let hasDottedKeys: Bool
  private let checkCommand: ExternalCommand?
  private let checking: CheckRules
  let includes: IncludeRules?
  package let reload: ReloadRules?
  /// Whether the running program notices a change by itself.
  package let watches: Bool
  /// The desktop that reads most of its settings, as `XDG_CURRENT_DESKTOP` has it.
  package let session: String?

  private enum CodingKeys: String, CodingKey {
    case name, files, matches, neighbours, signature, negation, top, checking, includes, reload, creates, schema,
      backend, watches, session
    case hasDottedKeys = "dotted_keys"
    case userFiles = "user_files"
    case formatName = "format"
    case ignoredIf = "ignored_if"
    case commands = "command"
    case icons = "icon"
    case isPrivate = "private"
    case lockSuffix = "lock"
    case writesOnExit = "writes_on_exit"
    case templates = "template"
    case manualPackage = "manual_package"
    case checkCommand = "check"
  }

  init(id: String, bytes: [UInt8], file: String, isShipped: Bool, in catalogue: Catalogue) throws(StoreError) {
    let parts = isShipped ? EntryParts(bytes) : nil
    let document: ConfigDocument
    do {
      document = try ConfigDocument(bytes: parts?.rest ?? bytes, format: .toml)
    } catch {
      throw StoreError(.unreadable, file: file, error)
    }
    do throws(ValueProblem) {
      let values = Self.withoutUnusedKeys(document.value)
      self = try ConfigDecoder.decodeStrictly(values)
      (self.id, self.isShipped, text) = (id, isShipped, String(utf8: bytes))
      (unparsedDescriptions, unparsedTables) = (parts?.descriptions ?? [], parts?.described ?? [])
      if name.isEmpty { name = id }
      if let path = schema, !path.isAbsolutePath { schema = file.folder + "/" + path }
      dialect = document.value[.key("dialect")].flatMap { _ in
        catalogue.dialect(in: document.value, of: id, isShipped: isShipped)
      }
      undecodedDescriptions = .table(
        ConfigTable(omittingNil: ProfileDescriptions.keys.map { ($0, document.value[.key($0)]) }))
      if !isShipped, try descriptions.bindings?.places.isEmpty == true {
        throw ValueProblem(at: ConfigPath([.key("bindings")]), ProfileKeyError.needsPlace)
      }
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

  package var descriptions: ProfileDescriptions {
    get throws(ValueProblem) {
      let tables = try? ConfigDocument(bytes: unparsedDescriptions, format: .toml).value
      return try ConfigDecoder.decodeStrictly(undecodedDescriptions.laid(over: tables))
    }
  }

  /// Whether its descriptions have a table, which is known without decoding them.
  package func describes(_ table: String) -> Bool {
    unparsedTables.contains(table) || undecodedDescriptions[.key(table)] != nil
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

  /// A key that has no effect beside the others may hold anything. The dialect and the descriptions are decoded by
  /// themselves.
  private static func withoutUnusedKeys(_ values: ConfigValue) -> ConfigValue {
    let reload = ConfigPath([.key("reload")])
    let hasCommand = values[reload.appending(.key("command"))] != nil
    var unused = (ProfileDescriptions.keys + ["dialect"]).map { ConfigPath([.key($0)]) }
    unused.append(reload.appending(.key(hasCommand ? "signal" : "user_command")))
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
