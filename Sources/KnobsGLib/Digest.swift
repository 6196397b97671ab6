import CGLib

extension [UInt8] {
  /// The first half of their SHA-256, in hexadecimal.
  package var digest: String {
    let sum = g_compute_checksum_for_data(G_CHECKSUM_SHA256, self, gsize(count))
    return String(String(taking: sum).prefix(32))
  }
}

extension String {
  /// A file name that stands for this text, whatever is in it.
  package var digest: String { Array(utf8).digest }
}
