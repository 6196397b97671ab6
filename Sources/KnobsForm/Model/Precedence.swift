import KnobsDocument

/// What a program has for a key, where lines other than the key's own have a say.
package struct ValueInForce: Equatable {
  package enum Standing: Equatable {
    /// The key's own value is all that a control can show.
    case asWritten
    /// The file gives the setting this value: in the last of several lines, or under another name.
    case own(ConfigValue)
    /// A wider block or another file does.
    case inherited(ConfigValue)
    /// No line counts, although the key may have one.
    case unset
    /// Only the program can work it out, so it may not be the default.
    case unknown
  }

  package var standing: Standing = .asWritten
  package var notes: [LineNote] = []
  /// Whether a reset has a line to remove.
  package var isRemovable: Bool = false

  package init() {}

  var isOwn: Bool { if case .own = standing { true } else { false } }
  package var isInherited: Bool { if case .inherited = standing { true } else { false } }

  /// `written` is the key's own.
  func value(over written: ConfigValue?) -> ConfigValue? {
    switch standing {
    case .asWritten: written
    case .own(let value), .inherited(let value): value
    case .unset, .unknown: nil
    }
  }
}

/// Tells a file's model what the other lines, and the other files, of its program make of its keys.
@MainActor
package protocol Precedence: AnyObject {
  /// Nil where they have no say.
  func valueInForce(at key: ConfigPath) -> ValueInForce?

  /// The keys that other files have in a table.
  func keys(addedTo table: ConfigPath) -> [String]

  /// The key whose row stands for this one, as that of `osc` does for `no-osc`. Nil if that is itself.
  func plainKey(for key: String) -> String?

  /// Why the program might not have what some edits mean, wherever they would be made.
  func doubt(about edits: [ConfigEdit], hints: KeyHints) -> DocumentError?
}
