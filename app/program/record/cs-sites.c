#include "cs-sites.h"

#include "cs-frames.h"
#include "cs-libraries.h"
#include "cs-redact.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <glib/gstdio.h>
#include <stdlib.h>

#define MAX_SOURCE_LINE 200
#define MAX_CALLERS 2
#define N_INNER_FRAMES 2
#define RECORDER "/libcopyscope-recorder"

typedef struct {
  CsText path;
  GPtrArray *lines; /* none where they may not be those that ran */
} Source;

struct CsSites {
  CsTrace *trace;
  char *folder;
  gint64 start_ns;
  GHashTable *sources;  /* by the path that the recorder gives */
  GHashTable *sessions; /* Dwfl, by the path of its one module */
};

static void
free_source(gpointer source)
{
  g_ptr_array_unref(((Source *)source)->lines);
  g_free(source);
}

CsSites *
cs_sites_new(CsTrace *trace, const char *folder, gint64 start_ns)
{
  CsSites *sites = g_new(CsSites, 1);

  *sites =
      (CsSites){trace, realpath(folder, NULL), start_ns,
                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_source),
                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)dwfl_end)};
  return sites;
}

void
cs_sites_free(CsSites *sites)
{
  g_hash_table_unref(sites->sessions);
  g_hash_table_unref(sites->sources);
  free(sites->folder);
  g_free(sites);
}

static gint64
to_ns(struct timespec time)
{
  return (gint64)time.tv_sec * 1000000000 + time.tv_nsec;
}

/* Since the program started, or since `module` was built from it. */
static gboolean
has_changed(const CsSites *sites, const char *path, const char *module)
{
  GStatBuf source;
  GStatBuf built;

  return g_stat(path, &source) != 0 || to_ns(source.st_ctim) > sites->start_ns ||
         (module && g_stat(module, &built) == 0 && to_ns(source.st_mtim) > to_ns(built.st_mtim));
}

static GPtrArray *
read_lines(const CsSites *sites, const char *path, const char *module)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
  g_autofree char *text = NULL;

  if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !g_file_get_contents(path, &text, NULL, NULL) ||
      has_changed(sites, path, module))
    return lines;

  g_autofree char *safe = cs_redact_source(text, path);
  for (char *rest = safe; rest;)
    g_ptr_array_add(lines, g_strndup(g_strstrip(strsep(&rest, "\n")), MAX_SOURCE_LINE));
  return lines;
}

static Source *
read_source(CsSites *sites, const char *given, const char *module)
{
  g_autofree char *name = g_path_get_basename(given);
  g_autofree char *whole = g_canonicalize_filename(given, sites->folder);
  g_autofree char *folder = g_path_get_dirname(whole);
  g_autofree char *real = realpath(folder, NULL);
  g_autofree char *path = g_build_filename(real ? real : folder, name, NULL);
  g_autofree char *shown = cs_redact_path(path, sites->folder);
  Source source = {cs_trace_intern(sites->trace, shown, -1), read_lines(sites, path, module)};

  return g_memdup2(&source, sizeof source);
}

/* `module` is what was compiled from the file, or NULL. */
static CsSite
make_site(CsSites *sites, const char *path, int line, const char *module)
{
  g_autofree char *file = g_path_get_basename(path);
  g_autofree char *name = g_strdup_printf("%s:%d", file, line);
  Source *source = g_hash_table_lookup(sites->sources, path);

  if (!source) {
    source = read_source(sites, path, module);
    g_hash_table_insert(sites->sources, g_strdup(path), source);
  }

  const char *text =
      line > 0 && (guint)line <= source->lines->len ? source->lines->pdata[line - 1] : "";
  return (CsSite){cs_trace_intern(sites->trace, name, -1), source->path,
                  cs_trace_intern(sites->trace, text, -1)};
}

static void
add_caller(GString *callers, const char *path, int line)
{
  g_autofree char *file = g_path_get_basename(path);

  g_string_append_printf(callers, "%s%s:%d", callers->len ? ", " : "", file, line);
}

/* "torch/amp/grad_scaler.py: step()" */
static void
add_python_frame(GString *inner, const char *frame)
{
  const char *space = strchr(frame, ' ');

  if (!space)
    return;

  g_autofree char *path = strstr(space, "-packages/") ? cs_redact_path(space + 1, NULL)
                                                      : g_path_get_basename(space + 1);
  g_string_append_printf(inner, "%s%s: %.*s%s", inner->len ? " → " : "", path, (int)(space - frame),
                         frame, *frame == '<' ? "" : "()");
}

CsSite
cs_sites_find_python(CsSites *sites, const char *text)
{
  g_auto(GStrv) frames = g_strsplit(text, "\n", -1);
  g_autoptr(GString) inner = g_string_new(NULL);
  g_autoptr(GString) callers = g_string_new(NULL);
  CsSite site = {0};

  for (guint i = 0; frames[i]; i++) {
    char *path = NULL;
    int line = (int)g_ascii_strtoll(frames[i], &path, 10);

    if (i < N_INNER_FRAMES)
      add_python_frame(inner, frames[i]);
    else if (*path && i == N_INNER_FRAMES)
      site = make_site(sites, path + 1, line, NULL);
    else if (*path && !g_str_equal(frames[i], frames[i - 1]))
      add_caller(callers, path + 1, line);
  }
  site.inner = cs_trace_intern(sites->trace, inner->str, -1);
  site.callers = cs_trace_intern(sites->trace, callers->str, -1);
  return site;
}

/* C and C++ */

