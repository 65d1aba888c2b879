if not has_recorder
  skipped += [['record', 'record', 'the recorder needs the headers of CUPTI']]
  subdir_done()
endif

# Under the name that the recorder looks for first.
fake_cupti_deps = [cupti_headers_dep, dependency('dl'), dependency('threads')]
fake_cupti = shared_library('cupti', 'fake-cupti.c', soversion: 13, dependencies: fake_cupti_deps)
# With a RUNPATH, which conda-forge's GCC does not choose, LD_LIBRARY_PATH can replace it.
fake_program = executable('fake-program', 'fake-program.c', link_with: fake_cupti, c_args: '-g',
                          link_args: '-Wl,--enable-new-dtags', dependencies: dependency('threads'))
subdir('hollow')
foreach name : ['causes', 'cupti', 'keeping', 'record', 'sources']
  test(name, python, depends: [recorder, hollow_cupti], suite: 'record', kwargs: common,
       args: [files('test_@0@.py'.format(name)), cli, fake_program, get_option('b_sanitize')])
endforeach
if can_connect
  test('record-via', with_sshd, depends: [recorder, agent, fake_agent], suite: 'record', kwargs: common,
       args: [python.full_path(), files('test_via.py'), cli, fake_program, get_option('b_sanitize'),
              fake_agent])
endif

program = custom_target(input: 'programs/copies.cu', output: 'copies',
                        command: [nvcc, '-g', '-Wno-deprecated-gpu-targets', '@INPUT@', '-o', '@OUTPUT@'])
test('record-gpu', python, args: [files('test_real.py'), cli, program], depends: recorder,
     suite: 'gpu', is_parallel: false, kwargs: common)
