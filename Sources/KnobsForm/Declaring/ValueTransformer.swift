import KnobsDocument

/// Between a field's value and that of its row's control. By default the control has what the file would.
struct ValueTransformer<Value: Codable> {
  var show: (Value) -> ConfigValue? = { ConfigValue(encoding: $0) }
  var read: (ConfigValue) throws -> Value = { try ConfigDecoder.decode(complete: $0) }

  /// The app's own limit. It throws what would be accepted.
  var validate: ((ConfigValue) throws -> Void)?
  var showsOnlyForm: Bool = false
}

extension ValueTransformer {
  init(validatingText validate: @escaping (String) throws -> Void) {
    self.init(validate: { try $0.string.map(validate) })
  }

  init(through conversion: Conversion<Value, String>) {
    self.init(
      show: { .string(conversion.format($0)) },
      read: { try conversion.parse($0.plainText) },
      validate: { _ = try conversion.parse($0.plainText) })
  }

  /// The same for a field that is nil while its control is empty.
  var optional: ValueTransformer<Value?> {
    ValueTransformer<Value?>(show: { $0.flatMap(show) }, read: { try $0.nonNull.map(read) }, validate: validate)
  }
}
