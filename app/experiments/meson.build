# The questions, their figures, and the session that the sliders drive. Only questions/ knows an
# experiment's or a series' name.

# Each name is a file in questions/. The window and `list` show them in this order.
experiments = ['transfer', 'matrix-add', 'timing', 'loop', 'copy-kernel', 'deinterlace',
               'small-copies', 'host-memory', 'waiting', 'overlap']

experiment_sources = []
experiment_list = ''
foreach name : experiments
  experiment_sources += 'questions' / name + '.c'
  experiment_list += 'X(@0@)'.format(name.underscorify())
endforeach

experiments_deps = [runs_dep]
experiments_folders = include_directories('.', 'figure', 'questions', 'session')
experiments_lib = static_library('cs-experiments',
  'cs-columns.c',
  'cs-changes.c',
  'cs-curves.c',
  'cs-experiments.c',
  'cs-explain.c',
  'cs-fit.c',
  'cs-import-summary.c',
  'cs-own-numbers.c',
  'cs-pdf-report.c',
  'cs-reading.c',
  'cs-summary.c',
  'figure/cs-comparison-figure.c',
  'figure/cs-experiment-figure.c',
  'figure/cs-figure-bars.c',
  'figure/cs-figure-cards.c',
  'figure/cs-figure-data.c',
  'figure/cs-figure-guides.c',
  'figure/cs-figure-lanes.c',
  'figure/cs-figure-words.c',
  'figure/cs-timeline.c',
  'questions/cs-block-size.c',
  'questions/cs-phrases.c',
  'questions/cs-remedies.c',
  'session/cs-lab.c',
  'session/cs-reference-list.c',
  'session/cs-session.c',
  'session/cs-source-item.c',
  experiment_sources,
  c_args: '-DCS_EXPERIMENT_FILES=' + experiment_list,
  include_directories: experiments_folders,
  dependencies: experiments_deps,
)
experiments_dep = declare_dependency(link_with: experiments_lib, include_directories: experiments_folders,
                                     dependencies: experiments_deps)
