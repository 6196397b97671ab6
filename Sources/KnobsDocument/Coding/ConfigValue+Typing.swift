extension ConfigValue {
  /// The texts of an INI file as the types that `guide` has in their places. What does not fit stays text.
  package func typed(like guide: ConfigValue?) -> ConfigValue {
    switch (self, guide) {
    case (.table(let table), .table(let guides)?):
      .table(ConfigTable(table.map { ($0.key, $0.value.typed(like: guides[$0.key])) }))
    case (.list(let items), .list(let guides)?):
      .list(items.map { $0.typed(like: guides.first) })
    case (.string, .list(let guides)?):
      .list([typed(like: guides.first)])
    case (.string(let text), .bool?):
      SwitchWord(text).map { .bool($0.isOn) } ?? self
    case (.string(let text), .number?):
      ConfigNumber(decimal: text).map { .number($0) } ?? self
    default:
      self
    }
  }
}
