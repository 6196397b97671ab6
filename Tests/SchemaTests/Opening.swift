import KnobsDocument
import KnobsSchema
import KnobsStore
import TestSupport

func key(_ text: String) -> ConfigPath { (try? ConfigPath(parsing: text)) ?? .root }
func json(_ text: String) -> ConfigValue { (try? ConfigValue(json: text)) ?? .string("not JSON: " + text) }
func library(_ schema: String) -> SchemaLibrary { SchemaLibrary(json(schema), at: "file:///schema.json") }

/// A real file under a schema, or under none, without a window.
@MainActor
struct OpenFile {
  let store: Store
  let model: FileModel

  subscript(path: String) -> FileSetting {
    get throws {
      try XCTUnwrap(
        store.form.route(to: key(path))?.setting.flatMap { $0.key == key(path) ? $0 as? FileSetting : nil }, path)
    }
  }

  /// Each row as `key:control`.
  var rows: [String] {
    store.form.settings.compactMap { setting in setting.key.map { "\($0):\(setting.control.name)" } }
  }

  /// Uses the row that adds to a list or a table.
  @discardableResult
  func add(_ name: String = "", to path: String) throws -> ConfigPath {
    let owner = try XCTUnwrap(model.source.setting(at: path.isEmpty ? .root : key(path)))
    guard case .add(_, let add)? = owner.subpage?.groups.first?.settings.last?.control else {
      throw InvalidValue("\(path) takes nothing")
    }
    return try add(name)
  }

  func saved() throws -> String {
    try store.flush()
    return String(decoding: try store.sync.file.read() ?? [], as: UTF8.self)
  }
}

extension MainLoopCase {
  func open(_ text: String, as name: String, schema: String? = nil) throws -> OpenFile {
    let store = Store(file: ConfigFile(try write(text, to: name)), format: try XCTUnwrap(ConfigFormat(path: name)))
    let model = FileModel(store: store, schema: schema.map(library), masksSecrets: true)
    store.start(model: model, isLive: true)
    return OpenFile(store: store, model: model)
  }

  func refusal(_ action: () throws -> Void) -> String {
    do {
      try action()
      return "accepted"
    } catch {
      return "\(error)"
    }
  }
}
