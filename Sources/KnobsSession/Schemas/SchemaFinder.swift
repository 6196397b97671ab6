import KnobsDocument
import KnobsGLib
import KnobsPrograms
import KnobsStore

/// Finds a file's schema, without the network.
@MainActor
struct SchemaFinder {
  let file: ConfigFile
  let document: ConfigDocument
  let profile: Profile?

  /// Tries the user's choice, what the file names, what its profile names, what lies beside it and the catalogue, in this order.
  func find(remembered: String?) -> ResolvedSchema {
    var result = ResolvedSchema()
    guard remembered != "" else { return result }
    let chosen = { remembered.map(ResolvedSchema.address) }
    func listed() -> String? {
      // The catalogue has next to nothing for the formats of plain text.
      result.mayBeListed = !document.format.traits.isTextual && !fileExists(at: SchemaCache.catalog.path)
      guard let entry = SchemaCatalog.cached()?.entry(for: file.path) else { return nil }
      if !entry.isCertain { result.offered = entry }
      return entry.isCertain ? entry.address : nil
    }
    let ofProfile = { profile?.schema.map(URI.ofFile) }
    for way in [chosen, named, ofProfile, beside, listed] {
      guard let address = way() else { continue }
      let choice = ResolvedSchema(loading: address)
      result.library = choice.library
      result.address = choice.address
      result.awaited = result.awaited ?? choice.awaited
      result.failure = result.failure ?? choice.failure
      if choice.library != nil { break }
    }
    return result
  }

  private func named() -> String? {
    let name = document.value[.key("$schema")]?.string ?? document.leadingComments.firstNonNil(Self.schema)
    guard let name, !name.isEmpty, name != "none" else { return nil }
    if URI.isOnTheWeb(name) || name.hasPrefix("file:") { return name }
    // An editor's own scheme, such as vscode://, names nothing that can be had here.
    guard !name.contains("://") else { return nil }
    let path = String(name.prefix { $0 != "#" })
    let absolute = path.isAbsolutePath ? path : file.path.folder + "/" + path
    return URI.ofFile(absolute) + name.dropFirst(path.count)
  }

  private static func schema(inComment line: String) -> String? {
    if line.hasPrefix(":schema ") { return String(line.dropFirst(":schema".count).drop { $0 == " " }) }
    guard line.hasPrefix("yaml-language-server:") || line.hasPrefix("$schema"),
      let word = line.firstRange(of: "$schema")
    else { return nil }
    return String(line[word.upperBound...].drop(while: "=: ".contains))
  }

  private func beside() -> String? {
    let name = file.path.fileName
    guard !name.hasSuffix("schema.json") else { return nil }
    let stem = name[..<(name.dropFirst().lastIndex(of: ".") ?? name.endIndex)]
    let names = ["\(name).schema.json", "\(stem).schema.json", "\(stem)-schema.json", "schema.json"]
    let folders = [file.path.folder, file.realPath.folder]
    let candidates = names.flatMap { name in folders.map { $0 + "/" + name } }
    return candidates.first(where: fileExists).map(URI.ofFile)
  }

}
