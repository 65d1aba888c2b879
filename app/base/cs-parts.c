#include "cs-parts.h"

char *
cs_find_part(const char *name, const char *const *folders)
{
  g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
  g_autofree char *home = g_path_get_dirname(program ? program : "/");

  for (; *folders; folders++) {
    g_autofree char *folder = g_canonicalize_filename(*folders, home);
    g_autofree char *path = g_build_filename(folder, name, NULL);

    if (g_file_test(path, G_FILE_TEST_EXISTS))
      return g_steal_pointer(&path);
  }
  return NULL;
}
