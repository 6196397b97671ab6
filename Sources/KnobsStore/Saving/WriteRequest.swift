import Glibc
import KnobsDocument

/// New bytes for a file, with all that its history is to say of them.
package struct WriteRequest: Sendable {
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

    /// Without a format, or if either text does not parse, it names no keys.
    init(bytes: [UInt8]?, replacing old: [UInt8]?, in format: ConfigFormat?) {
      let values = [old, bytes].compactMap { text in
        format.flatMap { try? ConfigDocument(bytes: text ?? [], format: $0).value }
      }
      self.init(
        bytes: bytes, changing: values.count == 2 ? ConfigValue.changedKeys(from: values[0], to: values[1]) : [])
    }
  }

  /// What the file must still have. Nil if there must be none.
  package var old: [UInt8]?
  /// Each becomes a version. Only the last is written to the file.
  package var stages: [Stage]
  /// The file's mode is narrowed to this, because the new text has a secret or comes from a private version.
  package var modeLimit: mode_t
  /// The number of the version that it brings back.
  package var restored: Int?
  /// Without one, a version is kept only for as long as a save in place needs it.
  package var policy: HistoryPolicy?
  /// It tells the history which keys another program has changed.
  package var format: ConfigFormat?

  package init(over old: [UInt8]?, stages: [Stage], modeLimit: mode_t) {
    self.old = old
    self.stages = stages
    self.modeLimit = modeLimit
  }

  /// For ``BackendWriter/overwrite(_:as:)``. Nil removes the file.
  init(of bytes: [UInt8]?, modeLimit: mode_t = Permissions.noLimit) {
    self.init(over: nil, stages: [Stage(bytes: bytes, keys: [])], modeLimit: modeLimit)
  }

  /// Nil if the file is removed.
  package var new: [UInt8]? { stages.last.map(\.bytes) ?? old }

  /// The same, with each text as the source will read it back.
  func normalized(by backend: any Backend) -> WriteRequest {
    var request = self
    request.old = old.map(backend.normalized)
    request.stages = stages.map { Stage(bytes: $0.bytes.map(backend.normalized), keys: $0.keys) }
    return request
  }
}

/// How an attempt at a save has ended, if not in an error.
package enum SaveOutcome: Equatable, Codable, Sendable {
  case written
  /// Another program has changed the file, so nothing was written.
  case overtaken
  /// Another process stands in the way for now.
  case mustWait(SaveWaitReason)
}
