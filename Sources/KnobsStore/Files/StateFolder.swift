import CGLib

/// Where Knobs keeps what it remembers.
package enum StateFolder {
  package static var path: String {
    let chosen = g_getenv("XDG_STATE_HOME").map { String(cString: $0) } ?? ""
    let home = g_get_home_dir().map { String(cString: $0) } ?? ""
    return (chosen.hasPrefix("/") ? chosen : home + "/.local/state") + "/knobs"
  }
}

extension String {
  /// A file name that stands for this text, whatever is in it.
  package var digest: String { Array(utf8).digest }
}

extension [UInt8] {
  /// The first half of their SHA-256, in hexadecimal.
  var digest: String {
    guard let sum = g_compute_checksum_for_data(G_CHECKSUM_SHA256, self, gsize(count)) else { return "" }
    defer { g_free(sum) }
    return String(String(cString: sum).prefix(32))
  }
}

/// The names in a folder, sorted; none if it cannot be read.
package func names(inFolder folder: String) -> [String] {
  guard let listing = g_dir_open(folder, 0, nil) else { return [] }
  defer { g_dir_close(listing) }
  var names: [String] = []
  while let name = g_dir_read_name(listing) { names.append(String(cString: name)) }
  return names.sorted()
}
