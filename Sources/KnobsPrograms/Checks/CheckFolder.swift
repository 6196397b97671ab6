import Glibc
import KnobsDocument
import KnobsGLib
import KnobsStore

/// A private folder in which a program's check runs, and which is gone afterwards with all that was made in it.
struct CheckFolder {
  static let seconds: Int = 5

  private let path: String
  private let check: CheckRules
  private let file: ConfigFile
  private let definedNames: Set<String>

  /// Some programs tell a file's kind by its name, so the copy has that of the file.
  var copy: String { path + "/" + file.path.fileName }

  /// The folder has a copy of each of the `files`.
  static func use(
    for check: CheckRules, of file: ConfigFile, holding files: FilesForCheck?, _ work: (CheckFolder) -> CheckReport
  ) -> CheckReport {
    let definitions = check.definition?.all(in: String(decoding: files?.main.bytes ?? [], as: UTF8.self))
    let definedNames = Set(definitions?.map { $0[1] } ?? [])
    return SignalDeferral.deferred {
      for parent in Folders.temporary {
        guard let path = Folders.makeTemporary(in: parent) else { continue }
        defer { Folders.removeTree(path) }
        let folder = CheckFolder(path: path, check: check, file: file, definedNames: definedNames)
        if files.map(folder.fill) != false { return work(folder) }
      }
      return CheckReport(failure: .cannotRun(reason: SystemError().description))
    }
  }

  private func fill(with files: FilesForCheck) -> Bool {
    writeNewFile(files.main.bytes + check.appendix.utf8, at: copy)
      && files.included.allSatisfy { realPath, text in
        let place = path + "/" + FilesForCheck.mirror + realPath
        return Folders.make(place.folder) && writeNewFile(text.bytes, at: place)
      }
  }

  /// `command` starts with the path of its program. It runs in this folder, unless `workingFolder` names another.
  func run(_ command: [String], about subject: String, name: String = "", in workingFolder: String? = nil)
    -> CheckReport
  {
    let places = ["file": subject, "folder": path, "origin": file.path.folder, "name": name]
    var environment = check.environment.mapValues { $0.filling(places) }
    // The patterns of a profile are for English.
    environment.merge(["LC_ALL": "C.UTF-8", "LANGUAGE": "", "TMPDIR": path]) { own, _ in own }
    let arguments = command.dropFirst().map { $0.filling(places) }
    do {
      let process = try Subprocess([command[0]] + arguments, in: workingFolder ?? path, environment: environment)
      let outcome = process.wait(atMost: .seconds(Self.seconds))
      return CheckReport(of: outcome, by: check, reading: DiagnosticParser(copy: subject), definedNames: definedNames)
    } catch {
      return CheckReport(failure: .cannotRun(reason: error.reason))
    }
  }
}
