if has_cuda
  program = executable('test-health', 'test-health.c', dependencies: [support_dep, fake_backend_dep])
  test('health', program, args: seed, suite: ['session', 'threads'], kwargs: with_nvml)
endif
