import KnobsDocument
import KnobsText

/// Why a request got no answer.
package enum HTTPRequestError: Message, Error {
  case noCurl(reason: String)
  case tooLarge(mebibytes: Int)
  case unknownHost(String)
  case refused(host: String, port: Int, proxy: String?)
  case badProxy(String)
  case status(Int)
  case timedOut(seconds: Int)
  case noTLS
  case untrusted
  case curl(status: Int, message: String)

  package var text: String {
    switch self {
    case .noCurl(let reason): tr("The program curl is needed for this. \(reason)")
    case .tooLarge(let size): tr("The answer is larger than \(size) MiB")
    case .unknownHost(let name): tr("Cannot resolve the host name \(name)")
    case .refused(let host, let port, nil): tr("Nothing accepts connections at \(host), port \(port)")
    case .refused(let host, let port, let proxy?):
      tr("Nothing accepts connections at \(host), port \(port), or at the proxy \(proxy)")
    case .badProxy(let proxy): tr("Cannot find the proxy \(proxy)")
    case .status(let code): tr("The server answered with an error (HTTP \(code))")
    case .timedOut(let time):
      tr("No answer within \(time) second", plural: "No answer within \(time) seconds", count: time)
    case .noTLS: tr("No encrypted connection could be made; does the server use TLS on this port?")
    case .untrusted: tr("The server’s certificate is not trusted")
    case .curl(let status, ""): tr("curl ended with status \(status)")
    case .curl(_, let message): "curl: " + message
    }
  }
}

/// How the test of the connection stands.
enum ConnectionStatus: Message {
  case untested
  case asking(host: String)
  case answered(status: Int, milliseconds: Int?)
  case failed(HTTPRequestError)

  var text: String {
    switch self {
    case .untested: tr("Not tested yet")
    case .asking(let host): tr("Asking \(host)…")
    case .answered(let code, let time?) where (200..<300).contains(code):
      tr("Connected: the catalogue is there (HTTP \(code), \(time) ms)")
    case .answered(let code, _): Self.text(ofStatus: code)
    case .failed(let cause): cause.text
    }
  }

  private static func text(ofStatus code: Int) -> String {
    switch code {
    case 200..<300: tr("Connected: the catalogue is there (HTTP \(code))")
    case 300..<400: tr("The server answered, and points to another address (HTTP \(code))")
    case 404, 410: tr("The server answered, but has no catalogue (HTTP \(code))")
    default: HTTPRequestError.status(code).text
    }
  }
}

/// What is being downloaded.
package struct DownloadProgress: Message {
  package let url: String

  /// Nil until the first have come.
  package var bytes: Int?

  package var text: String {
    guard let bytes else { return tr("Downloading \(url)") }
    return tr("Downloading \(url) (\(bytes >> 10) KiB)")
  }
}

/// What a download has brought.
package enum DownloadResult: Message {
  case catalogue(schemas: Int)
  case schema(name: String, parts: Int)
  case partsOfLocalSchema(name: String, parts: Int)
  case offered(SchemaCatalogEntry)

  package var text: String {
    switch self {
    case .catalogue(let count):
      tr("The catalogue lists \(count) schema", plural: "The catalogue lists \(count) schemas", count: count)
    case .offered(let entry):
      tr(
        """
        Downloaded the schema “\(entry.name)”, but other programs have files of this name too; \
        to use it, pass --schema \(entry.address)
        """)
    case .schema(let name, 0): tr("Downloaded \(name)")
    case .schema(let name, let parts):
      tr(
        "Downloaded \(name) and \(parts) document that it refers to",
        plural: "Downloaded \(name) and \(parts) documents that it refers to", count: parts)
    case .partsOfLocalSchema(let name, let parts):
      tr(
        "Downloaded \(parts) document that \(name) refers to",
        plural: "Downloaded \(parts) documents that \(name) refers to", count: parts)
    }
  }
}
