import KnobsDocument
import KnobsGLib
import KnobsStore

/// One table of a profile, whose faults are told with their lines.
struct ProfileFields {
  private let document: ConfigDocument
  private let file: String
  private let path: ConfigPath
  let value: ConfigValue?

  init(_ document: ConfigDocument, file: String, at path: ConfigPath = .root) {
    self.document = document
    self.file = file
    self.path = path
    value = document.value[path]
  }

  subscript(key: String) -> ProfileFields {
    ProfileFields(document, file: file, at: path.appending(.key(key)))
  }

  /// Anything but a list is a list of one.
  var items: [ProfileFields] {
    guard let list = value?.list else { return value == nil ? [] : [self] }
    return list.indices.map { ProfileFields(document, file: file, at: path.appending(.index($0))) }
  }

  func fault(_ fault: ProfileFault) -> StoreError {
    let problem = ValueProblem(at: path, fault)
    return StoreError(.invalid, file: file, at: document.location(of: path), Quotation(problem.advice(about: .root)))
  }

  /// The keys of a table that may have any.
  func keys() throws(StoreError) -> [String] {
    guard let value else { return [] }
    guard let table = value.table else { throw fault(.needsTable) }
    return table.keys
  }

  func allow(_ known: String...) throws(StoreError) {
    guard let stray = try keys().first(where: { !known.contains($0) }) else { return }
    throw self[stray].fault(.unknownKey(known: known))
  }

  func text() throws(StoreError) -> String? {
    guard let value else { return nil }
    guard let text = value.string, !text.utf8.contains(0) else { throw fault(.needsText) }
    return text
  }

  func requiredText() throws(StoreError) -> String {
    guard let text = try text(), !text.isEmpty else { throw fault(.needsText) }
    return text
  }

  func texts() throws(StoreError) -> [String] {
    try items.map { (item) throws(StoreError) in try item.text() ?? "" }
  }

  /// Dotted paths, of which the empty one is the top of the file.
  func tables() throws(StoreError) -> [[String]] {
    try texts().map { $0.split(separator: ".").map(String.init) }
  }

  /// A program and its arguments. One text would look as if a shell were to split it.
  func command() throws(StoreError) -> [String]? {
    guard let value else { return nil }
    let words = try texts()
    guard value.list != nil, words.first?.isEmpty == false else { throw fault(.needsCommand) }
    return words
  }

  func flag() throws(StoreError) -> Bool {
    guard let value else { return false }
    guard let flag = value.bool else { throw fault(.needsFlag) }
    return flag
  }

  func choice<Value>(_ choices: KeyValuePairs<String, Value>) throws(StoreError) -> Value? {
    guard let text = try text() else { return nil }
    guard let choice = choices.first(where: { $0.key == text }) else {
      throw fault(.needsOneOf(choices.map(\.key)))
    }
    return choice.value
  }

  /// In it, `^` and `$` match at each line, and only a line feed ends one, as for the programs.
  func expression() throws(StoreError) -> PerlExpression? {
    guard let text = try text() else { return nil }
    guard let expression = PerlExpression("(*LF)(?m)" + text) else { throw fault(.badExpression) }
    return expression
  }
}
