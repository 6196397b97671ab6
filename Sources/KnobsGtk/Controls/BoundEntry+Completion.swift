import CGLib
import KnobsGLib

extension BoundEntry {
  /// Offers those of the words that have the typed text in them. They are asked for when the field gets the focus.
  package func complete(from words: @escaping @MainActor () -> [String], onPick: @escaping Action) {
    on("focus-in-event") { [weak self] in self?.offer(words(), onPick: onPick) }
  }

  private func offer(_ words: [String], onPick: @escaping Action) {
    guard !words.isEmpty || gtk_entry_get_completion(cast()) != nil else { return }
    var types = [knobs_type_string()]
    let list = gtk_list_store_newv(1, &types)
    defer { g_object_unref(list) }
    for word in words { knobs_list_store_append_text(list, word) }
    let completion = gtk_entry_get_completion(cast()) ?? makeCompletion(onPick: onPick)
    gtk_entry_completion_set_model(completion, OpaquePointer(list))
  }

  private func makeCompletion(onPick: @escaping Action) -> UnsafeMutablePointer<GtkEntryCompletion>? {
    guard let completion = gtk_entry_completion_new() else { return nil }
    defer { g_object_unref(completion) }
    gtk_entry_completion_set_text_column(completion, 0)
    gtk_entry_completion_set_match_func(
      completion,
      { completion, typed, row, _ in
        let word = String(taking: knobs_tree_model_text(gtk_entry_completion_get_model(completion), row))
        return (word.lowercased().firstRange(of: String(borrowing: typed)) != nil).gboolean
      }, nil, nil)
    // GTK puts the word into the field only after this signal.
    let delay = OneShotTimer()
    GObjectSignal.connect(completion, "match-selected") { _ in
      delay.schedule(milliseconds: 0, onPick)
      return false
    }
    gtk_entry_set_completion(cast(), completion)
    return completion
  }
}
