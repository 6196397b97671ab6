import KnobsDocument

/// The form in which versions and drafts are stored: a line of JSON, and then the bytes that it is about.
struct StoredRecord<Header: Codable> {
  let header: Header
  let body: [UInt8]
}

extension StoredRecord {
  /// Nil if the first line is no such header.
  init?(stored: [UInt8]) {
    let line = stored.prefix { $0 != 0x0A }
    guard let json = try? ConfigValue(json: String(decoding: line, as: UTF8.self)),
      let header = try? ConfigDecoder().decode(json, as: Header.self).value
    else { return nil }
    self.init(header: header, body: Array(stored.dropFirst(line.count + 1)))
  }

  var stored: [UInt8] { Array("\(ConfigValue(encoding: header) ?? .null)\n".utf8) + body }
}
