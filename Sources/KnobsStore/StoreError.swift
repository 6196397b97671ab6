import Glibc
import KnobsDocument

/// Why a config file cannot be read or saved, or why a change was refused.
public struct StoreError: Error, Equatable, CustomStringConvertible {
  package enum Kind: Sendable {
    /// The file is there, but cannot be read or understood.
    case unreadable
    case readOnly
    case writeFailed
    /// Another program is writing the file; saving will work in a moment.
    case busy
    case conflict
    /// A table or a list that the user has begun lacks something that it must have.
    case unfinished
    /// One value cannot be used or stored.
    case invalid
  }

  package let kind: Kind
  package let file: String
  package let location: SourceLocation?
  package let cause: String

  package init(_ kind: Kind, file: String, at location: SourceLocation? = nil, _ cause: String) {
    self.kind = kind
    self.file = file
    self.location = location
    self.cause = cause
  }

  /// The file, the line and column where there are any, and the cause: `config.toml:3:8: expected a value`.
  public var description: String { file + (location.map { ":\($0.line):\($0.column)" } ?? "") + ": " + cause }
}

/// A failed system call.
struct SystemError: Error, CustomStringConvertible {
  let code: Int32

  /// What could not be done, where that is not plain from the place of the failure.
  let task: String?

  init(_ code: Int32 = errno, whileDoing task: String? = nil) {
    self.code = code
    self.task = task
  }

  var description: String { (task.map { $0 + ": " } ?? "") + String(cString: strerror(code)) }
}

/// Returns the result of a system call, repeats it when a signal interrupts it, and throws when it fails.
@discardableResult
func checked<Result: BinaryInteger>(_ call: @autoclosure () -> Result) throws(SystemError) -> Result {
  while true {
    let result = call()
    if result >= 0 { return result }
    if errno != EINTR { throw SystemError() }
  }
}
