if not can_drive_window
  skipped += [['window', 'ui', 'needs the window, Xvfb, xdotool and dbus-run-session']]
  subdir_done()
endif

# GTK's file chooser leaks, in frames that no suppression can name without a very slow unwinder.
chooser_env = test_env
chooser_env.set('LSAN_OPTIONS', 'detect_leaks=0')

foreach name : ['explore', 'files', 'first', 'import', 'recorded']
  program = executable('test-window-' + name, 'test-window-@0@.c'.format(name),
                       dependencies: [driver_dep, gpu_backend_dep])
  has_files = name in ['files', 'first']
  test('window-' + name, on_xvfb, args: [program] + (has_files ? [cli] : []), suite: 'ui',
       kwargs: common + (has_files ? {'env': chooser_env} : {}))
endforeach

atspi_dep = dependency('atspi-2', include_type: 'system', required: false)
if atspi_dep.found()
  program = executable('test-accessibility', 'test-accessibility.c',
                       dependencies: [support_dep, gpu_backend_dep, atspi_dep])
  test('accessibility', on_xvfb, args: [program, window], suite: 'ui', kwargs: common)
else
  skipped += [['accessibility', 'ui', 'needs AT-SPI']]
endif

program = executable('test-window-gpu', 'test-window-live.c', dependencies: [driver_dep, real_gpu_dep])
test('window-gpu', on_xvfb, args: program, suite: 'gpu', is_parallel: false, kwargs: common)

if not has_cuda
  subdir_done()
endif

foreach name : ['snippet-dialog', 'window-health', 'window-live']
  program = executable('test-' + name, 'test-@0@.c'.format(name),
                       dependencies: [driver_dep, fake_backend_dep])
  test(name, on_xvfb, args: [program, seed], suite: 'ui',
       kwargs: name == 'window-health' ? with_nvml : common)
endforeach

if can_connect and has_recorder
  program = executable('test-window-remote', 'test-window-remote.c',
                       dependencies: [driver_dep, fake_backend_dep])
  test('window-remote', with_sshd, args: [on_xvfb.full_path(), program, fake_agent, fake_program],
       depends: recorder, suite: 'ui', kwargs: common)
endif

program = executable('fake-copyscope', '../../ui/main.c',
                     dependencies: [ui_dep, fake_backend_dep, lsan_dep])
foreach name : ['process', 'restart']
  test(name, on_xvfb, args: [python.full_path(), files('test_@0@.py'.format(name)), program],
       suite: 'ui', kwargs: common)
endforeach

if has_recorder
  foreach name : ['program', 'trace']
    program = executable('test-window-' + name, 'test-window-@0@.c'.format(name),
                         dependencies: [driver_dep, fake_backend_dep])
    test('window-' + name, on_xvfb, args: [program, fake_program], depends: recorder, suite: 'ui',
         kwargs: common + (name == 'trace' ? {'env': chooser_env} : {}))
  endforeach
endif
