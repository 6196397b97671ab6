import Glibc
import KnobsDocument
import KnobsStore
import Synchronization

/// The window's end of the socket to a helper. Any thread may ask, and waits for its turn and the answer.
final class HelperConnection: VersionHistory {
  private let name: String
  private let channel: HelperChannel
  private let turn: Mutex<Void> = Mutex(())
  private let refusal: Mutex<UntrustedPathError?> = Mutex(nil)

  /// `name` is the file's, for messages.
  init(over socket: Int32, name: String) {
    self.name = name
    channel = HelperChannel(descriptor: socket)
  }

  deinit {
    close(channel.descriptor)
  }

  /// Why the helper has given up, if it has said so.
  var pathError: UntrustedPathError? { refusal.withLock { $0 } }

  /// Waits until the user has answered the prompt. Nil if the helper does not come.
  func greeting() -> HelperReply? {
    turn.withLock { _ in receive()?.head }
  }

  /// The helper finishes what it has been asked, and then ends.
  func hangUp() {
    shutdown(channel.descriptor, Int32(SHUT_WR))
  }

  func verdict(on texts: [[UInt8]]) -> CheckVerdict {
    do {
      guard case .verdict(let verdict) = try ask(.check, with: texts).head else { throw ending }
      return verdict
    } catch {
      return .unchecked(.cannotRun(reason: (error as? StoreError)?.cause.text ?? ""))
    }
  }

  func read() throws(StoreError) -> [UInt8]? {
    let reply = try ask(.read)
    guard case .contents = reply.head else { throw ending }
    return reply.attachments.first
  }

  func write(_ writeRequest: WriteRequest) throws(StoreError) -> SaveOutcome {
    let request = HelperRequest.write(
      exists: writeRequest.old != nil, keys: writeRequest.stages.map(\.keys),
      restored: writeRequest.restored, removes: writeRequest.new == nil, modeLimit: writeRequest.modeLimit,
      format: writeRequest.format?.name,
      keepsHistory: writeRequest.policy != nil)
    let texts = writeRequest.stages.map { $0.bytes ?? [] } + [writeRequest.old].compactMap { $0 }
    guard case .outcome(let outcome) = try ask(request, with: texts).head else { throw ending }
    return outcome
  }

  var numbers: [Int] { numbers(for: .listVersions) }

  func version(_ number: Int) throws(StoreError) -> History.Version {
    guard case .version(let version) = try ask(.readVersion(number, withBytes: false)).head else { throw ending }
    return version
  }

  func read(_ number: Int) throws(StoreError) -> (version: History.Version, bytes: [UInt8]) {
    let reply = try ask(.readVersion(number, withBytes: true))
    guard case .version(let version) = reply.head, let bytes = reply.attachments.first else { throw ending }
    return (version, bytes)
  }

  func interruptedVersion(of present: [UInt8]) -> Int? {
    numbers(for: .findInterruption).first
  }

  func endOverwriting() {
    _ = try? ask(.forgetInterruption)
  }

  /// Without its helper, the file is as read-only as it was before.
  private var ending: StoreError {
    StoreError(.readOnly, file: name, pathError.map(UnlockError.path) ?? .ended(words: ""))
  }

  private func numbers(for request: HelperRequest) -> [Int] {
    guard case .numbers(let numbers)? = try? ask(request).head else { return [] }
    return numbers
  }

  private func ask(
    _ request: HelperRequest, with texts: [[UInt8]] = []
  ) throws(StoreError) -> HelperPacket<HelperReply> {
    let reply = turn.withLock { _ -> HelperPacket<HelperReply>? in
      guard (try? channel.send(HelperPacket(request, with: texts))) != nil else { return nil }
      return receive()
    }
    guard let reply else { throw ending }
    if case .failed(let cause) = reply.head { throw StoreError(cause, file: name) }
    return reply
  }

  private func receive() -> HelperPacket<HelperReply>? {
    guard let reply = try? channel.receive(HelperReply.self) else {
      // What follows could be the rest of this packet.
      shutdown(channel.descriptor, Int32(SHUT_RDWR))
      return nil
    }
    if case .refused(let cause) = reply.head { refusal.withLock { $0 = cause } }
    return reply
  }

  /// Why the helper has gone. It waits for the thread that may still be reading its last words.
  func lastWords() -> UntrustedPathError? {
    turn.withLock { _ in pathError ?? receive().flatMap { _ in pathError } }
  }
}

/// A shipped profile's check, run by the helper on the program's behalf.
struct HelperCheck: SaveCheck {
  let program: String
  let connection: HelperConnection

  func verdict(on new: [UInt8], after old: [UInt8]?) -> CheckVerdict {
    connection.verdict(on: [new] + [old].compactMap { $0 })
  }
}
