import KnobsDocument
import KnobsStore

/// The English words that people use for what settings call otherwise. It is model-made.
enum Thesaurus {
  /// They tell that something is wanted, and not what.
  private static let requests: Set<Substring> = [
    "how", "do", "i", "my", "me", "is", "it", "be", "and", "or", "at", "as", "from", "into", "that", "this", "too",
    "so", "set", "make", "change", "use", "want", "turn", "get", "setting", "settings", "option", "always", "please",
    "should", "while", "are", "can", "where", "what", "why", "very", "much", "instead", "than", "them", "its", "every",
    "after", "does", "did", "was", "were", "been", "being", "has", "have", "had", "will", "would", "could", "which",
    "who", "there", "they", "their", "you", "we", "but", "if", "gets", "getting", "makes", "using", "uses", "changing",
    "turning", "turns", "goes", "going", "keeps", "need", "needs", "like", "just", "really", "bit", "little",
    "everywhere", "something", "anything", "things", "stuff", "thing", "some", "any", "each", "own", "already", "still",
    "also", "constantly", "accidentally", "annoying", "problem", "way", "about", "s", "during", "even", "such", "quite",
    "somehow", "sometimes", "suddenly", "now", "anymore", "possible", "able",
  ]

  /// They tell what is to be done, which a setting's name and help may well leave out.
  static let actions: Set<Substring> = [
    "show", "hide", "enable", "disable", "stop", "off", "no", "not", "dont", "never", "without", "move", "switch",
    "add", "remove", "allow", "keep", "put", "let", "pick", "choose", "increase", "reduce", "adjust", "more", "less",
    "see", "shows", "shown", "showing", "appear", "appears", "cant", "wrong", "another", "other", "different", "again",
    "only", "all", "enough", "prevent", "avoid", "block", "skip", "fix", "moves", "customize", "go", "everything",
    "take", "takes", "few", "several",
  ]

  /// The words of a line all mean the same. Those before a colon mean those after it, but not the reverse.
  private static let lines: String = """
    bigger larger smaller big large small huge tiny enlarge shrink giant: size scale scaling
    faster slower fast slow quicker quick quickly slowly sluggish: speed rate accel acceleration delay
    longer shorter long short: timeout delay duration length limit
    louder quieter loud: volume
    thicker thinner thickness thick thin: width size thickness
    wider narrower wide narrow: width
    taller tall: height
    more fewer many: limit max count number
    color colour colorful colourful
    colorscheme colourscheme palette: theme scheme color
    text letters typeface: font
    font: text
    wallpaper: background picture
    picture image photo pic
    transparent transparency opacity alpha translucent opaque
    gap spacing margin padding pad
    space: gap spacing padding
    border frame outline
    rounded round: rounding radius corner
    mouse pointer
    pointer: cursor
    click drag: mouse
    disappear vanish linger stay: timeout duration
    touchpad trackpad
    keyboard kb xkb
    language lang locale
    subtitle sub caption
    audio sound noise
    beep bell
    mute silence silent quiet: bell audible disable
    video movie film
    screen display monitor output
    sleep suspend standby asleep
    blank screensaver idle inactive inactivity
    lockscreen: lock screensaver
    shutdown poweroff
    brightness backlight dim
    notification popup banner toast
    shortcut hotkey keybinding keybind binding bind keymap
    panel bar statusbar taskbar
    workspace desktop
    folder directory dir
    location: directory dir path position
    position: anchor origin location
    hidden dotfiles
    hide: show hidden visible disable
    show display: visible
    disable stop off no without never dont prevent: enable disable
    enable on allow
    auto automatic automatically
    remember keep persist resume restore save continue
    history scrollback
    start startup launch login boot autostart
    close quit exit
    delete remove trash erase purge
    confirm confirmation ask prompt warn
    password passphrase credential
    user username
    mail email
    app application program software
    browser web
    clock time
    timeout expire duration delay
    refresh reload update interval
    max maximum limit
    min minimum
    log logging journal
    disk storage
    copy clipboard selection
    reverse invert natural
    scroll wheel
    blink flash
    animation effect transition
    title titlebar decoration
    button control
    accel acceleration sensitivity speed
    hardware gpu hwdec
    case caseless ignorecase
    complete completion autocomplete
    indent tab
    wrap softwrap
    sort order
    preview thumbnail
    zoom magnify magnifier scale
    night: dark
    fullscreen fs
    loop repeat
    temperature temp
    percent percentage
    battery power
    connection connect
    dropping disconnect disconnecting: alive timeout drop disconnect
    feed rss
    bigger larger big large huge giant enlarge
    smaller small tiny shrink
    faster fast quicker quick quickly
    slower slow slowly sluggish
    louder loud
    quieter quiet
    darker darken: dim
    soon sooner early quickly wait: timeout delay
    often frequently frequency: interval often
    lag laggy latency delay
    stutter choppy jerky glitch
    blurry fuzzy blurred: blurry
    disappear vanish gone lost missing
    backwards opposite inverted flipped reversed: reverse invert
    look appearance skin: theme style appearance
    middle center centre
    edge: border
    arrow: pointer
    bin wastebasket rubbish: trash
    computer pc machine laptop
    wifi wireless wlan
    reboot restart
    capital capitals uppercase lowercase capitalization: case
    suggestion: completion
    typo mistake misspelled mistyped
    duplicate repeated twice
    conversation thread
    song music
    snapshot screenshot screengrab
    unfocused inactive unused
    focused active
    one single
    last previous
    newest latest
    through via
    block forbid deny ban
    upgrade update
    numpad keypad numlock
    webcam camera
    microphone mic
    processor cpu
    ram memory mem
    link url hyperlink
    remote remotely
    sensitive: sensitivity
    heat hot: temperature
    squished squeezed cramped crowded: spacing gap padding
    room: space
    place placement: position location
    instantly immediately straight
    freeze hang frozen stuck unresponsive
    forget: remember
    solid: opaque opacity
    gigabytes megabytes: size disk
    esc escape
    ctrl: control
    shut: close
    fancy: animation effect
    spanish french german italian portuguese russian greek polish arabic chinese japanese korean: language
    """

