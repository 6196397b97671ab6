import KnobsDocument
import KnobsText

/// The line of another file that a program obeys for a key.
package struct OverridingLine: Message {
  package let file: String
  package let line: Int
  /// The key as that file has it.
  package let key: ConfigPath
  /// False where this file does not set the key.
  package let overrides: Bool

  package init(file: String, line: Int, key: ConfigPath, overrides: Bool) {
    self.file = file
    self.line = line
    self.key = key
    self.overrides = overrides
  }

  package var text: String {
    let place = "\(file):\(line)"
    return overrides ? tr("Overridden by \(place)") : tr("Set in \(place)")
  }
}
