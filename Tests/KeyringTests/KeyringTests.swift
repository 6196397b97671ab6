import KnobsKeyring
import KnobsPreferences
import TestSupport

/// Passwords in a real GNOME Keyring on the tests' own bus. `secret-tool` is the witness.
final class KeyringTests: DisplayCase {
  private struct Account: Codable, Equatable, HasDefaults {
    var name = "New"
    var password = Secret()
  }

  private struct Config: Codable, Equatable { var accounts: [Account] = [] }

  private let application = "org.example.Test"
  private lazy var keyring = Keyring(id: application, label: "Test password")

  private func busCall(_ name: String, _ object: String, _ method: String, _ argument: String) -> String {
    run(["gdbus", "call", "--session", "--dest", name, "--object-path", object, "--method", method, argument]).output
  }

  private var hasKeyring: Bool {
    busCall("org.freedesktop.DBus", "/", "org.freedesktop.DBus.NameHasOwner", "org.freedesktop.secrets").contains(
      "true")
  }

  @discardableResult
  private func startKeyring() throws -> Child {
    wait { !hasKeyring }
    let input = open(try write("open sesame", to: "login"), O_RDONLY)
    defer { close(input) }
    let daemon = start(
      ["gnome-keyring-daemon", "--foreground", "--unlock", "--components=secrets"],
      environment: ["XDG_RUNTIME_DIR": folder], input: input)
    wait { hasKeyring }
    return daemon
  }

  private func lock() {
    let collection = "['/org/freedesktop/secrets/collection/login']"
    XCTAssert(
      busCall("org.freedesktop.secrets", "/org/freedesktop/secrets", "org.freedesktop.Secret.Service.Lock", collection)
        .contains("login"))
  }

  private func awaitPrompt() {
    wait(for: "the prompt") { run(["xdotool", "getwindowfocus", "getwindowname"]).output.contains("Unlock") }
  }

  private var stored: [String] {
    let lines = run(["secret-tool", "search", "--all", "application", application]).output.split(separator: "\n")
    return lines.filter { $0.hasPrefix("secret = ") }.map { String($0.dropFirst(9)) }.sorted()
  }

  private func makeStore(_ text: String? = "[[accounts]]\nname = \"Work\"\n") throws -> ConfigStore<Config> {
    if let text { try write(text) }
    return ConfigStore(defaults: Config(), file: path("config.toml")) {
      Page("") {
        Group {
          ItemsRow("Accounts", \.accounts, new: Account(), title: \.name) {
            Group {
              KeyringRow("Password", \.password, in: keyring)
              TextRow("Name", \.name)
            }
          }
          .inline()
        }
      }
    }
  }

  private func openItem(of store: ConfigStore<Config>) throws -> Window {
    let window = show(PreferencesWindow(store))
    click(try window.control("Work"))
    return window
  }

  private func enter(_ text: String, into name: String = "Password", of window: Window) throws {
    gtk_widget_grab_focus(try window.control(name))
    press("ctrl+a")
    type(text + "\n")
  }

  private func password(_ secret: Secret, from keyring: Keyring? = nil) -> Observable<Result<String, KeyringError>?> {
    let result = Observable<Result<String, KeyringError>?>(nil)
    Task { [keyring = keyring ?? self.keyring] in
      do throws(KeyringError) { result <~ .success(try await keyring.password(for: secret)) } catch {
        result <~ .failure(error)
      }
    }
    return result
  }

  private func expect(
    _ result: Observable<Result<String, KeyringError>?>, _ wanted: Result<String, KeyringError>, line: UInt = #line
  ) {
    wait { result.value != nil }
    XCTAssertEqual(result.value, wanted, line: line)
  }

  func testAPasswordIsInTheKeyringAndNotInTheFileAndTheOldOneGoes() throws {
    try startKeyring()
    let store = try makeStore()
    let window = try openItem(of: store)
    for text in ["hunter2", "a \"x\""] {
      try enter(text, of: window)
      wait { stored == [text] }
    }
    try store.flush()
    XCTAssertNotNil(read()?.wholeMatch(of: /\[\[accounts\]\]\nname = "Work"\npassword = "keyring:[-0-9a-f]{36}"\n/))
    expect(
      password(store.config.value.accounts[0].password, from: Keyring(id: application, label: "")), .success("a \"x\""))
    press("ctrl+z")
    wait { stored == ["hunter2"] }
    XCTAssertEqual(try window.control("Password").entryText, "hunter2")
  }

