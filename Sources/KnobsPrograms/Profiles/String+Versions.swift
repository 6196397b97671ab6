import KnobsGLib

/// Paths of programs that are installed in several versions, each in a folder such as `15` or `pgsql-15`.
extension String {
  private static let version: PCREPattern = #"[/-](\d+(?:\.\d+)*)(?=/)"#

  /// The numbers of the last version in this path.
  fileprivate var version: [Int] {
    Self.version.all(in: self).last?[1].split(separator: ".").compactMap { Int($0) } ?? []
  }

  func hasVersion(of other: String) -> Bool { !version.isEmpty && version == other.version }
}

extension [String] {
  var latestFirst: [String] { sorted { $1.version.lexicographicallyPrecedes($0.version) } }
}
