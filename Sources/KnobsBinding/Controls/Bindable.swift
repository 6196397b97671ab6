/// A control that can be bound to a model in both directions.
///
/// A conforming type exposes its value and tells its ``Binder`` what the user does. The binder does the rest.
///
/// ```swift
/// final class Stars: Bindable {
///   let binder = Binder<Int>()
///   var boundValue = 0 { didSet { binder.edited() } }
/// }
/// ```
@MainActor
public protocol Bindable<Value>: AnyObject {
  /// What the control holds: text for an entry, a truth value for a switch.
  associatedtype Value: Equatable

  /// The value that the control shows. Setting it may emit the control's change signal; the binder expects that.
  var boundValue: Value { get set }

  /// Binds this control to a model, and suppresses echoes.
  var binder: Binder<Value> { get }
}

extension Bindable {
  /// Why the control's content is refused, or nil while it is fine.
  public var problem: Derived<String?> { binder.currentProblem }

  /// Has this control change its model only on Enter, or when the user leaves it. Each keystroke is still validated.
  @discardableResult
  public func appliesOnCommit() -> Self {
    binder.appliesOnCommit = true
    return self
  }

  /// Shows `model` in this control and writes the user's edits to it, in place of any earlier binding.
  @discardableResult
  public func bind(to model: Observable<Value>) -> Subscription {
    bind(to: model, through: .unchanged)
  }

  /// Binds to a model of another type, or to one that takes only some values.
  ///
  /// ```swift
  /// entry.bind(to: config.server.port, through: .integer(in: 1...65535))
  /// ```
  @discardableResult
  public func bind<Model>(to model: Observable<Model>, through conversion: Conversion<Model, Value>) -> Subscription {
    binder.connect(self, to: model, through: conversion)
  }
}
