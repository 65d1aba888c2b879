test('manuals', python, suite: 'system', kwargs: common,
     args: [files('test_manuals.py'), cli, man_pages['copyscope-cli'],
            has_window ? [window, man_pages['copyscope']] : []])

test('completion', python, suite: 'system', kwargs: common,
     args: [files('test_completion.py'), cli, completion])

if has_window
  test('desktop', python, suite: 'system', kwargs: common,
       args: [files('test_desktop.py'), cli, desktop_file, metainfo, mime_type, icons])
endif

foreach name : ['examples', 'rooms']
  test(name, python, args: [files('test_@0@.py'.format(name)), cli], suite: 'system', kwargs: common)
endforeach

if has_cuda
  test('promises', python, args: [files('test_promises.py'), fake_cli], suite: 'system',
       kwargs: common)
endif

if has_cuda and has_portable_agent
  test('agent', python, args: [files('test_agent.py'), agent, has_recorder ? recorder : agent], suite: 'system', kwargs: common)
endif

# It makes builds of its own, so a sanitizer would add nothing.
if has_recorder and get_option('b_sanitize') == 'none'
  test('toolkit', python, suite: 'system', kwargs: common,
       args: [files('test_toolkit.py'), nvcc.full_path(), cc.cmd_array(), cupti_include_args])
endif
