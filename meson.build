project('copyscope', 'c',
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

fs = import('fs')
gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

application_id = 'io.github.copyscope.CopyScope'
schema_dir = get_option('prefix') / get_option('datadir') / 'glib-2.0/schemas'

# Where the command line finds its parts, from the prefix. A wheel has one folder for all that is not
# a program, and pip puts its contents in the prefix.
private_dir = get_option('libdir') / 'copyscope'
locale_dir = get_option('localedir')
parts_prefix = ''
if get_option('wheel')
  # "pip install --target" would drop a folder named lib.
  private_dir = 'libexec/copyscope'
  parts_prefix = get_option('datadir')
  missing = run_command('build-aux/install-packages', '--missing', 'base', check: true).stdout().strip()
  if missing != ''
    error('Install these packages, as Debian names them, and try again:', missing + '.',
          'Without root, build-aux/make-wheel in a clone fetches all that it needs.')
  endif
endif

add_project_arguments(
  '-DCS_APPLICATION_ID="@0@"'.format(application_id),
  '-DCS_VERSION="@0@"'.format(meson.project_version()),
  '-DCS_LOCALE_DIR="@0@"'.format('..' / locale_dir),
  '-DCS_PRIVATE_DIR="@0@"'.format('..' / private_dir),
  '-DGETTEXT_PACKAGE="copyscope"',
  '-DG_LOG_DOMAIN="CopyScope"',
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  cc.get_supported_arguments(
    '-Wformat=2', '-Wmissing-prototypes', '-Wshadow', '-Wstrict-prototypes', '-Wundef', '-Wvla',
    '-Wno-missing-field-initializers', '-Wno-unused-parameter',
  ),
  language: 'c',
)

if get_option('fuzzing')
  if not cc.has_argument('-fsanitize=fuzzer-no-link')
    error('-Dfuzzing=true needs clang. Set CC=clang.')
  endif
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
  add_project_link_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

gio_dep = dependency('gio-2.0', version: '>= 2.74', include_type: 'system')
math_dep = cc.find_library('m')
gtk_dep = dependency('gtk4', version: '>= 4.8', include_type: 'system',
                     required: get_option('window'))
adwaita_dep = dependency('libadwaita-1', version: '>= 1.2', include_type: 'system',
                         required: get_option('window'))
has_window = gtk_dep.found() and adwaita_dep.found()

# The agent and the recorder are sent to machines whose glibc may be as old as 2.28. A sanitizer's
# runtime needs this machine's own libraries.
is_portable = get_option('b_sanitize') == 'none' and not get_option('fuzzing')
has_new_glibc = cc.get_define('__GLIBC_MINOR__', prefix: '#include <features.h>').to_int() > 28
old_symbols_dep = []
if is_portable and has_new_glibc
  glibc = []
  foreach name : ['libc.so.6', 'libm.so.6']
    glibc += run_command(cc.cmd_array(), '-print-file-name=' + name, check: true).stdout().strip()
  endforeach
  old_symbols_dep = declare_dependency(
    sources: custom_target(output: 'old-symbols.S', capture: true,
                           command: [find_program('build-aux/old-symbols'), glibc]),
    # Until 2.34 the last three were libraries of their own.
    link_args: '-Wl,--push-state,--no-as-needed,-lm,-l:libpthread.so.0,-l:libdl.so.2,-l:librt.so.1,--pop-state',
  )
endif

subdir('gpu')
subdir('gpu/recorder')
subdir('data')
subdir('app')
if has_window
  subdir('data/settings')
  subdir('ui')
endif
subdir('po')
if get_option('tests')
  subdir('tests')
endif

summary({
  'CUDA': has_cuda ? cuda_version : 'none: saved runs only',
  'Recorder': has_recorder,
  'Window': has_window,
}, bool_yn: true)
