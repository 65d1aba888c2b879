#include "cs-remedy-code.h"

#include <glib/gi18n.h>

/* The marked lines of the examples in data/remedies. */
static const struct {
  const char *cause_id;
  CsDirection direction;
  CsLibrary library;
  CsRemedyCode code;
} codes[] = {
#include "cs-remedy-table.h"
};

/* In the order in which they are shown. */
static const struct {
  gsize offset;
  const char *label;
} parts[] = {
    {offsetof(CsRemedyCode, imports), N_("At the top")},
    {offsetof(CsRemedyCode, once), N_("Once, before the loop, for the largest copy")},
    {offsetof(CsRemedyCode, before), N_("Before the loop")},
    {offsetof(CsRemedyCode, each), N_("In place of the copy")},
    {offsetof(CsRemedyCode, step), N_("In the loop")},
    {offsetof(CsRemedyCode, later), N_("As late as possible, but before the next copy")},
    {offsetof(CsRemedyCode, after), N_("After the loop")},
};

static const char *
get_part(const CsRemedyCode *code, gsize index)
{
  return G_STRUCT_MEMBER(const char *, code, parts[index].offset);
}

const CsRemedyCode *
cs_remedy_code_find(const char *cause_id, CsDirection direction, CsLibrary library)
{
  for (gsize i = 0; i < G_N_ELEMENTS(codes); i++)
    if (g_str_equal(codes[i].cause_id, cause_id) && codes[i].direction == direction &&
        codes[i].library == library)
      return &codes[i].code;
  return NULL;
}

char *
cs_remedy_code_write(const CsRemedyCode *code, CsLibrary library)
{
  GString *text = g_string_new(NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
    if (get_part(code, i))
      g_string_append_printf(text, "%s%s %s\n%s", text->len ? "\n" : "",
                             cs_library_comment_mark(library), _(parts[i].label),
                             get_part(code, i));
  return g_string_free(text, FALSE);
}

/* A comment would swallow the rest of the line, so it follows the code as a sentence. */
static void
append_joined(GString *text, const char *part)
{
  g_auto(GStrv) lines = g_strsplit(part, "\n", 0);
  g_autoptr(GString) comments = g_string_new(NULL);
  gboolean has_semicolons = g_str_has_suffix(part, ";") || g_str_has_suffix(part, "\n}");
  const char *joint = "";

  g_string_append_c(text, '`');
  for (char **line = lines; *line; line++)
    if (g_str_has_prefix(g_strchug(*line), "# ") || g_str_has_prefix(*line, "// ")) {
      g_string_append(comments, strchr(*line, ' '));
    } else if (**line) {
      g_string_append_printf(text, "%s%s", joint, *line);
      joint = has_semicolons ? " " : "; ";
    }
  g_string_append_printf(text, "`.%s", comments->str);
}

char *
cs_remedy_code_write_line(const CsRemedyCode *code)
{
  g_autoptr(GString) text = g_string_new(NULL);

  for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
    const char *part = get_part(code, i);

    if (!part)
      continue;
    if (strstr(part, ":\n"))
      return NULL;
    g_string_append_printf(text, "%s%s: ", text->len ? " " : "", parts[i].label);
    append_joined(text, part);
  }
  return g_strdup(text->str);
}
