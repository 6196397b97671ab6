/// What the macros of mdoc remember from line to line.
struct MdocState {
  var pageName: String = ""
  /// For each open list, whether its items have tags.
  var lists: [Bool] = []
  /// Between `Xo` and `Xc`.
  var isInLongTag: Bool = false
}

/// The macros of mdoc, in which the BSDs write.
extension RoffReader {
  private static let termMacros: Set<String> = ["Cm", "Ic", "Li", "Sy", "Va", "Dv", "Pa", "Ql"]
  private static let plainMacros: Set<String> = [
    "No", "Em", "Ev", "Sx", "Tn", "Er", "An", "Mt", "Lk", "Fn", "Ad", "Nd",
  ]
  private static let enclosures: [String: (open: String, close: String)] = [
    "Op": ("[", "]"), "Bq": ("[", "]"), "Pq": ("(", ")"), "Aq": ("<", ">"),
    "Brq": ("{", "}"), "Dq": ("\"", "\""), "Qq": ("\"", "\""), "Sq": ("'", "'"),
  ]
  private static let marks: [String: String] = [
    "Oo": "[", "Oc": "]", "Po": "(", "Pc": ")", "Ox": "OpenBSD", "Ux": "UNIX",
  ]
  private static let otherMacros: Set<String> = ["Ar", "Fl", "Xr", "Nm", "Ns", "Pf", "Xo", "Xc", "Ta"]

  mutating func obeyMdoc(_ request: RoffRequest) {
    switch request.name {
    case "Sh": beginHeading(level: 1, request.arguments)
    case "Ss": beginHeading(level: 2, request.arguments)
    case "Pp": beginParagraph()
    case "Bl":
      mdoc.lists.append(request.arguments.contains(where: ["-tag", "-hang", "-ohang"].contains))
      indent()
    case "El":
      _ = mdoc.lists.popLast()
      outdent()
    case "Bd": indent(asCode: true)
    case "Ed": outdent(endingCode: true)
    case "It":
      mdoc.isInLongTag = false
      if mdoc.lists.last == true { beginTag() } else { beginItem(mark: "•") }
      setLine(request.arguments)
    case "Dl", "D1":
      indent(asCode: true)
      setLine(request.arguments)
      outdent(endingCode: true)
    case "Nm" where mdoc.pageName.isEmpty:
      mdoc.pageName = request.arguments.first ?? ""
    case let name where Self.isMacro(name):
      setLine([name] + request.arguments)
    default:
      break
    }
  }

  private static func isMacro(_ word: String) -> Bool {
    guard word.utf8.count <= 3 else { return false }
    if enclosures[word] != nil || marks[word] != nil { return true }
    return [termMacros, plainMacros, otherMacros].contains { $0.contains(word) }
  }

  private static func isClosing(_ word: String) -> Bool {
    word.utf8.count == 1 && word.allSatisfy(".,:;)]?!".contains)
  }

  /// A macro holds for the words up to the next one, and an enclosure up to the punctuation at the line's end.
  private mutating func setLine(_ words: [String]) {
    let punctuation = Array(words.reversed().prefix(while: Self.isClosing).reversed())
    var rest = words.dropLast(punctuation.count)
    var closers: [String] = []
    var macro = "No"
    while let word = rest.popFirst() {
      guard Self.isMacro(word) else {
        setWord(word, under: macro)
        continue
      }
      macro = word
      if let (open, close) = Self.enclosures[word] {
        builder.add(open)
        closers.insert(close, at: 0)
      } else {
        start(word, before: &rest)
      }
    }
    for mark in closers + punctuation { setWord(mark, touching: true) }
    endLine()
  }

  private mutating func start(_ macro: String, before rest: inout ArraySlice<String>) {
    switch macro {
    case "Ns": builder.dropGap()
    case "Xo", "Xc": mdoc.isInLongTag = macro == "Xo" && builder.kind == .tag
    case "Nm" where rest.isEmpty: setWord(mdoc.pageName)
    case "Xr" where rest.count >= 2: setWord("\(rest.removeFirst())(\(rest.removeFirst()))")
    default: if let mark = Self.marks[macro] { setWord(mark) }
    }
  }

  private mutating func setWord(_ word: String, under macro: String) {
    guard !Self.isClosing(word), word != "|" else { return setWord(word, touching: word != "|") }
    let text = escapes.plain(word)
    switch macro {
    case "Fl": builder.add("-" + text)
    case "Ar": builder.add(builder.kind == .tag ? "<\(text)>" : text)
    case _ where Self.termMacros.contains(macro): builder.add(term: text)
    default: builder.add(text)
    }
    if word != "(", word != "[" { builder.add(" ") }
  }

  private mutating func setWord(_ text: String, touching: Bool = false) {
    if touching { builder.dropGap() }
    builder.add(text + " ")
  }
}
