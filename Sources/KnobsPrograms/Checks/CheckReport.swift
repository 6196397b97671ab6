import KnobsDocument
import KnobsGLib
import KnobsStore

/// What a program has made of one text.
struct CheckReport {
  enum Result: Comparable {
    case failed
    /// It has read the whole text, and then failed for something that need not be the text's error.
    case read
    case passed
  }

  private static let diagnosticLimit: Int = 1000
  private static let anyLine: PCREPattern = #"(?m)^.*\w.*$"#

  private(set) var result: Result = .passed
  private(set) var diagnostics: [CheckDiagnostic] = []
  /// Why it has not passed, for when it has made no diagnostic.
  private(set) var failure: SkippedCheck?
  /// Whether it has missed something that a line which is left out may supply.
  private(set) var isInconclusive: Bool = false
  private(set) var output: String = ""

  init() {}

  init(failure: SkippedCheck) {
    result = .failed
    self.failure = failure
  }

  /// `definedNames` are those that the checked copy still defines.
  init(of outcome: Subprocess.Outcome, by check: CheckRules, reading text: DiagnosticParser, definedNames: Set<String>)
  {
    let (status, bytes): (Int, [UInt8])
    switch outcome {
    case .exited(let code, let printed): (status, bytes) = (code, printed)
    case .printedTooMuch(let start): (status, bytes) = (1, start)
    case .timedOut:
      self.init(failure: .tookTooLong(seconds: PrivateFolder.seconds))
      return
    case .killed(let signal):
      self.init(failure: .cannotRun(reason: ProgramError.signal(signal).text))
      return
    }
    self.init()
    output = String(utf8: bytes.filter { $0 != 0 })
    if status != 0 { result = check.success?.isFound(in: output) == true ? .read : .failed }
    readDiagnostics(status: status, by: check, reading: text, definedNames: definedNames)
  }

  /// Takes in what another command has said of the same text.
  mutating func add(_ other: CheckReport) {
    let known = Set(diagnostics)
    diagnostics += other.diagnostics.filter { !known.contains($0) }
    isInconclusive = isInconclusive || other.isInconclusive
    if other.result < result { (result, failure) = (other.result, other.failure) }
  }

  /// Hides the secrets of one text, which the program may have quoted.
  mutating func hideSecrets(of bytes: [UInt8], by masker: SecretMasker) {
    let texts = masker.masking(diagnostics: diagnostics.map(\.words), about: bytes)
    diagnostics = zip(texts, diagnostics).map { CheckDiagnostic(words: $0, line: $1.line) }
    failure = failure?.hidingSecrets(of: bytes, by: masker)
  }

  /// Its diagnostics, or else how it has failed.
  var diagnosticsOrFailure: [CheckDiagnostic] {
    guard diagnostics.isEmpty, let failure else { return diagnostics }
    guard case .cannotRun(let reason) = failure else { return [CheckDiagnostic(words: failure.text, line: nil)] }
    return [CheckDiagnostic(words: reason, line: nil)]
  }

  private mutating func readDiagnostics(
    status: Int, by check: CheckRules, reading text: DiagnosticParser, definedNames: Set<String>
  ) {
    // These are what the loader and the shell end with.
    let hasRun = ![126, 127].contains(status)
    if hasRun, let pattern = check.diagnosticPattern ?? (result == .failed ? Self.anyLine : nil) {
      let matches = pattern.all(in: output, limit: Self.diagnosticLimit)
      let counting = matches.filter { match in
        check.inconclusive?.all(in: match[0]).allSatisfy { definedNames.contains($0[0]) } ?? true
      }
      isInconclusive = counting.count < matches.count
      diagnostics = counting.map(text.diagnostic)
    }
    guard result != .passed else { return }
    let lastLines = Self.anyLine.all(in: String(output.suffix(2000))).suffix(2).map { text.diagnostic($0).words }
    failure = .cannotRun(
      reason: lastLines.isEmpty ? ProgramError.status(status).text : lastLines.joined(separator: "; "))
  }
}
