import KnobsDocument

/// All that a row shows of its setting besides the value, at one moment.
package struct RowState: Equatable {
  package let title: String
  package let keys: [ConfigPath]
  package let origin: ValueOrigin
  package let position: ItemPosition?
  /// The comment behind the value. That behind a secret is often the one before it, and is left out.
  package let remark: String?
  package let help: String?
  package let helpBesidesRemark: String?
  package let facts: [SettingFact]
  package let availableActions: Set<AvailableAction>
  package let problem: SettingProblem?
  package let warning: ValueWarning?
  package let lineNotes: [LineNote]
  package let isInherited: Bool

  @MainActor
  package init(of setting: any Setting) {
    let description = setting.description
    title = setting.title
    keys = setting.keys
    origin = setting.origin
    position = setting.position
    remark = description.remark.flatMap { setting.isSecret ? nil : $0 }
    help = description.fullHelp
    helpBesidesRemark = description.remark == nil ? help : description.helpBesidesRemark
    facts = setting.facts
    availableActions = setting.availableActions
    problem = setting.problem
    warning = setting.warning
    lineNotes = setting.lineNotes
    isInherited = setting.isInherited
  }
}
