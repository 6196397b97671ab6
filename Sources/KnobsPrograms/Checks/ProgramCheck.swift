import KnobsDocument
import KnobsGLib
import KnobsStore

/// Has a program read a private copy of its file, and tells what it has against an edit.
package struct ProgramCheck: SaveCheck {
  private static let diagnosticLimit: Int = 20

  private let profile: Profile
  private let file: ConfigFile

  package init(of profile: Profile, for file: ConfigFile) {
    self.profile = profile
    self.file = file
  }

  package var program: String { profile.name }

  package func verdict(on new: [UInt8], after old: [UInt8]?) -> CheckVerdict {
    if old != nil, profile.wouldWriteBack(file) {
      return .refused([CheckDiagnostic(words: ProgramError.writesOnExit.text, line: nil)])
    }
    guard var check = profile.check else { return .unchecked(.noCheck) }
    guard check.files.isEmpty || file.path.matches(anyOf: check.files) else { return .unchecked(.notTheMainFile) }
    guard profile.executable(check.command[0], for: file.path) != nil else {
      return .unchecked(.notInstalled(command: check.command[0]))
    }
    guard let files = FilesForCheck(new, of: file, for: check) else { return .unchecked(.cannotLeaveOut) }
    let copy = files.main
    if let cause = brokenStructure(of: copy, from: new) { return .unchecked(cause) }
    if copy.omittedLines.isEmpty { check.inconclusive = nil }
    let edited = LineChanges(from: old ?? [], to: new).editedLines(of: new)
    let names = names(in: new, edited: old == nil ? nil : edited, by: check)
    let after = report(on: files, by: check, for: names)
    let unseen = old == nil ? [] : copy.omittedLines.filter(Set(edited).contains)
    let acceptance: CheckVerdict = unseen.isEmpty ? .accepted : .unchecked(.leftOut(lines: unseen))
    if after.result == .passed, after.diagnostics.isEmpty { return acceptance }

    guard let oldFiles = FilesForCheck(old ?? [], of: file, for: check) else { return .unchecked(.cannotLeaveOut) }
    let before = report(on: oldFiles, by: check, for: names)
    let fresh = Self.fresh(after.diagnostics, since: before.diagnostics, edited: Set(edited))
    if !fresh.isEmpty { return .refused(Array(fresh.prefix(Self.diagnosticLimit))) }
    if after.isInconclusive { return .unchecked(.leftOut(lines: copy.omittedLines)) }
    if after.result < before.result { return .refused(Array(after.diagnosticsOrFailure.prefix(Self.diagnosticLimit))) }
    if let diagnostic = after.diagnostics.first { return .unchecked(.failedBefore(words: diagnostic.words)) }
    return after.result == .read ? acceptance : .unchecked(after.failure ?? .noCheck)
  }

  /// What a verdict on a whole text leaves open.
  package func skippedChecks(in bytes: [UInt8]) -> [SkippedCheck] {
    guard let check = profile.check else { return [] }
    let lines = FilesForCheck(bytes, of: file, for: check)?.main.omittedLines ?? []
    let blockCount = check.blockHeader.map { CheckedBlockNames(in: bytes, header: $0).all.count } ?? 0
    return (lines.isEmpty ? [] : [.leftOut(lines: lines)])
      + (blockCount > CheckedBlockNames.limit ? [.laterBlocks(after: CheckedBlockNames.limit)] : [])
  }

  /// A line that is left out may have opened or closed a block, and the program would blame the edit for that.
  private func brokenStructure(of copy: TextForCheck, from bytes: [UInt8]) -> SkippedCheck? {
    guard let format = profile.format, !copy.omittedLines.isEmpty else { return nil }
    let isBroken = { (try? ConfigDocument(bytes: $0, format: format)) == nil }
    return isBroken(copy.bytes) && !isBroken(bytes) ? .cannotLeaveOut : nil
  }

  private func names(in bytes: [UInt8], edited: [Int]?, by check: CheckRules) -> [String] {
    let blocks = check.blockHeader.map { CheckedBlockNames(in: bytes, header: $0) }
    let names = edited.map { blocks?.names(around: $0) } ?? blocks?.all
    return ([CheckedBlockNames.other] + (names ?? []).prefix(CheckedBlockNames.limit)).uniqued()
  }

  /// A program that stops at its first error finds the next when that is fixed, which is not the edit's doing.
  private static func fresh(_ diagnostics: [CheckDiagnostic], since before: [CheckDiagnostic], edited: Set<Int>)
    -> [CheckDiagnostic]
  {
    guard !before.isEmpty else { return diagnostics }
    var known = Dictionary(grouping: before, by: \.words).mapValues(\.count)
    return diagnostics.filter { diagnostic in
      known[diagnostic.words, default: 0] -= 1
      return known[diagnostic.words, default: 0] < 0 && diagnostic.line.map(edited.contains) != false
    }
  }

  private func report(on files: FilesForCheck, by check: CheckRules, for names: [String]) -> CheckReport {
    let main = profile.isUsers(file) ? check.userCommand?.words ?? check.command : check.command
    let runs =
      names.map { (command: main, name: $0) } + check.further.map { (command: $0.words, name: CheckedBlockNames.other) }
    let parsed = check.parser.map { report(on: files.whole, byParser: $0.words) }
    return CheckFolder.use(for: check, of: file, holding: files) { folder in
      var report = parsed ?? CheckReport()
      for (command, name) in runs {
        guard let path = profile.executable(command[0], for: file.path) else { continue }
        report.add(folder.run([path] + command.dropFirst(), about: folder.copy, name: name))
        if case .tookTooLong? = report.failure { break }
      }
      // The store hides the secrets of its own file, but never sees those that it includes.
      let masker = SecretMasker(format: profile.format ?? .ini, isSecret: SecretNames.isSecret)
      for text in files.included.values { report.hideSecrets(of: text.bytes, by: masker) }
      return report
    }
  }

  private func report(on bytes: [UInt8], byParser command: [String]) -> CheckReport {
    let rules = CheckRules(command: command)
    return FilesForCheck(bytes, of: file, for: rules).map { report(on: $0, by: rules, for: [CheckedBlockNames.other]) }
      ?? CheckReport(failure: .cannotLeaveOut)
  }
}
