// Edits every scalar and every table of the corpus's real config files. That takes many minutes without optimisation,
// and XCTest cannot be linked with the release build, so it is a program.
import Glibc
import KnobsGLib

let paths = ["toml", "json", "jsonc", "yaml", "ini"].flatMap { format in
  let folder = Environment["KNOBS_CORPUS"] + "/real/" + format
  return Folders.names(in: folder).map { folder + "/" + $0 }
}
var failures = paths.count == 65 ? [] : ["The corpus has \(paths.count) real files"]
for path in paths {
  do {
    for file in try RealFile.copies(of: path) {
      try file.checkThatSettingAScalarChangesOnlyItsOwnBytes()
      try file.checkThatAddingAndRemovingAKeyGivesTheOriginalBytes()
    }
  } catch {
    failures.append("\(path): \(error)")
  }
}
for failure in failures { print(failure) }
exit(failures.isEmpty ? 0 : 1)
