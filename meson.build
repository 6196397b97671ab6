project('knobs', version: '0.3.0', license: 'MIT', meson_version: '>= 0.61')

swift = find_program('swift')

# SwiftPM knows what is stale, so it is asked each time.
# Knobs looks for its helper in libexec, beside the folder that it is in itself.
programs = {}
foreach name, folder : {'knobs': get_option('bindir'), 'knobs-cli': get_option('bindir'), 'knobs-helper': 'libexec'}
  program = custom_target(
    name,
    output: name,
    command: [find_program('scripts/support/meson-build'), swift, meson.current_build_dir() / 'swift', '@OUTPUT@'],
    build_always_stale: true,
    console: true,
    install: true,
    install_dir: folder,
  )
  programs += {name: program}
endforeach

datadir = get_option('datadir')
icons = datadir / 'icons/hicolor'
i18n = import('i18n')
subdir('data/po')
foreach file : [['desktop', 'desktop', 'applications'], ['metainfo.xml', 'xml', 'metainfo']]
  i18n.merge_file(
    input: 'data/org.knobs.Knobs.' + file[0],
    output: 'org.knobs.Knobs.' + file[0],
    type: file[1],
    po_dir: 'data/po',
    install: true,
    install_dir: datadir / file[2],
  )
endforeach
# Debian 12's polkit reads no actions under /usr/local.
prefix = get_option('prefix')
configure_file(
  input: 'data/org.knobs.Knobs.policy.in',
  output: 'org.knobs.Knobs.policy',
  configuration: {'helper': prefix / 'libexec/knobs-helper'},
  install_dir: (prefix == '/usr/local' ? '/usr/share' : datadir) / 'polkit-1/actions',
)
install_data('data/org.knobs.Knobs.svg', install_dir: icons / 'scalable/apps')
install_data('data/org.knobs.Knobs-symbolic.svg', install_dir: icons / 'symbolic/apps')
install_data('data/org.knobs.Knobs.mime.xml', rename: 'org.knobs.Knobs.xml', install_dir: datadir / 'mime/packages')

# The themes that the schema offers must not be those of the machine that builds it.
custom_target(
  output: 'config.schema.json',
  command: [programs['knobs-cli'], '--config-schema'],
  env: {'HOME': '/nonexistent', 'XDG_DATA_HOME': '/nonexistent', 'XDG_DATA_DIRS': '/nonexistent'},
  capture: true,
  install: true,
  install_dir: datadir / 'knobs',
)

# Each program has its own copies, so that either can be packaged alone.
foreach name : ['knobs', 'knobs-cli']
  custom_target(
    output: name + '.1',
    command: [programs['knobs-cli'], '--man-page'],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
  install_data('data/completion/knobs.bash', rename: name, install_dir: datadir / 'bash-completion/completions')
  foreach shell : [['zsh', '_' + name, 'zsh/site-functions'], ['fish', name + '.fish', 'fish/vendor_completions.d']]
    configure_file(
      input: 'data/completion/knobs.' + shell[0],
      output: shell[1],
      configuration: {'program': name},
      install_dir: datadir / shell[2],
    )
  endforeach
endforeach
meson.add_install_script('scripts/support/meson-databases', datadir)

test('quick', find_program('scripts/test'), timeout: 0)
