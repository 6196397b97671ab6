/// All the state of one control's binding: echo suppression, the edit in progress and the reason for a refusal.
///
/// The control reports four events: ``edited()``, ``committed()``, ``cancelled()`` and ``destroyed()``.
@MainActor
public final class Binder<Value: Equatable> {
  /// One binding, with the model's type erased.
  private struct Connection {
    let subscription: Subscription
    let beginGesture: () -> EditGesture
    /// Parses the control's value and returns the write that stores it.
    let prepareWrite: () throws -> () -> Void
    let modelValue: () -> Value
    let show: (_ evenIfEqual: Bool) -> Void
  }

  private let commitsEachEdit: Bool
  private let refusal: Observable<String?> = Observable(nil)
  private var connection: Connection?
  private var awaitedModel: Subscription?
  private var gesture: EditGesture?
  private var isDestroyed: Bool = false
  private var isShowingModel: Bool = false
  private var unsettledWrites: Int = 0
  private var owesShow: Bool = false
  /// The write that waits for the commit.
  private var pendingWrite: (() -> Void)?

  /// Whether edits are only validated until they are committed. What is half typed at a logout is then given up.
  package var appliesOnCommit: Bool = false {
    didSet {
      guard appliesOnCommit, !oldValue else { return }
      ShutdownEvents.interruption.observe(on: self) { $0.pendingWrite = nil }
    }
  }

  /// Why the control cannot edit the value that it was given. It stands in for a refusal.
  package let limitation: Observable<String?> = Observable(nil)

  /// Counts the edits that were refused, also those for the same reason as the one before.
  package let refusalCount: Observable<Int> = Observable(0)

  /// While an input method composes, the control is left alone; it catches up when the composing ends.
  package var isComposing: Bool = false {
    didSet { if owesShow, !isComposing { showModel() } }
  }

  /// Makes a binder.
  ///
  /// - Parameter commitsEachEdit: True for a discrete control such as a switch. False for one whose edits run until it
  ///   calls ``committed()``, such as a text field.
  public init(commitsEachEdit: Bool = true) {
    self.commitsEachEdit = commitsEachEdit
  }

  isolated deinit {
    disconnect()
  }

  package var currentProblem: Derived<String?> {
    combine(refusal, limitation).map { $0.first ?? $0.second }
  }

  /// The model's value as the control would show it, while there is a binding.
  package var modelValue: Value? { connection?.modelValue() }

  /// Whether ``cancelled()`` has anything to take back.
  package var isEditing: Bool { gesture?.isOpen == true || pendingWrite != nil || refusal.value != nil }

  /// Reports that the control's value changed. A change that the binder itself made is ignored.
  public func edited() {
    guard !isShowingModel else { return }
    guard let connection else { return refusal <~ nil }
    do {
      let write = try connection.prepareWrite()
      if appliesOnCommit {
        pendingWrite = write
        refusal <~ nil
      } else {
        perform(write)
      }
    } catch {
      refuse(String(describing: error))
    }
    if commitsEachEdit { committed() }
  }

  /// Reports that the user finished: the control now shows what the model made of the edit. Refused text stays.
  public func committed() {
    guard !isShowingModel else { return }
    pendingWrite.take().map(perform)
    UpdateScheduler.shared.whenSettled { [self] in
      gesture.take()?.commit()
      if commitsEachEdit || refusal.value == nil { showModel() }
    }
  }

  /// Reports that the user gave up: the model and the control return to where the edit began.
  public func cancelled() {
    ignoringEcho { gesture.take()?.rollBack() }
    UpdateScheduler.shared.whenSettled { [self] in resetToModel() }
  }

  /// Reports that the control is gone. The binding ends, and an edit in progress is kept.
  public func destroyed() {
    isDestroyed = true
    pendingWrite.take().map(perform)
    disconnect()
  }

  /// Reports an edit that left the control without a value, for the given reason.
  package func refuse(_ reason: String) {
    guard !isShowingModel else { return }
    pendingWrite = nil
    ignoringEcho {
      gesture.take()?.rollBack()
      refusal <~ reason
      refusalCount.value += 1
    }
  }

  /// Keeps what the model has taken of the edit, forgets the rest and shows the model. Returns whether there was a rest.
  @discardableResult
  package func resetToModel() -> Bool {
    transaction {
      gesture.take()?.commit()
      let hadRest = pendingWrite.take() != nil || refusal.value != nil
      refusal <~ nil
      showModel(evenIfEqual: hadRest)
      return hadRest
    }
  }

  func connect<Model>(
    _ control: some Bindable<Value>, to model: Observable<Model>, through conversion: Conversion<Model, Value>
  ) -> Subscription {
    guard !isDestroyed else { return Subscription {} }
    disconnect()
    guard model.graphAccessor.exists else {
      let waiting = model.graphAccessor.whenItAppears(for: control) { $0.bind(to: model, through: conversion) }
      awaitedModel = waiting
      return waiting
    }
    let subscription = model.subscribe(self) { binder, _, _ in
      if binder.unsettledWrites == 0 { binder.resetToModel() }
    }
    connection = Connection(
      subscription: subscription,
      beginGesture: { EditGesture(of: model.graphAccessor) },
      prepareWrite: { [weak control] in
        guard let control else { return {} }
        let value = try conversion.parse(control.boundValue)
        return { model.value = value }
      },
      modelValue: { conversion.format(model.value) },
      show: { [weak control] evenIfEqual in
        let value = conversion.format(model.value)
        if let control, evenIfEqual || !isSame(control.boundValue, value) {
          control.boundValue = value
        }
      })
    resetToModel()
    return Subscription { [weak self, weak subscription] in
      if let self, connection?.subscription === subscription { disconnect() }
    }
  }

  private func perform(_ write: () -> Void) {
    ignoringEcho {
      if gesture?.canContinue != true {
        gesture?.commit()
        gesture = connection?.beginGesture()
      }
      owesShow = false
      refusal <~ nil
      gesture?.perform(write)
    }
  }

  private func disconnect() {
    let former = connection.take()
    pendingWrite = nil
    awaitedModel?.cancel()
    former?.subscription.cancel()
    gesture.take()?.commit()
  }

  /// The echo guard from control to model: what follows from `changes` is not written back into the control.
  private func ignoringEcho(_ changes: () -> Void) {
    transaction {
      unsettledWrites += 1
      changes()
      UpdateScheduler.shared.whenSettled { [self] in unsettledWrites -= 1 }
    }
  }

  /// The echo guard from model to control: the signals that the control emits meanwhile are not edits.
  private func showModel(evenIfEqual: Bool = false) {
    owesShow = isComposing
    guard !isComposing, !isShowingModel, let connection else { return }
    transaction {
      isShowingModel = true
      connection.show(evenIfEqual)
      isShowingModel = false
    }
  }
}
