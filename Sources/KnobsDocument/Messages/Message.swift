/// Something to tell a user, as a value. Logic compares messages and looks at their cases, never at their text.
///
/// Each module words its messages in its folder `Messages`.
package protocol Message: Hashable, Sendable {
  var text: String { get }
}

/// Words that are not Knobs' own: those of an app's rule, of a decoder or of another program.
package struct VerbatimMessage: Message {
  package let text: String

  package init(_ text: String) {
    self.text = text
  }
}
