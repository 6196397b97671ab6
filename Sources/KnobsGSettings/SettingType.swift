import KnobsDocument

/// The type of a key with its range, and the way between its GVariants and the values of a document.
indirect enum SettingType: Hashable {
  case boolean
  case integer(ClosedRange<Int128>)
  case double(ClosedRange<Double>)
  case string
  case choice([String])
  case list(SettingType)
  case tuple([SettingType])
  /// Its keys are strings.
  case dictionary(SettingType)
  /// One that a document has no value for, such as a variant or a maybe. It is edited in GVariant's text format.
  case other(signature: String)

  private static let integers: [Character: ClosedRange<Int128>] = [
    "y": 0...255, "n": -32768...32767, "q": 0...65535, "i": Int128(Int32.min)...Int128(Int32.max),
    "h": Int128(Int32.min)...Int128(Int32.max), "u": 0...Int128(UInt32.max),
    "x": Int128(Int64.min)...Int128(Int64.max), "t": 0...Int128(UInt64.max),
  ]

  /// `range` is as `g_settings_schema_key_get_range` gives it.
  init(signature: String, range: GVariantValue?) {
    var rest = signature[...]
    self.init(reading: &rest)
    guard let parts = range?.children, parts.count == 2, let detail = parts[1].children.first?.children else { return }
    switch (parts[0].string, self) {
    case ("enum", _), ("flags", _):
      self = limited(to: detail.map(\.string))
    case ("range", .double) where detail[0].double <= detail[1].double:
      self = .double(detail[0].double...detail[1].double)
    case ("range", .integer):
      let ends = detail.compactMap(Self.integer)
      if ends.count == 2, ends[0] <= ends[1] { self = .integer(ends[0]...ends[1]) }
    default:
      break
    }
  }

  private init(reading rest: inout Substring) {
    let whole = rest
    func other(upTo rest: Substring) -> SettingType { .other(signature: String(whole.dropLast(rest.count))) }
    switch rest.popFirst() {
    case "b": self = .boolean
    case "d": self = .double(-.infinity ... .infinity)
    case "s", "o", "g": self = .string
    case "(", "{":
      var members: [SettingType] = []
      while rest.first != ")", rest.first != "}", !rest.isEmpty { members.append(SettingType(reading: &rest)) }
      rest = rest.dropFirst()
      self = members.isEmpty ? other(upTo: rest) : .tuple(members)
    case "a":
      let (first, item) = (rest.first, SettingType(reading: &rest))
      if first == "{", case .tuple(let pair) = item, pair[0] == .string {
        self = .dictionary(pair[1])
      } else {
        self = first == "{" || first == "y" ? other(upTo: rest) : .list(item)
      }
    case "m":
      _ = SettingType(reading: &rest)
      self = other(upTo: rest)
    case let letter:
      self = letter.flatMap { Self.integers[$0] }.map(SettingType.integer) ?? other(upTo: rest)
    }
  }

  /// What a new one starts with.
  var blankValue: ConfigValue {
    switch self {
    case .boolean: .bool(false)
    case .integer: .integer(0)
    case .double: .float(0)
    case .string, .other: .string("")
    case .choice(let names): .string(names.first ?? "")
    case .list: .list([])
    case .tuple(let members): .list(members.map(\.blankValue))
    case .dictionary: .emptyTable
    }
  }

  /// Nil if it holds nothing there.
  func type(of step: ConfigPath.Step) -> SettingType? {
    switch (self, step) {
    case (.list(let item), .index), (.dictionary(let item), .key): item
    case (.tuple(let members), .index(let index)): members.indices.contains(index) ? members[index] : nil
    default: nil
    }
  }

  func value(of variant: GVariantValue) -> ConfigValue {
    switch self {
    case .boolean:
      return .bool(variant.text == "true")
    case .integer:
      // TOML has no whole number that is larger.
      let number = Self.integer(of: variant) ?? 0
      return number > Int64.max ? .string(String(number)) : .integer(number)
    case .double:
      return .float(variant.double)
    case .string, .choice:
      return .string(variant.string)
    case .list(let item):
      return .list(variant.children.map(item.value))
    case .tuple(let members):
      return .list(zip(members, variant.children).map { $0.value(of: $1) })
    case .dictionary(let item):
      let pairs = variant.children.map(\.children).map { ($0[0].string, item.value(of: $0[1])) }
      return .table(ConfigTable(pairs.uniqued(by: \.0)))
    case .other:
      return .string(variant.text)
    }
  }

  /// A value in GVariant's text format. `path` is where it stands, for the problem.
  func text(of value: ConfigValue, at path: ConfigPath) throws(ValueProblem) -> String {
    func require<Part>(_ part: Part?, _ message: @autoclosure () -> some Message) throws(ValueProblem) -> Part {
      guard let part else { throw ValueProblem(at: path, message()) }
      return part
    }
    switch self {
    case .boolean:
      return String(try require(value.bool, ValueTypeError.bool))
    case .integer(let range):
      let given =
        value.number?.exactly(Int128.self) ?? value.string.flatMap { Int128($0) }.flatMap { $0 > Int64.max ? $0 : nil }
      let message = ValueTypeError.wholeNumberWithin(
        lowest: String(range.lowerBound), highest: String(range.upperBound))
      return String(try require(given.flatMap { range.contains($0) ? $0 : nil }, message))
    case .double(let range):
      let number = try require(value.number, ValueTypeError.number)
      return try require(range.contains(number.double) ? number.asFloat.text : nil, GSettingsError.numberWithin(range))
    case .string:
      return try require(value.string, ValueTypeError.quotedText).quoted()
    case .choice(let names):
      let name = names.first { $0 == value.string }
      return try require(name, ValueTypeError.oneOf(names.map(ConfigValue.string))).quoted()
    case .list:
      _ = try require(value.list, ValueTypeError.list)
      return "[" + (try members(of: value, at: path)).joined(separator: ", ") + "]"
    case .tuple(let types):
      _ = try require(value.list?.count == types.count ? value : nil, GSettingsError.itemCount(types.count))
      return "(" + (try members(of: value, at: path)).joined(separator: ", ") + (types.count == 1 ? ",)" : ")")
    case .dictionary:
      let keys = try require(value.table, ValueTypeError.table).keys
      return "{" + zip(keys, try members(of: value, at: path)).map { $0.quoted() + ": " + $1 }.joined(separator: ", ")
        + "}"
    case .other(let signature):
      // A list, a number or a truth value is spelled there as in JSON.
      return try require(
        GVariantValue(parsing: value.plainText, as: signature)?.text, GSettingsError.variant(signature))
    }
  }

  private func members(of value: ConfigValue, at path: ConfigPath) throws(ValueProblem) -> [String] {
    var texts: [String] = []
    for step in value.steps {
      if let member = value[step], let type = type(of: step) {
        texts.append(try type.text(of: member, at: path.appending(step)))
      }
    }
    return texts
  }

  /// The choices of a key hold for each string in it.
  private func limited(to names: [String]) -> SettingType {
    switch self {
    case .string: .choice(names)
    case .list(let item): .list(item.limited(to: names))
    default: self
    }
  }

  /// A byte is printed in hexadecimal.
  private static func integer(of variant: GVariantValue) -> Int128? {
    let text = variant.text
    return text.hasPrefix("0x") ? Int128(text.dropFirst(2), radix: 16) : Int128(text)
  }
}
