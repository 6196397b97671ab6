import KnobsDocument
import KnobsGLib
import KnobsStore

/// A private folder with the copies of the files that a program's check is to read.
struct CheckFolder {
  private let folder: PrivateFolder
  private let check: CheckRules
  private let file: ConfigFile
  private let definedNames: Set<String>

  private var path: String { folder.path }

  /// Some programs tell a file's kind by its name, so the copy has that of the file.
  var copy: String { path + "/" + file.path.fileName }

  /// The folder has a copy of each of the `files`.
  static func use(
    for check: CheckRules, of file: ConfigFile, holding files: FilesForCheck?, _ work: (CheckFolder) -> CheckReport
  ) -> CheckReport {
    let definitions = check.definition?.all(in: String(decoding: files?.main.bytes ?? [], as: UTF8.self))
    let definedNames = Set(definitions?.map { $0[1] } ?? [])
    let report = PrivateFolder.use { place in
      let folder = CheckFolder(folder: place, check: check, file: file, definedNames: definedNames)
      return files.map(folder.fill) == false ? nil : work(folder)
    }
    return report ?? CheckReport(failure: .cannotRun(reason: SystemError().description))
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
    let environment = check.environment.mapValues { $0.filling(places) }
    let arguments = command.dropFirst().map { $0.filling(places) }
    do {
      let outcome = try folder.run([command[0]] + arguments, environment: environment, in: workingFolder)
      return CheckReport(of: outcome, by: check, reading: DiagnosticParser(copy: subject), definedNames: definedNames)
    } catch {
      return CheckReport(failure: .cannotRun(reason: error.reason))
    }
  }
}
