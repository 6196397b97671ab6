import KnobsDocument
import KnobsGLib
import KnobsStore

/// The settings of one source, ready to be searched without opening that. It has no secrets.
struct SearchIndex {
  enum Column: Int, CaseIterable {
    /// One text for each case of ``Fact``, and the files besides the source that it was made from.
    case facts, dependencies

    // One text for each setting. These are searched: words in lower case, each after a blank.
    case keywords, title, key, place, lead, value, help

    // These are shown.
    case shownKey, shownTitle, shownPlace, shownHelp
    /// The same for all rows that are one setting, as those of several hosts are.
    case identity
    case marks
  }

  enum Fact: Int, CaseIterable {
    case stamp, name, icons
    /// What people call the program, as words to search.
    case about
    /// Its program's ID, or what else tells which files have the same settings.
    case family
  }

  enum Mark: Character {
    case isSet = "s"
    case isDocumented = "d"
    /// The file has it only as a comment, or for a block that the user has named.
    case isMinor = "m"
  }

  let source: SearchSource
  let columns: TextColumns

  var rowCount: Int { columns.count(in: Column.marks.rawValue) }

  subscript(fact: Fact) -> String { self[.facts, fact.rawValue] }
  subscript(column: Column, row: Int) -> String { columns[column.rawValue, row] }

  func has(_ mark: Mark, in row: Int) -> Bool { self[.marks, row].contains(mark.rawValue) }
}

extension SearchIndex {
  /// For a source that cannot be opened.
  init(emptyFor source: SearchSource, stamp: String) {
    self.init(source: source, columns: TextColumns(Column.allCases.map { $0 == .facts ? [stamp] : [] }))
  }
}

extension String {
  /// Its words in lower case, each after a blank. With `isName`, a capital or a digit inside a word starts one too.
  func searchableWords(isName: Bool = false) -> String {
    let text = isName ? wordsOfKey.joined(separator: " ") : self
    var bytes: [UInt8] = [0x20]
    for byte in text.inLowerCase.utf8 {
      let isInWord = byte.isLetter || byte.isDigit || byte >= 0x80
      if isInWord || bytes.last != 0x20 { bytes.append(isInWord ? byte : 0x20) }
    }
    return String(utf8: bytes.last == 0x20 ? bytes.dropLast() : bytes)
  }
}
