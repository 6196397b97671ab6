/// An item of a list with a number of its own, by which its line stays with it wherever it moves.
struct Identified<Item: Equatable>: Equatable {
  let number: Int
  var item: Item
}

/// A column with a line for each item of a list.
final class KeyedListBox<Item: Equatable, Line: Widget>: Box {
  private var lines: [Int: Line] = [:]
  private var lastNumber: Int = 0

  init() {
    super.init(column: [])
  }

  subscript(number: Int) -> Line? { lines[number] }

  func numbering(_ item: Item) -> Identified<Item> {
    lastNumber += 1
    return Identified(number: lastNumber, item: item)
  }

  func follow(
    _ list: Observable<[Identified<Item>]>,
    makeLine: @escaping @MainActor (_ number: Int, Observable<Item>) -> Line?
  ) {
    list.map { $0.map(\.number) }.observe(on: self) { column, numbers in
      for number in Set(column.lines.keys).subtracting(numbers) {
        column.lines.removeValue(forKey: number)?.destroy()
      }
      for (position, entry) in list.value.enumerated() where !column.isDestroyed {
        if column.lines[entry.number] == nil {
          guard let line = makeLine(entry.number, Self.view(of: entry, in: list)) else { return }
          column.lines[entry.number] = line
          column.append(line)
        }
        if let line = column.lines[entry.number] { column.move(line, to: position) }
      }
    }
  }

  private static func view(of entry: Identified<Item>, in list: Observable<[Identified<Item>]>) -> Observable<Item> {
    list.map(
      get: { list in list.index(of: entry.number).map { list[$0].item } ?? entry.item },
      set: { list, item in
        if let index = list.index(of: entry.number) { list[index].item = item }
      })
  }
}

extension Array {
  func index<Item>(of number: Int) -> Int? where Element == Identified<Item> {
    firstIndex { $0.number == number }
  }
}
