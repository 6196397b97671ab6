import Glibc
import KnobsStore

/// All that the helper can be asked. No request names a path or a command.
enum HelperRequest: Codable {
  case read
  /// The attachments are the bytes of each stage, and then the old ones if `exists`. If it `removes`, no file is left.
  case write(
    exists: Bool, keys: [[String]], restored: Int?, removes: Bool, modeLimit: mode_t, format: String?,
    keepsHistory: Bool)
  /// The attachments are the new text, and the old one if there is any.
  case check
  case listVersions
  case readVersion(Int, withBytes: Bool)
  case findInterruption
  case forgetInterruption
}

enum HelperReply: Codable {
  /// The first, to which there is no request. It names the shipped profile whose check the helper runs.
  case ready(profile: String?)
  /// The attachment is the file, if there is one.
  case contents
  case outcome(SaveOutcome)
  case verdict(CheckVerdict)
  case numbers([Int])
  /// The attachment is its bytes, if they were asked for.
  case version(History.Version)
  case failed(FileError)
  /// The last: the helper ends after it.
  case refused(UntrustedPathError)
}

/// A request or a reply, with the texts that go with it.
struct HelperPacket<Head: Codable> {
  let head: Head
  let attachments: [[UInt8]]

  init(_ head: Head, with attachments: [[UInt8]] = []) {
    self.head = head
    self.attachments = attachments
  }
}
