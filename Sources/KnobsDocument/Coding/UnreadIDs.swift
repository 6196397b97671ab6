import Synchronization

/// The types with `let id = UUID()`, which Swift encodes but never decodes. Such an id counts as not coded.
enum UnreadIDs {
  private static let known: Mutex<[ObjectIdentifier: Bool]> = Mutex([:])

  static func contain(_ type: Any.Type, encodedAs tree: @autoclosure () -> ConfigValue?) -> Bool {
    if let answer = known.withLock({ $0[ObjectIdentifier(type)] }) { return answer }
    guard let type = type as? any Decodable.Type, let tree = tree() else { return false }
    let ids = [1, 2].map { _ in (type.decoded(from: tree) as? any Identifiable)?.erasedID }
    guard !ids.contains(nil) else { return false }
    known.withLock { $0[ObjectIdentifier(type)] = ids[0] != ids[1] }
    return ids[0] != ids[1]
  }
}

extension Decodable {
  fileprivate static func decoded(from tree: ConfigValue) -> Self? { try? ConfigDecoder.decode(complete: tree) as Self }
}
