import KnobsPreferences

/// Keeps the rows of a page from one form to the next, so that their widgets stay, and with them the keyboard.
@MainActor
final class RowCache {
  private var present: [AnyHashable: any Setting] = [:]
  private var earlier: [AnyHashable: any Setting] = [:]

  /// Forgets the rows that have not been asked for since the last call.
  func startOver() {
    (earlier, present) = (present, [:])
  }

  /// `identity` has all that the row shows.
  func row(for identity: some Hashable, make: () -> any Setting) -> any Setting {
    let row = present[identity] ?? earlier[identity] ?? make()
    present[identity] = row
    return row
  }
}
