import KnobsDocument
import KnobsGLib
import KnobsStore

/// Schemas by their address: a file where it lies, and what was downloaded in the XDG cache.
enum SchemaCache {
  private static var folder: String { Folders.cache + "/knobs" }

  /// They change with each download.
  static var dependencies: [String] { [catalog.path, folder + "/schemas"] }

  static var catalog: ConfigFile { ConfigFile(private: folder + "/catalog.json") }

  static func file(for address: String) -> ConfigFile? {
    guard URI.isOnTheWeb(address) else { return URI.file(at: address).map(ConfigFile.init(_:)) }
    return ConfigFile(private: "\(folder)/schemas/\(address.digest).json")
  }

  /// Nil if there is no such file, or it has not been downloaded.
  static func document(at address: String) throws(StoreError) -> ConfigValue? {
    guard let file = file(for: address), let bytes = try file.read() else { return nil }
    return try schema(in: bytes, from: address, name: file.name)
  }

  static func schema(in bytes: [UInt8], from address: String, name: String) throws(StoreError) -> ConfigValue {
    func refusal(_ cause: SessionError, at location: SourceLocation? = nil) -> StoreError {
      StoreError(.unreadable, file: name, at: location, cause)
    }
    guard !bytes.isEmpty else { throw refusal(.schemaIsEmpty) }
    // A schema is JSON, unless its name tells of another format that has all of JSON's values.
    let named = StoredAppFileFormats.format(ofFileAt: address).flatMap { $0.traits.hasNull ? $0 : nil }
    let value: ConfigValue
    do {
      value = try ConfigDocument(bytes: bytes, format: named ?? .json).value
    } catch {
      throw refusal(.schemaDoesNotParse(error.reason), at: error.location)
    }
    guard value.table != nil || value.bool != nil else { throw refusal(.schemaIsOfType(value.type)) }
    return value
  }
}
