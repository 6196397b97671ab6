import CGLib
import KnobsBinding

enum HostName {
  /// Accepts a host name, also an international one, or an IPv4 or IPv6 address.
  @Sendable
  static func validate(_ text: String) throws {
    guard !text.utf8.contains(0), g_hostname_is_ip_address(text) != 0 || isName(text) else {
      throw InvalidValue("Enter a host name or an IP address, without https://, port or path")
    }
  }

  private static func isName(_ text: String) -> Bool {
    let labels = (text.hasSuffix(".") ? text.dropLast() : text[...]).split(
      separator: ".", omittingEmptySubsequences: false)
    // A name never ends in a number, so this is an address that is incomplete or out of range.
    guard text.utf8.count <= 253, labels.last?.allSatisfy(\.isNumber) == false else { return false }
    return labels.allSatisfy { label in
      (1...63).contains(label.utf8.count) && label.first != "-" && label.last != "-"
        && label.allSatisfy { $0.isLetter || $0.isNumber || $0 == "-" || $0 == "_" }
    }
  }
}
