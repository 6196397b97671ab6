/// What is shown of whole files.
extension SecretMasker {
  /// A secret shorter than this is also found inside harmless words and numbers.
  private static let tellingLength: Int = 6

  /// Whether no rule can find the secrets of this file, and its name or its mode says that it has some.
  package func hidesText(isPrivate: Bool) -> Bool {
    isOn && (format.foreignReason == .secrets || (isPrivate && format.foreignReason != nil))
  }

  /// A diff in which no secret can be read. That of a file which `isPrivate` has no unchanged lines.
  package func diff(from old: [UInt8], to new: [UInt8], name: String, isPrivate: Bool = false) -> UnifiedDiff {
    guard !hidesText(isPrivate: isPrivate) else {
      return UnifiedDiff(from: MaskedText(hidingAllOf: old), to: MaskedText(hidingAllOf: new), name: name, context: 0)
    }
    let (before, after) = (document(of: old), document(of: new))
    let masker = comparing(before, after)
    return UnifiedDiff(
      from: MaskedText(of: old, as: before, by: masker),
      to: MaskedText(of: new, as: after, by: masker, since: before?.value), name: name,
      context: isOn && isPrivate ? 0 : 3)
  }

  /// A diff that hides nothing of what the new text brings, as that is to be judged before it is taken.
  package func diff(from old: [UInt8], toForeign new: [UInt8], name: String) -> UnifiedDiff {
    let before = MaskedText(of: old, as: document(of: old), by: self)
    let after = MaskedText(of: new, as: document(of: new), by: self).hidingOnlySecrets(of: before)
    return UnifiedDiff(from: before, to: after, name: name, context: 0)
  }

  package func findsSecret(in bytes: [UInt8]) -> Bool {
    format.foreignReason == .secrets || !MaskedText(of: bytes, as: document(of: bytes), by: self).secrets.isEmpty
  }

  /// What another program says about a file, in which it may repeat any line or value of that.
  package func masking(diagnostics: [String], about bytes: [UInt8]) -> [String] {
    guard !diagnostics.isEmpty else { return [] }
    let document = document(of: bytes)
    let masked = MaskedText(of: bytes, as: document, by: self)
    let spelled = masked.secrets.flatMap(\.lines).map { line in
      let text = SourceText(line)
      return String(utf8: text.bytes[text.trimmed(0..<text.count)].withoutQuotes("\"'"))
    }
    let decoded = document.map(decodedSecrets) ?? []
    let longestFirst = Set(spelled + decoded).filter { !$0.isEmpty }.sorted { $0.count > $1.count }
    return diagnostics.map { longestFirst.reduce($0, Self.replacing) }
  }

  /// Nil for a file whose values are not known.
  func document(of bytes: [UInt8]) -> ConfigDocument? {
    format.foreignReason == nil ? try? ConfigDocument(bytes: bytes, format: format) : nil
  }

  /// The secrets of a document as its program has them, with their escapes resolved.
  private func decodedSecrets(in document: ConfigDocument) -> [String] {
    // It may have a neighbour that names a secret, which the version that this masker follows lacks.
    let ofDocument = following(document)
    let values = document.value
    return values.scalarPaths(where: \.couldBeSecret).flatMap { path in
      let value = values[path]?.plainText ?? ""
      if hidesAll(at: path) || ofDocument.hidesWhole(value.utf8, at: path) { return [value] }
      let text = SourceText(value)
      return secrets(in: text, as: .value).map(text.string)
    }
  }

  private static func replacing(in words: String, secret: String) -> String {
    let text = SourceText(words)
    let length = secret.utf8.count
    let places = text.bytes.indices.filter { start in
      guard text.has(secret, at: start) else { return false }
      let isInWord = text[start - 1]?.isBareKey == true || text[start + length]?.isBareKey == true
      return length >= tellingLength || !isInWord
    }
    return text.applying(places.map { Splice($0..<$0 + length, SecretNames.mask) }).wholeString
  }
}
