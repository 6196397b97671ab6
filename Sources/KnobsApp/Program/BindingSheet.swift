import KnobsDocument
import KnobsGLib
import KnobsPreferences
import KnobsPrograms
import KnobsSession

/// Adds or changes one key binding or alias, and names the one that has its keys already.
@MainActor
final class BindingSheet {
  private let old: KeyBinding?
  private let editor: BindingEditor
  private let list: KeyBindingList
  private let program: String
  private let strings: BindingStrings
  private let sheet: FormSheet
  private weak var window: PreferencesWindow?

  private let keys: BoundEntry = BoundEntry()
  private let recorder: KeyRecorder = KeyRecorder()
  private let meaning: BoundLabel = BoundLabel().styled("knobs-note", "dim-label")
  private let scope: Observable<KeyBinding.Scope?>
  private let action: ActionField

  /// Whether the user has been told of a doubt about what the fields have now.
  private var isOverruling: Bool = false

  init(for old: KeyBinding?, by editor: BindingEditor, of program: String, over window: PreferencesWindow) {
    (self.old, self.editor, self.program, self.window) = (old, editor, program, window)
    list = editor.list
    strings = BindingStrings(areAliases: editor.rules.keys == nil)
    scope = Observable(old?.scope ?? list.scopes.first)
    let isSecret = old.map { window.store.messages.masker.hides(.string($0.action), at: $0.path) } ?? false
    action = ActionField(
      offering: editor.actions, andOthers: editor.rules.byAction == nil, at: old?.action, isSecret: isSecret)
    sheet = FormSheet(title: old == nil ? strings.add : strings.change, accept: "", over: window)
    keys.boundValue = old?.keys ?? ""
    addKeys()
    addScope()
    action.add(to: sheet)
    review()
  }

  /// The sheet holds this for as long as it is open.
  func present() {
    sheet.onAccept = { [self] in accept() }
    keys.onChange { [weak self] in self?.review() }
    action.onChange = { [weak self] in self?.review() }
    scope.subscribe(self) { sheet, _, _ in sheet.review() }
    (strings.areAliases ? keys : recorder).focus()
    var startsRecording = old == nil && !strings.areAliases
    // The keyboard cannot be grabbed for a window that is not on screen yet.
    sheet.window.onFocusIn { [weak recorder] in
      if startsRecording { recorder?.start() }
      startsRecording = false
    }
    sheet.present()
  }

  private func addKeys() {
    guard !strings.areAliases else {
      sheet.add(keys, titled: strings.keysTitle)
      return
    }
    keys.accessibleName = strings.keysTitle
    keys.setPlaceholder(BindingStrings.recordOrType)
    keys.onEnter { [weak sheet] in sheet?.accept() }
    let line = Box(row: [], spacing: 0).styled("linked")
    line.append(keys, expands: true)
    line.append(recorder)
    sheet.add(Box(column: [line, meaning], spacing: 4), titled: strings.keysTitle)
    recorder.isRecording.subscribe(self) { sheet, _, _ in sheet.review() }
    recorder.onRecord = { [weak self] pressed in
      guard let self else { return }
      guard let text = list.spelling(of: pressed) else { return sheet.problem <~ BindingStrings.cannotUse(program) }
      // An option such as --release belongs to the binding, whatever its keys.
      let options = keys.boundValue.hasPrefix("--") ? keys.boundValue.split(separator: " ").dropLast() : []
      keys.boundValue = (options.map(String.init) + [text]).joined(separator: " ")
      action.focus()
    }
  }

  private func addScope() {
    let scopes = list.scopes.filter { $0.mode == nil }
    guard scopes.count > 1, old?.scope.mode == nil else { return }
    let combo = BoundCombo(choices: scopes) { [list, strings] in
      let title = list.title(of: $0)
      return title == nil
        ? BindingStrings.inNoMode : strings.heading(of: title, isMode: list.isMode($0), areBuiltIn: false)
    }
    combo <-> scope
    sheet.add(combo.narrowable(), titled: BindingStrings.when)
  }

