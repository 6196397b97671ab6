import KnobsDocument
import KnobsStore
import KnobsText

/// Why a file cannot be opened, or its schema cannot be had.
package indirect enum SessionError: Message, Error, CustomStringConvertible {
  case unknownFormat
  case fromLaterVersion
  case notOpen
  case notTakenBack([String], after: String)
  case notTheUsersDatabase
  case notAHostName

  case noSuchSchema
  case schemaDoesNotParse(DocumentError.Reason)
  case schemaIsEmpty
  case schemaIsOfType(ValueType)
  case schemaUnusable(String)
  case schemaNotDownloaded(address: String)

  case request(url: String, HTTPRequestError)
  case notACatalogue(url: String)
  case notInCatalogue(fileName: String)
  case tooManyDocuments(limit: Int)
  case partIsMissing(SessionError)

  /// What a file that is read or written on the way has to say.
  case file(String)

  init(_ error: StoreError) {
    self = .file(error.description)
  }

  package var description: String { text }

  package var text: String {
    switch self {
    case .unknownFormat:
      tr("there is no such file, and its name does not tell a format; name one with --format")
    case .notTheUsersDatabase: tr("GSettings can be opened only for the present user, and not from a file")
    case .notOpen: tr("the file was closed before the change could be saved")
    case .notTakenBack(let files, let reason):
      tr("\(reason); the changes to \(files.joined(separator: ", ")) could not be taken back, but the history has them")
    case .fromLaterVersion: tr("a later version of Knobs wrote this, so it is left alone")
    case .notAHostName: tr("Enter a host name or an IP address, without https://, port or path")
    case .noSuchSchema: tr("there is no such schema")
    case .schemaDoesNotParse(let reason): tr("this is not a schema: \(reason.text)")
    case .schemaIsEmpty: tr("this is not a schema: it is empty")
    case .schemaIsOfType(let type): tr("this is not a schema: it holds \(type.text)")
    case .schemaUnusable(let reason): tr("the schema cannot be used: \(reason)")
    case .schemaNotDownloaded(let address):
      tr("the schema \(address) is not downloaded; knobs fetch-schema gets it")
    case .request(let url, let cause): "\(url): \(cause.text)"
    case .notACatalogue(let url): tr("\(url) is not a schema catalogue")
    case .notInCatalogue(let name): tr("The catalogue has no schema for \(name)")
    case .tooManyDocuments(let limit): tr("The schema refers to more than \(limit) documents")
    case .partIsMissing(let reason):
      tr("A part of the schema is missing, and is not checked. \(reason.text)")
    case .file(let text): text
    }
  }
}
