import KnobsGLib

/// One start of an application: the first, or a later one that has been handed over to it.
public struct Launch: Sendable {
  /// The arguments, without the program's name.
  public let arguments: [String]

  /// The folder that relative paths among them start from.
  public let workingDirectory: String

  init(_ commandLine: UnsafeMutablePointer<GApplicationCommandLine>) {
    var count: Int32 = 0
    let words = g_application_command_line_get_arguments(commandLine, &count)
    defer { g_strfreev(words) }
    arguments = UnsafeBufferPointer(start: words, count: Int(count)).dropFirst().map { String(borrowing: $0) }
    workingDirectory = String(borrowing: g_application_command_line_get_cwd(commandLine))
  }
}
