import CGLib
import KnobsGLib

/// The field for a password that a ``Keyring`` keeps. The file has only a reference, such as `"keyring:5f0c…"`.
///
/// A reference always means the same password, and a new password gets a new one. So a copy of an item has the
/// password too but can change it alone, and Undo brings an old one back.
public struct Secret: Codable, Hashable, Sendable {
  static let prefix: String = "keyring:"

  /// Empty for no password. Anything but a reference is a password that has not been moved to the keyring yet.
  let text: String

  /// Makes a field without a password.
  public init() {
    text = ""
  }

  init(text: String) {
    self.text = text
  }

  /// Reads the reference.
  public init(from decoder: any Decoder) throws {
    text = try String(from: decoder)
  }

  /// Writes the reference.
  public func encode(to encoder: any Encoder) throws {
    try text.encode(to: encoder)
  }

  static func makeReference() -> Secret { Secret(text: prefix + String(taking: g_uuid_string_random())) }

  /// Whether there is no password.
  public var isEmpty: Bool { text.isEmpty }

  /// What the keyring knows the password by. Nil unless this is a reference.
  var id: String? {
    let id = String(text.dropFirst(Self.prefix.count))
    return text.hasPrefix(Self.prefix) && g_uuid_string_is_valid(id) != 0 ? id : nil
  }
}