static Dwfl_Module *
find_module(CsSites *sites, const char *path, Dwarf_Addr address)
{
  /* The standard search would also ask servers for debug information. */
  static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_build_id_find_debuginfo};
  Dwfl *session = g_hash_table_lookup(sites->sessions, path);

  if (!session) {
    session = dwfl_begin(&callbacks);
    dwfl_report_elf(session, path, path, -1, 0, TRUE);
    dwfl_report_end(session, NULL, NULL);
    g_hash_table_insert(sites->sessions, g_strdup(path), session);
  }
  return dwfl_addrmodule(session, address);
}

static Dwarf_Word
read_attribute(Dwarf_Die *die, guint name)
{
  Dwarf_Attribute attribute;
  Dwarf_Word value = 0;

  dwarf_formudata(dwarf_attr(die, name, &attribute), &value);
  return value;
}

/* Follows inlined code out of CUDA's headers, to the line that uses them. NULL for none. */
static char *
find_line(Dwfl_Module *module, Dwarf_Addr address, int *line)
{
  Dwfl_Line *entry = dwfl_module_getsrc(module, address);
  const char *path = entry ? dwfl_lineinfo(entry, NULL, line, NULL, NULL, NULL) : NULL;
  Dwarf_Addr bias = 0;
  Dwarf_Die *unit = path ? dwfl_module_addrdie(module, address, &bias) : NULL;
  Dwarf_Files *files = NULL;
  Dwarf_Die *innermost = NULL;
  Dwarf_Die *scopes = NULL;
  int n_scopes = 0;

  if (unit && cs_is_cudas_source(path) && dwarf_getsrcfiles(unit, &files, NULL) == 0 &&
      dwarf_getscopes(unit, address - bias, &innermost) > 0)
    n_scopes = dwarf_getscopes_die(innermost, &scopes);
  for (int i = 0; i < n_scopes && cs_is_cudas_source(path); i++) {
    if (dwarf_tag(&scopes[i]) == DW_TAG_inlined_subroutine) {
      path = dwarf_filesrc(files, read_attribute(&scopes[i], DW_AT_call_file), NULL, NULL);
      *line = (int)read_attribute(&scopes[i], DW_AT_call_line);
    }
  }
  free(scopes);
  free(innermost);
  if (!path || cs_is_cudas_source(path))
    return NULL;

  const char *folder = dwfl_line_comp_dir(entry);
  return g_canonicalize_filename(path, folder && g_path_is_absolute(folder) ? folder : NULL);
}

static CsText
name_function(CsSites *sites, const char *module, const char *symbol)
{
  g_autofree char *plain = symbol ? cs_demangle(symbol) : NULL;
  g_autofree char *name = cs_name_function(module, plain);

  return cs_trace_intern(sites->trace, name, -1);
}

/* What has been met of a stack, from the inside out. */
typedef struct {
  CsSite site; /* the first line that is not a library's */
  GString *callers;
  guint n_callers;
  CsText innermost; /* a function, or else its module */
  CsText own;       /* the same outside the system's libraries */
  gboolean has_symbol;
  const char *module; /* of `own` */
} Walk;

static void
visit(CsSites *sites, Walk *walk, const char *binary, Dwarf_Addr address)
{
  Dwfl_Module *module = find_module(sites, binary, address);
  const char *symbol = module ? dwfl_module_addrname(module, address) : NULL;
  gboolean is_own = !cs_is_installed_module(binary);
  int line = 0;

  /* The entry point has no line, and would be given the nearest. */
  if (cs_is_cudas_function(symbol) || g_strcmp0(symbol, "_start") == 0)
    return;

  g_autofree char *file = symbol && is_own ? find_line(module, address, &line) : NULL;
  if (file && walk->site.name) {
    add_caller(walk->callers, file, line);
    walk->n_callers++;
  } else if (file) {
    walk->site = make_site(sites, file, line, binary);
    walk->site.inner = walk->module && g_str_equal(walk->module, binary) ? 0 : walk->innermost;
  }
  if (is_own &&
      (!walk->own || (symbol && !walk->has_symbol && g_str_equal(walk->module, binary)))) {
    walk->own = name_function(sites, binary, symbol);
    walk->has_symbol = symbol != NULL;
    walk->module = binary;
  }
  if (!walk->innermost && (symbol || !is_own))
    walk->innermost = name_function(sites, binary, symbol);
}

/* Without a line it is a function, and in a stripped program only its file is known. */
CsSite
cs_sites_find_native(CsSites *sites, const char *text)
{
  /* A sanitizer puts a frame of its own before the recorder's. */
  const char *own = strstr(text, RECORDER);
  g_auto(GStrv) frames = g_strsplit(own ? own + strcspn(own, "\n") : text, "\n", -1);
  g_autoptr(GString) callers = g_string_new(NULL);
  Walk walk = {.callers = callers};

  for (char **frame = frames; *frame && walk.n_callers < MAX_CALLERS; frame++) {
    char *path = NULL;
    Dwarf_Addr address = g_ascii_strtoull(*frame, &path, 16);

    if (*path++ && !strstr(path, RECORDER) && !cs_is_cudas_module(path) && !cs_is_c_library(path))
      visit(sites, &walk, path, address);
  }
  if (!walk.site.name)
    return (CsSite){walk.own ? walk.own : walk.innermost,
                    .inner = walk.own && walk.own != walk.innermost ? walk.innermost : 0};
  walk.site.callers = cs_trace_intern(sites->trace, callers->str, -1);
  return walk.site;
}
