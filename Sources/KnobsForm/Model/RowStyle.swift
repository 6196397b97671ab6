/// How an app's author wants a row to look and to behave, beyond what its field says.
package struct RowStyle {
  package var unit: String?
  package var placeholder: String?
  package var appliesOnCommit: Bool = false

  /// Whether the rows of a list stand on its own page.
  var isInline: Bool = false
  package var addTitle: String?
  /// The title of an item that has none.
  var itemName: String?
}
