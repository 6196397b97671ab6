/// A control that picks one of several choices. Its value is nil while nothing is picked.
@MainActor
public protocol ChoiceBindable<Choice>: Bindable where Value == Choice? {
  /// What is picked from.
  associatedtype Choice: Hashable
}

extension ChoiceBindable {
  /// Binds to a model that always holds a choice.
  @discardableResult
  public func bind(to model: Observable<Choice>) -> Subscription {
    bind(to: model, through: .required(or: InvalidValue(ControlStrings.pickOne)))
  }
}

/// Binds a combo or segments to a model that always holds a choice: `combo <-> config.appearance.style`.
@MainActor
@discardableResult
public func <-> <Control: ChoiceBindable>(control: Control, model: Observable<Control.Choice>) -> Subscription {
  control.bind(to: model)
}

extension Conversion where Shown == Model? {
  /// For a control that can be empty, and a model that cannot.
  static func required(or refusal: InvalidValue) -> Conversion {
    Conversion(
      format: { $0 },
      parse: { shown in
        guard let shown else { throw refusal }
        return shown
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
