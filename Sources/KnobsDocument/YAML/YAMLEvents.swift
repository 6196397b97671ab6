import CYaml

/// One event of libyaml's parser, with its place in bytes.
struct YAMLEvent {
  enum Kind: Equatable {
    case documentStart
    case scalar(String, isPlain: Bool)
    case alias(String)
    case start(isList: Bool, isFlow: Bool)
    case end
  }

  let kind: Kind
  let span: Range<Int>
  var anchor: String?
  var tag: String?
}

/// libyaml's parser. All of its unsafe pointers stay in here.
final class YAMLEvents {
  private let text: SourceText
  private let parser: UnsafeMutablePointer<yaml_parser_t> = .allocate(capacity: 1)
  private let input: UnsafeMutablePointer<UInt8>

  /// libyaml counts code points. This is the last place that was converted to bytes; the next is always near it.
  private var cursor: (character: Int, byte: Int) = (0, 0)

  init(_ text: SourceText) {
    self.text = text
    input = .allocate(capacity: text.count + 1)
    input.initialize(from: text.bytes, count: text.count)
    yaml_parser_initialize(parser)
    yaml_parser_set_encoding(parser, YAML_UTF8_ENCODING)
    yaml_parser_set_input_string(parser, input, text.count)
  }

  deinit {
    yaml_parser_delete(parser)
    parser.deallocate()
    input.deallocate()
  }

  /// The next event, or nil at the end of the file.
  func next() throws(DocumentError) -> YAMLEvent? {
    while true {
      var event = yaml_event_t()
      guard yaml_parser_parse(parser, &event) != 0 else { throw failure() }
      defer { yaml_event_delete(&event) }
      let start = offset(of: event.start_mark)
      let span = start..<max(start, offset(of: event.end_mark))
      switch event.type {
      case YAML_STREAM_START_EVENT, YAML_DOCUMENT_END_EVENT:
        continue
      case YAML_DOCUMENT_START_EVENT:
        return YAMLEvent(kind: .documentStart, span: span)
      case YAML_SCALAR_EVENT:
        let scalar = event.data.scalar
        let value = String(decoding: UnsafeBufferPointer(start: scalar.value, count: scalar.length), as: UTF8.self)
        let kind = YAMLEvent.Kind.scalar(value, isPlain: scalar.style == YAML_PLAIN_SCALAR_STYLE)
        return YAMLEvent(kind: kind, span: span, anchor: string(scalar.anchor), tag: string(scalar.tag))
      case YAML_ALIAS_EVENT:
        return YAMLEvent(kind: .alias(string(event.data.alias.anchor) ?? ""), span: span)
      case YAML_SEQUENCE_START_EVENT:
        let list = event.data.sequence_start
        return YAMLEvent(
          kind: .start(isList: true, isFlow: list.style == YAML_FLOW_SEQUENCE_STYLE), span: span,
          anchor: string(list.anchor), tag: string(list.tag))
      case YAML_MAPPING_START_EVENT:
        let table = event.data.mapping_start
        return YAMLEvent(
          kind: .start(isList: false, isFlow: table.style == YAML_FLOW_MAPPING_STYLE), span: span,
          anchor: string(table.anchor), tag: string(table.tag))
      case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT:
        return YAMLEvent(kind: .end, span: span)
      default:
        return nil
      }
    }
  }

  private func string(_ pointer: UnsafeMutablePointer<yaml_char_t>?) -> String? {
    pointer.map { String(cString: $0) }
  }

  private func offset(of mark: yaml_mark_t) -> Int {
    while cursor.character < mark.index, cursor.byte < text.count {
      cursor = (cursor.character + 1, text.skipping(from: cursor.byte + 1, while: \.isContinuation))
    }
    while cursor.character > mark.index {
      cursor = (cursor.character - 1, max(0, text.skippingBack(from: cursor.byte, while: \.isContinuation) - 1))
    }
    return cursor.byte
  }

  private func failure() -> DocumentError {
    let state = parser.pointee
    let place = state.error == YAML_READER_ERROR ? state.problem_offset : offset(of: state.problem_mark)
    var message = state.problem.map { String(cString: $0) } ?? "this is not YAML"
    if let context = state.context {
      message += " \(String(cString: context)) from line \(state.context_mark.line + 1)"
    }
    if text[place] == "\t" { message = "a tab cannot stand here; YAML is indented with spaces" }
    return text.error(message, at: place)
  }
}