  /// Phrases whose words do not tell their meaning.
  private static let idioms: KeyValuePairs<String, String> = [
    " see through": " transparent", " log in": " login", " start up": " startup", " time out": " timeout",
    " touch pad": " touchpad", " get rid of": " remove", " don t": " dont", " doesn t": " not", " can t": " cant",
    " cannot": " cant", " won t": " not", " isn t": " not", " aren t": " not", " didn t": " not", " doesnt": " not",
    " wont": " not", " i m": " i", " not working": "", " not work": "", " by itself": " automatically",
    " on its own": " automatically", " by themselves": " automatically", " all the time": "", " every time": "",
    " each time": "", " at once": "", " a lot": "", " by accident": "", " takes forever": " slow",
    " takes too long": " slow", " takes ages": " slow", " logging in": " login", " logged in": " login",
    " sign in": " login", " log out": " logout", " logging out": " logout", " logged out": " logout",
    " log off": " logout", " sign out": " logout", " shut down": " shutdown", " shuts down": " shutdown",
    " shutting down": " shutdown", " power off": " shutdown", " fall asleep": " sleep", " falls asleep": " sleep",
    " falling asleep": " sleep", " wake up": " wake", " waking up": " wake", " wakes up": " wake",
    " graphics card": " gpu", " video card": " gpu", " graphic card": " gpu", " wi fi": " wifi", " e mail": " email",
    " track pad": " touchpad", " full screen": " fullscreen", " scroll bar": " scrollbar",
    " scroll bars": " scrollbars", " task bar": " taskbar", " side bar": " sidebar", " screen saver": " screensaver",
    " screen shot": " screenshot", " pop up": " popup", " pop ups": " popups", " dot files": " dotfiles",
    " num lock": " numlock", " number pad": " numpad", " capslock": " caps lock", " mouse arrow": " mouse pointer",
    " windows key": " super key", " win key": " super key", " recycle bin": " trash", " start menu": " launcher",
    " upper case": " case", " lower case": " case", " capital letters": " case", " out loud": " aloud",
    " wrong way": " reverse", " wrong direction": " reverse direction", " other way": " reverse",
    " upside down": " reverse", " over and over": " repeat", " go away": " disappear", " goes away": " disappear",
    " throw away": " delete", " cut off": " truncated", " close together": " spacing", " far apart": " spacing",
    " further apart": " spacing", " speed up": " faster", " slow down": " slower", " where i left off": " resume",
    " where i stopped": " resume", " where i was": " resume", " where i am": " location", " after a while": " idle",
    " kicks me out": " disconnects", " kicked out": " disconnected", " in the way": " position",
    " wrong place": " position", " switch off": " off", " switches off": " off", " turned off": " off",
    " flash drive": " usb drive", " thumb drive": " usb drive", " hard drive": " disk", " right away": " immediately",
    " show up": " appear", " shows up": " appear", " showing up": " appear", " who i am": " identity",
    " times out": " timeout", " timed out": " timeout",
  ]

  /// The words of a query or a keyword that count, in lower case. A phrase that has no others keeps all.
  static func tellingWords(of phrase: String) -> [Substring] {
    let text = idioms.reduce(phrase.searchableWords() + " ") { text, idiom in
      text.holds(bytesOf: idiom.key) ? text.replacing(idiom.key + " ", with: idiom.value + " ") : text
    }
    let all = text.split(separator: " ")
    let telling = all.filter { !SearchWord.fillers.contains($0) && !requests.contains($0) }
    return telling.isEmpty ? all : telling
  }

  static func synonyms(of word: SearchWord) -> [SearchWord] {
    let found = lines.utf8.split(separator: UInt8(ascii: "\n")).flatMap { line -> [Substring] in
      let sides = line.split(separator: UInt8(ascii: ":")).map { $0.split(separator: 0x20).map(Substring.init) }
      let isListed = sides[0].contains { $0.utf8.first == word.bytes.first && SearchWord($0).stem == word.stem }
      return isListed ? sides[sides.count - 1] : []
    }
    return found.map(SearchWord.init).filter { $0.stem != word.stem }
  }
}
