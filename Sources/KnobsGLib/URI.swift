import CGLib

/// Addresses on the web and of files.
package enum URI {
  package static func isOnTheWeb(_ address: String) -> Bool {
    ["http://", "https://"].contains(where: address.lowercased().hasPrefix)
  }

  /// The address of a file, whose path is absolute.
  package static func ofFile(_ path: String) -> String {
    String(takingIfPresent: g_filename_to_uri(path, nil, nil)) ?? path
  }

  /// The path of the file at an address, if it is one on this machine.
  package static func file(at address: String) -> String? {
    String(takingIfPresent: g_filename_from_uri(address, nil, nil))
  }

  package static func resolve(_ relative: String, against base: String) -> String? {
    let flags = G_URI_FLAGS_ENCODED.rawValue | G_URI_FLAGS_PARSE_RELAXED.rawValue
    let resolved = g_uri_resolve_relative(base, relative, GUriFlags(flags), nil)
    return String(takingIfPresent: resolved)
  }

  /// The text with each `%20` and the like as what it stands for.
  package static func unescape(_ text: String) -> String? {
    String(takingIfPresent: g_uri_unescape_string(text, nil))
  }

  /// The host and the port of an address on the web.
  package static func server(of address: String) -> (host: String, port: Int) {
    var host: UnsafeMutablePointer<CChar>?
    var port: Int32 = -1
    g_uri_split_network(address, G_URI_FLAGS_PARSE_RELAXED, nil, &host, &port, nil)
    let usualPort = address.hasPrefix("https") ? 443 : 80
    return (String(taking: host), port >= 0 ? Int(port) : usualPort)
  }

  package static func isIPAddress(_ text: String) -> Bool {
    !text.utf8.contains(0) && g_hostname_is_ip_address(text) != 0
  }
}
