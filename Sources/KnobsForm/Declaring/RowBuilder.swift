/// Collects the rows of a group. It allows `if`, `switch` and `for`.
///
/// Unlike ``FormBuilder`` it takes one kind of expression, so the compiler can name a misspelt field in a key path.
@MainActor
@resultBuilder
public enum RowBuilder<Root: Codable & Equatable> {
  /// Takes a row.
  public static func buildExpression(_ row: some Row<Root>) -> [AnyRow<Root>] {
    [row.body]
  }

  /// Joins statements.
  public static func buildBlock(_ parts: [AnyRow<Root>]...) -> [AnyRow<Root>] {
    buildArray(parts)
  }

  /// Joins the rounds of a loop.
  public static func buildArray(_ parts: [[AnyRow<Root>]]) -> [AnyRow<Root>] {
    parts.flatMap { $0 }
  }

  /// Takes an `if` without an `else`.
  public static func buildOptional(_ part: [AnyRow<Root>]?) -> [AnyRow<Root>] {
    part ?? []
  }

  /// Takes the first branch of an `if` or a `switch`.
  public static func buildEither(first part: [AnyRow<Root>]) -> [AnyRow<Root>] {
    part
  }

  /// Takes the second branch of an `if` or a `switch`.
  public static func buildEither(second part: [AnyRow<Root>]) -> [AnyRow<Root>] {
    part
  }
}
