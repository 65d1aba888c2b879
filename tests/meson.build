test_env = environment({
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'GSETTINGS_SCHEMA_DIR': meson.project_build_root() / 'data/settings',
  'G_DEBUG': 'gc-friendly',
  'G_SLICE': 'always-malloc',
  'LC_ALL': 'C.UTF-8',
  'PYTHONDONTWRITEBYTECODE': '1',
  'PYTHONPATH': meson.current_source_dir(),
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'lsan.supp',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
  # CUDA maps memory where AddressSanitizer would guard.
  'ASAN_OPTIONS': 'protect_shadow_gap=0',
})
# Later versions take GDK_DISABLE, which on-xvfb sets, and complain of this value.
if has_window and gtk_dep.version().version_compare('< 4.16')
  test_env.set('GDK_DEBUG', 'gl-disable')
endif
common = {'env': test_env, 'protocol': 'tap', 'timeout': 900}

python = find_program('python3')
support_dep = declare_dependency(
  link_with: static_library('test-support', 'support.c', dependencies: experiments_dep),
  include_directories: '.',
  dependencies: experiments_dep,
)
real_gpu_dep = declare_dependency(compile_args: '-DREAL_GPU', dependencies: gpu_backend_dep)

# A test that cannot be built or run here still shows, as skipped: name, suite, reason.
skipped = []

foreach name : ['csv', 'experiments', 'figure', 'fit', 'layout', 'navigate', 'paint', 'param', 'point',
                'run-file', 'sampler', 'scale', 'session', 'stats', 'units', 'worker']
  program = executable('test-' + name, 'unit/test-@0@.c'.format(name),
                       name in ['session', 'worker'] ? 'unit/gate.c' : [],
                       dependencies: [support_dep, io_dep, gpu_backend_dep])
  test(name, program, suite: 'unit', kwargs: common)
endforeach

test('cli-recorded', python, args: [files('cli/test_recorded.py'), cli], suite: 'cli', kwargs: common)

test('cli-exports', python, args: [files('cli/test_exports.py'), cli], suite: 'cli',
     depends: translations, kwargs: common)

program = executable('test-measure-gpu', 'cuda/test-measure.c',
                     dependencies: [support_dep, real_gpu_dep])
test('measure-gpu', program, suite: 'gpu', is_parallel: false, kwargs: common)

if has_cuda
  subdir('fake-cuda')
  foreach name : ['measure', 'sampling', 'faults']
    program = executable('test-' + name, 'cuda/test-@0@.c'.format(name),
                         include_directories: gpu_private,
                         dependencies: [support_dep, fake_backend_dep, cuda_headers_dep])
    test(name, program, suite: 'cuda', kwargs: common)
  endforeach

  program = executable('fake-copyscope-cli', dependencies: [cli_dep, fake_backend_dep])
  test('cli-measured', python, args: [files('cli/test_measured.py'), program], suite: 'cli',
       kwargs: common)
else
  skipped += [['fake-runtime', 'cuda', 'the fake runtime needs the headers of a CUDA toolkit']]
endif

can_drive_window = has_window
foreach name : ['Xvfb', 'xdotool', 'dbus-run-session', 'dbus-send']
  can_drive_window = can_drive_window and find_program(name, required: false).found()
endforeach

if can_drive_window
  on_xvfb = find_program('ui/on-xvfb')
  driver_dep = declare_dependency(
    link_with: static_library('test-driver', 'ui/driver.c', dependencies: [support_dep, ui_dep]),
    dependencies: [support_dep, ui_dep],
  )

  # GTK's file chooser leaks, in frames that no suppression can name without a very slow unwinder.
  chooser_env = test_env
  chooser_env.set('LSAN_OPTIONS', 'detect_leaks=0')

  foreach name : ['recorded', 'explore', 'files']
    program = executable('test-window-' + name, 'ui/test-window-@0@.c'.format(name),
                         dependencies: [driver_dep, gpu_backend_dep])
    test('window-' + name, on_xvfb, args: program, suite: 'ui',
         kwargs: common + (name == 'files' ? {'env': chooser_env} : {}))
  endforeach

  atspi_dep = dependency('atspi-2', include_type: 'system', required: false)
  if atspi_dep.found()
    program = executable('test-accessibility', 'ui/test-accessibility.c',
                         dependencies: [support_dep, atspi_dep])
    test('accessibility', on_xvfb, args: [program, window], suite: 'ui', kwargs: common)
  else
    skipped += [['accessibility', 'ui', 'needs AT-SPI']]
  endif

  program = executable('test-window-gpu', 'ui/test-window-live.c',
                       dependencies: [driver_dep, real_gpu_dep])
  test('window-gpu', on_xvfb, args: program, suite: 'gpu', is_parallel: false, kwargs: common)

  if has_cuda
    program = executable('test-window-live', 'ui/test-window-live.c',
                         dependencies: [driver_dep, fake_backend_dep])
    test('window-live', on_xvfb, args: program, suite: 'ui', kwargs: common)

    program = executable('fake-copyscope', '../ui/main.c', dependencies: [ui_dep, fake_backend_dep])
    test('window-process', on_xvfb, args: [python.full_path(), files('ui/test_process.py'), program],
         suite: 'ui', kwargs: common)
  endif
else
  skipped += [['window', 'ui', 'needs the window, Xvfb, xdotool and dbus-run-session']]
endif

subdir('benchmarks')
subdir('remedies')
subdir('check')
subdir('import')
subdir('fuzz')
subdir('benchmarks/import')
subdir('desktop')

foreach entry : skipped
  test(entry[0], find_program('printf'), args: ['1..1\nok 1 # SKIP %s\n', entry[2]], suite: entry[1],
       protocol: 'tap')
endforeach
