# build-aux/update-pot keeps the template up to date.
translations = i18n.gettext(meson.project_name(), preset: 'glib',
                            install_dir: parts_prefix / locale_dir)[0]
