import KnobsDocument

/// All that loading the files of one store has in common: its rows, and the defaults under the user's file.
@MainActor
struct StructReader<Config: Codable & Equatable> {
  let rows: [AnyRow<Config>]
  let declaredKeys: DeclaredKeys

  /// The app's, with the system's files laid over them.
  private(set) var defaults: Config {
    didSet { decoding.defaults = ConfigValue(encoding: defaults) }
  }
  private(set) var decoding: ConfigDecoder

  private let appDefaults: Config

  init(defaults: Config, rows: [AnyRow<Config>]) {
    self.rows = rows
    self.defaults = defaults
    appDefaults = defaults
    declaredKeys = DeclaredKeys(of: rows, defaults: defaults)
    decoding = ConfigDecoder(over: ConfigValue(encoding: defaults))
    decoding.appDefaults = decoding.defaults
    decoding.templates = declaredKeys.templates
    decoding.keysWithRows = Set(declaredKeys.rows.keys)
  }

  /// How a file is decoded where the system has none.
  var appDecoding: ConfigDecoder {
    var decoding = decoding
    decoding.defaults = decoding.appDefaults
    return decoding
  }

  func load(_ values: ConfigValue, like document: ConfigDocument) -> (config: Config, file: StructLoadResult) {
    StructLoader.load(values, like: document, by: self)
  }

  /// A writer for a file that has been loaded from `values`, and has given the config `known`.
  func writer(for file: StructLoadResult, as known: EncodedValue, values: ConfigValue, like document: ConfigDocument)
    -> StructWriter
  {
    StructWriter(
      file: file, known: known, declaredKeys: declaredKeys,
      load: { edits in
        guard document.format.traits.isTextual else {
          return (try? values.applying(edits)).map { load($0, like: document).file }
        }
        // What such a format makes of a value shows only in its text.
        var edited = document
        guard (try? edited.apply(ConfigValue.edits(from: document.value, to: values) + edits)) != nil else {
          return nil
        }
        return load(edited.value, like: edited).file
      },
      roundTrip: { (try? ConfigDecoder.decode(complete: $0) as Config).flatMap { ConfigValue(encoding: $0) } })
  }

  /// The values of a file that the app reads as others, because it takes the file for one of an earlier version.
  func migratedValues(in file: StructLoadResult, of document: ConfigDocument) -> [ValueProblem] {
    let edits = FileUpgrade(file: file, known: file.result, declaredKeys: declaredKeys).versionEdits
    guard !edits.isEmpty, let current = try? document.value.applying(edits) else { return [] }
    return ConfigValue.edits(from: load(current, like: document).file.result, to: file.result).compactMap { edit in
      guard case .set(let key, let value) = edit, file.values[key] != nil else { return nil }
      return ValueProblem(
        at: key, InputError.migrated(to: declaredKeys.isSecret(key) ? SecretNames.mask : value.excerpt))
    }
  }

  /// Lays files over the app's defaults, each over those before it, and returns the problems of each.
  mutating func useAsDefaults(_ files: [ConfigDocument]) -> [[ValueProblem]] {
    defaults = appDefaults
    return files.map { document in
      let loaded = load(document.value, like: document)
      defaults = loaded.config
      // A rule that such a file leaves unmet is for the user's file to meet.
      let problems = loaded.file.problems.filter { loaded.file.values[$0.path] != nil || $0.path.isInItem }
      return problems.map { ValueProblem(at: loaded.file.renamed.inFile($0.path), $0.message) }
    }
  }

  /// The keys of a field in `config`, whether or not it has a row.
  func keys<Value: Codable>(of keyPath: WritableKeyPath<Config, Value>, in config: Config) -> [ConfigPath] {
    if let keys = keys(ofRow: keyPath, in: config) { return keys }
    // Made-up values may miss what the present one has.
    let probes = [[], [config[keyPath: keyPath], defaults[keyPath: keyPath]]]
    return probes.flatMap { FieldKeyFinder(of: keyPath, probes: $0).keys(in: config, defaults: defaults) }.uniqued()
  }

  /// Nil if no row has the key path.
  func keys(ofRow keyPath: AnyKeyPath, in config: Config) -> [ConfigPath]? {
    guard let field = rows.firstNonNil({ $0.field?.keyPath == keyPath ? $0.field : nil }) else { return nil }
    return field.keys.keys(in: field.presence.passes(config) ? config : defaults, defaults: defaults)
  }
}
