import KnobsDocument
import KnobsGLib
import KnobsStore

/// What a user's first file starts with, so that it hides nothing of the file which the program has read until then.
extension Profile {
  /// The file that the program reads for as long as this one, which is the user's, does not exist. Nil if that
  /// has nothing but comments.
  package func template(for file: ConfigFile) -> ConfigFile? {
    guard !templates.isEmpty, owns(file), !fileExists(at: file.path) else { return nil }
    let template = templates.filter { !ignores($0) }.flatMap(\.expansions).first(where: fileExists).map(
      ConfigFile.init(_:))
    guard let format, let bytes = template.flatMap({ startingText(of: file, from: $0) }) else { return template }
    let values = (try? ConfigDocument(bytes: bytes, format: format))?.value
    return values?.leafPaths().allSatisfy { values?[$0] == .emptyTable } == true ? nil : template
  }

  /// What a file of the user's has if it has started as a copy of the system's.
  package var shippedValues: ConfigValue? {
    let paths = templates.filter { !ignores($0) }.flatMap(\.expansions).filter { !$0.hasPrefix(Folders.home + "/") }
    guard let format, let bytes = paths.firstNonNil({ try? ConfigFile($0).read() }) else { return nil }
    return try? ConfigDocument(bytes: bytes, format: format).value
  }

  /// Whether a file that is made now would hide the one that the program comes with.
  package var needsInstalling: Bool {
    !templates.isEmpty && !isInstalled && file.map { fileExists(at: $0.path) } != true
  }

  /// What the program's schema has as the `default` of a whole file, such as its version. Nil if the file exists.
  package func startingText(of file: ConfigFile, in format: ConfigFormat) -> [UInt8]? {
    guard let schema, !fileExists(at: file.path), let bytes = try? ConfigFile(schema).read(),
      let start = (try? ConfigDocument(bytes: bytes, format: .json))?.value[.key("default")]
    else { return nil }
    var document = ConfigDocument(emptyIn: format)
    try? document.apply(ConfigValue.edits(from: .emptyTable, to: start))
    return document.bytes
  }

  /// A copy of the template whose includes still lead to the same files, and then of the drop-ins that would be left behind.
  package func startingText(of file: ConfigFile, from template: ConfigFile) -> [UInt8]? {
    guard let bytes = try? template.read() else { return nil }
    guard let format, let includes, var document = try? ConfigDocument(bytes: bytes, format: format) else {
      return bytes
    }
    let rules = PrecedenceRules(format: format, entry: self)
    for line in SettingLineCollector.lines(of: document, where: { _ in true }) where line.key.isAmong(includes.keys) {
      guard includes.base == nil, let path = line.effect.value?.string,
        let start = path.utf8.first(where: { !$0.isOne(of: "\"'") }),
        !start.isOne(of: "/~$`")
      else { continue }
      try? document.apply(.set(line.path, .string(template.path.folder + "/" + path)))
    }
    var search = FileSearch(rules: rules, own: file)
    let kept = search.dropIns(of: file.path, values: [:])
    let lost = search.dropIns(of: template.path, values: [:]).filter { !kept.contains($0) }
    return lost.compactMap { try? ConfigFile($0).read() }.reduce(document.bytes) { $0 + "\n".utf8 + $1 }
  }
}
