/// The one thing that cannot be done with an element that a list has never had.
enum MissingElementMessage {
  static func text(of type: Any.Type) -> String {
    "There is no \(type) at this index. Read it as an optional, as list[index].value does, or observe it."
  }
}
