import Glibc
import KnobsDocument
import KnobsSession
import KnobsStore
import KnobsText

extension Command {
  static let export: Command = Command(
    name: "export", summary: tr("Print your own settings of all programs, without secrets"),
    refusedOptions: [.file, .format, .schema, .json], takesBrokenFile: true, takesMissingFile: true
  ) { call in
    let export = SettingsExport(of: call.source.session?.profile)
    try output(export.text(), terminator: "")
    // On a terminal the comments have said it.
    for gap in export.gaps where isatty(STDOUT_FILENO) == 0 { printMessage("knobs: " + gap.text) }
  }

  static let apply: Command = Command(
    name: "apply", operands: [.settingsFile], summary: tr("Set all settings of an export, or none"),
    options: [.dryRun, .noCheck], refusedOptions: [.file, .format, .schema, .json], takesBrokenFile: true,
    takesMissingFile: true
  ) { call in
    let name = call.arguments.value
    var file =
      name == "-" ? try SettingsFile(bytes: readInput(), name: name) : try SettingsFile(reading: ConfigFile(name))
    if let only = call.source.session?.profile?.id { file.entries.removeAll { $0.program != only } }
    let settings = SettingsImport(of: file, in: call.workspace)
    let plan = call.workspace.checked(settings.uncheckedPlan())
    for warning in plan.warnings { printMessage(warning.description) }
    guard plan.refusals.isEmpty else {
      for refusal in plan.refusals { printMessage(call.suggestingNoCheck(for: refusal).namingKey(of: refusal)) }
      throw CommandError.nothingApplied
    }
    guard !call.arguments.has(.dryRun) else {
      return try output(plan.diffs.map(settings.preview).joined().escapingControls(except: "\n\t"), terminator: "")
    }
    try call.workspace.commit(plan)
    try output(lines: plan.diffs.map { tr("Changed \($0.sourceName)") })
  }
}

extension StoreError {
  /// A command that has one key need not say which it is about.
  fileprivate func namingKey(of original: StoreError) -> String {
    guard let key = original.key.map(SecretMasker.byNames.masking(name:)), !cause.text.holds(bytesOf: key) else {
      return description
    }
    return "\(file): \(key): \(cause.text)"
  }
}
