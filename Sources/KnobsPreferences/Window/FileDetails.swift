/// What a preferences window shows of the file behind it. An app's own has none of these unless it asks.
public struct FileDetails: OptionSet, Sendable {
  /// The bits of the options.
  public let rawValue: Int

  /// Each row has its key under it.
  public static let keys: FileDetails = FileDetails(rawValue: 1 << 0)

  /// A row without a description names its default.
  public static let defaults: FileDetails = FileDetails(rawValue: 1 << 1)

  /// The footer has the file's path, the rows that it sets are marked, and the menus show, compare and open its text.
  public static let file: FileDetails = FileDetails(rawValue: 1 << 2)

  /// Makes a set from its bits.
  public init(rawValue: Int) {
    self.rawValue = rawValue
  }
}
