# A report as data, and a writer for each format.
report_deps = [chart_dep, dependency('json-glib-1.0', version: '>= 1.6', include_type: 'system')]
report_folders = include_directories('.')
report_lib = static_library('cs-report',
  'cs-csv.c',
  'cs-document.c',
  'cs-format.c',
  'cs-html.c',
  'cs-json.c',
  'cs-latex.c',
  'cs-pdf.c',
  'cs-text.c',
  include_directories: report_folders,
  dependencies: report_deps,
)
report_dep = declare_dependency(link_with: report_lib, include_directories: report_folders,
                                dependencies: report_deps)
