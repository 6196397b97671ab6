import KnobsDocument
import KnobsGLib
import KnobsSchema
import KnobsStore

/// Gets a file's schema and all that it refers to into the cache, through the catalogue if nothing else names it.
///
/// No part of a schema is stored until the last has come, so that a cancelled download leaves the cached one as it was.
@MainActor
package final class SchemaDownload {
  package typealias Outcome = Result<DownloadResult, SessionFault>

  private static let sizeLimit: Int = 8 << 20
  private static let countLimit: Int = 50

  /// Nil once all is over.
  package let progress: Observable<DownloadProgress?> = Observable(nil)

  private let server: AppConfig.Server
  private let completion: @MainActor (Outcome) -> Void
  private var request: Curl?
  private var offered: Listing?
  private var fetched: [String: (bytes: [UInt8], value: ConfigValue)] = [:]
  private var failures: [String: SessionFault] = [:]

  /// `completion` is not called after ``cancel()``.
  package init(server: AppConfig.Server, completion: @escaping @MainActor (Outcome) -> Void) {
    self.server = server
    self.completion = completion
  }

  /// Without a session, only the catalogue is fetched.
  package func start(for session: FileSession?) {
    let choice = session?.schema.value
    let listed = session.flatMap { SchemaCatalog.cached()?.listing(for: $0.file.path) }
    if let address = choice?.awaited ?? choice?.address, address != listed?.address {
      return fetchNext(for: address)
    }
    get(server.catalogURL) { [self] answer in
      do throws(SessionFault) {
        try use(catalog: answer.get().body, for: session?.file)
      } catch {
        finish(.failure(error))
      }
    }
  }

  package func cancel() {
    request?.cancel()
    request = nil
    progress <~ nil
  }

  private func use(catalog bytes: [UInt8], for file: ConfigFile?) throws(SessionFault) {
    guard let catalog = SchemaCatalog(bytes: bytes) else { throw .notACatalogue(url: server.catalogURL) }
    try write(bytes, to: SchemaCache.catalog)
    guard let file else { return finish(.success(.catalogue(schemas: catalog.count))) }
    guard let listing = catalog.listing(for: file.path) else {
      throw .notInCatalogue(fileName: file.path.fileName)
    }
    if !listing.isCertain { offered = listing }
    fetchNext(for: listing.address)
  }

  private func fetchNext(for address: String) {
    let root = Reference(address, against: address).resource
    let library = document(at: root).map { SchemaLibrary($0, at: root, load: document) }
    let missing = library?.missingDocuments() ?? [root]
    let next = missing.first { Address.isOnTheWeb($0) && failures[$0] == nil }
    guard let next else {
      return finish(Result { () throws(SessionFault) in try store(root) })
    }
    guard fetched.count + failures.count < Self.countLimit else {
      return finish(.failure(.tooManyDocuments(limit: Self.countLimit)))
    }
    get(next) { [self] answer in
      switch answer {
      case .success(let response): take(response, from: next)
      case .failure(let fault): failures[next] = fault
      }
      fetchNext(for: address)
    }
  }

  private func document(at address: String) -> ConfigValue? {
    if Address.isOnTheWeb(address) { return fetched[address]?.value }
    return try? SchemaCache.document(at: address)
  }

  private func take(_ response: Curl.Response, from address: String) {
    do {
      let value = try SchemaCache.schema(in: response.body, from: address, name: address)
      let hasMoved = response.address != address && Address.isOnTheWeb(response.address)
      guard hasMoved, var table = value.table else {
        fetched[address] = (response.body, value)
        return
      }
      table[SchemaLibrary.finalAddressKey] = .string(response.address)
      let marked = ConfigValue.table(table)
      fetched[address] = (Array(marked.description.utf8), marked)
    } catch {
      failures[address] = SessionFault(error)
    }
  }

  private func store(_ root: String) throws(SessionFault) -> DownloadResult {
    for (address, document) in fetched {
      try write(document.bytes, to: SchemaCache.file(for: address))
    }
    if let fault = failures[root] { throw fault }
    let first = failures.min { $0.key < $1.key }
    if let first { throw .partIsMissing(first.value) }
    if let offered { return .offered(offered) }
    let parts = fetched.keys.count { $0 != root }
    let name = Address.file(at: root) ?? root
    let isLocal = fetched[root] == nil
    if isLocal { return .partsOfLocalSchema(name: name, parts: parts) }
    return .schema(name: name, parts: parts)
  }

  private func write(_ bytes: [UInt8], to file: ConfigFile?) throws(SessionFault) {
    do {
      try file?.replace(with: bytes)
    } catch {
      throw SessionFault(error)
    }
  }

  private func get(_ url: String, then handle: @escaping @MainActor (Result<Curl.Response, SessionFault>) -> Void) {
    progress <~ DownloadProgress(url: url)
    let redirects = url.hasPrefix("https") ? "=https" : "=http,https"
    let options = [
      "--fail", "--location", "--max-redirs", "5", "--proto-redir", redirects, "--compressed",
    ]
    request = Curl(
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
