import Glibc
import KnobsDocument

/// New bytes for a file, with all that its history is to say of them.
package struct Save: Sendable {
  /// The file after one setting's change.
  package struct Stage: Sendable {
    static let keyLimit: Int = 100

    /// Nil for no file.
    package let bytes: [UInt8]?
    package let keys: [String]

    package init(bytes: [UInt8]?, keys: [String]) {
      self.bytes = bytes
      self.keys = keys
    }

    init(bytes: [UInt8]?, changing paths: [ConfigPath]) {
      let names = paths.prefix(Self.keyLimit).map { String($0.description.prefix(200)) }
      self.init(bytes: bytes, keys: names)
    }
  }

  /// What the file must still have. Nil if there must be none.
  package let old: [UInt8]?

  /// Each becomes a version. Only the last is written to the file.
  package let stages: [Stage]

  /// The number of the version that it brings back.
  package let restored: Int?

  /// The file's mode is narrowed to this, because the new text has a secret or comes from a private version.
  package let modeLimit: mode_t

  package init(over old: [UInt8]?, stages: [Stage], restored: Int? = nil, modeLimit: mode_t) {
    self.old = old
    self.stages = stages
    self.restored = restored
    self.modeLimit = modeLimit
  }

  /// Nil if the file is removed.
  package var new: [UInt8]? { stages.last.map(\.bytes) ?? old }
}

/// How an attempt at a save has ended, if not in an error.
package enum SaveOutcome: Equatable, Codable, Sendable {
  case written
  /// Another program has changed the file, so nothing was written.
  case overtaken
  /// Another process stands in the way for now.
  case mustWait(SaveWait)
}
