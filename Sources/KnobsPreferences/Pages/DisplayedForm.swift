import KnobsGLib

/// The form that a window shows. It follows the store's a moment later, so that no control is replaced inside its
/// own signal.
@MainActor
final class DisplayedForm {
  /// So many settings at most are made ready for a search before one begins.
  private static let preparedLimit: Int = 20_000

  var form: Derived<Form> { shown }

  /// Whether it has only the leading pages yet. Arranging a whole manual would hold up the first frame.
  private(set) var isPartial: Bool

  private let latest: Derived<Pair<Form, Form>>
  private let shown: Observable<Form>
  private var basis: Pair<Form, Form>
  private let timer: OneShotTimer = OneShotTimer()
  private let searchTimer: OneShotTimer = OneShotTimer()

  /// The pages of `leading` come before the store's.
  init(of store: Store?, leading: Derived<Form>, openingAt page: String?) {
    isPartial = store != nil && leading.value.pages.contains { page == nil || $0.id == page }
    latest = combine(leading, store?.state.form ?? Observable(Form { [] }))
    basis = latest.value
    shown = Observable(isPartial ? leading.value : Self.joined(basis))
    latest.subscribe(self) { form, _, _ in
      form.timer.schedule(milliseconds: 0) { [weak form] in form?.catchUp() }
    }
  }

  func catchUp() {
    guard latest.value != basis || isPartial else { return }
    (basis, isPartial) = (latest.value, false)
    shown <~ Self.joined(basis)
  }

  /// From now on, spares the first keystroke of a search the reading of every setting.
  func prepareForSearch() {
    shown.observe(on: self) { shown, form in
      shown.searchTimer.schedule(milliseconds: 200) { [weak shown] in
        shown?.searchTimer.take(form.searchPreparations.prefix(Self.preparedLimit))
      }
    }
  }

  private static func joined(_ forms: Pair<Form, Form>) -> Form {
    Form { forms.first.pages + forms.second.pages }
  }
}
