test('peers', python, args: [files('test_peers.py'), cli], suite: 'benchmarks', kwargs: common)
test('real-table', python, args: [files('test_real_table.py'), cli], suite: 'benchmarks',
     kwargs: common)

if has_cuda
  executable('plain-copies', 'plain-copies.c', override_options: ['optimization=3'],
             dependencies: [cuda_headers_dep, cudart_deps])
  custom_target(input: 'plain-causes.cu', output: 'plain-causes', build_by_default: true,
                command: [nvcc_program, '-O3', '@INPUT@', '-o', '@OUTPUT@'])

  program = custom_target(
    input: 'remedies.cu', output: 'remedies-cuda', depfile: 'remedies-cuda.d', build_by_default: true,
    command: [nvcc_program, '-O2', '-std=c++17', '-I', meson.project_source_root() / 'data/remedies',
              '@INPUT@', '-o', '@OUTPUT@', '-MD', '-MF', '@DEPFILE@'])
  test('remedies-gpu', python, args: [files('remedies.py'), program, '--check'], suite: 'gpu',
       is_parallel: false, kwargs: common)
  benchmark('remedies', python, args: [files('remedies.py'), program], timeout: 600)
endif

if can_drive_window
  watches = ['-Wl,--wrap=cs_gpu_open', '-Wl,--wrap=cs_gpu_close', '-Wl,--wrap=cs_gpu_measure']
  bench_window_lib = static_library('bench-window',
    'bench-window.c',
    'gpu-watch.c',
    'latency.c',
    'pointer.c',
    'probe.c',
    dependencies: driver_dep.partial_dependency(compile_args: true, includes: true),
  )
  bench_window_dep = declare_dependency(link_whole: bench_window_lib, link_args: watches,
                                        dependencies: driver_dep)

  program = executable('bench-window', dependencies: [bench_window_dep, gpu_backend_dep])
  benchmark('window', on_xvfb, args: program, timeout: 600)

  program = executable('bench-timeline', 'bench-timeline.c', 'probe.c',
                       dependencies: [driver_dep, gpu_backend_dep])
  benchmark('timeline', on_xvfb, args: program, timeout: 600)

  program = executable('bench-start', 'bench-start.c', 'probe.c',
                       dependencies: [driver_dep, gpu_backend_dep])
  benchmark('start', on_xvfb, args: program)

  # Its CPU does the GPU's work, so it only shows that the benchmark runs.
  if has_cuda
    executable('fake-bench-window', dependencies: [bench_window_dep, fake_backend_dep])
  endif
endif

if has_cuda
  benchmark('remote', executable('bench-remote', 'bench-remote.c',
                                 dependencies: [support_dep, gpu_backend_dep]),
            env: {'COPYSCOPE_AGENT': agent.full_path()}, depends: agent, timeout: 600)
  executable('fake-bench-remote', 'bench-remote.c', dependencies: [support_dep, fake_backend_dep])
endif
benchmark('fleet', python, args: [files('bench_fleet.py'), cli], env: test_env)

benchmark('import', executable('bench-import', 'bench-import.c', dependencies: properties_dep),
          timeout: 600)
benchmark('show', python, args: [files('bench_show.py'), cli], timeout: 600,
          env: {'PYTHONPATH': meson.project_source_root() / 'tests/support'})
benchmark('trace', python, args: [files('trace_speed.py'), cli], timeout: 600)
benchmark('waits', python, args: [files('bench_waits.py'), cli, has_recorder ? fake_program : []],
          depends: has_recorder ? recorder : [], timeout: 600)
