# Other tools' output, with one reader for each format.

# Each name is a file in readers/. They are asked in this order, and `table`, which guesses, is last.
readers = ['json', 'csv', 'nsys-stats', 'nsys-summary', 'bandwidthtest', 'nvbandwidth',
           'pytorch-table', 'table']

reader_sources = []
reader_list = ''
foreach name : readers
  reader_sources += 'readers' / name + '.c'
  reader_list += 'X(@0@)'.format(name.underscorify())
endforeach

import_deps = [program_dep]
import_folders = include_directories('.')
import_lib = static_library('cs-import',
  'cs-answers.c',
  'cs-cells.c',
  'cs-import-sets.c',
  'cs-import.c',
  'cs-lines.c',
  'cs-reader.c',
  'cs-tally.c',
  'readers/phrase.c',
  reader_sources,
  c_args: '-DCS_READER_FILES=' + reader_list,
  dependencies: [import_deps, dependency('gio-unix-2.0', include_type: 'system')],
  include_directories: import_folders,
)
import_dep = declare_dependency(link_with: import_lib, include_directories: import_folders,
                                dependencies: import_deps)
