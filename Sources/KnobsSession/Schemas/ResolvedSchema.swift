import KnobsDocument
import KnobsGLib
import KnobsSchema
import KnobsStore

/// The schema of a file, or what stands in the way of one.
package struct ResolvedSchema: Equatable {
  var library: SchemaLibrary?

  /// Where the schema in use is from; nil if none is.
  package var address: String?

  /// The schema that the file should have, which is on the web and not in the cache.
  package var awaited: String?
  package var failure: StoreError?
  /// A schema of the catalogue that may be another program's.
  package var offered: SchemaCatalogEntry?
  /// Whether the catalogue, which has not been downloaded, might have one.
  package var mayBeListed: Bool = false

  /// Why there is no schema in use, although the file should have one.
  package var error: SessionError? {
    guard library == nil else { return nil }
    if let failure { return .schemaUnusable(failure.description) }
    return awaited.map { .schemaNotDownloaded(address: $0) }
  }

  package static func == (left: ResolvedSchema, right: ResolvedSchema) -> Bool {
    guard left.library === right.library, left.awaited == right.awaited else { return false }
    return left.failure == right.failure && left.offered == right.offered && left.mayBeListed == right.mayBeListed
  }

  /// A schema's path as it holds from any folder.
  package static func absolute(_ pathOrURL: String) -> String {
    URI.isOnTheWeb(pathOrURL) ? pathOrURL : pathOrURL.absolutePath
  }

  static func address(of pathOrURL: String) -> String {
    URI.isOnTheWeb(pathOrURL) ? pathOrURL : URI.ofFile(pathOrURL.absolutePath)
  }
}

extension ResolvedSchema {
  package init(pathOrURL: String) {
    self.init(loading: Self.address(of: pathOrURL))
  }

  init(loading address: String) {
    self.init()
    let reference = SchemaReference(address, against: address)
    do {
      if let root = try SchemaCache.document(at: reference.resource) {
        library = Self.library(of: root, at: reference, address: address)
        self.address = address
      } else if URI.isOnTheWeb(address) {
        awaited = address
      } else {
        let name = URI.file(at: reference.resource) ?? address
        failure = StoreError(.unreadable, file: name, SessionError.noSuchSchema)
      }
    } catch {
      failure = error
    }
  }

  private static func library(of root: ConfigValue, at reference: SchemaReference, address: String) -> SchemaLibrary {
    let load: SchemaLibrary.Loader = { wanted in
      wanted == reference.resource ? root : try? SchemaCache.document(at: wanted)
    }
    guard !reference.fragment.isEmpty else { return SchemaLibrary(root, at: reference.resource, load: load) }
    // An address with a fragment means a part of the document, which a reference to it picks out.
    let pointer = ConfigValue.table(ConfigTable([("$ref", .string(address))]))
    return SchemaLibrary(pointer, at: "file:///", load: load)
  }
}
