import KnobsDocument
import KnobsText

/// What a text must look like, as a schema says it.
package struct TextPattern {
  let expression: String
  let message: any Message

  package init(_ expression: String, else message: some Message) {
    self.expression = expression
    self.message = message
  }

  static var duration: TextPattern { TextPattern(DurationFormat.pattern, else: ValueTypeError.duration) }
  static var date: TextPattern { TextPattern("^[0-9]{4}-[0-9]{2}-[0-9]{2}", else: ValueTypeError.time) }

  static var timeOfDay: TextPattern {
    TextPattern(
      "^([01]?[0-9]|2[0-3]):[0-5][0-9](:00)?$|^(0?[1-9]|1[0-2])(:[0-5][0-9])? ?[AaPp][Mm]$", else: InputError.timeOfDay)
  }

  static var shortcut: TextPattern {
    TextPattern("^$|^(.*>)?[A-Za-z0-9_-]+$", else: VerbatimMessage(InvalidValue.shortcut.description))
  }
}
