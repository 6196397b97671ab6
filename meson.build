project('knobs', version: '0.1.0', license: 'MIT', meson_version: '>= 0.61')

swift = find_program('swift')

# SwiftPM knows what is stale, so it is asked each time.
custom_target(
  'knobs',
  output: 'knobs',
  command: [find_program('scripts/meson-build'), swift, meson.current_build_dir() / 'swift', '@OUTPUT@'],
  build_always_stale: true,
  console: true,
  install: true,
  install_dir: get_option('bindir'),
)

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
install_data('data/org.knobs.Knobs.svg', install_dir: icons / 'scalable/apps')
install_data('data/org.knobs.Knobs-symbolic.svg', install_dir: icons / 'symbolic/apps')
install_data('data/knobs.bash', rename: 'knobs', install_dir: datadir / 'bash-completion/completions')
install_man('data/knobs.1')

test('all', find_program('scripts/test'), timeout: 0)
