python = find_program('python3')

# A test that cannot be built or run here still shows, as skipped: name, suite, reason.
skipped = []

subdir('support')

# Programs and scripts that need nothing special, by room. The room is their suite.
plain_tests = {
  'base': ['json-stream', 'redact', 'stats', 'units'],
  'chart': ['layout', 'navigate', 'paint', 'scale'],
  'measure': ['point', 'sampler', 'worker'],
  'runs': ['csv', 'param', 'run-file'],
  'experiments': ['comparison', 'experiments', 'figure', 'fit', 'relations', 'remedies', 'session'],
  'import': ['typed'],
  'program': ['graph', 'remedy-code', 'traces'],
}
plain_scripts = {
  'report': ['exports', 'figures', 'html'],
  'machine': ['fleet'],
  'runs': ['compare'],
  'program': ['advice', 'analyze', 'gaps', 'gate', 'cases', 'programs', 'whatif'],
  'import': ['import', 'pastes'],
  'cli': ['files', 'recorded'],
}
foreach room, names : plain_tests
  foreach name : names
    program = executable('test-' + name, room / 'test-@0@.c'.format(name),
                         dependencies: [support_dep, gpu_backend_dep])
    test(name, program, suite: name in ['session', 'worker'] ? [room, 'threads'] : room,
         kwargs: common)
  endforeach
endforeach
foreach room, names : plain_scripts
  foreach name : names
    test(name, python, args: [files(room / 'test_@0@.py'.format(name)), cli], depends: translations,
         suite: room, kwargs: common)
  endforeach
endforeach

# The command that builds a whole program in CUDA C++.
if has_cuda
  nvcc_program = [nvcc.full_path(), '-Wno-deprecated-gpu-targets', '-arch', 'sm_@0@'.format(architectures[0])]
  foreach folder : cuda_library_dirs
    nvcc_program += ['-L', folder]
  endforeach
endif

foreach room : ['gpu', 'measure', 'machine', 'experiments', 'program', 'import', 'cli', 'ui',
                'system', 'benchmarks']
  subdir(room)
endforeach

foreach entry : skipped
  test(entry[0], find_program('printf'), args: ['1..1\nok 1 # SKIP %s\n', entry[2]], suite: entry[1],
       protocol: 'tap')
endforeach
