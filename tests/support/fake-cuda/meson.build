cpu_kernels = []
foreach name : kernel_names
  cpu_kernels += fs.copyfile(meson.project_source_root() / 'gpu/kernels' / name + '.cu', name + '.c')
endforeach

cpu_kernels_lib = static_library('fake-kernels', cpu_kernels,
  c_args: ['-include', 'fake-device.h', '-Wno-missing-prototypes', '-fno-strict-aliasing'],
  include_directories: gpu_private,
  dependencies: cuda_headers_dep,
)
fake_lib = static_library('fake-cuda', 'fake-devices.c', 'fake-streams.c',
  'fake-remedies.c',
  include_directories: gpu_private,
  dependencies: [gio_dep, cuda_headers_dep],
)
fake_backend_dep = declare_dependency(link_with: [gpu_host_lib, cpu_kernels_lib, fake_lib],
                                      include_directories: '.')
