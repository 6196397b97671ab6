import KnobsText

extension String {
  /// Without the secrets that show by their look alone, such as the password of an address in a key.
  package var hidingSecretShapes: String {
    let text = SourceText(self)
    let found = SecretScanner(text: text, kind: .value) { _, _ in false }.secrets(in: 0..<text.count)
    return found.isEmpty ? self : text.applying(found.map { Splice($0, SecretNames.mask) }).wholeString
  }
}

extension ConfigPath {
  /// The key for a message or a label.
  package var shown: String { description.hidingSecretShapes }
}

extension LocalizedText {
  package mutating func appendInterpolation(_ path: ConfigPath) {
    appendInterpolation(path.shown)
  }
}
