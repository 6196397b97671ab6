import KnobsPreferences

private struct Letter: Codable, Equatable {
  var signs: Bool = true
  var signature: String = "Kind regards"
  var keepsCopy: Bool = false
  var folder: String = "~/Documents"
  var font: String = "Cantarell 11"
  var ink: String = "#1a5fb4"
  var rating: Int = 3
  var password: String = ""
  var width: Int?
  var labels: [String] = ["Work", "Home"]
}

/// A struct, a file and some rows make a preferences window with saving, search, undo and live reload.
@MainActor
func preferences() -> Widget {
  let store = ConfigStore(defaults: Letter(), file: XDG.userFile("knobs/gallery.toml")) {
    Page("Writing", icon: "document-edit-symbolic") {
      Group("Look") {
        FontRow("Font", \.font)
        ColorRow("Ink", \.ink)
        NumberRow("Line Width", \.width, in: 20...200, description: "Leave it empty not to wrap")
        CustomRow("Rating", \.rating) { rating in
          let stars = Stars()
          stars <-> rating
          return stars
        }
      }
      Group("Signature") {
        SwitchRow("Sign Letters", \.signs)
        TextViewRow("Text", \.signature).enabled(by: \.signs)
      }
    }
    Page("Filing", icon: "folder-symbolic") {
      Group {
        CheckRow("Keep a Copy", \.keepsCopy)
        PathRow("Folder", \.folder, choosesFolder: true).enabled(by: \.keepsCopy)
        PasswordRow("Archive Password", \.password)
        ListRow("Labels", \.labels)
      }
    }
  }
  let open = Button("Open Preferences") { PreferencesWindow.show(store) }
  return page("A window for a struct, saved as knobs/gallery.toml in your config folder.", ["Preferences": open])
}
