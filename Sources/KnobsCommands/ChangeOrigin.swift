import KnobsDocument
import KnobsSession

/// Which source a line of output is about, in the words that name it to another command.
@MainActor
struct ChangeOrigin {
  private let program: String?
  private let path: String
  private let isMainFile: Bool

  init(of source: ConfigSource) {
    let (profile, backend) = (source.session?.profile, source.store.backend)
    (program, path) = (profile?.id, backend.path)
    isMainFile = source.session?.isMainFile == true
  }

  /// What `-p` takes, or else what `-f` does.
  var name: String { isMainFile ? program ?? path : path }

  func adding(to object: ConfigValue) -> ConfigValue {
    let own = [("program", program), ("file", path.isEmpty ? nil : path)].map { ($0, $1.map(ConfigValue.string)) }
    return .table(ConfigTable(omittingNil: own + (object.table ?? ConfigTable()).map { ($0.key, $0.value) }))
  }
}
