# Pure functions from figures to conclusions.
analysis_deps = [model_dep]
analysis_lib = static_library('cs-analysis',
  'cs-columns.c',
  'cs-comparison.c',
  'cs-curves.c',
  'cs-explain.c',
  'cs-finding.c',
  'cs-fit.c',
  'cs-pairing.c',
  'cs-reading.c',
  'cs-trace.c',
  'cs-verdict.c',
  'cs-verdict-copies.c',
  'cs-verdict-link.c',
  'cs-verdict-surroundings.c',
  dependencies: analysis_deps,
)
analysis_dep = declare_dependency(link_with: analysis_lib, include_directories: '.',
                                  dependencies: analysis_deps)
