/// Distinct keys in order, found by their bytes.
struct KeyIndex: Sendable {
  /// Up to this many keys, a search is quicker than a hash table.
  private static let searchLimit: Int = 32

  private(set) var keys: [String] = []

  /// A hash table of positions in `keys`, with -1 where it is free. A `Dictionary` would hold each key a second time.
  private var slots: [Int32] = []

  func position(of key: String) -> Int? {
    guard !slots.isEmpty else { return keys.firstIndex { $0.hasSameBytes(as: key) } }
    let position = slots[slot(for: key)]
    return position < 0 ? nil : Int(position)
  }

  func hasSameOrder(as other: KeyIndex) -> Bool {
    let isShared = keys.withUnsafeBufferPointer { mine in
      other.keys.withUnsafeBufferPointer { $0.baseAddress == mine.baseAddress }
    }
    return isShared || keys.elementsEqual(other.keys) { $0.hasSameBytes(as: $1) }
  }

  mutating func append(_ key: String) {
    if keys.count == 2 { keys.reserveCapacity(12) }
    keys.append(key)
    guard keys.count > Self.searchLimit else { return }
    var unlisted = keys.count - 1..<keys.count
    // At least half of the slots stay free, so that a search soon meets one.
    if keys.count * 2 > slots.count {
      slots = Array(repeating: -1, count: keys.count * 4)
      unlisted = keys.indices
    }
    for position in unlisted { slots[slot(for: keys[position])] = Int32(clamping: position) }
  }

  mutating func reserveCapacity(_ count: Int) { keys.reserveCapacity(count) }

  mutating func shrink() { keys.shrink() }

  mutating func remove(at position: Int) {
    var remaining = keys
    remaining.remove(at: position)
    self = KeyIndex()
    for key in remaining { append(key) }
  }

  /// The slot that has this key, or else the free one that it would get.
  private func slot(for key: String) -> Int {
    var (hasher, text) = (Hasher(), key)
    text.withUTF8 { hasher.combine(bytes: UnsafeRawBufferPointer($0)) }
    var slot = Int(hasher.finalize().magnitude % UInt(slots.count))
    while slots[slot] >= 0, !keys[Int(slots[slot])].hasSameBytes(as: key) {
      slot = (slot + 1) % slots.count
    }
    return slot
  }
}
