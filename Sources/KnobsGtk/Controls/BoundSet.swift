/// A column of check boxes, one for each choice. Members of the set that are none of the choices stay in it.
///
/// ```swift
/// BoundSet(choices: Event.allCases) <-> config.events
/// ```
public final class BoundSet<Member: Hashable>: Widget, Bindable {
  private let content: CompoundControlState<Set<Member>, Set<Member>> = CompoundControlState([])

  /// Makes the boxes, with none checked. `title` words each choice for the user.
  public init(choices: [Member], title: @MainActor (Member) -> String = { "\($0)" }) {
    super.init(adopting: makeBox(GTK_ORIENTATION_VERTICAL, spacing: 6))
    attach(binder)
    for choice in choices {
      let check = BoundCheck(title(choice))
      check.bind(to: membership(of: choice))
      addChild(check)
    }
  }

  /// Binds this control to a model, and suppresses echoes.
  public var binder: Binder<Set<Member>> { content.binder }

  /// The members.
  public var boundValue: Set<Member> {
    get { content.parts.value }
    set { content.show(newValue) }
  }

  private func membership(of choice: Member) -> Observable<Bool> {
    content.parts.map(
      get: { $0.contains(choice) },
      set: { members, isMember in
        if isMember { members.insert(choice) } else { members.remove(choice) }
      })
  }
}
