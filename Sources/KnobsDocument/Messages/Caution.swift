import KnobsText

/// Why a value that has been written may not be what its program reads.
package enum Caution: Message {
  case quotesMayCount
  case mayStartComment(mark: String)
  case backslashMayEscape
  case unknownSpecifier(String)
  case lonePercent
  case dotenvDiffers
  case onlyShellExpands
  case changedAgain(line: Int)
  case overridden(line: Int)
  case repeatedSection
  case notInManual(String, nearest: String?)
  case valueNotInManual(String, nearest: String)
  case mayBeOctal(String, value: Int)

  package var text: String {
    switch self {
    case .quotesMayCount:
      tr("this value needs quotes, which some programs take as part of it")
    case .mayStartComment(let mark):
      tr("some programs take the \(mark) in this value for the start of a comment")
    case .backslashMayEscape:
      tr("some programs take a backslash for the start of an escape")
    case .unknownSpecifier(let text):
      tr("systemd knows no specifier \(text); a percent sign is written twice")
    case .lonePercent:
      tr("configparser may refuse a percent sign that is not written twice")
    case .dotenvDiffers:
      tr("a shell reads this as it was given, but dotenv libraries take its $ or \\ otherwise")
    case .mayBeOctal(let digits, let value):
      tr("many programs read \(digits) as octal, which is \(value)")
    case .onlyShellExpands:
      tr("a shell expands this, but dotenv libraries may expand only ${NAME}")
    case .overridden(let line):
      tr("line \(line) sets this too, and wins")
    case .notInManual(let key, nil):
      tr("the manual has no setting \(key)")
    case .notInManual(let key, let nearest?):
      tr("the manual has no setting \(key); did you mean \(nearest)?")
    case .valueNotInManual(let value, let nearest):
      tr("the manual has no value \(value) for this; did you mean \(nearest)?")
    case .repeatedSection:
      tr("this section stands several times, and Knobs takes them for one")
    case .changedAgain(let line):
      tr("line \(line) may change this again")
    }
  }
}
