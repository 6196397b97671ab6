/// The settings that have rows in a window just now, and whose states a store therefore publishes.
@MainActor
struct PublishedRows {
  /// A setting counts for as long as something holds this.
  final class Registration {
    let id: Int
    fileprivate let setting: any Setting

    fileprivate init(id: Int, setting: any Setting) {
      self.id = id
      self.setting = setting
    }
  }

  private struct Entry {
    weak var registration: Registration?
  }

  private var entries: [Entry] = []
  private var lastID: Int = 0

  /// By the ID of each registration.
  var states: [Int: RowState] {
    Dictionary(uniqueKeysWithValues: entries.compactMap(\.registration).map { ($0.id, RowState(of: $0.setting)) })
  }

  mutating func register(_ setting: any Setting) -> Registration {
    lastID += 1
    let registration = Registration(id: lastID, setting: setting)
    entries.removeAll { $0.registration == nil }
    entries.append(Entry(registration: registration))
    return registration
  }
}
