/// Collects the pages of a form or the groups of a page. It allows `if`, `switch` and `for`.
@MainActor
@resultBuilder
public enum FormBuilder<Element> {
  /// Takes a page or a group.
  public static func buildExpression(_ element: Element) -> [Element] { [element] }

  /// Joins statements.
  public static func buildBlock(_ parts: [Element]...) -> [Element] { buildArray(parts) }

  /// Joins the rounds of a loop.
  public static func buildArray(_ parts: [[Element]]) -> [Element] { parts.flatMap { $0 } }

  /// Takes an `if` without an `else`.
  public static func buildOptional(_ part: [Element]?) -> [Element] { part ?? [] }

  /// Takes the first branch of an `if` or a `switch`.
  public static func buildEither(first part: [Element]) -> [Element] { part }

  /// Takes the second branch of an `if` or a `switch`.
  public static func buildEither(second part: [Element]) -> [Element] { part }
}
