/// Turns a model's value into what a control shows, and back.
///
/// ```swift
/// let hex = Conversion<Int, String>(
///   format: { String($0, radix: 16) },
///   parse: { text in
///     guard let number = Int(text, radix: 16) else { throw InvalidValue("Enter digits from 0 to f") }
///     return number
///   })
/// ```
public struct Conversion<Model, Shown>: Sendable {
  /// Makes what the control shows.
  public let format: @Sendable (Model) -> Shown

  /// Reads what the control holds. The description of the error that it throws is shown to the user.
  public let parse: @Sendable (Shown) throws -> Model

  /// Makes a conversion from its two directions.
  public init(format: @escaping @Sendable (Model) -> Shown, parse: @escaping @Sendable (Shown) throws -> Model) {
    self.format = format
    self.parse = parse
  }
}

extension Conversion where Model == Shown {
  package static var unchanged: Conversion { Conversion(format: { $0 }, parse: { $0 }) }
}

/// A refusal of what the user entered.
public struct InvalidValue: Error, Equatable, CustomStringConvertible {
  /// What would be accepted, in words for the user.
  public let description: String

  /// Makes a refusal that says what would be accepted, such as "Enter a host name".
  public init(_ description: String) {
    self.description = description
  }
}
