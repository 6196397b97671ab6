import Dispatch
import Observation

/// A root whose value is a property of an `@Observable` object. It stays open for as long as that object lives.
@MainActor
final class PropertyRoot<Model: AnyObject & Observation.Observable, Value: Equatable>: ObservableRoot {
  private weak var model: Model?
  private let keyPath: KeyPath<Model, Value>

  /// What it reads once the object is gone.
  private var last: Value

  /// Lives as long as any observable of this root does.
  private weak var handle: AnyObject?

  init(_ model: Model, _ keyPath: KeyPath<Model, Value>) {
    self.model = model
    self.keyPath = keyPath
    last = model[keyPath: keyPath]
  }

  var value: Value { model?[keyPath: keyPath] ?? last }

  /// Starts following the property, and returns what an observable is made of.
  func open() -> (accessor: ValueAccessor<Value>, lease: AnyObject) {
    let handle = Handle(model: model, owner: ObservableRootOwner(self))
    self.handle = handle
    track(for: handle.owner)
    let dependencies = DependencyNode(root: self, keyPath: \Value.self)
    return (ValueAccessor(dependencies, read: { self.value }, write: { self.store($0) }), handle)
  }

  private func store(_ newValue: Value) {
    guard let model, let keyPath = keyPath as? ReferenceWritableKeyPath<Model, Value>, !isSame(value, newValue) else {
      return
    }
    model[keyPath: keyPath] = newValue
    didChange()
  }

  /// The object holds the closure, and with it the owner. Observation calls it once, and before the change is made.
  private func track(for owner: ObservableRootOwner) {
    withObservationTracking {
      _ = value
    } onChange: {
      DispatchQueue.main.async { self.follow(for: owner) }
    }
  }

  private func follow(for owner: ObservableRootOwner) {
    guard handle != nil || hasSubscribers || !links.isEmpty else { return }
    track(for: owner)
    UpdateScheduler.shared.write(didChange)
  }

  private func didChange() {
    last = value
    revision &+= 1
    UpdateScheduler.shared.didChange(self)
  }
}

private final class Handle {
  let model: AnyObject?
  let owner: ObservableRootOwner

  init(model: AnyObject?, owner: ObservableRootOwner) {
    self.model = model
    self.owner = owner
  }
}
