/// The start of a file whose format is not known, with a count of what its lines look like.
struct FormatSample {
  typealias Line = ArraySlice<UInt8>

  private static let sizeLimit: Int = 1 << 18

  /// The lines that are neither empty nor comments, without their indent.
  let activeLines: [ArraySlice<UInt8>]

  let text: SourceText
  private let shapes: [LineShape]

  init?(_ bytes: [UInt8]) {
    guard let text = try? SourceText(decoding: bytes) else { return nil }
    self.text = text
    let lines = text.bytes.prefix(Self.sizeLimit)
      .split(whereSeparator: \.isLineEnd)
      .map { $0.drop(while: \.isBlank) }
      .filter { !$0.isEmpty }
    activeLines = lines.filter { $0.first != "#" && $0.first != ";" }
    if activeLines.isEmpty {
      // A file of nothing but commented-out defaults shows its syntax in those.
      shapes = lines.map { LineShape($0.drop { $0.isOne(of: "#; \t") }) }
    } else {
      shapes = activeLines.map(LineShape.init)
    }
  }

  /// The text that ``activeLines`` come from.
  var sampledText: SourceText {
    text.count > Self.sizeLimit ? SourceText(Array(text.bytes.prefix(Self.sizeLimit))) : text
  }

  func count(_ shape: LineShape) -> Int { shapes.count { $0 == shape } }

  /// Whether its comments show `key=value` several times, as those of a file of defaults do.
  var hasCommentedAssignments: Bool {
    let comments = text.linesWithEnds.filter { $0.first == "#" || $0.first == ";" }
    let shapes = comments.map { LineShape($0.drop { $0.isOne(of: "#; \t") }) }
    return shapes.count { $0 == .assignment || $0 == .variable } >= 3
  }

  func hasLine(startingWithAnyOf starts: String...) -> Bool {
    starts.contains { hasLine(startingWith: $0) }
  }

  var startsWithHeader: Bool { shapes.first == .header }
  /// Unlike `[ -f x ] && …`, which a shell file may start with.
  var startsWithPlainHeader: Bool {
    startsWithHeader && activeLines.first.map { $0.last == "]" && $0.dropFirst().first?.isLetter == true } == true
  }
  var hasHeaders: Bool { shapes.contains(.header) }
  var assignments: Int { count(.assignment) + count(.variable) }

  /// Whether it has any line that an INI file would have.
  var looksLikeINI: Bool { assignments + count(.header) + count(.flag) + count(.mapping) > 0 }

  /// Whether more of its lines are `key value` than `key = value`.
  var isMostlyWords: Bool { !activeLines.isEmpty && count(.words) > assignments + count(.mapping) }

  func hasLine(_ line: String) -> Bool {
    activeLines.contains { $0.elementsEqual(line.utf8) }
  }

  /// `start` is in lower case, and a blank in it also stands for a tab.
  func hasLine(startingWith start: String) -> Bool {
    activeLines.contains { line in
      line.starts(with: start.utf8) { $0 == $1 || ($0.isLetter && $0 | 0x20 == $1) || ($0.isBlank && $1 == " ") }
    }
  }

  /// The name of the program on a first line that starts with `#!/`.
  var interpreter: String? {
    guard text.has("#!/", at: 0) || text.has("#! /", at: 0) else { return nil }
    let words = text.string(2..<text.lineEnd(at: 0)).split(separator: " ")
    let names = words.compactMap { $0.split(separator: "/").last }
    return names.first { $0 != "env" }.map(String.init)
  }

  func parses(as syntax: some FormatSyntax) -> Bool { (try? syntax.parse(text)) != nil }
}

/// What a line looks like, before its format is known.
enum LineShape {
  /// `[name]`
  case header
  /// `key = value`
  case assignment
  /// `KEY=value` or `export key=value`
  case variable
  /// `key: value`, `- item` or `---`
  case mapping
  /// `key value`
  case words
  /// `key`
  case flag
  case other

  init(_ whole: ArraySlice<UInt8>) {
    let isExported = whole.starts(with: "export ".utf8)
    let line = isExported ? whole.dropFirst("export ".count) : whole
    let key = line.prefix { !$0.isOne(of: " \t=:") }
    let rest = line.dropFirst(key.count)
    if line.first == "[" {
      self = Self.isHeader(line) ? .header : .other
    } else if line.starts(with: "---".utf8) || line.starts(with: "- ".utf8) {
      self = .mapping
    } else if rest.drop(while: \.isBlank).first == "=" {
      let isVariable = rest.first == "=" && key.allSatisfy(Self.isVariableByte)
      self = isExported || isVariable ? .variable : .assignment
    } else if rest.first == ":" {
      self = rest.dropFirst().prefix(1).allSatisfy(\.isBlank) ? .mapping : .other
    } else if !key.isEmpty, rest.split(maxSplits: 1, whereSeparator: \.isBlank).first == [0x3A] {
      self = .mapping
    } else if key.isEmpty || !key.allSatisfy(\.isDottedKey) {
      self = .other
    } else {
      self = rest.allSatisfy(\.isBlank) ? .flag : .words
    }
  }

  private static func isHeader(_ line: ArraySlice<UInt8>) -> Bool {
    guard let second = line.dropFirst().first else { return false }
    return !second.isOne(of: "{\"") && line.contains { $0 == "]" }
  }

  private static func isVariableByte(_ byte: UInt8) -> Bool {
    byte.isUppercase || byte.isDigit || byte == "_"
  }
}
