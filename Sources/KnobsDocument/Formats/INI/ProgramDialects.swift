/// The dialects of INI that belong to one reader each. Only a file's name tells them apart.
extension ConfigFormat {
  package static let configparser: ConfigFormat = ConfigFormat(
    name: "configparser",
    dialect: INIDialect(
      kind: .of(program: "configparser"), commentMarks: ["#", ";"],
      separator: .equalsOrAnyColon, values: .literal, continuation: .python,
      keyNames: .ignoringCase, repeats: .lastWins,
      findsKeysInSections: true, assignment: " = "))

  package static let php: ConfigFormat = ConfigFormat(
    name: "php",
    dialect: INIDialect(
      kind: .of(program: "PHP"), commentMarks: [";"], values: .php,
      repeats: .lastWins, listKeys: ["extension", "zend_extension", "*[]"],
      wordForTrue: "On", allowsKeysAboveSections: true,
      findsKeysInSections: true, mainSection: "PHP", assignment: " = "))

  package static let mysql: ConfigFormat = ConfigFormat(
    name: "mysql",
    dialect: INIDialect(
      kind: .of(program: "MySQL"), commentMarks: ["#", ";"], values: .mysql,
      keyNames: .mysql, sectionNames: .ignoringCase, repeats: .lastWins,
      listKeys: ["*_do_db", "*_ignore_db", "*_do_table", "*_ignore_table", "*_rewrite_db", "plugin_load_add"],
      flagValue: "true", findsKeysInSections: true, assignment: " = "))

  package static let postgresql: ConfigFormat = ConfigFormat(
    name: "postgresql",
    dialect: INIDialect(
      kind: .of(program: "PostgreSQL"), sections: .none,
      separator: .equalsOrBlank, values: .postgres, keyNames: .ignoringCase,
      repeats: .lastWins, listKeys: ["include", "include_dir", "include_if_exists"],
      wordForTrue: "on", assignment: " = "))

  package static let samba: ConfigFormat = ConfigFormat(
    name: "samba",
    dialect: INIDialect(
      kind: .of(program: "Samba"), commentMarks: ["#", ";"], values: .samba,
      keyNames: .ignoringCaseAndBlanks, sectionNames: .ignoringCase,
      repeats: .lastWins, listKeys: ["include"],
      synonyms: [
        ["readonly", "writable", "writeable", "writeok"], ["guestok", "public"],
        ["browseable", "browsable"], ["path", "directory"],
        ["createmask", "createmode"], ["directorymask", "directorymode"],
        ["hostsallow", "allowhosts"], ["hostsdeny", "denyhosts"],
      ],
      wordForTrue: "yes",
      findsKeysInSections: true, mainSection: "global", assignment: " = "))

  package static let mpv: ConfigFormat = ConfigFormat(
    name: "mpv",
    dialect: INIDialect(
      kind: .of(program: "mpv"), values: .mpv, repeats: .lastWins,
      listKeys: [
        "*-add", "*-append", "*-pre", "*-remove", "*-toggle", "*-file",
        "include", "profile", "script", "script-opt", "glsl-shader",
      ],
      flagValue: "yes", wordForTrue: "yes", hasOnePairOfWords: true,
      allowsKeysAboveSections: true))

  package static let dunst: ConfigFormat = ConfigFormat(
    name: "dunst",
    dialect: INIDialect(
      kind: .of(program: "dunst"), commentMarks: ["#", ";"], values: .dunst,
      repeats: .lastWins, wordForTrue: "yes", findsKeysInSections: true,
      mainSection: "global", assignment: " = ", indent: "    "))

  package static let kitty: ConfigFormat = ConfigFormat(
    name: "kitty",
    dialect: INIDialect(
      kind: .of(program: "kitty"), sections: .none, separator: .blank,
      values: .literal, repeats: .lastWins,
      listKeys: [
        "*map", "*include", "*_alias", "env", "font_features", "modify_font",
        "narrow_symbols", "watcher", "exe_search_path", "remote_control_password",
      ],
      wordForTrue: "yes", assignment: " "))

  package static let btop: ConfigFormat = ConfigFormat(
    name: "btop",
    dialect: INIDialect(
      kind: .of(program: "btop"), sections: .none, values: .btop,
      repeats: .lastWins, hasOnePairOfWords: true, assignment: " = "))

  package static let pacman: ConfigFormat = ConfigFormat(
    name: "pacman",
    dialect: INIDialect(
      kind: .of(program: "pacman"), values: .literal, flagValue: "true",
      hasOnlyBareSwitches: true, hasOnePairOfWords: true,
      findsKeysInSections: true, mainSection: "options", assignment: " = "))

  package static let sysctl: ConfigFormat = ConfigFormat(
    name: "sysctl",
    dialect: INIDialect(
      kind: .of(program: "sysctl"), commentMarks: ["#", ";"], sections: .none,
      values: .literal, keyNames: .sysctl, repeats: .lastWins,
      wordForTrue: "1", hasOnePairOfWords: true, assignment: " = "))
}
