# Sources, the worker thread, sampling, and the connection to an agent. It is the only caller of gpu/.
measure_deps = [base_dep, gpu_dep]
measure_folders = include_directories('.', 'remote')
measure_lib = static_library('cs-measure',
  'cs-device-source.c',
  'cs-fields.c',
  'cs-job.c',
  'cs-point.c',
  'cs-provenance.c',
  'cs-request.c',
  'cs-sampler.c',
  'cs-source.c',
  'cs-worker.c',
  'remote/cs-bootstrap.c',
  'remote/cs-child.c',
  'remote/cs-connection.c',
  'remote/cs-streams.c',
  'remote/cs-validate.c',
  'remote/cs-wire.c',
  dependencies: [measure_deps, dependency('zlib', include_type: 'system')],
  include_directories: measure_folders,
)
measure_dep = declare_dependency(link_with: measure_lib, include_directories: measure_folders,
                                 dependencies: measure_deps)
