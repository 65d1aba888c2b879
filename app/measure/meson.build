# Sources, the worker thread and sampling. It is the only caller of gpu/.
measure_deps = [model_dep]
measure_lib = static_library('cs-measure',
  'cs-checker.c',
  'cs-device-source.c',
  'cs-job.c',
  'cs-recording-source.c',
  'cs-request.c',
  'cs-sampler.c',
  'cs-source.c',
  'cs-worker.c',
  dependencies: measure_deps,
)
measure_dep = declare_dependency(link_with: measure_lib, include_directories: '.',
                                 dependencies: measure_deps)
