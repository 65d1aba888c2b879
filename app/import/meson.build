# Other tools' output, with one reader for each format.
import_deps = [store_dep]
import_lib = static_library('cs-import',
  'cs-cells.c',
  'cs-import.c',
  'cs-import-bandwidthtest.c',
  'cs-import-csv.c',
  'cs-import-json.c',
  'cs-import-nsys.c',
  'cs-import-nvbandwidth.c',
  'cs-import-sets.c',
  'cs-importer.c',
  'cs-lines.c',
  'cs-tally.c',
  'cs-trace-row.c',
  dependencies: [
    import_deps,
    dependency('gio-unix-2.0', include_type: 'system'),
    cc.find_library('csv', has_headers: 'csv.h'),
  ],
)
import_dep = declare_dependency(link_with: import_lib, include_directories: '.',
                                dependencies: import_deps)
