import KnobsDocument
import KnobsSchema
import KnobsStore

/// Gets a file's schema and all that it refers to into the cache, through the catalogue if nothing else names it.
///
/// No part of a schema is stored until the last has come, so that a cancelled download leaves the cached one as it was.
@MainActor
final class SchemaDownload {
  static let sizeLimit: Int = 8 << 20
  static let countLimit: Int = 50

  /// What is being fetched; nil once all is over.
  let progress: Observable<String?> = Observable(nil)

  private let server: AppConfig.Server
  private let completion: @MainActor (Result<String, Failure>) -> Void
  private var request: Curl?
  private var fetched: [String: (bytes: [UInt8], value: ConfigValue)] = [:]
  private var failures: [String: String] = [:]

  /// `completion` gets what was done, in words, and is not called after ``cancel()``.
  init(server: AppConfig.Server, completion: @escaping @MainActor (Result<String, Failure>) -> Void) {
    self.server = server
    self.completion = completion
  }

  /// Without a session, only the catalogue is fetched.
  func start(for session: FileSession?) {
    let choice = session?.schema.value
    let listed = session.flatMap { SchemaCatalog.cached()?.address(for: $0.file.path) }
    if let address = choice?.awaited ?? choice?.address, address != listed { return fetchNext(for: address) }
    get(server.catalogURL) { [self] result in
      do {
        let bytes = try result.get()
        guard let catalog = SchemaCatalog(bytes: bytes) else {
          throw Failure("\(server.catalogURL) is not a schema catalogue")
        }
        try SchemaCache.catalog.replace(with: bytes)
        guard let file = session?.file else { return finish(.success("The catalogue lists \(catalog.count) schemas")) }
        guard let address = catalog.address(for: file.path) else {
          throw Failure("The catalogue has no schema for \(file.path.fileName)")
        }
        fetchNext(for: address)
      } catch {
        finish(.failure(Failure("\(error)")))
      }
    }
  }

  func cancel() {
    request?.cancel()
    request = nil
    progress <~ nil
  }

  private func fetchNext(for address: String) {
    let root = Reference(address, against: address).resource
    func load(_ address: String) -> ConfigValue? {
      Reference.isOnTheWeb(address) ? fetched[address]?.value : try? SchemaCache.document(at: address)
    }
    let missing = load(root).map { SchemaLibrary($0, at: root, load: load).missingDocuments() } ?? [root]
    guard let next = missing.first(where: { Reference.isOnTheWeb($0) && failures[$0] == nil }) else {
      return store(root)
    }
    guard fetched.count + failures.count < Self.countLimit else {
      return finish(.failure(Failure("The schema refers to more than \(Self.countLimit) documents")))
    }
    get(next) { [self] result in
      do {
        let bytes = try result.get()
        fetched[next] = (bytes, try SchemaCache.schema(in: bytes, from: next, name: next))
      } catch {
        failures[next] = "\(error)"
      }
      fetchNext(for: address)
    }
  }

  private func store(_ root: String) {
    do {
      for (address, document) in fetched { try SchemaCache.file(for: address)?.replace(with: document.bytes) }
      if let reason = failures[root] { throw Failure(reason) }
      if let reason = failures.values.min() {
        throw Failure("A part of the schema is missing, and is not checked. \(reason)")
      }
      let others = fetched.keys.count { $0 != root }
      let parts = others == 1 ? "1 document" : "\(others) documents"
      let isLocal = fetched[root] == nil
      let name = Reference.file(at: root) ?? root
      finish(
        .success(
          isLocal
            ? "Downloaded \(parts) that \(name) refers to"
            : "Downloaded \(name)" + (others > 0 ? " and \(parts) that it refers to" : "")))
    } catch {
      finish(.failure(Failure("\(error)")))
    }
  }

  private func get(_ url: String, then handle: @escaping @MainActor (Result<[UInt8], Failure>) -> Void) {
    let text = "Downloading \(url)"
    progress <~ text
    let options = [
      "--fail", "--location", "--max-redirs", "5", "--proto-redir", url.hasPrefix("https") ? "=https" : "=http,https",
      "--compressed",
    ]
    request = Curl(
      url, options: options, timeout: server.timeout, sizeLimit: Self.sizeLimit,
      progress: { [progress] in progress <~ "\(text) (\($0 >> 10) KiB)" },
      completion: { result in
        handle(result.failure.map { .failure(Failure("\(url): \($0)")) } ?? .success(result.output))
      })
  }

  private func finish(_ result: Result<String, Failure>) {
    request = nil
    progress <~ nil
    completion(result)
  }
}
