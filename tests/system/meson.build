test('manuals', python, suite: 'system', kwargs: common,
     args: [files('test_manuals.py'), cli, man_pages['copyscope-cli'],
            has_window ? [window, man_pages['copyscope']] : []])

test('completion', python, suite: 'system', kwargs: common,
     args: [files('test_completion.py'), cli, completion])

if has_window
  test('desktop', python, suite: 'system', kwargs: common,
       args: [files('test_desktop.py'), cli, desktop_file, metainfo, mime_type, icons])
endif
