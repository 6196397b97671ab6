import KnobsDocument

/// Decides which kind of value a place has, and which control suits it.
@MainActor
struct VariantChooser {
  private static let pathWords: Set<String> = ["path", "file", "filename"]
  private static let folderWords: Set<String> = ["dir", "directory", "folder"]

  let source: FileForm
  let shape: Shape
  let path: ConfigPath

  func variant(for value: ConfigValue?, default fallback: ConfigValue?, sibling: ConfigValue?) -> Variant {
    guard shape.variants.isEmpty else {
      guard shape.variants.count > 1 else { return shape.variants[0] }
      return [value, fallback].firstResult { example in
        example.flatMap { example in source.shapes.variant(of: shape) { read(example, as: $0) } }
      } ?? shape.variants.first { ($0.kind == .table) == (value?.table != nil) } ?? shape.variants[0]
    }
    let needsSection = path.steps.count == 1 && [.git, .keyfile, .systemd].contains(source.format)
    let isSection = value == nil && (needsSection || source.commentary?.hasCommentedKeys(in: path) == true)
    let example =
      value ?? fallback ?? sibling.flatMap { $0 == .null ? nil : $0 } ?? (isSection ? .emptyTable : .string(""))
    let meant = example.string.flatMap(inferredReading) ?? example
    return Variant.inferred.first { $0.fits(meant) } ?? Variant(.raw)
  }

  /// A text as the truth value, the number or the list that it stands for in this format.
  func read(_ value: ConfigValue, as variant: Variant) -> ConfigValue {
    let isWord = source.format == .yaml && variant.kind == .toggle && variant.facets.isEmpty
    // An item of a repeated key is never a list again.
    guard source.format.isTextual || isWord, variant.kind != .list || path.steps.last?.index == nil else {
      return value
    }
    return value.string.flatMap(variant.reading) ?? value
  }

  func control(for variant: Variant, example: ConfigValue?, default fallback: ConfigValue?) -> Control {
    switch variant.kind {
    case .toggle: return .toggle
    case .date: return .date
    case .raw: return .raw
    case .list, .table: return .page(isList: variant.kind == .list)
    case .text: return textControl(for: variant, example: (example ?? fallback)?.string ?? "")
    case .integer(let range):
      return .integer(
        range, step: variant.facets.firstResult { $0["multipleOf"]?.number?.exactly() }.map { max(1, $0) } ?? 1)
    case .decimal(let range):
      let width = range.upperBound - range.lowerBound
      if width > 0, width <= 1, fallback?.number != nil { return .slider(range, step: nil) }
      return .decimal(range, step: width <= 10 || (example ?? fallback)?.number?.isInteger == false ? 0.1 : 1)
    case .choice(let choices):
      let isShort = (2...3).contains(choices.count) && choices.reduce(0) { $0 + $1.title.count } <= 24
      return .choice(choices, isSegmented: isShort && fallback != nil && shape.variants.count == 1)
    }
  }

  /// Only a spelling that a control would write back the same way counts: `0644` and `1.10` stay text.
  private func inferredReading(of text: String) -> ConfigValue? {
    guard source.format.isTextual || source.format == .yaml, text.utf8.count <= 18 else { return nil }
    if text.utf8.count > 1, let word = SwitchWord(text), source.format.isTextual || Bool(text.lowercased()) == nil {
      return .bool(word.isOn)
    }
    guard source.format.isTextual, let number = ConfigNumber(decimal: text), !source.hidesValue(at: path),
      number.isInteger ? number.text == text : String(number.double) == text
    else { return nil }
    let isColor = [6, 8].contains(text.utf8.count) && number.isInteger && Self.isAboutColor(path)
    return isColor ? nil : .number(number)
  }

  private static func isAboutColor(_ path: ConfigPath) -> Bool {
    path.steps.compactMap(\.key).flatMap(Title.words).map { $0.lowercased() }.contains {
      $0.hasPrefix("colo") || $0.hasSuffix("ground") || $0 == "bg" || $0 == "fg"
    }
  }

  private func textControl(for variant: Variant, example: String) -> Control {
    let format = variant.format ?? ""
    if source.masksSecrets, shape.isSecret || Secrets.isSecret(path) { return .password }
    if example.utf8.contains(0x0A) || example.utf8.count > 200 { return .multiline }
    let isHex =
      example.hasPrefix("#") && [4, 7, 9].contains(example.utf8.count) && example.dropFirst().allSatisfy(\.isHexDigit)
    if isHex || format.hasPrefix("color") { return .color }
    let word = path.steps.last?.key.flatMap { Title.words(of: $0).last?.lowercased() } ?? ""
    if Self.folderWords.contains(word) || format.hasPrefix("dir") { return .path(isFolder: true) }
    let looksLikePath =
      (example.hasPrefix("~/") || example.hasPrefix("/")) && !example.contains(" ") && example.count > 2
    return Self.pathWords.contains(word) || format.hasSuffix("path") || looksLikePath ? .path(isFolder: false) : .text
  }
}
