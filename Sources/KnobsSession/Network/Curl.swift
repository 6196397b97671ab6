import KnobsBinding
import KnobsGLib

/// One run of the `curl` program, for http and https only.
@MainActor
final class Curl {
  struct Body {
    let bytes: [UInt8]
    /// Where the last redirect has led.
    let address: String
  }

  typealias Answer = Result<Body, RequestFault>

  /// With this among its options, curl tells the final address.
  static let tellingAddress: [String] = ["--write-out", "%{stderr}\\n%{url_effective}"]

  private let url: String
  private let timeout: Int

  /// The size is watched here, because curl's own limit does not hold for an answer that does not state its length.
  private let sizeLimit: Int
  private var process: Subprocess?

  /// `completion` is not called after ``cancel()``.
  init(
    _ url: String, options: [String], timeout: Int, sizeLimit: Int = 1 << 16,
    progress: @escaping @MainActor (_ bytes: Int) -> Void = { _ in },
    completion: @escaping @MainActor (Answer) -> Void
  ) {
    self.url = url
    self.timeout = timeout
    self.sizeLimit = sizeLimit
    let common = ["--disable", "--silent", "--show-error", "--globoff", "--proto", "=http,https"]
    let command = ["curl"] + common + options + ["--max-time", "\(timeout)", "--url", url]
    process = Subprocess(command, outputLimit: sizeLimit, progress: progress) { [self] in
      completion(answer(from: $0))
    }
    Shutdown.observe(on: self) { $0.cancel() }
  }

  func cancel() {
    process?.cancel()
  }

  private func answer(from outcome: Subprocess.Outcome) -> Answer {
    switch outcome {
    case .ended(0, let output, let errors):
      .success(Body(bytes: output, address: errors.split(separator: "\n").last.map(String.init) ?? url))
    case .ended(let status, _, let errors): .failure(fault(for: status, errors: errors))
    case .printedTooMuch: .failure(.tooLarge(mebibytes: sizeLimit >> 20))
    case .notStarted(let reason): .failure(.noCurl(reason: reason))
    }
  }

  /// The variables do not tell whether curl has used their proxy, but its complaint then names that.
  private func proxy(thatFailedWith status: Int, complaint: String) -> RequestFault? {
    let scheme = url.prefix { $0 != ":" }.lowercased()
    let names = [scheme + "_proxy", scheme.uppercased() + "_PROXY", "all_proxy", "ALL_PROXY"]
    guard [5, 7].contains(status), let address = names.map({ Environment[$0] }).first(where: { !$0.isEmpty })
    else { return nil }
    let (host, port) = Address.server(of: address.contains("://") ? address : "http://" + address)
    let target = Address.server(of: url)
    let namesTarget = complaint.contains("\(target.host) port \(target.port) ") && !complaint.contains("via")
    return status == 5 || !namesTarget ? .deadProxy(host: host, port: port) : nil
  }

  private func fault(for status: Int, errors: String) -> RequestFault {
    let (host, port) = Address.server(of: url)
    let numbers = errors.split(whereSeparator: \.isWhitespace).compactMap { Int($0) }
    let firstLine = errors.split(separator: "\n").first.map(String.init)
    if let proxy = proxy(thatFailedWith: status, complaint: firstLine ?? "") { return proxy }
    return switch status {
    case 6: .unknownHost(host)
    case 7: .refused(host: host, port: port)
    case 22: .status(numbers.last)
    case 28: .timedOut(seconds: timeout)
    case 35: .noTLS
    case 60: .untrusted
    default: .curl(status: status, complaint: firstLine)
    }
  }
}
