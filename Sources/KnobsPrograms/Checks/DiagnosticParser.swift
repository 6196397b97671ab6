import KnobsDocument
import KnobsGLib
import KnobsStore

/// Takes the private copy's place out of what a program says, so that the words stay the same when their line moves.
struct DiagnosticParser {
  private static let mark: String = "\u{1}"
  private static let place: PCREPattern =
    #"(?:\bin (?:file )?)?"?\x01"?(?:(?::|:?,? line )(\d+)(?::\d+)?)?[:,]?|(?i:\b(?:at |on )?line (\d+))[:,]?"#
  private static let noise: PCREPattern = #"\x1b\[[\d;]*m|^[\s:]+|[\s:]+$|(?<=\s)\s+"#

  let copy: String

  func diagnostic(_ match: PCREPattern.Match) -> CheckDiagnostic {
    let whole = match[0].replacing(copy, with: Self.mark)
    if whole.contains(FilesForCheck.pathOfMirror) { return diagnostic(aboutIncludedFile: match) }
    let lines = [match["line"]] + Self.place.all(in: whole).map { $0[1] + $0[2] }
    let said = match["words"].isEmpty ? whole : match["words"].replacing(copy, with: Self.mark)
    let words = [Self.place, Self.noise].reduce(said) { text, pattern in
      pattern.replacing(in: text) { _ in "" } ?? text
    }
    let own = words.replacing(copy.folder + "/", with: "").replacing("\n", with: " ")
    return CheckDiagnostic(
      words: (own.isEmpty ? copy.fileName : own).shortened(to: 1000), line: lines.firstNonNil { Int($0) })
  }

  /// Its place stays in the words, since it is no line of the edited file.
  private func diagnostic(aboutIncludedFile match: PCREPattern.Match) -> CheckDiagnostic {
    let said = (match["words"].isEmpty ? match[0] : match["words"]).replacing(FilesForCheck.pathOfMirror, with: "")
    return CheckDiagnostic(words: (Self.noise.replacing(in: said) { _ in "" } ?? said).shortened(to: 1000), line: nil)
  }
}
