import KnobsGtk

/// Two models linked with `<->`. The link makes no echo, so there is no loop to guard.
@MainActor
func links() -> Widget {
  let (left, right) = (Observable(""), Observable("The right side wins at first"))
  let link = left <-> right

  let (leftEntry, rightEntry) = (BoundEntry(), BoundEntry())
  leftEntry <-> left
  rightEntry <-> right

  return page(
    "Each field has its own observable, and the two are linked.",
    ["Left": leftEntry, "Right": rightEntry, "Unlink": Button("Cancel the Link") { link.cancel() }])
}
