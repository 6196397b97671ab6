import KnobsDocument
import KnobsSchema
import KnobsStore
import TestSupport

@testable import KnobsSession

func key(_ text: String) -> ConfigPath { (try? ConfigPath(parsing: text)) ?? .root }
func json(_ text: String) -> ConfigValue { (try? ConfigValue(json: text)) ?? .string("not JSON: " + text) }
func library(_ schema: String) -> SchemaLibrary { SchemaLibrary(json(schema), at: "file:///schema.json") }

/// A real file under a schema, or under none, without a window.
@MainActor
struct OpenFile {
  let source: ConfigSource

  var store: Store { source.store }

  /// The row of a key.
  subscript(path: String) -> any Setting {
    get throws {
      let row = store.form.route(to: key(path))?.setting
      return try XCTUnwrap(row?.key == key(path) ? row : nil, path)
    }
  }

  /// Each row as `key:control`.
  var rows: [String] {
    store.form.settings.compactMap { setting in setting.key.map { "\($0):\(setting.control.name)" } }
  }

  /// Adds an item to a list, or a key to a table.
  @discardableResult
  func add(_ name: String? = nil, to path: String) throws -> ConfigPath {
    let owner = try XCTUnwrap(store.model?.setting(at: path.isEmpty ? .root : key(path)))
    XCTAssert(owner.availableActions.contains(name == nil ? .addItem : .addKey), path)
    let added = try owner.perform(name.map { .addKey($0) } ?? .addItem)
    return try XCTUnwrap(added)
  }

  func saved() throws -> String {
    try store.flush()
    return String(decoding: try store.backend.read() ?? [], as: UTF8.self)
  }
}

extension Setting {
  /// Does what a control does with a value that the user enters.
  func set(_ new: ConfigValue) throws {
    if let refusal = refusal(of: new) { throw refusal }
    let control = PlainControl()
    control.bind(to: value)
    control.boundValue = new
    control.binder.edited()
  }
}

private final class PlainControl: Bindable {
  let binder = Binder<ConfigValue?>()
  var boundValue: ConfigValue?
}

extension MainLoopCase {
  func open(_ text: String, as name: String, schema: String? = nil) throws -> OpenFile {
    let workspace = Workspace(preferences: Observable(AppConfig()), isLive: true)
    let schema = try schema.map { try write($0, to: "rules.json") }
    return OpenFile(source: try workspace.open(ConfigFile(try write(text, to: name)), schema: schema))
  }

  func refusal(_ action: () throws -> Void) -> String {
    do {
      try action()
      return "accepted"
    } catch {
      return (error as? Refusal)?.text(about: nil) ?? "\(error)"
    }
  }
}
