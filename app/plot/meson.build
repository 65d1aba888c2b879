# Figures, their layout, painting and hit testing.
plot_deps = [analysis_dep, dependency('pangocairo', include_type: 'system')]
plot_lib = static_library('cs-plot',
  'cs-brush.c',
  'cs-figure.c',
  'cs-figure-bars.c',
  'cs-figure-data.c',
  'cs-figure-words.c',
  'cs-hover.c',
  'cs-label.c',
  'cs-layout.c',
  'cs-layout-axes.c',
  'cs-navigate.c',
  'cs-paint.c',
  'cs-placement.c',
  'cs-scale.c',
  'cs-shapes.c',
  'cs-theme.c',
  'cs-verdict-paint.c',
  dependencies: plot_deps,
)
plot_dep = declare_dependency(link_with: plot_lib, include_directories: '.',
                              dependencies: plot_deps)
