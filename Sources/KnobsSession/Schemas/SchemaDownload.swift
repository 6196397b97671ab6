import KnobsDocument
import KnobsGLib
import KnobsSchema
import KnobsStore

/// Gets a file's schema and all that it refers to into the cache, through the catalogue if nothing else names it.
///
/// No part of a schema is stored until the last has come, so that a cancelled download leaves the cached one as it was.
@MainActor
package final class SchemaDownload {
  package typealias Outcome = Result<DownloadResult, SessionError>

  private static let sizeLimit: Int = 8 << 20
  private static let countLimit: Int = 50

  /// Nil once all is over.
  package let progress: Observable<DownloadProgress?> = Observable(nil)

  private let server: AppConfig.Server
  private let completion: @MainActor (Outcome) -> Void
  private var request: CurlRequest?
  private var offered: SchemaCatalogEntry?
  private var fetched: [String: (bytes: [UInt8], value: ConfigValue)] = [:]
  private var failures: [String: SessionError] = [:]

  /// `completion` is not called after ``cancel()``.
  package init(server: AppConfig.Server, completion: @escaping @MainActor (Outcome) -> Void) {
    self.server = server
    self.completion = completion
  }

  /// Without a session, only the catalogue is fetched.
  package func start(for session: FileSession?) {
    let choice = session?.schema.value
    let listed = session.flatMap { SchemaCatalog.cached()?.entry(for: $0.file.path) }
    if let address = choice?.awaited ?? choice?.address, address != listed?.address {
      return fetchNext(for: address)
    }
    get(server.catalogURL) { [self] answer in
      do throws(SessionError) {
        try use(catalog: answer.get().body, for: session?.file)
      } catch {
        finish(.failure(error))
      }
    }
  }

  package func cancel() {
    request.take()?.cancel()
    progress <~ nil
  }

  private func use(catalog bytes: [UInt8], for file: ConfigFile?) throws(SessionError) {
    guard let catalog = SchemaCatalog(bytes: bytes) else { throw .notACatalogue(url: server.catalogURL) }
    try write(bytes, to: SchemaCache.catalog)
    guard let file else { return finish(.success(.catalogue(schemas: catalog.count))) }
    guard let entry = catalog.entry(for: file.path) else { throw .notInCatalogue(fileName: file.path.fileName) }
    if !entry.isCertain { offered = entry }
    fetchNext(for: entry.address)
  }

  private func fetchNext(for address: String) {
    let root = SchemaReference(address, against: address).resource
    let library = document(at: root).map { SchemaLibrary($0, at: root, load: document) }
    let missing = library?.missingDocuments() ?? [root]
    let next = missing.first { URI.isOnTheWeb($0) && failures[$0] == nil }
    guard let next else { return finish(Result { () throws(SessionError) in try store(root) }) }
    guard fetched.count + failures.count < Self.countLimit else {
      return finish(.failure(.tooManyDocuments(limit: Self.countLimit)))
    }
    get(next) { [self] answer in
      switch answer {
      case .success(let response): take(response, from: next)
      case .failure(let cause): failures[next] = cause
      }
      fetchNext(for: address)
    }
  }

  private func document(at address: String) -> ConfigValue? {
    if URI.isOnTheWeb(address) { return fetched[address]?.value }
    return try? SchemaCache.document(at: address)
  }

  private func take(_ response: CurlRequest.Response, from address: String) {
    do {
      let value = try SchemaCache.schema(in: response.body, from: address, name: address)
      let hasMoved = response.address != address && URI.isOnTheWeb(response.address)
      guard hasMoved, var table = value.table else {
        fetched[address] = (response.body, value)
        return
      }
      table[SchemaLibrary.finalAddressKey] = .string(response.address)
      let marked = ConfigValue.table(table)
      fetched[address] = (Array(marked.description.utf8), marked)
    } catch {
      failures[address] = SessionError(error)
    }
  }

  private func store(_ root: String) throws(SessionError) -> DownloadResult {
    for (address, document) in fetched {
      try write(document.bytes, to: SchemaCache.file(for: address))
    }
    if let cause = failures[root] { throw cause }
    let first = failures.min { $0.key < $1.key }
    if let first { throw .partIsMissing(first.value) }
    if let offered { return .offered(offered) }
    let parts = fetched.keys.count { $0 != root }
    let name = URI.file(at: root) ?? root
    let isLocal = fetched[root] == nil
    if isLocal { return .partsOfLocalSchema(name: name, parts: parts) }
    return .schema(name: name, parts: parts)
  }

  private func write(_ bytes: [UInt8], to file: ConfigFile?) throws(SessionError) {
    do {
      try file?.replace(with: bytes)
    } catch {
      throw SessionError(error)
    }
  }

  private func get(
    _ url: String, then handle: @escaping @MainActor (Result<CurlRequest.Response, SessionError>) -> Void
  ) {
    progress <~ DownloadProgress(url: url)
    let redirects = url.hasPrefix("https") ? "=https" : "=http,https"
    let options = [
      "--fail", "--location", "--max-redirs", "5", "--proto-redir", redirects, "--compressed",
    ]
    request = CurlRequest(
      url, options: options, timeout: server.timeout, sizeLimit: Self.sizeLimit,
      progress: { [progress] in progress <~ DownloadProgress(url: url, bytes: $0) },
      completion: { answer in handle(answer.mapError { .request(url: url, $0) }) })
  }

  private func finish(_ outcome: Outcome) {
    request = nil
    progress <~ nil
    completion(outcome)
  }
}
