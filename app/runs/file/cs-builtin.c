#include "cs-builtin.h"

#include "builtin-resource.h"
#include "cs-replay-source.h"

#define RESOURCE "/io/github/copyscope/CopyScope/builtin.packed"
#define BUFFER_BYTES 65536

static void
take(GInputStream *stream, gpointer to, gsize bytes)
{
  g_input_stream_read_all(stream, to, bytes, NULL, NULL, NULL);
}

static const char *
find_string(const char *offset, gpointer strings)
{
  return offset ? (const char *)strings + GPOINTER_TO_SIZE(offset) : NULL;
}

static CsRow
take_row(GInputStream *stream, char *strings)
{
  CsPackedRow packed;

  take(stream, &packed, sizeof packed);
  cs_row_replace_strings(&packed.row, find_string, strings);

  CsPoint *point = packed.row.point = cs_point_new(&packed.row.key);
  *point = packed.point;
  point->note = g_strdup(find_string(point->note, strings));
  if (packed.n_intervals > 0) {
    point->timeline =
        g_array_set_size(g_array_new(FALSE, FALSE, sizeof(CsInterval)), packed.n_intervals);
    take(stream, point->timeline->data, packed.n_intervals * sizeof(CsInterval));
  }
  return packed.row;
}

static CsRun *
unpack(const char *path, GError **error)
{
  g_autoptr(GInputStream) resource =
      g_resource_open_stream(cs_builtin_get_resource(), path, 0, error);
  if (!resource)
    return NULL;

  g_autoptr(GInputStream) stream = g_buffered_input_stream_new_sized(resource, BUFFER_BYTES);
  CsRun *run = cs_run_new();
  CsPackedHead head;
  take(stream, &head, sizeof head);
  run->provenance = head.provenance;

  g_autofree char *text = g_malloc(head.strings_bytes);
  take(stream, text, head.strings_bytes);

  char *strings = g_string_chunk_insert_len(run->strings, text, head.strings_bytes);
  g_array_set_size(run->rows, head.n_rows);
  for (guint i = 0; i < head.n_rows; i++)
    *cs_run_row(run, i) = take_row(stream, strings);
  return run;
}

CsSource *
cs_builtin_source_new(void)
{
  return cs_replay_source_new(unpack, RESOURCE);
}
