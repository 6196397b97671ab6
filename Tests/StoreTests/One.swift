import KnobsStore
import TestSupport

/// A config with one field.
struct One<Value: Codable & Equatable>: Codable, Equatable {
  var v: Value
}

extension ConfigStore {
  /// Changes the one field and saves.
  func edit<Value>(_ change: (inout Value) -> Void) throws where Config == One<Value> {
    change(&config.value.v)
    try flush()
  }
}

extension MainLoopCase {
  /// A store without a form. With no text, the file stays as it is.
  func open<Value>(_ text: String?, as value: Value, named name: String = "config.toml") throws -> ConfigStore<
    One<Value>
  > {
    if let text { try write(text, to: name) }
    return ConfigStore(defaults: One(v: value), file: path(name))
  }

  /// What Python's own reader of the format makes of a file, as JSON with sorted keys.
  func independentValue(of name: String = "config.toml") throws -> String {
    let script = """
      import json, sys, tomllib, yaml
      load = {"toml": tomllib.load, "json": json.load, "yaml": yaml.safe_load}[sys.argv[1].split(".")[-1]]
      print(json.dumps(load(open(sys.argv[1], "rb")), sort_keys=True, separators=(",", ":"), default=str), end="")
      """
    let python = run(["/usr/bin/python3", "-c", script, path(name)])
    guard python.status == 0 else { throw InvalidValue(python.errors) }
    return python.output
  }
}
