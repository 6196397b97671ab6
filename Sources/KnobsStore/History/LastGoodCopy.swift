import Glibc
import KnobsGLib

/// The last text of an app's file that could be parsed, for a launch at which the file cannot. Only the user can read it.
@MainActor
struct LastGoodCopy {
  /// Copies are written in the background, so that no launch waits for the disk.
  private static let queue: DiskQueue = DiskQueue()

  private let file: ConfigFile

  init(of identity: String) {
    file = ConfigFile(private: StateFolder.path + "/last-good/" + identity.digest)
  }

  func read() -> [UInt8]? {
    Self.queue.finish()
    return try? file.read()
  }

  /// Nil removes the copy, since a file that is deleted must not live on. A failure costs only the copy.
  func keep(_ bytes: [UInt8]?) {
    guard !Self.queue.isIdle || read() != bytes else { return }
    Self.queue.submit { [file] () throws(StoreError) in
      if let bytes { try file.replace(with: bytes) } else { unlink(file.path) }
    } then: { _ in
    }
  }
}
