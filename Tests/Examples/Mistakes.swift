// Each line with a comment must fail to compile with those words. `scripts/test examples` checks that.
import KnobsStore

struct Config: Codable, Equatable {
  var host = ""
  var port = 1
  var url: String { host }
}

@MainActor
func form(@FormBuilder<Group<Config>> _ groups: () -> [Group<Config>]) {}

@MainActor
func formErrors() {
  form { Group { TextRow("", \.hots) } }  // 'Config' has no member 'hots'
  form { Group { NumberRow("", \.prot, in: 1...9) } }  // 'Config' has no member 'prot'
  form { Group { TextRow("", \.port) } }  // TextRow needs a var of type String or String?
  form { Group { TextRow("", \.url) } }  // TextRow needs a var
  form { Group { NumberRow("", \.host, in: 1...9) } }  // NumberRow needs a var of an integer type, Double or Float
  form { Group { DurationRow("", \.port) } }  // DurationRow needs a var of type Duration
  form { Group { ColorRow("", \.port) } }  // ColorRow needs a var of type String
  form { Group { SwitchRow("", \.port) } }  // expected argument type 'WritableKeyPath<Config, Bool>'
  form { TextRow("", \.host) }  // expected argument type 'Group<Config>'
}