  func testACopyChangesItsPasswordAloneAndARemovedItemsComesBackWithUndo() throws {
    try startKeyring()
    let store = try makeStore()
    let window = try openItem(of: store)
    try enter("first", of: window)
    press("alt+Left")
    click(try window.control("More for Work"))
    click(try window.control("Duplicate"))
    wait { (try? window.control("Password").entryText) == "first" }
    try enter("second", of: window)
    try enter("Home", into: "Name", of: window)
    try store.flush()
    wait { stored == ["first", "second"] }
    press("alt+Left")
    click(try window.control("Remove Work"))
    wait { stored == ["second"] }
    press("ctrl+z")
    wait { stored == ["first", "second"] }
    expect(password(store.config.value.accounts[0].password), .success("first"))
  }

  func testAnEditorsRemovalLeavesThePasswordAndTheKeyringsIsTold() throws {
    try startKeyring()
    let store = try makeStore()
    try enter("first", of: openItem(of: store))
    try store.flush()
    let (text, secret) = (try XCTUnwrap(read()), store.config.value.accounts[0].password)
    wait { stored == ["first"] }
    try write("")
    wait { store.config.value.accounts.isEmpty }
    try write(text)
    expect(password(secret), .success("first"))
    run(["secret-tool", "clear", "application", application])
    expect(password(secret), .failure(.missing))
    wait { !store.config.value.accounts.isEmpty }
    let window = try openItem(of: store)
    wait { window.shownTexts.contains("The keyring does not have this password") }
  }

  func testALockedKeyringPromptsOnlyWhenNeededAndTheWindowGoesOn() throws {
    try startKeyring()
    let first = try makeStore()
    try enter("first", of: openItem(of: first))
    wait { stored == ["first"] }
    try first.flush()
    lock()
    keyring = Keyring(id: application, label: "")
    let store = try makeStore(nil)
    let (window, secret) = (try openItem(of: store), store.config.value.accounts[0].password)
    wait { window.shownTexts.contains("The keyring is locked") }

    try enter("second", of: window)
    awaitPrompt()
    XCTAssert(window.shownTexts.contains("Waiting for the keyring…"))
    store.config.accounts[0].name <~ "Job"
    wait { read()?.contains("Job") == true }
    press("Escape")
    wait { window.shownTexts.contains { $0.contains("the password was not saved") } }
    XCTAssertEqual(store.config.value.accounts[0].password, secret)

    let refused = password(secret)
    awaitPrompt()
    press("Escape")
    expect(refused, .failure(.locked))
    let unlocked = password(secret)
    awaitPrompt()
    type("open sesame\n")
    expect(unlocked, .success("first"))
    XCTAssertEqual(try window.control("Password").entryText, "first")
  }

  func testWithoutAKeyringNothingIsSavedAndTheUserIsTold() throws {
    wait { !hasKeyring }
    let store = try makeStore()
    let window = try openItem(of: store)
    try enter("hunter2", of: window)
    wait { window.shownTexts.contains { $0.contains("the password was not saved. The keyring cannot be used") } }
    XCTAssertThrowsError(try store.flush())
    XCTAssert(store.config.value.accounts[0].password.isEmpty)
    XCTAssertEqual(["hunter2", "keyring:"].filter { read()?.contains($0) != false }, [])
  }

  func testAPasswordInTheFileWorksAndMovesWhenThereIsAKeyring() throws {
    wait { !hasKeyring }
    let text = "[[accounts]]\nname = \"old\"\npassword = \"old\"\n"
    expect(password(try makeStore(text).config.value.accounts[0].password), .success("old"))
    XCTAssertEqual(read(), text)
    try startKeyring()
    let store = try makeStore(nil)
    wait { read()?.contains("name = \"old\"\npassword = \"keyring:") == true }
    XCTAssertEqual(stored, ["old"])
    expect(password(store.config.value.accounts[0].password), .success("old"))
  }
}
