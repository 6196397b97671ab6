/// A place in a file, counted from 1. Columns count characters.
package struct SourceLocation: Equatable, Comparable, Sendable {
  package let line: Int
  package let column: Int

  package static func < (left: SourceLocation, right: SourceLocation) -> Bool {
    (left.line, left.column) < (right.line, right.column)
  }
}

/// Why a file cannot be read, or an edit cannot be made.
package struct DocumentError: Error, Equatable, CustomStringConvertible {
  package let message: String
  package let location: SourceLocation?

  package init(_ message: String, at location: SourceLocation? = nil) {
    self.message = message
    self.location = location
  }

  static let tooDeep: DocumentError = DocumentError("values are nested more than \(ConfigValue.depthLimit) deep")

  package var description: String { location.map { "\($0.line):\($0.column): \(message)" } ?? message }
}
