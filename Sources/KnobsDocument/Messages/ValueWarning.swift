import KnobsText

/// Why a value that has been written may not be what its program reads.
package enum ValueWarning: Message {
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
      tr("systemd has no specifier \(text); double the percent sign to escape it")
    case .lonePercent:
      tr("configparser may reject a percent sign unless it is doubled")
    case .dotenvDiffers:
      tr("a shell reads this as it was given, but dotenv libraries interpret its $ or \\ differently")
    case .mayBeOctal(let digits, let value):
      tr("many programs read \(digits) as octal, which is \(value)")
    case .onlyShellExpands:
      tr("a shell expands this, but dotenv libraries may expand only ${NAME}")
    case .overridden(let line):
      tr("line \(line) overrides this")
    case .notInManual(let key, nil):
      tr("the manual has no setting \(key)")
    case .notInManual(let key, let nearest?):
      tr("the manual has no setting \(key); did you mean \(nearest)?")
    case .valueNotInManual(let value, let nearest):
      tr("the manual has no value \(value) for this; did you mean \(nearest)?")
    case .repeatedSection:
      tr("this section appears more than once, and Knobs merges them")
    case .changedAgain(let line):
      tr("line \(line) may override this")
    }
  }
}
