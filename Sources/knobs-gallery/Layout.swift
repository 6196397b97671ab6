import KnobsGtk

/// A page of the gallery: a sentence, and a line for each widget with its name.
@MainActor
func page(_ summary: String, _ lines: KeyValuePairs<String, Widget>) -> Widget {
  let column = Box(column: [BoundLabel(summary)], spacing: 14)
  gtk_container_set_border_width(column.cast(), 24)
  for (name, widget) in lines {
    let label = BoundLabel(name)
    gtk_label_set_width_chars(label.cast(), 16)
    if !(widget is BoundLabel) { widget.accessibleName = name }
    let line = Box(row: [label])
    line.append(widget, expands: true)
    column.append(line)
  }
  return column
}
