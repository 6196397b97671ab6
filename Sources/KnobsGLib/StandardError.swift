import Glibc

/// Writes a line to standard error, whose C stream Swift 6 does not let us touch.
package func printError(_ message: String) {
  let line = message + "\n"
  _ = write(STDERR_FILENO, line, line.utf8.count)
}
