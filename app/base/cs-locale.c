#include "cs-locale.h"

#include "cs-parts.h"

#include <glib/gi18n.h>
#include <locale.h>

void
cs_locale_init(void)
{
  const char *folder = g_getenv("COPYSCOPE_LOCALE_DIR");
  g_autofree char *installed = cs_find_part("", (const char *const[]){CS_LOCALE_DIR, NULL});

  setlocale(LC_ALL, "");
  bindtextdomain(GETTEXT_PACKAGE, folder ? folder : installed);
  bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
  textdomain(GETTEXT_PACKAGE);
}
