/* A step of the build, as cs-builtin.h describes it. Usage: pack-builtin RUN OUTPUT */
#include "cs-builtin.h"
#include "cs-run-file.h"

typedef struct {
  GString *text;
  GHashTable *offsets;
} Strings;

static const char *
find_offset(const char *string, gpointer data)
{
  Strings *strings = data;

  if (string && !g_hash_table_contains(strings->offsets, string)) {
    g_hash_table_insert(strings->offsets, (gpointer)string, GSIZE_TO_POINTER(strings->text->len));
    g_string_append_len(strings->text, string, (gssize)strlen(string) + 1);
  }
  return string ? g_hash_table_lookup(strings->offsets, string) : NULL;
}

static void
append_row(GString *rows, const CsRow *row, Strings *strings)
{
  const GArray *timeline = row->point->timeline;
  g_autofree CsPackedRow *packed = g_new0(CsPackedRow, 1);

  packed->row = *row;
  packed->row.point = NULL;
  cs_row_replace_strings(&packed->row, find_offset, strings);
  packed->point = *row->point;
  packed->point.timeline = NULL;
  packed->point.note = (char *)find_offset(row->point->note, strings);
  packed->n_intervals = timeline ? timeline->len : 0;
  g_string_append_len(rows, (const char *)packed, sizeof *packed);
  if (timeline)
    g_string_append_len(rows, timeline->data, (gssize)(timeline->len * sizeof(CsInterval)));
}

static gboolean
pack(const CsRun *run, const char *path, GError **error)
{
  g_autoptr(GHashTable) offsets = g_hash_table_new(g_str_hash, g_str_equal);
  g_autoptr(GString) text = g_string_new_len("", 1);
  g_autoptr(GString) rows = g_string_new(NULL);

  for (guint i = 0; i < run->rows->len; i++)
    append_row(rows, cs_run_row(run, i), &(Strings){text, offsets});

  CsPackedHead head = {run->provenance, (guint)text->len, run->rows->len};
  g_string_prepend_len(text, (const char *)&head, sizeof head);
  g_string_append_len(text, rows->str, (gssize)rows->len);
  return g_file_set_contents(path, text->str, (gssize)text->len, error);
}

int
main(int argc, char **argv)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(CsRun) run = argc == 3 ? cs_run_load(argv[1], &error) : NULL;

  if (run && pack(run, argv[2], &error))
    return EXIT_SUCCESS;
  g_printerr("%s\n", error ? error->message : "Usage: pack-builtin RUN OUTPUT");
  return EXIT_FAILURE;
}
