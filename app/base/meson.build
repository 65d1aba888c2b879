# Units, statistics, text and files. It knows nothing of copies.
base_deps = [gio_dep, math_dep]
base_folders = include_directories('.')
base_lib = static_library('cs-base',
  'cs-error.c',
  'cs-files.c',
  'cs-json-stream.c',
  'cs-locale.c',
  'cs-parts.c',
  'cs-redact.c',
  'cs-stats.c',
  'cs-table.c',
  'cs-units.c',
  dependencies: [base_deps, dependency('gio-unix-2.0', include_type: 'system')],
  include_directories: base_folders,
)
base_dep = declare_dependency(link_with: base_lib, include_directories: base_folders,
                              dependencies: base_deps)
