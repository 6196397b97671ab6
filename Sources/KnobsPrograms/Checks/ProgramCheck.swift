import Glibc
import KnobsDocument
import KnobsGLib
import KnobsStore

/// Has a program read a private copy of its file, and tells what it has against an edit.
package struct ProgramCheck: SaveCheck {
  /// What one run of the check came to.
  private enum Report {
    case read(complaints: [Complaint])
    case failed(Omission)
  }

  private static let seconds: Int = 5
  private static let complaintLimit: Int = 20
  private static let anyLine: PerlExpression = #"(?m)^.*\w.*$"#

  private let profile: Profile
  private let file: ConfigFile

  package init(of profile: Profile, for file: ConfigFile) {
    self.profile = profile
    self.file = file
  }

  package var program: String { profile.name }

  package func verdict(on new: [UInt8], after old: [UInt8]?) -> Verdict {
    guard let check = profile.check, check.applies(to: file) else {
      return .unchecked(.noCheck)
    }
    guard let command = profile.executable(check.command[0]) else {
      return .unchecked(.notInstalled(command: check.command[0]))
    }
    guard let copy = check.harmless(new) else { return .unchecked(.leftOut) }
    let oldCopy = old.flatMap(check.harmless)
    let showsEdit = oldCopy.map(Self.content) != Self.content(of: copy)
    guard showsEdit else { return .unchecked(.leftOut) }
    switch run(check, command, on: copy) {
    case .failed(let omission):
      return .unchecked(omission)
    case .read(let complaints) where complaints.isEmpty:
      return .accepted
    case .read(let complaints):
      let earlier = oldCopy.map { run(check, command, on: $0) }
      guard let oldCopy, case .read(let before) = earlier, !before.isEmpty else {
        return .refused(Array(complaints.prefix(Self.complaintLimit)))
      }
      let fresh = Self.fresh(complaints, in: copy, since: before, in: oldCopy)
      guard fresh.isEmpty else { return .refused(fresh) }
      return .unchecked(.objectedBefore(words: complaints[0].words))
    }
  }

  private static func content(of text: [UInt8]) -> [ArraySlice<UInt8>] {
    text.split(whereSeparator: \.isLineEnd).filter { !$0.allSatisfy(\.isBlank) }
  }

  /// A program that stops at its first fault finds the next when that is mended, which is not the edit's doing.
  private static func fresh(
    _ complaints: [Complaint], in new: [UInt8], since before: [Complaint], in old: [UInt8]
  ) -> [Complaint] {
    let newLines = new.split(separator: 0x0A, omittingEmptySubsequences: false)
    let oldLines = Set(old.split(separator: 0x0A))
    var known = before.map(\.words)
    return complaints.filter { complaint in
      if let index = known.firstIndex(of: complaint.words) {
        known.remove(at: index)
        return false
      }
      guard let line = complaint.line else { return true }
      guard newLines.indices.contains(line - 1) else { return true }
      return !oldLines.contains(newLines[line - 1])
    }
  }

  private func run(_ check: Profile.Check, _ command: String, on text: [UInt8]) -> Report {
    guard let folder = Folders.makeTemporary() else { return Self.systemFailure }
    defer {
      for name in Folders.names(in: folder) { unlink(folder + "/" + name) }
      rmdir(folder)
    }
    // Some programs tell a file's kind by its name.
    let copy = folder + "/" + file.path.fileName
    let bytes = text + check.appendix.utf8
    guard writeNewFile(bytes, at: copy) else { return Self.systemFailure }
    let places = ["file": copy, "folder": folder]
    var run = TimedRun([command] + check.command.dropFirst().map { $0.filling(places) })
    run.folder = folder
    run.environment = check.environment.mapValues { $0.filling(places) }
    // The patterns of a profile are for English.
    run.environment.merge(["LC_ALL": "C.UTF-8", "LANGUAGE": ""]) { own, _ in own }
    switch run.run(for: .seconds(Self.seconds)) {
    case .stopped: return .failed(.tookTooLong(seconds: Self.seconds))
    case .notStarted(let reason): return .failed(.cannotRun(reason: reason))
    case .ended(let status, let output): return report(of: check, status: status, output: output, about: copy)
    }
  }

  private static var systemFailure: Report {
    .failed(.cannotRun(reason: String(cString: strerror(errno))))
  }

  private func report(of check: Profile.Check, status: Int, output: String, about copy: String) -> Report {
    let text = ComplaintText(copy: copy, name: file.path.fileName)
    let isDone = status == 0 || check.success?.isFound(in: output) == true
    // These are what the loader and a signal end a program with.
    let hasRun = ![-1, 126, 127].contains(status)
    let pattern = check.complaint ?? (isDone ? nil : Self.anyLine)
    var complaints: [Complaint] = []
    if hasRun, let pattern { complaints = pattern.all(in: output).map(text.complaint) }
    if isDone || !complaints.isEmpty { return .read(complaints: complaints) }
    let ending = ProgramFault.status(status).text
    if hasRun, check.complaint == nil {
      return .read(complaints: [Complaint(words: ending, line: nil)])
    }
    let reason = Self.anyLine.all(in: output).last.map(text.complaint)?.words
    return .failed(.cannotRun(reason: reason ?? ending))
  }
}

extension Profile.Check {
  fileprivate func applies(to file: ConfigFile) -> Bool {
    files.isEmpty || file.path.matches(anyOf: files)
  }

  /// The text without what the program would run or look up. Each line keeps its number.
  fileprivate func harmless(_ bytes: [UInt8]) -> [UInt8]? {
    guard !rewrites.isEmpty else { return bytes }
    // The patterns cannot see into UTF-16.
    guard !bytes.contains(0) else { return nil }
    var text = String(decoding: bytes, as: UTF8.self)
    for rewrite in rewrites {
      let rewritten = rewrite.old.replacing(in: text) { match in
        let lineEnds = match[0].utf8.count { $0 == 0x0A }
        return rewrite.new + String(repeating: "\n", count: lineEnds)
      }
      guard let rewritten else { return nil }
      text = rewritten
    }
    return Array(text.utf8)
  }
}
