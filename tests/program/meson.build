if get_option('fuzzing')
  executable('fuzz-trace', 'test-traces.c', c_args: '-DFUZZING', link_args: '-fsanitize=fuzzer',
             dependencies: [support_dep, gpu_backend_dep])
endif

subdir('record')
