import KnobsStore

/// The English words that people use for what settings call otherwise. It is model-made.
enum Thesaurus {
  /// They tell that something is wanted, and not what.
  static let requests: Set<Substring> = [
    "how", "do", "i", "my", "me", "is", "it", "be", "and", "or", "at", "as", "from", "into", "that", "this", "too",
    "so", "set",
    "make", "change", "use", "want", "turn", "get", "setting", "settings", "option", "always", "please", "should",
    "while",
  ]

  /// The words of a line all mean the same. Those before a colon mean those after it, but not the reverse.
  private static let lines: String = """
    bigger larger smaller big large small huge tiny enlarge: size scale scaling
    faster slower fast slow quicker quick: speed rate accel acceleration delay
    longer shorter: timeout delay duration length limit
    louder quieter loud: volume
    thicker thinner thickness: width size
    wider narrower: width
    taller: height
    more fewer many: limit max count number
    color colour
    colorscheme colourscheme palette: theme scheme color
    text letters typeface: font
    font: text
    wallpaper: background picture
    picture image photo
    transparent transparency opacity alpha translucent opaque
    gap spacing margin padding pad
    space: gap spacing padding
    border frame outline
    rounded round: rounding radius corner
    mouse pointer
    pointer: cursor
    touchpad trackpad
    keyboard kb xkb
    language lang locale
    subtitle sub caption
    audio sound
    beep bell
    mute silence silent quiet: bell audible disable
    video movie
    screen display monitor output
    sleep suspend standby
    blank screensaver idle inactive inactivity
    lockscreen: lock screensaver
    shutdown poweroff
    brightness backlight dim
    notification popup banner
    shortcut hotkey keybinding keybind binding bind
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
    remember keep persist resume restore save
    history scrollback
    start startup launch login boot autostart
    close quit exit
    delete remove trash
    confirm confirmation ask prompt warn
    password passphrase credential
    user username
    mail email
    app application program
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
    dropping disconnect disconnecting: alive timeout
    feed rss
    """

  static func synonyms(of word: SearchWord) -> [SearchWord] {
    let found = lines.utf8.split(separator: UInt8(ascii: "\n")).flatMap { line -> [Substring] in
      let sides = line.split(separator: UInt8(ascii: ":")).map { $0.split(separator: 0x20).map(Substring.init) }
      let isListed = sides[0].contains { $0.utf8.first == word.bytes.first && SearchWord($0).stem == word.stem }
      return isListed ? sides[sides.count - 1] : []
    }
    return found.map(SearchWord.init).filter { $0.stem != word.stem }
  }
}
