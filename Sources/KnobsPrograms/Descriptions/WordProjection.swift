import KnobsDescription
import KnobsDocument
import KnobsForm
import KnobsGLib
import KnobsText

/// Some words of a value that has several, such as the colours of a border among those of a whole frame.
package struct WordProjection: ValueProjection {
  /// Counted from 0. All get the value, and the first that there is has it.
  private let positions: [Int]
  private let usual: [String]
  private let example: String

  package init(of row: CommonRow, default fallback: String?) {
    positions = row.words.map { $0 - 1 }
    usual = Self.words(of: fallback)
    example = row.example ?? ""
  }

  package func value(of texts: [String?]) -> String? {
    let words = Self.words(of: texts[0])
    return positions.first(where: words.indices.contains).map { words[$0] }
  }

  package func isChosen(in texts: [String?]) -> Bool { Self.words(of: texts[0]) != Self.words(of: reset(texts[0])) }

  package func texts(for value: String, replacing old: [String?]) throws(InvalidValue) -> [String?] {
    let isSpelledRight =
      ColorNotation(of: example) == nil || value.hasPrefix("$")
      || (ColorNotation(of: value) != nil && value.first == example.first && value.count >= example.count)
    guard isSpelledRight, Self.words(of: value) == [value] else {
      throw InvalidValue(tr("Enter a value such as \(example)"))
    }
    return [replacing(in: old[0]) { _ in value }]
  }

  package func resetting(_ texts: [String?]) -> [String?] {
    let text = reset(texts[0])
    return [usual.starts(with: Self.words(of: text)) ? nil : text]
  }

  private func reset(_ text: String?) -> String { replacing(in: text) { usual.dropFirst($0).first } }

  /// The blanks between the words stay, since people line them up.
  private func replacing(in text: String?, by word: (Int) -> String?) -> String {
    var position = -1
    return Self.word.replacing(in: text ?? "") { match in
      position += 1
      return positions.contains(position) ? word(position) ?? match[0] : match[0]
    } ?? text ?? ""
  }

  private static let word: PCREPattern = #"\S+"#

  private static func words(of text: String?) -> [String] { word.all(in: text ?? "").map { $0[0] } }
}