  private var speller: KeySpeller { KeySpeller(for: list, lookingUp: KeyRecorder.key(named:)) }

  private var typedKeys: String {
    let text = keys.boundValue.trimmed
    return strings.areAliases || text == old?.keys ? text : speller.spelling(ofTyped: text)
  }
  private var clash: KeyBinding? { scope.value.flatMap { list.clash(of: typedKeys, in: $0, besides: old) } }

  private func review() {
    let chord = list.chord(of: typedKeys)
    meaning.text = recorder.isRecording.value ? ControlStrings.pressKeys : chord == nil ? "" : list.label(of: typedKeys)
    let masker = window?.store.messages.masker
    sheet.note
      <~ clash.map { clash in
        let command = masker?.masking(.string(clash.action), at: clash.path).plainText.shortened(to: 80) ?? ""
        return strings.clash(
          list.label(of: typedKeys), with: editor.title(of: command) ?? command, isBuiltIn: clash.origin == .builtIn)
      }
    isOverruling = false
    sheet.problem <~ nil
    sheet.acceptTitle <~ clash != nil ? BindingStrings.replace : old == nil ? AppStrings.add : BindingStrings.save
    sheet.canAccept <~ !typedKeys.isEmpty && action.command != nil
  }

  /// Why the keys are none that the program could use.
  private func refusal(in scope: KeyBinding.Scope) -> String? {
    guard !strings.areAliases, typedKeys != old?.keys || scope != old?.scope else { return nil }
    guard let chord = list.chord(of: typedKeys), speller.isSpelling(typedKeys) else {
      return BindingStrings.noKeys(typedKeys, program: program)
    }
    return chord.isForTyping && !list.takesBareKeys(in: scope) ? BindingStrings.needsModifier : nil
  }

  private func accept() {
    guard let scope = scope.value, let command = action.command, let window else { return }
    if let reason = refusal(in: scope) { return sheet.problem <~ reason }
    if !isOverruling, command != old?.action, let verb = editor.rules.unknownVerb(of: command) {
      return doubt(BindingStrings.noCommand(verb, program: program))
    }
    // Another program may have changed the file meanwhile, and moved its items.
    let present = editor.list
    guard old.map(present.all.contains) != false else { return sheet.problem <~ BindingStrings.changedMeanwhile }
    let step = window.store.state.value.lastStep
    do {
      let steps = BindingEdits(in: present).binding(typedKeys, to: command, in: scope, replacing: old)
      try editor.perform(steps, overrulingDoubts: isOverruling)
    } catch {
      let text = error.reason.text.capitalizingFirst + "."
      return error.doubt == nil ? sheet.problem <~ text : doubt(text)
    }
    let store = window.store
    guard store.saveMode.value != .manually, store.state.value.lastStep != step else { return finish(in: scope) }
    sheet.canAccept <~ false
    store.save { [self] in didSave(in: scope, command: command) }
  }

  /// What the program refuses is taken back while the fields can still be put right.
  private func didSave(in scope: KeyBinding.Scope, command: String) {
    guard let store = window?.store, !sheet.isClosed else { return }
    let own = [typedKeys, command].map { scope.place.appending(.key($0)) }
    let refusal = store.state.value.checkRefusals.first { refusal in own.contains(where: refusal.key.overlaps) }
    guard let refusal else { return finish(in: scope) }
    guard !isOverruling else {
      store.overrule(refusal)
      store.save()
      return finish(in: scope)
    }
    store.undo()
    sheet.canAccept <~ true
    doubt(refusal.text + ".")
  }

  private func doubt(_ text: String) {
    isOverruling = true
    sheet.problem <~ text
    sheet.acceptTitle <~ AppStrings.saveAnyway
  }

  private func finish(in scope: KeyBinding.Scope) {
    let path = editor.list.clash(of: typedKeys, in: scope)?.path
    sheet.close()
    if let path { window?.reveal(key: path) }
  }
}
