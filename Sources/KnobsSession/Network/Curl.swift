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
      .success(Body(bytes: output, address: finalAddress(in: errors)))
    case .ended(let status, _, let errors): .failure(fault(for: status, errors: errors))
    case .printedTooMuch: .failure(.tooLarge(mebibytes: sizeLimit >> 20))
    case .notStarted(let reason): .failure(.noCurl(reason: reason))
    }
  }

  private func finalAddress(in errors: String) -> String {
    errors.split(separator: "\n").last.map(String.init) ?? url
  }

  /// The proxy that the environment names for this request.
  private var proxyAddress: String? {
    let scheme = url.prefix { $0 != ":" }.lowercased()
    let names = [scheme + "_proxy", "all_proxy"].flatMap { [$0, $0.uppercased()] }
    let values = names.map { Environment[$0] }
    guard let address = values.first(where: { !$0.isEmpty }) else { return nil }
    return address.contains("://") ? address : "http://" + address
  }

  /// The variables do not tell whether curl has used their proxy, but its complaint then names that.
  private func proxy(thatFailedWith status: Int, complaint: String) -> RequestFault? {
    guard [5, 7].contains(status), let proxyAddress else { return nil }
    let (host, port) = Address.server(of: proxyAddress)
    let target = Address.server(of: url)
    let mention = "\(target.host) port \(target.port) "
    let namesTarget = complaint.contains(mention) && !complaint.contains("via")
    return status == 5 || !namesTarget ? .deadProxy(host: host, port: port) : nil
  }

  private func fault(for status: Int, errors: String) -> RequestFault {
    let (host, port) = Address.server(of: url)
    let numbers = errors.split(whereSeparator: \.isWhitespace).compactMap { Int($0) }
    let firstLine = errors.split(separator: "\n").first.map(String.init)
    let deadProxy = proxy(thatFailedWith: status, complaint: firstLine ?? "")
    if let deadProxy { return deadProxy }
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
