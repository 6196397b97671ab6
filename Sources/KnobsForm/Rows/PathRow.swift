import FoundationEssentials
import KnobsDescription
import KnobsGLib

/// A row for the path of a file or a folder, which can be typed or picked.
public struct PathRow<Root: Codable & Equatable>: Row {
  /// The row, with its kind erased.
  public let body: AnyRow<Root>

  /// Makes a row for a string.
  public init(
    _ title: String, _ keyPath: WritableKeyPath<Root, String>, choosesFolder: Bool = false, description: String? = nil,
    key: String? = nil
  ) {
    let row = SettingDescription(
      row: title, help: description, kind: .text, controlHint: choosesFolder ? .folder : .file)
    body = AnyRow(Field(row, keyPath, key: key, probes: textProbes))
  }

  /// Makes a row for an optional string, which is nil while the field is empty.
  public init(
    _ title: String, _ keyPath: WritableKeyPath<Root, String?>, choosesFolder: Bool = false, description: String? = nil,
    key: String? = nil
  ) {
    let row = SettingDescription(
      row: title, help: description, kind: .text, controlHint: choosesFolder ? .folder : .file)
    body = AnyRow(Field(row, keyPath, key: key, probes: textProbes, isOptional: true))
  }

  // What names `URL` is compiled into the app that uses it, so that no other program has to link Foundation.

  /// Makes a row for a file URL, which is shown and typed as its path.
  @_alwaysEmitIntoClient
  public init(
    _ title: String, _ keyPath: WritableKeyPath<Root, URL>, choosesFolder: Bool = false, description: String? = nil,
    key: String? = nil
  ) {
    self.init(title, required: keyPath, through: .fileURL, choosesFolder: choosesFolder, help: description, key: key)
  }

  /// Makes a row for an optional file URL, which is nil while the field is empty.
  @_alwaysEmitIntoClient
  public init(
    _ title: String, _ keyPath: WritableKeyPath<Root, URL?>, choosesFolder: Bool = false, description: String? = nil,
    key: String? = nil
  ) {
    self.init(title, optional: keyPath, through: .fileURL, choosesFolder: choosesFolder, help: description, key: key)
  }

  @usableFromInline
  init<Location: Codable & Equatable>(
    _ title: String, required keyPath: WritableKeyPath<Root, Location>,
    through conversion: Conversion<Location, String>,
    choosesFolder: Bool, help: String?, key: String?
  ) {
    let row = SettingDescription(row: title, help: help, kind: .text, controlHint: choosesFolder ? .folder : .file)
    body = AnyRow(Field(row, keyPath, key: key, presentation: ValueTransformer(through: conversion)))
  }

  @usableFromInline
  init<Location: Codable & Equatable>(
    _ title: String, optional keyPath: WritableKeyPath<Root, Location?>,
    through conversion: Conversion<Location, String>,
    choosesFolder: Bool, help: String?, key: String?
  ) {
    let row = SettingDescription(row: title, help: help, kind: .text, controlHint: choosesFolder ? .folder : .file)
    body = AnyRow(
      Field(row, keyPath, key: key, isOptional: true, presentation: ValueTransformer(through: conversion).optional))
  }
}

extension Conversion<URL, String> {
  /// Any other URL is shown whole, and so refused.
  @_alwaysEmitIntoClient
  static var fileURL: Conversion {
    Conversion(
      format: { $0.isFileURL ? $0.path(percentEncoded: false) : $0.absoluteString },
      parse: { URL(filePath: try fullPath(of: $0)) })
  }
}

@usableFromInline
func fullPath(of text: String) throws -> String {
  let path = text == "~" || text.hasPrefix("~/") ? Folders.home + text.dropFirst() : text
  guard path.isAbsolutePath else { throw InvalidValue(InputError.fullPath.text) }
  return path
}
