import Glibc
import KnobsStore

/// An address on which a server is to listen once it is reloaded. Its own check does not try that.
struct ListenAddress {
  /// In numbers, as in `127.0.0.1:22` or `[::]:22`.
  let text: String
  /// The network device that it is tied to, or empty.
  let device: String

  /// Why the server could not listen there. The sockets that it has now are no reason, since it closes them first.
  func bindError(for server: RunningProcess) -> ProgramError? {
    let port = String(text.split(separator: ":").last ?? "")
    let host = String(text.dropLast(port.count + 1).filter { !"[]".contains($0) })
    var hints = addrinfo()
    (hints.ai_flags, hints.ai_socktype) = (AI_NUMERICHOST | AI_NUMERICSERV, Int32(SOCK_STREAM.rawValue))
    var found: UnsafeMutablePointer<addrinfo>?
    guard getaddrinfo(host, port, &hints, &found) == 0, let address = found?.pointee else {
      return .cannotListen(address: text, SystemError(EINVAL))
    }
    defer { freeaddrinfo(found) }
    do {
      try bindOnce(address)
      return nil
    } catch {
      let isOwn = error.code == EADDRINUSE && !isTakenByAnother(address, port: Int(port) ?? 0, than: server)
      return isOwn ? nil : .cannotListen(address: text, error)
    }
  }

  private func bindOnce(_ address: addrinfo) throws(SystemError) {
    let descriptor = try checked(socket(address.ai_family, address.ai_socktype | Int32(SOCK_CLOEXEC.rawValue), 0))
    defer { close(descriptor) }
    var isOn: Int32 = 1
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &isOn, 4)
    if address.ai_family == AF_INET6 { setsockopt(descriptor, Int32(IPPROTO_IPV6), IPV6_V6ONLY, &isOn, 4) }
    if !device.isEmpty {
      try checked(setsockopt(descriptor, SOL_SOCKET, SO_BINDTODEVICE, device, socklen_t(device.utf8.count)))
    }
    try checked(bind(descriptor, address.ai_addr, address.ai_addrlen))
  }

  private func isTakenByAnother(_ address: addrinfo, port: Int, than server: RunningProcess) -> Bool {
    let wanted = Self.words(of: address)
    let isAny = { (words: [UInt32]) in words.allSatisfy { $0 == 0 } }
    return server.socketsOfOthers(on: port).contains { $0 == wanted || isAny($0) || isAny(wanted) }
  }

  /// The host's address as the kernel's tables of sockets have it.
  private static func words(of address: addrinfo) -> [UInt32] {
    let words = UnsafeRawBufferPointer(start: address.ai_addr, count: Int(address.ai_addrlen)).bindMemory(
      to: UInt32.self)
    return Array(address.ai_family == AF_INET6 ? words[2..<6] : words[1..<2])
  }
}
