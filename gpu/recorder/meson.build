# The library that is loaded into a recorded program. It needs nothing but the C library.
has_recorder = false
if not has_cuda
  subdir_done()
endif

# Packages put CUPTI's headers beside cuda.h, but NVIDIA's runfile keeps them apart.
cupti_include_args = cuda_include_args
foreach line : nvcc_settings.split('\n')
  if line.startswith('#$ TOP=')
    cupti_include_args += ['-isystem', line.replace('#$ TOP=', '') / 'extras/CUPTI/include']
  endif
endforeach
cupti_headers_dep = declare_dependency(compile_args: cupti_include_args)

has_recorder = cc.check_header('cupti.h', dependencies: cupti_headers_dep)
if not has_recorder
  warning('The CUDA toolkit has no usable cupti.h, so this build cannot record programs.',
          'Install its CUPTI (cuda-cupti-dev-@0@ from NVIDIA,'.format(cuda_version.replace('.', '-')),
          'libcupti-dev from Debian or Ubuntu, cuda-cupti-dev from conda-forge),',
          'then delete the build folder and build again.')
  subdir_done()
endif

recorder = shared_module('copyscope-recorder',
  'cs-calls.c',
  'cs-contents.c',
  'cs-cupti.c',
  'cs-nvtx.c',
  'cs-python.c',
  'cs-queue.c',
  'cs-recorder.c',
  'cs-stack.c',
  'cs-staging.c',
  'cs-stretches.c',
  c_args: '-D_GNU_SOURCE',
  link_args: '-Wl,-z,nodelete',
  gnu_symbol_visibility: 'hidden',
  include_directories: gpu_public,
  dependencies: [cupti_headers_dep, dependency('dl'), dependency('threads'), old_symbols_dep],
  install: true,
  install_dir: parts_prefix / private_dir,
)
