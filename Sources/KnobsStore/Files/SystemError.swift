import Glibc

/// A failed system call.
package struct SystemError: Error, Hashable, Codable, CustomStringConvertible {
  package let code: Int32

  package init(_ code: Int32 = errno) {
    self.code = code
  }

  var isDenial: Bool { [EACCES, EROFS, EPERM].contains(code) }

  /// Whether the user has used up what the system allows of something.
  var isLimit: Bool { code == ENOSPC || code == EMFILE }

  package var description: String { String(cString: strerror(code)) }
}

/// Returns the result of a system call, repeats it when a signal interrupts it, and throws when it fails.
@discardableResult
package func checked<Result: BinaryInteger>(_ call: @autoclosure () -> Result) throws(SystemError) -> Result {
  while true {
    let result = call()
    if result >= 0 { return result }
    if errno != EINTR { throw SystemError() }
  }
}
