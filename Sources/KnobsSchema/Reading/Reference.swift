import CGLib

/// An absolute address, split at its `#`.
package struct Reference {
  package let resource: String
  package let fragment: String

  package init(_ text: String, against base: String) {
    let parts = text.split(separator: "#", maxSplits: 1, omittingEmptySubsequences: false).map(String.init)
    let escaped = parts.dropFirst().first ?? ""
    fragment = Self.take(g_uri_unescape_string(escaped, nil)) ?? escaped
    let flags = GUriFlags(G_URI_FLAGS_ENCODED.rawValue | G_URI_FLAGS_PARSE_RELAXED.rawValue)
    resource = parts[0].isEmpty ? base : Self.take(g_uri_resolve_relative(base, parts[0], flags, nil)) ?? parts[0]
  }

  /// The address of a file, whose path is absolute.
  package static func address(ofFile path: String) -> String { take(g_filename_to_uri(path, nil, nil)) ?? path }

  /// The path of the file at an address, if it is one on this machine.
  package static func file(at address: String) -> String? { take(g_filename_from_uri(address, nil, nil)) }

  package static func isOnTheWeb(_ address: String) -> Bool {
    ["http://", "https://"].contains(where: address.lowercased().hasPrefix)
  }

  private static func take(_ text: UnsafeMutablePointer<CChar>?) -> String? {
    defer { g_free(text) }
    return text.map { String(cString: $0) }
  }
}
