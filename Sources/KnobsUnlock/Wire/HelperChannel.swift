import Glibc
import KnobsDocument
import KnobsStore

/// Packets over a socket. Each is a count of parts and then the parts, each after its length; the first is JSON.
///
/// Counts and lengths have four bytes, the highest first.
struct HelperChannel {
  private static let partLimit: Int = 1024
  private static let headLimit: Int = 4 << 20
  private static let sizeLimit: Int = 3 * ConfigFile.sizeLimit

  let descriptor: Int32

  func send<Head>(_ packet: HelperPacket<Head>) throws(ChannelError) {
    guard let head = ConfigValue(encoding: packet.head) else { throw .malformed }
    let parts = [Array(head.description.utf8)] + packet.attachments
    try send(number: parts.count)
    for part in parts {
      try send(number: part.count)
      try send(bytes: part)
    }
  }

  func receive<Head>(_ type: Head.Type) throws(ChannelError) -> HelperPacket<Head> {
    let count = try receiveNumber(within: 1...Self.partLimit)
    let json = try receive(count: receiveNumber(within: 0...Self.headLimit))
    let value = try? ConfigValue(json: String(decoding: json, as: UTF8.self))
    guard let value, let decoded = try? ConfigDecoder().decode(value, as: Head.self) else { throw .malformed }
    // What a config file is forgiven, a packet is not.
    guard ConfigValue(encoding: decoded.value) == value else { throw .malformed }
    var attachments: [[UInt8]] = []
    var room = Self.sizeLimit
    for _ in 1..<count {
      let length = try receiveNumber(within: 0...room)
      room -= length
      attachments.append(try receive(count: length))
    }
    return HelperPacket(decoded.value, with: attachments)
  }

  private func send(number: Int) throws(ChannelError) {
    try send(bytes: [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: number >> $0) })
  }

  private func send(bytes: [UInt8]) throws(ChannelError) {
    var rest = bytes[...]
    while !rest.isEmpty {
      // Without the flag, a peer that has gone would end this process with SIGPIPE.
      let flags = Int32(MSG_NOSIGNAL)
      let count = try? checked(rest.withUnsafeBytes { Glibc.send(descriptor, $0.baseAddress, $0.count, flags) })
      guard let count else { throw .closed }
      rest = rest.dropFirst(count)
    }
  }

  private func receiveNumber(within range: ClosedRange<Int>) throws(ChannelError) -> Int {
    let number = try receive(count: 4).reduce(0) { $0 << 8 | Int($1) }
    guard range.contains(number) else { throw .malformed }
    return number
  }

  private func receive(count: Int) throws(ChannelError) -> [UInt8] {
    var bytes: [UInt8] = []
    var chunk = [UInt8](repeating: 0, count: min(count, 1 << 16))
    while bytes.count < count {
      let wanted = min(chunk.count, count - bytes.count)
      guard let length = try? checked(read(descriptor, &chunk, wanted)), length > 0 else { throw .closed }
      bytes += chunk[..<length]
    }
    return bytes
  }
}

enum ChannelError: Error {
  case closed
  case malformed
}
