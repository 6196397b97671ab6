/// The cases of an enum that need not be `CaseIterable`, such as the keys that Swift makes for the cases of another.
///
/// It reads the type's metadata, whose layout is part of Swift's ABI.
enum EnumCases {
  private static let enumKind: Int = 0x201

  static func isEnum(_ type: Any.Type) -> Bool { metadata(of: type).load(as: Int.self) == enumKind }

  /// Nil for any other type, and for an enum with a payload or with more than 256 cases.
  static func all<Value>(of type: Value.Type) -> [Value]? {
    guard isEnum(type), MemoryLayout<Value>.size <= 1 else { return nil }
    let descriptor = metadata(of: type).load(fromByteOffset: MemoryLayout<Int>.size, as: UnsafeRawPointer.self)
    let withPayload = descriptor.load(fromByteOffset: 20, as: UInt32.self) & 0xFF_FFFF
    let plain = descriptor.load(fromByteOffset: 24, as: UInt32.self)
    guard withPayload == 0 else { return nil }
    // Such a case is stored as its number.
    return (0..<plain).map { withUnsafeBytes(of: UInt8($0)) { $0.load(as: Value.self) } }
  }

  /// What each case is encoded as. Nil unless the type has only plain cases, and each of them is a scalar.
  static func scalars<Value>(of type: Value.Type) -> [ConfigValue]? {
    guard let values = all(of: type)?.compactMap({ ConfigValue(encodingIfPossible: $0) }) else { return nil }
    return values.allSatisfy(\.isScalar) ? values : nil
  }

  private static func metadata(of type: Any.Type) -> UnsafeRawPointer { unsafeBitCast(type, to: UnsafeRawPointer.self) }
}
