import Glibc

// scripts/support/fuzz compiles this file into one module with the sources of KnobsDocument.

private let formats: [ConfigFormat] = {
  let name = getenv("KNOBS_FUZZ").map { String(cString: $0) } ?? ""
  let families = [
    "shell": ["shell", "user-dirs", "env"], "ssh": ["ssh", "sshd"], "braces": ["nginx", "sway"],
    "commands": ["tmux", "nano"],
  ]
  guard name != "ini" else { return ConfigFormat.all.filter { $0.syntax is INISyntax } }
  return (families[name] ?? [name]).compactMap(ConfigFormat.init(name:))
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
  guard var document = try? ConfigDocument(bytes: bytes, format: pick(formats)) else { return 0 }
  precondition(document.bytes == bytes, "reading lost a byte")
  _ = (document.leadingComments, document.warnings)
  var paths: [ConfigPath] = []
  document.root.walk { path, _ in paths.append(path) }
  let (path, value) = (pick(paths), pick(samples))
  _ = (document.location(of: path), try? document.resolve(path), CommentIndex(of: document).notes(on: path))
  _ = (document.warning(at: path), document.otherCommands)
  let edit: ConfigEdit = pick([
    .set(path, value), .set(path.appending(.key("new")), value), .remove(path), .insert(path, value),
    .move(path, to: 0), .rename(path, to: "n w"),
    .insert(path.appending(.index(document.value[path]?.list?.count ?? 0)), value),
  ])
  guard (try? document.apply(edit)) != nil else {
    precondition(document.bytes == bytes, "a refused edit changed the document")
    return 0
  }
  let reread = try? ConfigDocument(bytes: document.bytes, format: document.format)
  precondition(reread?.value == document.value, "the saved bytes read differently")
  return 0
}
