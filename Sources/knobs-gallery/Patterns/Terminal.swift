import KnobsPreferences

private struct Profile: Codable, Equatable, HasDefaults {
  var name: String = "New Profile"
  var font: String = "Monospace 11"
  var cursor: String?
  var usesLoginShell: Bool = true
  var command: String = ""
  var environment: [String: String] = [:]
}

private enum Event: String, Codable, CaseIterable {
  case bell, activity, silence, exit

  var title: String { rawValue.prefix(1).uppercased() + rawValue.dropFirst() }
}

private struct Server: Codable, Equatable {
  var host: String = "localhost"
  var port: Int = 1080
}

private enum Proxy: Codable, Equatable {
  case none
  case manual(host: String, port: Int)

  var server: Server? {
    get { if case .manual(let host, let port) = self { Server(host: host, port: port) } else { nil } }
    set { self = newValue.map { .manual(host: $0.host, port: $0.port) } ?? .none }
  }
}

private struct Terminal: Codable, Equatable {
  var profiles: [Profile] = [Profile(name: "Default")]
  var start: String = "Default"
  var lines: Int = 10_000
  var events: Set<Event> = [.bell]
  var silence: Duration = .seconds(30)
  var proxy: Proxy = .none
  var newTab: String = "<Control><Shift>t"
  var closeTab: String = "<Control><Shift>w"
}

@MainActor
private let store: ConfigStore<Terminal> = ConfigStore(
  defaults: Terminal(), file: XDG.userFile("knobs/terminal.toml"), systemFiles: XDG.systemFiles("knobs/terminal.toml")
) {
  Page("General", icon: "utilities-terminal-symbolic") {
    Group("Profiles", description: "Each tab uses one of these") {
      ItemsRow("Profiles", \.profiles, new: Profile(), title: \.name) {
        Group {
          TextRow("Name", \.name)
          FontRow("Font", \.font)
          ColorRow("Cursor", \.cursor).placeholder("As the text")
        }
        Group("Command") {
          SwitchRow("Use Login Shell", \.usesLoginShell)
          TextRow("Command", \.command).enabled(when: { !$0.usesLoginShell })
          DictionaryRow("Environment", \.environment)
        }
      }
      .inline().labels(add: "Add Profile")
      ComboRow("Start With", \.start, choices: { $0.profiles.map(\.name) })
    }
    Group("Output") {
      NumberRow("Lines to Keep", \.lines, in: 0...1_000_000, step: 1000).formerly("scrollback")
      SetRow("Notify On", \.events, choices: Event.allCases, label: \.title)
      DurationRow("Silent After", \.silence, in: .seconds(1) ... .seconds(3600))
        .visible(when: { $0.events.contains(.silence) })
    }
  }
  Page("Network", icon: "network-server-symbolic") {
    Group { SwitchRow("Use a Proxy", \.proxy.server, new: Server()) }
    Group("Proxy", in: \.proxy.server, new: Server()) {
      TextRow("Host", \.host).appliesOnCommit()
      NumberRow("Port", \.port, in: 1...65535)
    }
  }
  Page("Shortcuts", icon: "input-keyboard-symbolic") {
    Group("Tabs") {
      ShortcutRow("New Tab", \.newTab)
      ShortcutRow("Close Tab", \.closeTab).validated {
        if !$0.closeTab.isEmpty, $0.closeTab == $0.newTab { throw InvalidValue("Two actions cannot share a shortcut") }
      }
    }
  }
}

/// The main window of a terminal that runs nothing, but has all the preferences of one.
@MainActor
func terminalWindow(in application: Application) -> Window {
  let (tabs, status) = (Observable(1), BoundLabel())
  status.bind(to: combine(store.config.start, tabs)) { "Profile: \($0.first), tabs: \($0.second)" }
  let window = Window(title: "Terminal", content: page("Open Preferences from the menu.", ["Now": status]))
  window.addMenuItem("Preferences", shortcut: "<Control>comma") { PreferencesWindow.show(store, over: window) }
  window.addMenuItem("Quit", shortcut: "<Control>q") { application.quit() }
  window.addAction(shortcut: store.config.newTab) { tabs.value += 1 }
  window.addAction(shortcut: store.config.closeTab) { tabs <~ max(tabs.value - 1, 1) }
  return window
}
