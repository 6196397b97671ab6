import KnobsDocument
import KnobsPrograms

/// The roff source of knobs(1), from the tables of commands and options. The build asks for it with `--man-page`.
@MainActor
enum ManPageWriter {
  private static let files: KeyValuePairs<String, String> = [
    "$XDG_CONFIG_HOME/knobs/config.toml": "Knobs' own settings",
    "$XDG_CONFIG_HOME/knobs/programs/ID.toml": "Your own profiles of programs",
    "$XDG_STATE_HOME/knobs": "The history and the drafts of each file, and what is remembered about it",
    "$XDG_CACHE_HOME/knobs": "Downloaded schemas, and what was read from manuals",
    "/usr/libexec/knobs-helper":
      "What Unlock starts through pkexec(1), to read and replace one system file. Commands need sudo(8) instead",
  ]

  static var text: String {
    """
    .TH KNOBS 1 "" "Knobs \(KnobsProgram.version)" "User Commands"
    .SH NAME
    knobs, knobs-cli \\- change settings in plain config files
    .SH SYNOPSIS
    .nf
    \(escaped("knobs [FILE] [-p ID] [--key KEY]\nknobs COMMAND [OPTION]...\nknobs-cli COMMAND [OPTION]..."))
    .fi
    .SH DESCRIPTION
    Knobs opens a preferences window for a config file, made from its program's manual, its JSON Schema, or its own
    values and comments. A change touches only the bytes of that setting. Where the program can check its file, it does
    so before each save. Without a file, Knobs acts on its own settings.
    .PP
    The commands need no display. knobs\\-cli has the same commands and no window, so it needs no GTK and starts sooner.
    .PP
    \(escaped(HelpText.keys))
    .SH COMMANDS
    \(entries(HelpText.commands))
    .SH OPTIONS
    \(entries(HelpText.options))
    .SH FORMATS
    \(escaped(Catalogue.shipped.formatNames.joined(separator: ", ")))
    .SH EXIT STATUS
    \(HelpText.exitStatus)
    .SH FILES
    \(entries(files.map { ($0.key, $0.value) }))
    .SH EXAMPLES
    .nf
    \(escaped("knobs ~/.config/starship.toml\nknobs search hardware decoding\nknobs set -p foot scrollback.lines 5000"))
    .fi
    """
  }

  private static func entries(_ entries: [HelpText.Entry]) -> String {
    entries.map { ".TP\n\\fB\(escaped($0.usage))\\fP\n\(escaped($0.summary))." }.joined(separator: "\n")
  }

  private static func escaped(_ text: String) -> String { text.replacing("-", with: "\\-") }
}
