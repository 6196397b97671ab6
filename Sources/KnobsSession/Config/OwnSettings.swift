import KnobsDocument
import KnobsGLib
import KnobsPrograms
import KnobsStore
import KnobsText

/// The pages of Knobs' own preferences.
@MainActor
package enum OwnSettings {
  package static let format: ConfigFormat = .toml
  package static var file: ConfigFile {
    ConfigFile(Folders.config + "/knobs/config.toml")
  }

  /// The settings of a user who has no file.
  package static var defaults: Derived<AppConfig> { Observable(AppConfig()) }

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
  static func keepHistory(of store: Store, as preferences: Derived<AppConfig>, readBy reader: History.Reader? = nil) {
    preferences.observe(on: store) { store, config in
      let name = config.profile.fullName
      store.history.policy = HistoryPolicy(
        author: name.isEmpty ? nil : name,
        versionsToKeep: config.editing.keepVersions)
      store.history.policy?.reader = reader
    }
  }

  private static var profile: Page<AppConfig> {
    Page(tr("Profile"), icon: "avatar-default-symbolic") {
      Group(tr("Your Name")) {
        TextRow(tr("First Name"), \.profile.firstName)
        TextRow(tr("Last Name"), \.profile.lastName)
        TextRow(tr("Full Name"), \.profile.fullName, description: tr("The author of your changes in a file’s history"))
      }
    }
  }

  private static var appearance: Page<AppConfig> {
    Page(tr("Appearance"), icon: "applications-graphics-symbolic") {
      Group(tr("Look")) {
        SegmentsRow(
          tr("Style"), \.appearance.style, choices: AppConfig.Style.allCases, description: tr("Light or dark colours")
        ) {
          $0.title
        }
        ComboRow(
          tr("Theme"), \.appearance.theme, choices: [""] + InstalledThemes.widgets, description: tr("For Knobs only")
        ) {
          $0.isEmpty ? tr("Desktop’s Theme") : $0
        }
      }
      Group(tr("Text")) {
        SliderRow(
          tr("Text Size"), \.appearance.textScale, in: 0.75...2, step: 0.05,
          description: tr("Times the desktop’s text size"))
        SwitchRow(tr("Show Key Names"), \.appearance.showKeys, description: tr("Each row shows its key in the file"))
      }
    }
  }

  private static var editing: Page<AppConfig> {
    Page(tr("Editing"), icon: "document-edit-symbolic") {
      Group(tr("Other Programs’ Files")) {
        ComboRow(
          tr("Save Changes"), \.editing.save, choices: AppConfig.Saving.allCases,
          description: tr("After each edit, or only with Ctrl+S")
        ) {
          $0 == .manual ? tr("Manually") : tr("Automatically")
        }
        NumberRow(
          tr("Versions to Keep"), \.editing.keepVersions, in: HistoryPolicy.versionCounts,
          description: tr("In each file’s history, besides the first"))
        SwitchRow(tr("Hide Secrets"), \.editing.maskSecrets, description: tr("Passwords and tokens show as dots"))
      }
    }
  }

  private static func server(_ test: ConnectionTest) -> Page<AppConfig> {
    Page(tr("Server"), icon: "network-server-symbolic") {
      Group(tr("Schema Server")) {
        TextRow(
          tr("Address"), \.server.address, description: tr("Where the schema catalogue comes from"),
          validate: HostName.validate)
        NumberRow(tr("Port"), \.server.port, in: 1...65535)
        SwitchRow(tr("Use TLS"), \.server.useTLS, description: tr("Encrypt the connection"))
        NumberRow(tr("Timeout"), \.server.timeout, in: 1...120, description: tr("Seconds to wait for an answer"))
      }
      Group(tr("Check")) {
        InfoRow("URL", isCopyable: true) { $0.server.url }
        ButtonRow(tr("Connection"), button: tr("Test"), status: test.status) { test.run(against: $0.value.server) }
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
        config.editing.keepVersions = HistoryPolicy.versionCounts.upperBound
      }
      return config
    }
  }
}
