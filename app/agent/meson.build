# copyscope-agent, which is sent to machines that have only NVIDIA's driver and glibc 2.28.
if not has_cuda
  subdir_done()
endif

agent_dep = declare_dependency(sources: files('cs-program-server.c', 'main.c'),
                               dependencies: program_dep)

# The system's libraries are linked in. Those of any other prefix are sent along, as conda-forge's
# are, which have no archives but are built for an old glibc.
has_portable_agent = (is_portable and has_new_glibc and
                      cc.find_library('glib-2.0', static: true, required: false).found())
if has_portable_agent
  # Some, such as libmount, have no archive. The agent uses nothing of them, but
  # dependency(static: true) would warn.
  archives = []
  foreach flag : run_command('pkg-config', '--static', '--libs-only-l', 'libdw', 'gio-2.0', check: true).stdout().split()
    if flag not in ['-lm', '-ldl', '-lpthread', '-lrt']
      archives += cc.find_library(flag.substring(2), static: true, required: false)
    endif
  endforeach
  agent_dep = declare_dependency(
    link_whole: static_library('cs-old-glibc', 'cs-old-glibc.c', c_args: '-Wno-missing-prototypes',
                               gnu_symbol_visibility: 'hidden'),
    link_args: ['-s', '-static-libgcc'],
    dependencies: [old_symbols_dep, archives, agent_dep],
  )
else
  agent_dep = declare_dependency(link_args: '-Wl,-rpath,$ORIGIN', dependencies: agent_dep)
endif

agent = executable('copyscope-agent', dependencies: [agent_dep, gpu_backend_dep], install: true)
