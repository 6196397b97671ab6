import KnobsDocument

/// Why a request got no answer.
package enum RequestFault: Message, Error {
  case noCurl(reason: String)
  case tooLarge(mebibytes: Int)
  case unknownHost(String)
  case refused(host: String, port: Int)
  case status(Int?)
  case timedOut(seconds: Int)
  case noTLS
  case untrusted
  case curl(status: Int, complaint: String?)

  package var text: String {
    switch self {
    case .noCurl(let reason): "The program curl is needed for this. \(reason)"
    case .tooLarge(let size): "The answer is larger than \(size) MiB"
    case .unknownHost(let name): "No server is known by the name \(name)"
    case .refused(let host, let port): "Nothing accepts connections at \(host), port \(port)"
    case .status(let code):
      "The server answered with an error (HTTP \(code?.description ?? "?"))"
    case .timedOut(let seconds): "No answer within \(counted(seconds, "second"))"
    case .noTLS: "No encrypted connection could be made; does the server use TLS on this port?"
    case .untrusted: "The server’s certificate is not trusted"
    case .curl(let status, let complaint): complaint ?? "curl ended with status \(status)"
    }
  }
}

/// How the test of the connection stands.
enum ConnectionStatus: Message {
  case untested
  case asking(host: String)
  case answered(status: Int, milliseconds: Int?)
  case failed(RequestFault)

  var text: String {
    switch self {
    case .untested: "Not tested yet"
    case .asking(let host): "Asking \(host)…"
    case .answered(let code, let time?) where (200..<300).contains(code):
      "Connected: the catalogue is there (HTTP \(code), \(time) ms)"
    case .answered(let code, _): Self.text(ofStatus: code)
    case .failed(let fault): fault.text
    }
  }

  private static func text(ofStatus code: Int) -> String {
    switch code {
    case 200..<300: "Connected: the catalogue is there (HTTP \(code))"
    case 300..<400: "The server answered, and points to another address (HTTP \(code))"
    case 404, 410: "The server answered, but has no catalogue (HTTP \(code))"
    default: RequestFault.status(code).text
    }
  }
}

/// What is being downloaded.
package struct DownloadProgress: Message {
  package let url: String

  /// Nil until the first have come.
  package var bytes: Int?

  package var text: String {
    "Downloading \(url)" + (bytes.map { " (\($0 >> 10) KiB)" } ?? "")
  }
}

/// What a download has brought.
package enum DownloadResult: Message {
  case catalogue(schemas: Int)
  case schema(name: String, parts: Int)
  case partsOfLocalSchema(name: String, parts: Int)

  package var text: String {
    switch self {
    case .catalogue(let count): "The catalogue lists \(count) schemas"
    case .schema(let name, 0): "Downloaded \(name)"
    case .schema(let name, let parts):
      "Downloaded \(name) and \(counted(parts, "document")) that it refers to"
    case .partsOfLocalSchema(let name, let parts):
      "Downloaded \(counted(parts, "document")) that \(name) refers to"
    }
  }
}
