/// A control that picks one of several choices. Its value is nil while nothing is picked.
@MainActor
public protocol ChoiceControl<Choice>: Bindable where Value == Choice? {
  /// What is picked from.
  associatedtype Choice: Hashable
}

extension ChoiceControl {
  /// Binds to a model that always holds a choice.
  @discardableResult
  public func bind(to model: Observable<Choice>) -> Subscription {
    bind(to: model, through: .picking)
  }
}

/// Binds a combo or segments to a model that always holds a choice: `combo <-> config.appearance.style`.
@MainActor
@discardableResult
public func <-> <Control: ChoiceControl>(control: Control, model: Observable<Control.Choice>) -> Subscription {
  control.bind(to: model)
}

extension Conversion where Shown == Model? {
  fileprivate static var picking: Conversion {
    Conversion(
      format: { $0 },
      parse: { picked in
        guard let picked else { throw InvalidValue(ControlText.pickOne) }
        return picked
      })
  }
}

extension Array where Element: Equatable {
  /// These choices, followed by `picked` if it is none of them: what the model holds is never hidden.
  func including(_ picked: Element?) -> [Element] {
    guard let picked, !contains(picked) else { return self }
    return self + [picked]
  }
}
