# What an experiment is, a run of it, its file, and comparing two.
runs_deps = [machine_dep]
runs_folders = include_directories('.', 'compare', 'file')
runs_lib = static_library('cs-runs',
  'cs-curve-request.c',
  'cs-experiment.c',
  'cs-method.c',
  'cs-param.c',
  'cs-replay-source.c',
  'cs-run-csv.c',
  'cs-run.c',
  'cs-saved-checks.c',
  'cs-saved-view.c',
  'cs-sweep.c',
  'cs-verdict-pasted.c',
  'compare/cs-comparison-pairs.c',
  'compare/cs-comparison-report.c',
  'compare/cs-comparison-words.c',
  'compare/cs-comparison.c',
  'file/cs-intervals-json.c',
  'file/cs-json-fields.c',
  'file/cs-run-file.c',
  'file/cs-run-json.c',
  'file/cs-view-json.c',
  dependencies: runs_deps,
  include_directories: runs_folders,
)

pack_builtin = executable('pack-builtin', 'file/pack-builtin.c', link_with: runs_lib,
                          dependencies: runs_deps)
builtin_packed = custom_target(input: builtin_run, output: 'builtin.packed',
                               command: [pack_builtin, '@INPUT@', '@OUTPUT@'])
builtin_lib = static_library('cs-builtin',
  'file/cs-builtin.c',
  gnome.compile_resources('builtin-resource', 'file/builtin.gresource.xml', c_name: 'cs_builtin',
                          dependencies: builtin_packed),
  dependencies: runs_deps,
)
runs_dep = declare_dependency(link_with: [builtin_lib, runs_lib], include_directories: runs_folders,
                              dependencies: runs_deps)
