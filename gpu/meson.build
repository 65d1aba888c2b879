# Each name is a file in workloads/, and any kernels are the .cu file of that name in kernels/.
workloads = [
  'copy',
  'gather',
  'host-memory',
  'matrix-add',
  'new-pages',
  'outer-product',
  'overlap',
  'pieces',
  'split',
  'waiting',
]

# Meson's own CUDA language links the shared runtime and misses header changes, so nvcc is run
# directly and all host code stays C.
has_cuda = false
cuda_problem = 'nvcc was not found'
# Debian 12's own package puts CUDA 11.8 on PATH, which must not hide a newer toolkit.
foreach name : get_option('nvcc') != '' ? [get_option('nvcc')] : ['nvcc', '/usr/local/cuda/bin/nvcc']
  nvcc = find_program(name, required: get_option('cuda').disabled() ? get_option('cuda') : false)
  if nvcc.found()
    cuda_version = run_command(nvcc, '--version', check: true).stdout().split('release ')[1].split(',')[0]
    has_cuda = cuda_version.version_compare('>= 12.0')
    if has_cuda
      break
    endif
    cuda_problem = 'CUDA @0@ is older than 12.0'.format(cuda_version)
  endif
endforeach
get_option('cuda').require(has_cuda, error_message: cuda_problem +
  '. Put the nvcc of CUDA 12.0 or later on PATH, or do without a GPU: -Dcuda=disabled, which pip ' +
  'takes as --config-settings=setup-args=-Dcuda=disabled')

gpu_public = include_directories('include')
gpu_common_lib = static_library('cs-gpu-common', 'cs-case.c',
  include_directories: gpu_public, dependencies: gio_dep, implicit_include_directories: false)

# The public header. A program also links one implementation: gpu_backend_dep, or the tests' fake.
gpu_dep = declare_dependency(link_with: gpu_common_lib, include_directories: gpu_public,
                             dependencies: gio_dep)

if not has_cuda
  gpu_backend_dep = declare_dependency(
    link_with: static_library('cs-no-cuda', 'cs-no-cuda.c', dependencies: gpu_dep))
  subdir_done()
endif

# nvcc says where its toolkit is. Debian's and Ubuntu's own packages use the system's folders.
nvcc_settings = run_command(nvcc, '--dryrun', '-c', files('kernels/harness.cu'), check: true).stderr()
cuda_include_args = []
cuda_library_dirs = []
foreach word : nvcc_settings.split('"')
  if word.startswith('-I') and fs.exists(word.substring(2) / 'cuda_runtime_api.h')
    cuda_include_args = ['-isystem', word.substring(2)]
  elif word.startswith('-L') and fs.is_dir(word.substring(2))
    cuda_library_dirs += word.substring(2)
  endif
endforeach
cuda_headers_dep = declare_dependency(compile_args: cuda_include_args)

# Machine code runs on every later minor version, so one build for each major version is enough,
# except for Jetsons, which run only their own. The newest also goes in as PTX, which the driver
# compiles for GPUs that are newer still.
jetsons = [72, 87, 101, 110]
architectures = []
foreach name : get_option('gpu_architectures')
  architectures += name.to_int()
endforeach
if architectures.length() == 0
  known = run_command(nvcc, '--list-gpu-arch', check: true).stdout().split()
  foreach major : range(5, 30)
    is_covered = false
    foreach number : range(major * 10, major * 10 + 10)
      if 'compute_@0@'.format(number) in known and (number in jetsons or not is_covered)
        architectures += number
        is_covered = is_covered or number not in jetsons
      endif
    endforeach
  endforeach
endif
nvcc_args = ['-O3', '-lineinfo', '-Wno-deprecated-gpu-targets',
             '-Xcompiler', '-fPIC,-fno-exceptions,-fno-threadsafe-statics',
             '-gencode', 'arch=compute_@0@,code=compute_@0@'.format(architectures[-1])]
foreach architecture : architectures
  nvcc_args += ['-gencode', 'arch=compute_@0@,code=sm_@0@'.format(architecture)]
endforeach
if get_option('werror')
  nvcc_args += ['-Werror', 'all-warnings']
endif

kernel_names = ['harness']
foreach name : workloads
  if fs.exists('kernels' / name + '.cu')
    kernel_names += name
  endif
endforeach
kernel_objects = []
foreach name : kernel_names
  kernel_objects += custom_target(
    input: 'kernels' / name + '.cu', output: name + '.cu.o', depfile: name + '.cu.d',
    command: [nvcc, nvcc_args, '-c', '@INPUT@', '-o', '@OUTPUT@', '-MD', '-MF', '@DEPFILE@'])
endforeach

workload_sources = []
workload_list = ''
foreach name : workloads
  workload_sources += 'workloads' / name + '.c'
  workload_list += 'X(@0@)'.format(name.underscorify())
endforeach

gpu_private = include_directories('.', 'kernels')
gpu_host_lib = static_library('cs-gpu',
  'cs-cold.c', 'cs-contents.c', 'cs-cuda.c', 'cs-gpu.c', 'cs-host.c', 'cs-marks.c', 'cs-numa.c',
  'cs-nvml.c', 'cs-parallel.c', 'cs-pool.c', 'cs-round-trip.c', 'cs-staging.c', 'cs-stream-copy.c',
  'cs-timer.c', 'cs-verify.c', 'cs-workload.c',
  workload_sources,
  # Filling and checking buffers, and the CPU's side of each comparison, need the vectoriser.
  override_options: ['optimization=3'],
  c_args: '-DCS_WORKLOAD_FILES=' + workload_list,
  include_directories: gpu_private,
  dependencies: [gpu_dep, cuda_headers_dep, dependency('dl'), math_dep],
)

cudart_deps = [
  cc.find_library('cudart_static', dirs: cuda_library_dirs),
  cc.find_library('rt'), dependency('dl'), dependency('threads'),
]
gpu_backend_dep = declare_dependency(
  link_with: [gpu_host_lib, static_library('cs-kernels', kernel_objects)],
  dependencies: cudart_deps,
)
