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

  /// How many of an anchor and a tag stand before the value.
  var propertyCount: Int { (anchor == nil ? 0 : 1) + (tag == nil ? 0 : 1) }
}

/// libyaml's parser. All of its unsafe pointers stay in here.
final class YAMLEventReader {
  private typealias Text = UnsafeMutablePointer<yaml_char_t>?

  private let text: SourceText
  private let parser: UnsafeMutablePointer<yaml_parser_t> = .allocate(capacity: 1)
  private var unread: ArraySlice<UInt8>

  /// libyaml counts code points. This is the last place that was converted to bytes; the next is always near it.
  private var cursor: (character: Int, byte: Int) = (0, 0)

  init(_ text: SourceText) {
    self.text = text
    unread = text.bytes[...]
    yaml_parser_initialize(parser)
    yaml_parser_set_encoding(parser, YAML_UTF8_ENCODING)
    yaml_parser_set_input(
      parser,
      { data, buffer, room, count in
        guard let data else { return 0 }
        let events = Unmanaged<YAMLEventReader>.fromOpaque(data).takeUnretainedValue()
        count?.pointee = events.read(into: UnsafeMutableBufferPointer(start: buffer, count: room))
        return 1
      }, Unmanaged.passUnretained(self).toOpaque())
  }

  deinit {
    yaml_parser_delete(parser)
    parser.deallocate()
  }

  /// The next event, or nil at the end of the file.
  func next() throws(DocumentError) -> YAMLEvent? {
    while true {
      var event = yaml_event_t()
      guard yaml_parser_parse(parser, &event) != 0 else { throw failure() }
      defer { yaml_event_delete(&event) }
      if event.type == YAML_STREAM_START_EVENT || event.type == YAML_DOCUMENT_END_EVENT { continue }
      return convert(event)
    }
  }

  /// Hands libyaml the next part of the text, and returns its length.
  private func read(into buffer: UnsafeMutableBufferPointer<UInt8>) -> Int {
    let part = unread.prefix(buffer.count)
    unread = unread.dropFirst(part.count)
    return buffer.initialize(fromContentsOf: part)
  }

  private func convert(_ event: yaml_event_t) -> YAMLEvent? {
    let start = offset(of: event.start_mark)
    let span = start..<max(start, offset(of: event.end_mark))
    func make(_ kind: YAMLEvent.Kind, anchor: Text = nil, tag: Text = nil) -> YAMLEvent {
      YAMLEvent(kind: kind, span: span, anchor: string(anchor), tag: string(tag))
    }
    switch event.type {
    case YAML_DOCUMENT_START_EVENT:
      return make(.documentStart)
    case YAML_SCALAR_EVENT:
      let scalar = event.data.scalar
      let bytes = UnsafeBufferPointer(start: scalar.value, count: scalar.length)
      let value = String(decoding: bytes, as: UTF8.self)
      let isPlain = scalar.style == YAML_PLAIN_SCALAR_STYLE
      return make(.scalar(value, isPlain: isPlain), anchor: scalar.anchor, tag: scalar.tag)
    case YAML_ALIAS_EVENT:
      return make(.alias(string(event.data.alias.anchor) ?? ""))
    case YAML_SEQUENCE_START_EVENT:
      let list = event.data.sequence_start
      let isFlow = list.style == YAML_FLOW_SEQUENCE_STYLE
      return make(.start(isList: true, isFlow: isFlow), anchor: list.anchor, tag: list.tag)
    case YAML_MAPPING_START_EVENT:
      let table = event.data.mapping_start
      let isFlow = table.style == YAML_FLOW_MAPPING_STYLE
      return make(.start(isList: false, isFlow: isFlow), anchor: table.anchor, tag: table.tag)
    case YAML_SEQUENCE_END_EVENT, YAML_MAPPING_END_EVENT:
      return make(.end)
    default:
      return nil
    }
  }

  private func string(_ pointer: Text) -> String? {
    pointer.map { String(cString: $0) }
  }

  private func offset(of mark: yaml_mark_t) -> Int {
    while cursor.character < mark.index, cursor.byte < text.count {
      cursor.character += 1
      cursor.byte = text.skipping(from: cursor.byte + 1, while: \.isContinuation)
    }
    while cursor.character > mark.index {
      cursor.character -= 1
      cursor.byte = max(0, text.skippingBack(from: cursor.byte, while: \.isContinuation) - 1)
    }
    return cursor.byte
  }

  private func failure() -> DocumentError {
    let state = parser.pointee
    let isInBytes = state.error == YAML_READER_ERROR
    let place = isInBytes ? state.problem_offset : offset(of: state.problem_mark)
    guard text[place] != "\t" else { return text.error(.tabInYAML, at: place) }
    let cause = ParseError.libyaml(
      problem: state.problem.map { String(cString: $0) },
      context: state.context.map { String(cString: $0) },
      line: state.context_mark.line + 1)
    return text.error(cause, at: place)
  }
}
