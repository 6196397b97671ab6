import CGLib
import KnobsDocument
import KnobsSchema
import KnobsStore

/// Schemas by their address: a file where it lies, and what was downloaded in the XDG cache.
enum SchemaCache {
  private static var folder: String { (g_get_user_cache_dir().map { String(cString: $0) } ?? "") + "/knobs" }

  static var catalog: ConfigFile { ConfigFile(folder + "/catalog.json") }

  static func file(for address: String) -> ConfigFile? {
    guard Reference.isOnTheWeb(address) else { return Reference.file(at: address).map(ConfigFile.init) }
    return ConfigFile("\(folder)/schemas/\(address.digest).json")
  }

  /// Nil if there is no such file, or it has not been downloaded.
  static func document(at address: String) throws(StoreError) -> ConfigValue? {
    guard let file = file(for: address), let bytes = try file.read() else { return nil }
    return try schema(in: bytes, from: address, name: file.name)
  }

  static func schema(in bytes: [UInt8], from address: String, name: String) throws(StoreError) -> ConfigValue {
    let value: ConfigValue
    do {
      value = try ConfigDocument(bytes: bytes, format: ConfigFormat(path: address) == .yaml ? .yaml : .json).value
    } catch {
      throw StoreError(.unreadable, file: name, at: error.location, "this is not a schema: " + error.message)
    }
    guard !bytes.isEmpty, value.table != nil || value.bool != nil else {
      throw StoreError(
        .unreadable, file: name, "this is not a schema: it " + (bytes.isEmpty ? "is empty" : "holds \(value.kindName)"))
    }
    return value
  }
}
