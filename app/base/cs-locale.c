#include "cs-locale.h"

#include <glib/gi18n.h>
#include <locale.h>

void
cs_locale_init(void)
{
  const char *folder = g_getenv("COPYSCOPE_LOCALE_DIR");

  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, folder ? folder : CS_LOCALE_DIR);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}
