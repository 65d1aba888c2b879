#include "cs-redact.h"

#include <stdlib.h>

/* Commands */

static gboolean
is_file(const char *word, const char *folder, GFileTest test)
{
  g_autofree char *path = g_canonicalize_filename(word, folder);

  return !strchr(word, '=') && g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_file_test(path, test);
}

static gboolean
is_program(const char *word, const char *folder)
{
  g_autofree char *found = strchr(word, '/') ? g_strdup(word) : g_find_program_in_path(word);

  return found && !g_str_has_suffix(found, "/env") &&
         is_file(found, folder, G_FILE_TEST_IS_EXECUTABLE);
}

static gboolean
is_script(const char *word, const char *folder)
{
  return (g_str_has_suffix(word, ".py") || g_str_has_suffix(word, ".sh")) &&
         is_file(word, folder, G_FILE_TEST_EXISTS);
}

char *
cs_redact_command(const char *const *words, const char *folder)
{
  while (*words && !is_program(*words, folder))
    words++;
  if (!*words)
    return g_strdup("");

  g_autofree char *program = g_filename_display_basename(*words);
  const char *const *word = words;
  while (*word && !is_script(*word, folder))
    word++;

  g_autofree char *script = *word && word > words ? g_filename_display_basename(*word) : NULL;
  return g_strjoin(" ", program, script, NULL);
}

/* Paths */

/* The rest of the path, or NULL. The root holds everything, and so does not count. */
static const char *
below(const char *path, const char *folder)
{
  gsize length = folder ? strlen(folder) : 0;

  return length > 1 && g_str_has_prefix(path, folder) && path[length] == '/' ? path + length + 1
                                                                             : NULL;
}

char *
cs_redact_path(const char *path, const char *folder)
{
  const char *package = g_strrstr(path, "-packages/");

  if (!g_path_is_absolute(path))
    return g_strdup(path);
  if (package)
    return g_strdup(package + strlen("-packages/"));

  g_autofree char *home = g_canonicalize_filename(g_get_home_dir(), NULL);
  g_autofree char *real_home = realpath(home, NULL);
  const char *in_home = below(path, home) ? below(path, home) : below(path, real_home);
  const char *in_folder = below(path, folder);

  /* From a folder above the home, the path would spell that out. */
  if (in_home && (!in_folder || in_home > in_folder))
    return g_strconcat("~/", in_home, NULL);
  return g_strdup(in_folder ? in_folder : path);
}

/* Labels */

static gboolean
redact_part(const GMatchInfo *match, GString *label, gpointer data)
{
  g_autofree char *path = g_match_info_fetch_named(match, "path");
  g_autofree char *shown = path && *path ? cs_redact_path(path, NULL) : g_strdup("…");

  g_string_append(label, shown);
  return FALSE;
}

char *
cs_redact_label(const char *label)
{
  static const char pattern[] =
      "(?<!\\w)(\"[^\"]*\"|'[^']*')|"
      "(=|://|(?i:bearer|(token|password|secret|key)\\s*:))\\s*\\K(\"[^\"]*\"|'[^']*'|[^\\s,)]+)|"
      "(?<![\\w.])(?<path>/[^\\s,)]+)";
  static GRegex *regex;

  if (g_once_init_enter(&regex))
    g_once_init_leave(&regex, g_regex_new(pattern, 0, 0, NULL));
  return g_regex_replace_eval(regex, label, -1, 0, 0, redact_part, NULL, NULL);
}

/* Source code. Each skip_ function returns the end of what begins at `p`. */

static const char *
skip_past(const char *p, const char *end)
{
  const char *found = strstr(p, end);

  return found ? found + strlen(end) : p + strlen(p);
}

/* The letters and digits before a quote: its prefix, or a number that it divides. */
static const char *
find_prefix(const char *text, const char *quote)
{
  while (quote > text && (g_ascii_isalnum(quote[-1]) || quote[-1] == '_'))
    quote--;
  return quote;
}

/* Python's formatted strings have code in braces, which may have strings with the same quotes. */
static const char *
skip_string(const char *p, gboolean is_python, gboolean is_formatted)
{
  gsize length = is_python && p[1] == *p && p[2] == *p ? 3 : 1;
  const char *quote = p;
  int depth = 0;

  for (p += length; *p && (*p != '\n' || length == 3 || depth > 0); p++) {
    if (depth == 0 && strncmp(p, quote, length) == 0)
      return p + length;
    if ((*p == '\\' && p[1] && !strchr("{}", p[1])) || (depth == 0 && *p == '{' && p[1] == '{'))
      p += 1 + (p[1] == '\r' && p[2] == '\n');
    else if (is_formatted)
      depth = MAX(depth + (*p == '{') - (*p == '}'), 0);
  }
  return p;
}

/* R"end(…)end" */
static const char *
skip_raw_string(const char *p)
{
  g_autofree char *end = g_strdup_printf(")%.*s\"", (int)strcspn(p + 1, "(\n"), p + 1);

  return skip_past(p, end);
}

static const char *
skip_literal(const char *text, const char *p, gboolean is_python)
{
  const char *prefix = *p == '"' || *p == '\'' ? find_prefix(text, p) : NULL;

  if (!prefix || (!is_python && *p == '\'' && g_ascii_isdigit(*prefix)))
    return p;
  if (!is_python && *p == '"' && p > prefix && p[-1] == 'R')
    return skip_raw_string(p);
  return skip_string(p, is_python,
                     is_python && p - prefix <= 2 &&
                         strspn(prefix, "rRfFtT") == (gsize)(p - prefix) &&
                         strcspn(prefix, "fFtT\"'") < (gsize)(p - prefix));
}

static const char *
skip_comment(const char *p, gboolean is_python)
{
  if (!is_python && g_str_has_prefix(p, "/*"))
    return skip_past(p + 2, "*/");
  return g_str_has_prefix(p, is_python ? "#" : "//") ? p + strcspn(p, "\n") : p;
}

char *
cs_redact_source(const char *text, const char *path)
{
  static const char harmless_strings[] =
      "^(['\"])((cuda|gpu|cpu|meta|device|pinned_host)(:\\d{1,3}|:\\{\\w+\\})?|"
      "(b?float|u?int|complex)\\d{0,3}|bool|half|double|long|[<>]?[fiu]\\d)?\\1$";
  g_autofree char *name = g_path_get_basename(path);
  gboolean is_python = g_str_has_suffix(name, ".py") || !strchr(name, '.');

  if (!is_python &&
      !g_regex_match_simple("\\.([ch](c|h|pp|xx|\\+\\+)?|cuh?|inl)$", name, G_REGEX_RAW, 0))
    return NULL;

  g_autoptr(GRegex) harmless = g_regex_new(harmless_strings, G_REGEX_RAW, 0, NULL);
  GString *kept = g_string_new(NULL);
  for (const char *p = text; *p;) {
    const char *end = skip_literal(text, p, is_python);

    if (end > p) {
      g_autofree char *literal = g_strndup(p, (gsize)(end - p));

      g_string_append(kept, g_regex_match(harmless, literal, 0, NULL) ? literal : "\"…\"");
    } else if ((end = skip_comment(p, is_python)) == p) {
      g_string_append_c(kept, *p++);
    }
    for (; p < end; p++)
      g_string_append(kept, *p == '\n' ? "\n" : "");
  }
  return g_string_free(kept, FALSE);
}
