import KnobsDocument

/// Why a config file cannot be read or saved, or why a change was refused.
public struct StoreError: Error, Equatable, CustomStringConvertible {
  /// What went wrong. A later release may add kinds.
  public enum Kind: Sendable {
    /// The file is there, but cannot be read or understood.
    case unreadable
    /// The file or its folder may not be written.
    case readOnly
    /// The save failed for another reason, such as a full disk.
    case writeFailed
    /// Another program changed the same key, and its value stays.
    case conflict
    /// A table or a list that the user has begun lacks something that it must have.
    case unfinished
    /// One value cannot be used or stored.
    case invalid
    /// Changes by other programs cannot be followed.
    case notWatched
  }

  /// What went wrong.
  public let kind: Kind

  /// The key that it is about, such as `profiles[0].name`. Nil if it is about the whole file.
  public var key: String? {
    let path = (cause as? ChangeError)?.path ?? (cause as? CheckRefusal)?.key ?? refusedPath
    return path?.isRoot == false ? path?.description : nil
  }

  /// The key of a change that the file's format cannot hold.
  var refusedPath: ConfigPath?
  package let file: String
  package let location: SourceLocation?
  package let cause: any Message

  package init(_ kind: Kind, file: String, at location: SourceLocation? = nil, _ cause: some Message) {
    self.kind = kind
    self.file = file
    self.location = location
    self.cause = cause
  }

  package init(_ kind: Kind, file: String, _ error: DocumentError) {
    self.init(kind, file: file, at: error.location, error.reason)
    refusedPath = error.path
  }

  package init(_ cause: FileError, file: String) {
    self.init(cause.kind, file: file, cause)
  }

  init(_ cause: ChangeError, file: String) {
    self.init(cause.kind, file: file, cause)
  }

  /// Set if it is one that the user can overrule.
  package var doubt: Doubt? { (cause as? DocumentError.Reason)?.doubt ?? (cause as? CheckRefusal)?.doubt }

  /// Whether the file's permissions, or its file system's, are the cause.
  package var isDenial: Bool {
    guard case .cannotRead(let error)? = cause as? FileError else { return kind == .readOnly }
    return error.isDenial
  }

  /// Whether this is a mistake in a text, which an editor can fix, rather than a file that is no text at all.
  package var isSyntaxError: Bool {
    location != nil && cause as? DocumentError.Reason != .text(.nulByte)
  }

  /// The file, the line and column where there are any, and the cause: `config.toml:3:8: expected a value`.
  public var description: String {
    guard let location else { return "\(file): \(cause.text)" }
    return "\(file):\(location.line):\(location.column): \(cause.text)"
  }

  /// Two errors are equal if they have the same cause at the same place.
  public static func == (left: StoreError, right: StoreError) -> Bool {
    guard left.kind == right.kind, left.file == right.file else { return false }
    return left.location == right.location && AnyHashable(left.cause) == AnyHashable(right.cause)
  }
}
