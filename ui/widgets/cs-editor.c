#include "cs-editor.h"

#include "cs-dialogs.h"

#include <glib/gi18n.h>

/* The arguments that take a known editor to a line; NULL for any other. */
static GStrv
make_command(const char *editor, const char *path, guint line)
{
  static const char *const with_colon[] = {"code", "codium", "cursor", NULL};
  static const char *const with_plus[] = {"emacs", "geany", "gedit", "gvim", "pluma", "xed", NULL};
  g_autofree char *name = g_path_get_basename(editor);
  g_autofree char *place = g_strdup_printf("%s:%u", path, line);
  g_autofree char *jump = g_strdup_printf("+%u", line);

  if (g_strv_contains(with_colon, name))
    return g_strdupv((char *[]){(char *)editor, (char *)"--goto", place, NULL});
  if (g_strv_contains(with_plus, name))
    return g_strdupv((char *[]){(char *)editor, jump, (char *)path, NULL});
  return NULL;
}

void
cs_edit_file(GtkWindow *window, const char *path, guint line)
{
  g_autoptr(GAppInfo) editor = g_app_info_get_default_for_type("text/plain", FALSE);
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_auto(GStrv) command =
      editor ? make_command(g_app_info_get_executable(editor), path, line) : NULL;
  g_autoptr(GError) error = NULL;

  if (!editor)
    cs_toast(window, _("This desktop has no text editor. Choose one in its settings."));
  else if (command
               ? !g_spawn_async(NULL, command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, &error)
               : !g_app_info_launch(editor, &(GList){file}, NULL, &error))
    cs_show_error(window, _("Could Not Open"), error);
}
