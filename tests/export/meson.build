test('exports', python, args: [files('test_exports.py'), cli], suite: 'export',
     depends: translations, kwargs: common)
