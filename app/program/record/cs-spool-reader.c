#include "cs-spool-reader.h"

#include "cs-redact.h"
#include "cs-sites.h"

#include <stdio.h>

/* Of one process. */
typedef struct {
  guint32 number;
  CsSpoolHeader header;
  long offset;
} Stream;

struct CsSpoolReader {
  char *folder;
  CsRecordFunc func;
  gpointer data;
  GHashTable *streams; /* by file name */
  CsTrace *texts;      /* of the sites, and nothing else */
  CsSites *sites;
};

CsSpoolReader *
cs_spool_reader_new(const char *folder, const char *program_folder, gint64 origin_ns,
                    CsRecordFunc func, gpointer data)
{
  CsSpoolReader *reader = g_new(CsSpoolReader, 1);

  *reader = (CsSpoolReader){g_strdup(folder), func, data,
                            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                            cs_trace_new("", CS_TOOL_RECORDER)};
  reader->sites = cs_sites_new(reader->texts, program_folder, origin_ns);
  return reader;
}

void
cs_spool_reader_free(CsSpoolReader *reader)
{
  g_hash_table_unref(reader->streams);
  cs_sites_free(reader->sites);
  cs_trace_free(reader->texts);
  g_free(reader->folder);
  g_free(reader);
}

static gboolean
pass_site(CsSpoolReader *reader, const CsRecord *record, const char *text)
{
  CsSite site = record->kind == CS_RECORD_PYTHON_SITE ? cs_sites_find_python(reader->sites, text)
                                                      : cs_sites_find_native(reader->sites, text);
  g_autofree char *lines = g_strjoin(
      "\n", cs_trace_text(reader->texts, site.name), cs_trace_text(reader->texts, site.file),
      cs_trace_text(reader->texts, site.detail), cs_trace_text(reader->texts, site.inner),
      cs_trace_text(reader->texts, site.callers), NULL);

  return reader->func(
      &(CsRecord){.kind = CS_RECORD_SITE, .name = record->name, .amount = strlen(lines)}, lines,
      reader->data);
}

static gboolean
pass_range(CsSpoolReader *reader, CsRecord record, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autofree char *safe = cs_redact_label(valid);

  record.amount = strlen(safe);
  return reader->func(&record, safe, reader->data);
}

/* A record that is not whole yet waits for the next time. */
static gboolean
read_records(CsSpoolReader *reader, Stream *stream, FILE *file)
{
  char text[CS_SPOOL_MAX_TEXT + 1];
  gboolean goes_on = TRUE;
  CsRecord record;

  while (goes_on && fread(&record, sizeof record, 1, file) == 1) {
    gsize length = cs_record_get_text_length(&record);

    if (length > CS_SPOOL_MAX_TEXT || fread(text, 1, length, file) != length)
      break;
    text[length] = '\0';
    stream->offset += (long)(sizeof record + length);
    goes_on = record.kind == CS_RECORD_PYTHON_SITE || record.kind == CS_RECORD_NATIVE_SITE
                  ? pass_site(reader, &record, text)
              : record.kind == CS_RECORD_RANGE ? pass_range(reader, record, text)
                                               : reader->func(&record, text, reader->data);
  }
  return goes_on;
}

static gboolean
read_stream(CsSpoolReader *reader, const char *name)
{
  g_autofree char *path = g_build_filename(reader->folder, name, NULL);
  Stream *stream = g_hash_table_lookup(reader->streams, name);
  FILE *file = fopen(path, "rbe");
  CsSpoolHeader header;

  if (!stream) {
    stream = g_new(Stream, 1);
    *stream = (Stream){g_hash_table_size(reader->streams), {0}, sizeof header};
    g_hash_table_insert(reader->streams, g_strdup(name), stream);
  }

  gboolean has_begun = file && fread(&header, sizeof header, 1, file) == 1 && header.process != 0 &&
                       fseek(file, stream->offset, SEEK_SET) == 0;
  if (has_begun)
    stream->header = header;
  reader->func(
      &(CsRecord){.kind = CS_RECORD_PROCESS, .lane = stream->number, .amount = sizeof header},
      (const char *)&stream->header, reader->data);

  gboolean is_done = !has_begun || read_records(reader, stream, file);
  if (file)
    (void)fclose(file);
  return is_done;
}

gboolean
cs_spool_reader_read(CsSpoolReader *reader)
{
  g_autoptr(GDir) folder = g_dir_open(reader->folder, 0, NULL);
  gboolean is_done = TRUE;

  for (const char *name; folder && (name = g_dir_read_name(folder));)
    is_done &= read_stream(reader, name);
  return is_done;
}

/* One that has ended has no such link, even before its parent has collected it. */
static gboolean
is_running(guint32 process)
{
  g_autofree char *link = g_strdup_printf("/proc/%u/exe", process);
  g_autofree char *program = g_file_read_link(link, NULL);

  return program != NULL;
}

void
cs_spool_reader_finish(CsSpoolReader *reader)
{
  GHashTableIter streams;
  Stream *stream = NULL;

  g_hash_table_iter_init(&streams, reader->streams);
  while (g_hash_table_iter_next(&streams, NULL, (gpointer *)&stream))
    if (!stream->header.has_finished && is_running(stream->header.process))
      reader->func(&(CsRecord){.kind = CS_RECORD_RUNNING, .lane = stream->header.process}, "",
                   reader->data);
}
