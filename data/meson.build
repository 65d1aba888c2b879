builtin_run = files('builtin.json.gz')

subdir('remedies')
subdir('snippets')

datadir = get_option('datadir')

man_pages = {}
foreach name : has_window ? ['copyscope-cli', 'copyscope'] : ['copyscope-cli']
  man_pages += {name: configure_file(input: name + '.1.in', output: name + '.1',
                                     configuration: {'VERSION': meson.project_version()})}
  install_man(man_pages[name])
endforeach

completion = files('copyscope-cli.bash')
install_data(completion, rename: 'copyscope-cli',
             install_dir: datadir / 'bash-completion/completions')

if not has_window
  subdir_done()
endif

desktop_file = i18n.merge_file(
  input: application_id + '.desktop.in', output: application_id + '.desktop', type: 'desktop',
  po_dir: '../po', install: true, install_dir: datadir / 'applications',
)
metainfo = i18n.merge_file(
  input: application_id + '.metainfo.xml.in', output: application_id + '.metainfo.xml',
  po_dir: '../po', install: true, install_dir: datadir / 'metainfo',
)
mime_type = i18n.merge_file(
  input: application_id + '.mime.xml.in', output: application_id + '.xml',
  data_dirs: '.', po_dir: '../po', install: true, install_dir: datadir / 'mime/packages',
)

icons = files(application_id + '.svg', application_id + '-symbolic.svg')
install_data(icons[0], install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data(icons[1], install_dir: datadir / 'icons/hicolor/symbolic/apps')

# A system without one of these tools has no such cache to refresh.
gnome.post_install(
  gtk_update_icon_cache:
    find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
  update_mime_database: find_program('update-mime-database', required: false).found(),
)
