import Glibc

// scripts/support/fuzz compiles this file into one module with the sources of KnobsDocument.

private func variable(_ name: String) -> String { getenv(name).map { String(cString: $0) } ?? "" }

/// The dialect of a catalogue entry, laid over that of its `format`.
private func dialect(ofEntry id: String) -> ConfigValue? {
  guard let file = fopen(variable("KNOBS_FUZZ_CATALOGUE") + "/" + id + ".toml", "r") else { return nil }
  defer { fclose(file) }
  let bytes = Array(AnyIterator { UInt8(exactly: fgetc(file)) })
  let entry = try? ConfigDocument(bytes: bytes, format: .toml).value
  let base = entry?[.key("format")]?.string.flatMap { $0 == id ? nil : dialect(ofEntry: $0) }
  return entry?[.key("dialect")]?.laid(over: base) ?? base
}

private let formats: [ConfigFormat] = {
  let scanner = variable("KNOBS_FUZZ")
  let dialects = variable("KNOBS_FUZZ_ENTRIES").split(separator: " ").map(String.init).compactMap { id in
    dialect(ofEntry: id).flatMap { table in
      (table[.key("scanner")]?.string ?? "ini") == scanner
        ? try? ConfigFormat(name: id, program: id, dialect: table) : nil
    }
  }
  return ConfigFormat.builtIn.filter { $0.name == scanner || ($0.name == "spaced" && scanner == "ini") } + dialects
}()

private let samples: [ConfigValue] = [
  .integer(1), .string("a #b\n"), .string("x"), .list([.string("p"), .string("q")]), .emptyTable,
  .table(ConfigTable([("k", .list([.table(ConfigTable([("n", .bool(true))]))]))])),
]

/// Scans the input, then edits it at a place that the input chooses. A refusal is fine; a trap or a lost byte is not.
@_cdecl("LLVMFuzzerTestOneInput")
func fuzz(_ data: UnsafePointer<UInt8>, _ count: Int) -> Int32 {
  let bytes = Array(UnsafeBufferPointer(start: data, count: count))
  var choice = bytes.reduce(0) { ($0 &* 31 &+ Int($1)) & 0xFFFF_FFFF }
  func pick<Element>(_ elements: [Element]) -> Element {
    defer { choice /= elements.count }
    return elements[choice % elements.count]
  }
  _ = FormatDetector.format(of: bytes)
  let format = pick(formats)
  _ = FormatDetector.format(of: bytes, claimedAs: format)
  guard var document = try? ConfigDocument(bytes: bytes, format: format) else { return 0 }
  precondition(document.bytes == bytes, "reading lost a byte")
  _ = (document.leadingComments, document.warnings)
  var paths: [ConfigPath] = []
  document.root.walk { path, _ in paths.append(path) }
  let (path, value) = (pick(paths), pick(samples))
  _ = (document.location(of: path), try? document.resolve(path), CommentIndex(of: document).notes(on: path))
  _ = (SettingLineCollector.lines(of: document) { _ in true }, document.otherCommands)
  let edit: ConfigEdit = pick([
    .set(path, value), .set(path.appending(.key("new")), value), .remove(path), .insert(path, value),
    .move(path, to: 0), .write(path, value, WriteOptions(placement: pick([.above(line: 2), .below(line: 3), .last]))),
    .rename(path, to: "n w"),
    .insert(path.appending(.index(document.value[path]?.list?.count ?? 0)), value),
  ])
  _ = DoubtFinder(in: document).doubt(about: [edit])
  guard (try? document.apply(edit)) != nil else {
    precondition(document.bytes == bytes, "a refused edit changed the document")
    return 0
  }
  let reread = try? ConfigDocument(bytes: document.bytes, format: document.format)
  precondition(reread?.value == document.value, "the saved bytes read differently")
  return 0
}
