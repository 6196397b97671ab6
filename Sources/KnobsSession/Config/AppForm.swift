import KnobsDocument
import KnobsGLib
import KnobsStore

/// The pages of Knobs' own preferences.
@MainActor
package enum AppForm {
  package static let format: ConfigFormat = .toml
  package static var file: ConfigFile { ConfigFile(Folders.config + "/knobs/config.toml") }

  package static func makeStore(file: ConfigFile = file, isLive: Bool) -> ConfigStore<AppConfig> {
    let test = ConnectionTest()
    let store = ConfigStore(
      defaults: AppConfig(), file: file, format: format, isLive: isLive,
      pages: [profile, appearance, editing, server(test)])
    store.config.server.subscribe(test) { test, _, _ in test.forget() }
    keepHistory(of: store.core, as: store.cautious)
    return store
  }

  /// Has a store keep its file's history, under the user's name and to the length that they chose.
  static func keepHistory(of store: Store, as preferences: Derived<AppConfig>) {
    preferences.observe(on: store) { store, config in
      let name = config.profile.fullName
      store.historyPolicy = HistoryPolicy(
        author: name.isEmpty ? Environment.accountName : name,
        versionsToKeep: config.editing.keepVersions)
    }
  }

  private static var profile: Page<AppConfig> {
    Page("Profile", icon: "avatar-default-symbolic") {
      Group("Your Name") {
        TextRow("First Name", \.profile.firstName)
        TextRow("Last Name", \.profile.lastName)
        TextRow("Full Name", \.profile.fullName, description: "The author of your changes in a file’s history")
      }
    }
  }

  private static var appearance: Page<AppConfig> {
    Page("Appearance", icon: "applications-graphics-symbolic") {
      Group("Look") {
        SegmentsRow(
          "Style", \.appearance.style, choices: AppConfig.Style.allCases, description: "Light or dark colours"
        ) {
          $0.title
        }
        ComboRow(
          "Theme", \.appearance.theme, choices: [""] + Themes.installed, description: "For Knobs only"
        ) {
          $0.isEmpty ? "Desktop’s Theme" : $0
        }
      }
      Group("Text") {
        SliderRow(
          "Text Size", \.appearance.textScale, in: 0.75...2, step: 0.05, description: "Times the desktop’s text size")
        SwitchRow("Show Key Names", \.appearance.showKeys, description: "Each row shows its key in the file")
      }
    }
  }

  private static var editing: Page<AppConfig> {
    Page("Editing", icon: "document-edit-symbolic") {
      Group("Other Programs’ Files") {
        ComboRow(
          "Save Changes", \.editing.save, choices: AppConfig.Saving.allCases,
          description: "After each edit, or only with Ctrl+S"
        ) {
          $0 == .manual ? "Manually" : "Automatically"
        }
        NumberRow(
          "Versions to Keep", \.editing.keepVersions, in: AppConfig.Editing.versionCounts,
          description: "In each file’s history, besides the first")
        SwitchRow("Hide Secrets", \.editing.maskSecrets, description: "Passwords and tokens show as dots")
      }
    }
  }

  private static func server(_ test: ConnectionTest) -> Page<AppConfig> {
    Page("Server", icon: "network-server-symbolic") {
      Group("Schema Server") {
        TextRow(
          "Address", \.server.address, description: "Where the schema catalogue comes from",
          validate: HostName.validate)
        NumberRow("Port", \.server.port, in: 1...65535)
        SwitchRow("Use TLS", \.server.useTLS, description: "Encrypt the connection")
        NumberRow("Timeout", \.server.timeout, in: 1...120, description: "Seconds to wait for an answer")
      }
      Group("Check") {
        InfoRow("URL", isCopyable: true) { $0.server.url }
        ButtonRow("Connection", button: "Test", status: test.status) { test.run(against: $0.value.server) }
      }
    }
  }
}

extension ConfigStore<AppConfig> {
  /// The settings to edit other files by. While they have a problem, no history is cut short on a guess.
  package var cautious: Derived<AppConfig> {
    combine(config, core.state).map { pair in
      var config = pair.first
      if pair.second.failure != nil || !pair.second.problems.isEmpty {
        config.editing.keepVersions = AppConfig.Editing.versionCounts.upperBound
      }
      return config
    }
  }
}
