import KnobsDocument
import KnobsText

/// What a program has against an edit, which keeps that from being saved.
package struct CheckRefusal: Message {
  package let program: String
  package var words: String
  package let key: ConfigPath
  /// What the key had when the program objected.
  let value: ConfigValue?
  /// Set where it is not the program that objects, but Knobs, since the edit would have no effect.
  package var doubt: Doubt?

  func applies(to values: ConfigValue) -> Bool { values[key] == value }

  package var text: String { doubt?.text ?? tr("\(program) refuses this: \(words)") }
}

extension CheckRefusal {
  package init(doubt: Doubt, about key: ConfigPath, in values: ConfigValue) {
    self.init(program: "", words: "", key: key, value: values[key], doubt: doubt)
  }
}

/// Why a file was saved without its program's word on it.
package enum SkippedCheck: Message, Codable {
  case noCheck
  case notInstalled(command: String)
  case tookTooLong(seconds: Int)
  case cannotRun(reason: String)
  case notTheMainFile
  /// These lines are not shown to the program, which might run them, look them up or write by them.
  case leftOut(lines: [Int])
  case cannotLeaveOut
  case laterBlocks(after: Int)
  case failedBefore(words: String)
  case overruled

  package var text: String {
    switch self {
    case .noCheck: tr("its program has no check for this file")
    case .notInstalled(let command): tr("\(command) is not installed")
    case .tookTooLong(let seconds): tr("the check did not end within \(seconds) seconds")
    case .cannotRun(let reason): tr("the check cannot run here: \(reason)")
    case .notTheMainFile: tr("its program can check only its main file")
    case .leftOut(let lines):
      tr(
        "line \(lines.map(String.init).briefList) is left out, since checking it could run, look up or write something",
        plural:
          "lines \(lines.map(String.init).briefList) are left out, since checking them could run, look up or write something",
        count: lines.count)
    case .cannotLeaveOut: tr("the lines that could run, look up or write something cannot be left out of this text")
    case .laterBlocks(let count): tr("only the first \(count) blocks are tried one by one")
    case .failedBefore(let words): tr("the program reported an error before this edit: \(words)")
    case .overruled: tr("you chose to save it although the program refuses it")
    }
  }

  /// A program may repeat the line of `bytes` that it cannot read.
  package func hidingSecrets(of bytes: [UInt8], by masker: SecretMasker) -> SkippedCheck {
    switch self {
    case .failedBefore(let words): .failedBefore(words: masker.masking(diagnostics: [words], about: bytes)[0])
    case .cannotRun(let reason): .cannotRun(reason: masker.masking(diagnostics: [reason], about: bytes)[0])
    default: self
    }
  }

  /// Whether the check was run, and came to no verdict.
  package var isFailure: Bool {
    switch self {
    case .tookTooLong, .cannotRun, .failedBefore: true
    default: false
    }
  }
}
