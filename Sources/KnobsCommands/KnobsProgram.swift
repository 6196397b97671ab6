import CGLib
import Glibc
import KnobsDocument
import KnobsGLib
import KnobsPrograms
import KnobsSession
import KnobsStore
import KnobsText

/// The program, from its arguments to its exit status.
@MainActor
package enum KnobsProgram {
  package static let id: String = "org.knobs.Knobs"
  package static let version: String = "0.3.0"

  /// `openWindow` is called where the arguments name no command. A program that does not link GTK has none.
  package static func run(openWindow: ((Arguments) throws -> Void)? = nil) -> Int32 {
    // A file is copied a few times on its way. Reusing that memory is cheaper than asking the kernel for it each time.
    knobs_keep_freed_memory()
    Folders.dropRelativeVariables()
    SudoOwnership.avoidOthersFolders()
    Localization.speak()
    do {
      try run(words(), openWindow: openWindow)
      return 0
    } catch let error as UsageError {
      printMessage(tr("knobs: \(error.text); see knobs --help"))
      return 2
    } catch is AlreadyReported {
      return 1
    } catch let error as StoreError {
      // An error about a file begins with the file's name, as a compiler's does.
      let needsRoot = error.isDenial && ConfigFile(error.file).restriction?.yieldsToRoot == true
      printMessage(needsRoot ? CommandError.needsRoot(error.description).text : error.description)
      return 1
    } catch {
      printMessage("knobs: \(error)")
      return 1
    }
  }

  private static func words() throws(CommandError) -> [String] {
    let raw = UnsafeBufferPointer(start: CommandLine.unsafeArgv, count: Int(CommandLine.argc))
    let words = raw.dropFirst().compactMap { $0.flatMap { String(validatingCString: $0) } }
    guard words.count == raw.dropFirst().count else { throw .argumentIsNotUTF8 }
    return words
  }

  private static func run(_ words: [String], openWindow: ((Arguments) throws -> Void)?) throws {
    if let completion = ShellCompletion(words) {
      return try output(lines: completion.candidates())
    }
    if words == ["--man-page"] {
      Localization.speak(english: true)
      return try output(ManPageWriter.text)
    }
    if words == ["--config-schema"] {
      Localization.speak(english: true)
      return try output(OwnSettings.makeStore(isLive: false).jsonSchema)
    }
    if words.count == 3, words[0] == ObjectProperties.option {
      return try output(json: ObjectProperties.listing(of: words[1], in: words[2]))
    }
    var arguments = try Arguments(words, fileExists: fileExists)
    if arguments.has(.help) { return try output(HelpText.text) }
    if arguments.has(.version) { return try output("knobs \(version)") }
    guard let command = arguments.command else {
      guard let openWindow else { throw UsageError.noCommand }
      return try openWindow(arguments)
    }
    // JSON is for programs, which must get the same on every machine.
    if arguments.has(.json) { Localization.speak(english: true) }
    if arguments.has(.stdin) { arguments.value = try readValueFromInput() }
    let invocation = try Invocation(of: command, with: arguments)
    keepUntilExit(invocation.workspace)
    try command.run(invocation)
  }

  /// Other users cannot see standard input, as they can an argument.
  private static func readValueFromInput() throws(CommandError) -> String {
    var bytes = try readInput()
    if bytes.last == 0x0A { bytes.removeLast(bytes.dropLast().last == 0x0D ? 2 : 1) }
    guard let text = String(validating: bytes, as: UTF8.self) else { throw .inputIsNotUTF8 }
    return text
  }
}

/// Freeing thousands of values or settings one by one takes longer than ending the process does.
private func keepUntilExit(_ object: some AnyObject) {
  _ = Unmanaged.passRetained(object)
}

/// Ends a command with exit status 1, when all has been said already.
struct AlreadyReported: Error {}
