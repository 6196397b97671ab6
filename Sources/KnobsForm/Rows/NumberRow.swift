import KnobsDescription
import KnobsDocument

/// A row with a number field. Its range also holds for the file and for the command line.
public struct NumberRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a whole number.
  public init<Number: FixedWidthInteger & Codable>(
    _ title: String, _ keyPath: WritableKeyPath<Root, Number>, in range: ClosedRange<Number> = .min ... .max,
    step: Number = 1, description: String? = nil, key: String? = nil
  ) {
    let row = SettingDescription(row: title, help: description, range: range, step: step)
    body = AnyRow(Field(row, keyPath, key: key, probes: range.probes))
  }

  /// Makes a row for an optional whole number, which is nil while the field is empty.
  public init<Number: FixedWidthInteger & Codable>(
    _ title: String, _ keyPath: WritableKeyPath<Root, Number?>, in range: ClosedRange<Number> = .min ... .max,
    step: Number = 1, description: String? = nil, key: String? = nil
  ) {
    let row = SettingDescription(row: title, help: description, range: range, step: step)
    body = AnyRow(Field(row, keyPath, key: key, probes: range.probes, isOptional: true))
  }

  /// Makes a row for a number with a fraction.
  public init<Number: BinaryFloatingPoint & Codable>(
    _ title: String, _ keyPath: WritableKeyPath<Root, Number>, in range: ClosedRange<Number> = -.infinity ... .infinity,
    step: Number = 1, description: String? = nil, key: String? = nil
  ) {
    let row = SettingDescription(row: title, help: description, range: range, step: step)
    body = AnyRow(Field(row, keyPath, key: key, probes: range.probes))
  }

  /// Makes a row for an optional number with a fraction, which is nil while the field is empty.
  public init<Number: BinaryFloatingPoint & Codable>(
    _ title: String, _ keyPath: WritableKeyPath<Root, Number?>,
    in range: ClosedRange<Number> = -.infinity ... .infinity, step: Number = 1, description: String? = nil,
    key: String? = nil
  ) {
    let row = SettingDescription(row: title, help: description, range: range, step: step)
    body = AnyRow(Field(row, keyPath, key: key, probes: range.probes, isOptional: true))
  }
}

/// A row with a slider.
public struct SliderRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row whose slider moves through `range` in multiples of `step`.
  public init<Number: BinaryFloatingPoint & Codable>(
    _ title: String, _ keyPath: WritableKeyPath<Root, Number>, in range: ClosedRange<Number>, step: Number? = nil,
    description: String? = nil, key: String? = nil
  ) {
    var row = SettingDescription(row: title, help: description, range: range, step: step)
    row.controlHint = .slider
    body = AnyRow(Field(row, keyPath, key: key, probes: range.probes))
  }
}

extension SettingDescription {
  fileprivate init<Number: FixedWidthInteger>(row: String, help: String?, range: ClosedRange<Number>, step: Number) {
    self.init(row: row, help: help, kind: .integer(in: range), step: ConfigNumber(step))
  }

  fileprivate init<Number: BinaryFloatingPoint>(row: String, help: String?, range: ClosedRange<Number>, step: Number?) {
    // The `Float` 0.1 is not the `Double` 0.1, but is written as that.
    func double(_ number: Number) -> Double { Double("\(number)") ?? Double(number) }
    let wide = double(range.lowerBound)...double(range.upperBound)
    self.init(row: row, help: help, kind: .decimal(wide), step: step.map { ConfigNumber(double($0)) })
  }
}

extension ValueKind {
  static func integer<Number: FixedWidthInteger>(in range: ClosedRange<Number>) -> ValueKind {
    .integer(Int128(clamping: range.lowerBound)...Int128(clamping: range.upperBound))
  }
}

extension ClosedRange where Bound: Numeric {
  /// Small values where the range allows, since a computed setter may overflow or trap on the ends of a type.
  fileprivate var probes: [Bound] {
    contains(1) && contains(2) ? [1, 2] : [lowerBound, upperBound]
  }
}
