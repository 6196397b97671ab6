import Glibc
import KnobsDocument
import KnobsSchema
import KnobsStore

/// The schema of a file, or what stands in the way of one.
struct SchemaChoice: Equatable {
  var library: SchemaLibrary?

  /// Where the schema in use is from.
  var address: String?

  /// The schema that the file should have, which is on the web and not in the cache.
  var awaited: String?
  var failure: StoreError?

  /// Why the schema that the file should have is not in use.
  var obstacle: String? {
    failure.map { "the schema cannot be used: \($0)" }
      ?? awaited.map { "the schema \($0) is not downloaded; knobs fetch-schema gets it" }
  }

  static func == (left: SchemaChoice, right: SchemaChoice) -> Bool {
    left.library === right.library && left.awaited == right.awaited && left.failure == right.failure
  }
}

/// Finds a file's schema, without the network.
@MainActor
struct SchemaFinder {
  let file: ConfigFile
  let document: ConfigDocument?

  /// Tries the user's choice, what the file names, what lies beside it and the catalogue, in this order.
  func find(given: String?, remembered: String?) -> SchemaChoice {
    if let given { return Self.load(Self.address(of: given)) }
    guard remembered != "" else { return SchemaChoice() }
    let sources: [() -> String?] = [
      { remembered.map(Self.address) }, named, beside, { SchemaCatalog.cached()?.address(for: file.path) },
    ]
    var result = SchemaChoice()
    for source in sources {
      guard let choice = source().map(Self.load) else { continue }
      result = SchemaChoice(
        library: choice.library, address: choice.address, awaited: result.awaited ?? choice.awaited,
        failure: result.failure ?? choice.failure)
      if choice.library != nil { break }
    }
    return result
  }

  static func address(of pathOrURL: String) -> String {
    Reference.isOnTheWeb(pathOrURL) ? pathOrURL : Reference.address(ofFile: ConfigFile(pathOrURL).path)
  }

  /// A schema's path as it holds from any folder.
  static func remembered(_ pathOrURL: String) -> String {
    Reference.isOnTheWeb(pathOrURL) ? pathOrURL : ConfigFile(pathOrURL).path
  }

  private func named() -> String? {
    let line = document?.leadingComments.firstResult { line -> Substring? in
      if line.hasPrefix(":schema ") { return line.dropFirst(8) }
      guard line.hasPrefix("yaml-language-server:") else { return nil }
      return line.firstRange(of: "$schema").map { line[$0.upperBound...].drop { "=: ".contains($0) } }
    }
    guard let name = document?.value[.key("$schema")]?.string ?? line.map({ String($0.drop { $0 == " " }) }),
      !name.isEmpty, name != "none"
    else { return nil }
    guard !Reference.isOnTheWeb(name), !name.hasPrefix("file:") else { return name }
    // An editor's own scheme, such as vscode://, names nothing that can be had here.
    guard !name.contains("://") else { return nil }
    let path = name.prefix { $0 != "#" }
    return Reference.address(ofFile: (path.hasPrefix("/") ? "" : file.path.folder + "/") + path)
      + name.dropFirst(path.count)
  }

  private func beside() -> String? {
    let name = file.path.fileName
    let stem = name.dropFirst().lastIndex(of: ".").map { String(name[..<$0]) } ?? name
    guard !name.hasSuffix("schema.json") else { return nil }
    let folders = [file.path.folder, file.realPath.folder]
    let candidates = [name + ".schema.json", stem + ".schema.json", stem + "-schema.json", "schema.json"]
    return candidates.flatMap { name in folders.map { $0 + "/" + name } }.first { access($0, F_OK) == 0 }.map(
      Reference.address(ofFile:))
  }

  private static func load(_ address: String) -> SchemaChoice {
    let reference = Reference(address, against: address)
    do {
      guard let root = try SchemaCache.document(at: reference.resource) else {
        guard !Reference.isOnTheWeb(address) else { return SchemaChoice(awaited: address) }
        return SchemaChoice(
          failure: StoreError(
            .unreadable, file: Reference.file(at: reference.resource) ?? address, "there is no such schema"))
      }
      let load: SchemaLibrary.Loader = { $0 == reference.resource ? root : try? SchemaCache.document(at: $0) }
      let pointer = ConfigValue.table(ConfigTable([("$ref", .string(address))]))
      let library =
        reference.fragment.isEmpty
        ? SchemaLibrary(root, at: reference.resource, load: load) : SchemaLibrary(pointer, at: "file:///", load: load)
      return SchemaChoice(library: library, address: address)
    } catch {
      return SchemaChoice(failure: error)
    }
  }
}
