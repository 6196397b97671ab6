/// How much something speaks for a format.
enum Likeness: Comparable {
  case possible
  case likely
  case strong
  case certain
}

/// What tells that a file is in a format.
struct FormatSigns: Sendable {
  /// Whole names, in lower case and without a leading dot.
  var names: Set<String> = []
  var endings: Set<String> = []

  /// What the file's name and its folders say together.
  var place: @Sendable (FileName) -> Likeness? = { _ in nil }
  var content: @Sendable (TextSample) -> Likeness? = { _ in nil }

  func likeness(to file: FileName) -> Likeness? {
    var likenesses = [place(file)]
    if names.contains(file.name) { likenesses.append(.strong) }
    if endings.contains(file.ending) { likenesses.append(.likely) }
    return likenesses.compactMap { $0 }.max()
  }
}

/// A file's path in lower case, taken apart.
struct FileName {
  let folders: [String]
  let fullName: String

  /// Without leading dots.
  let name: String

  init(path: String) {
    let parts = path.lowercased().split(separator: "/").map(String.init)
    folders = parts.dropLast()
    fullName = parts.last ?? ""
    name = String(fullName.drop { $0 == "." })
  }

  var folder: String { folders.last ?? "" }

  var ending: String {
    guard name.contains(".") else { return "" }
    return String(name.split(separator: ".").last ?? "")
  }
}
