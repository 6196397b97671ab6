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
    continuation.yield(value)
    let owner = StreamOwner()
    let subscriber = Subscriber(to: graphAccessor, owner: owner) { _, new, _ in continuation.yield(new) }
    subscriber.onEnd = { continuation.finish() }
    // The stream holds the owner until it ends, from whichever thread. The subscriber then goes as any orphan does.
    continuation.onTermination = { _ in withExtendedLifetime(owner) {} }
    return stream
  }
}

private final class StreamOwner: Sendable {}
