extension Derived where Value: Sendable {
  /// The present value and then each change, in order, until the observable is released or the task is cancelled.
  ///
  /// Values wait for a slow reader; none is dropped.
  ///
  /// ```swift
  /// for await port in config.server.port.values { await server.listen(on: port) }
  /// ```
  public var values: AsyncStream<Value> {
    let (stream, continuation) = AsyncStream.makeStream(of: Value.self)
    let source = graphAccessor
    let present = ValueAccessor<Value?>(source.dependencies, read: { source.exists ? source.read() : nil })
    if let value = present.read() { continuation.yield(value) }
    let owner = StreamOwner()
    var last = present.read()
    let subscriber = Subscriber(to: present, owner: owner) { _, new, _ in
      // An optional around a NaN is never equal to itself.
      if let new, last.map({ isSame($0, new) }) != true { continuation.yield(new) }
      last = new
    }
    subscriber.onEnd = { continuation.finish() }
    // The stream holds the owner until it ends, from whichever thread. The subscriber then goes as any orphan does.
    continuation.onTermination = { _ in withExtendedLifetime(owner) {} }
    return stream
  }
}

private final class StreamOwner: Sendable {}
