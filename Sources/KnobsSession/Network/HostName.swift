import KnobsGLib

enum HostName {
  /// Accepts a host name, also an international one, or an IPv4 or IPv6 address.
  @Sendable
  static func validate(_ text: String) throws {
    guard URI.isIPAddress(text) || isName(text) else { throw SessionError.notAHostName }
  }

  private static func isName(_ text: String) -> Bool {
    let name = text.hasSuffix(".") ? text.dropLast() : text[...]
    let labels = name.split(separator: ".", omittingEmptySubsequences: false)
    // A name never ends in a number, so this is an address that is incomplete or out of range.
    guard labels.last?.allSatisfy(\.isNumber) == false else { return false }
    return text.utf8.count <= 253 && labels.allSatisfy(isLabel)
  }

  private static func isLabel(_ label: Substring) -> Bool {
    guard (1...63).contains(label.utf8.count), label.first != "-", label.last != "-" else { return false }
    return label.allSatisfy { $0.isLetter || $0.isNumber || "-_".contains($0) }
  }
}
