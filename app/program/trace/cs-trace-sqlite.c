/* Nsight Systems' SQLite export. Its tables and columns vary by version, and any may be absent. */
#include "cs-error.h"
#include "cs-frames.h"
#include "cs-libraries.h"
#include "cs-sorted.h"
#include "cs-trace-readers.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sqlite3.h>

#define ROWS_PER_LOOK 16384
#define POLL_MICROSECONDS 50000

/* Of copyKind. */
enum {
  KIND_H2D = 1,
  KIND_D2H = 2,
  KIND_D2D = 8,
  KIND_H2H = 9,
  KIND_FIRST_MIGRATION = 11,
  KIND_LAST_MIGRATION = 13,
};

typedef enum {
  START,
  END,
  DEVICE,
  PROCESS,
  THREAD,
  CORRELATION,
  BYTES,
  COPY_KIND,
  SOURCE,
  DESTINATION,
  COPIES,
  NAME_ID,
  ID,
  NAME,
  VALUE,
  PID,
  CUDA_ID,
  GPU_ID,
  STREAM,
  EVENT,
  SHORT_NAME,
  FULL_NAME,
  TEXT,
  TEXT_ID,
  CHAIN,
  SYMBOL,
  MODULE,
  UNRESOLVED,
  DEPTH,
  N_COLUMNS,
} Column;

static const char *const column_names[N_COLUMNS] = {
    "start",       "end",      "deviceId",  "globalPid",     "globalTid", "correlationId",
    "bytes",       "copyKind", "srcKind",   "dstKind",       "copyCount", "nameId",
    "id",          "name",     "value",     "pid",           "cudaId",    "gpuId",
    "streamId",    "eventId",  "shortName", "demangledName", "text",      "textId",
    "callchainId", "symbol",   "module",    "unresolved",    "stackDepth"};

/* The user's innermost frame of a call chain. */
typedef struct {
  gint64 depth;
  CsText site;
} Chain;

/* Of an event on a stream. */
typedef struct {
  gint64 event;
  CsEventWait wait; /* with only the record's part */
} Record;

typedef struct {
  CsTrace *trace;
  GHashTable *strings;     /* CsText, by the number in StringIds */
  GHashTable *chains;      /* Chain, by its number */
  GHashTable *frame_sites; /* CsText, by a frame's symbol and module */
  GArray *records;         /* of Record */
  GArray *frames;
  GHashTable *gpus;      /* their numbers, by a process and its own number for one */
  char memories[64][16]; /* by number */
  gboolean are_records_sorted;
  sqlite3_stmt *row;
  int at[N_COLUMNS];
} Reader;

static gint64
number(const Reader *reader, Column column)
{
  return reader->at[column] < 0 ? 0 : sqlite3_column_int64(reader->row, reader->at[column]);
}

static const char *
text(const Reader *reader, Column column)
{
  const guchar *found =
      reader->at[column] < 0 ? NULL : sqlite3_column_text(reader->row, reader->at[column]);

  return found ? (const char *)found : "";
}

static double
seconds(const Reader *reader, Column column)
{
  return (double)number(reader, column) / 1e9;
}

/* A global number has the process in bits 24 to 47, and the thread below them. */
static guint32
process(const Reader *reader, Column column)
{
  return (guint64)number(reader, column) >> 24 & 0xffffff;
}

static void
read_string(Reader *reader)
{
  const char *value = text(reader, VALUE);

  cs_trace_recognise(reader->trace, value);
  g_hash_table_insert(reader->strings, GSIZE_TO_POINTER(number(reader, ID)),
                      GUINT_TO_POINTER(cs_trace_intern(reader->trace, value, -1)));
}

static gboolean
is_null(const Reader *reader, Column column)
{
  return reader->at[column] < 0 ||
         sqlite3_column_type(reader->row, reader->at[column]) == SQLITE_NULL;
}

static CsText
string(const Reader *reader, Column column)
{
  return is_null(reader, column) ? 0
                                 : GPOINTER_TO_UINT(g_hash_table_lookup(
                                       reader->strings, GSIZE_TO_POINTER(number(reader, column))));
}

/* "CUDA_MEMOPR_MEMORY_KIND_PAGEABLE" */
static void
read_memory(Reader *reader)
{
  const char *kind = strstr(text(reader, NAME), "KIND_");

  if ((guint64)number(reader, ID) < G_N_ELEMENTS(reader->memories))
    g_strlcpy(reader->memories[number(reader, ID)], kind ? kind + 5 : text(reader, NAME),
              sizeof *reader->memories);
}

static void
read_gpu(Reader *reader)
{
  reader->trace->device_names[(guint8)number(reader, ID)] =
      cs_trace_intern(reader->trace, text(reader, NAME), -1);
}

static gpointer
make_gpu_key(guint32 process, gint64 device)
{
  return GSIZE_TO_POINTER((gsize)process * CS_MAX_DEVICES + (guint8)device);
}

/* Each process counts the GPUs that it may see from 0. */
static void
read_cuda_device(Reader *reader)
{
  g_hash_table_insert(reader->gpus,
                      make_gpu_key((guint32)number(reader, PID), number(reader, CUDA_ID)),
                      GSIZE_TO_POINTER(number(reader, GPU_ID)));
}

static guint8
find_gpu(const Reader *reader)
{
  gpointer key = make_gpu_key(process(reader, PROCESS), number(reader, DEVICE));
  gpointer gpu = NULL;

  return g_hash_table_lookup_extended(reader->gpus, key, NULL, &gpu)
             ? (guint8)GPOINTER_TO_SIZE(gpu)
             : (guint8)number(reader, DEVICE);
}

static CsWork
make_work(const Reader *reader)
{
  return (CsWork){seconds(reader, START),
                  seconds(reader, END),
                  .process = process(reader, PROCESS),
                  .correlation = (guint32)number(reader, CORRELATION),
                  .stream = (guint32)number(reader, STREAM),
                  .name = string(reader, is_null(reader, FULL_NAME) ? SHORT_NAME : FULL_NAME),
                  .device = find_gpu(reader),
                  .direction = CS_COPY_NONE};
}

static void
read_kernel(Reader *reader)
{
  CsWork work = make_work(reader);

  cs_trace_add_work(reader->trace, &work);
}

static const char *
memory(const Reader *reader, Column column, gboolean is_device)
{
  guint64 kind = (guint64)number(reader, column);

  if (is_null(reader, column) || kind >= G_N_ELEMENTS(reader->memories))
    return is_device ? "Device" : "Host";
  return reader->memories[kind];
}

static void
read_copy(Reader *reader)
{
  gint64 kind = number(reader, COPY_KIND);
  CsWork work = make_work(reader);

  work.bytes = (guint64)number(reader, BYTES);
  work.count = (guint32)number(reader, COPIES);
  work.direction = kind == KIND_H2H                                              ? CS_COPY_H2H
                   : kind >= KIND_FIRST_MIGRATION && kind <= KIND_LAST_MIGRATION ? CS_COPY_MIGRATION
                                                                                 : CS_COPY_OTHER;
  if (kind == KIND_H2D || kind == KIND_D2H || kind == KIND_D2D)
    cs_work_classify(&work, memory(reader, SOURCE, kind != KIND_H2D),
                     memory(reader, DESTINATION, kind != KIND_D2H));
  cs_trace_add_work(reader->trace, &work);
}

/* "program: upload()", or 0 for a frame that is not the user's. */
static CsText
name_chain_frame(Reader *reader)
{
  const char *module = cs_trace_text(reader->trace, string(reader, MODULE));
  const char *symbol = cs_trace_text(reader->trace, string(reader, SYMBOL));

  if (!*symbol || cs_is_cudas_module(module) || cs_is_installed_module(module) ||
      cs_is_cudas_function(symbol))
    return 0;

  g_autofree char *name = cs_name_function(module, symbol);
  return cs_trace_intern(reader->trace, name, -1);
}

static void
read_chain_frame(Reader *reader)
{
  gpointer id = GSIZE_TO_POINTER(number(reader, ID));
  gpointer key = GSIZE_TO_POINTER((gsize)string(reader, MODULE) << 32 | string(reader, SYMBOL));
  const Chain *known = g_hash_table_lookup(reader->chains, id);

  if (number(reader, UNRESOLVED) || (known && known->depth <= number(reader, DEPTH)))
    return;
  if (!g_hash_table_contains(reader->frame_sites, key))
    g_hash_table_insert(reader->frame_sites, key, GUINT_TO_POINTER(name_chain_frame(reader)));

  Chain chain = {number(reader, DEPTH),
                 GPOINTER_TO_UINT(g_hash_table_lookup(reader->frame_sites, key))};
  if (chain.site)
    g_hash_table_insert(reader->chains, id, g_memdup2(&chain, sizeof chain));
}

static CsCall
make_call(const Reader *reader)
{
  return (CsCall){seconds(reader, START),
                  seconds(reader, END),
                  .process = process(reader, THREAD),
                  .thread = number(reader, THREAD) & 0xffffff,
                  .correlation = (guint32)number(reader, CORRELATION),
                  .name = string(reader, NAME_ID)};
}

static void
read_call(Reader *reader)
{
  const Chain *chain = g_hash_table_lookup(reader->chains, GSIZE_TO_POINTER(number(reader, CHAIN)));
  CsCall call = make_call(reader);

  call.site.name = chain && !is_null(reader, CHAIN) ? chain->site : 0;
  cs_trace_add_call(reader->trace, &call);
}

static void
read_range(Reader *reader)
{
  const char *name = is_null(reader, TEXT_ID)
                         ? text(reader, TEXT)
                         : cs_trace_text(reader->trace, string(reader, TEXT_ID));

  cs_frames_add_range(reader->frames, reader->trace, name, make_call(reader));
}

static Record
make_record(const Reader *reader)
{
  return (Record){number(reader, EVENT),
                  {process(reader, PROCESS), (guint32)number(reader, CORRELATION),
                   (guint32)number(reader, STREAM), .device = find_gpu(reader)}};
}

static void
read_record(Reader *reader)
{
  Record record = make_record(reader);

  g_array_append_val(reader->records, record);
}

static int
compare_records(gconstpointer first, gconstpointer second)
{
  const Record *a = first;
  const Record *b = second;

  return a->wait.process != b->wait.process ? CS_COMPARE(a->wait.process, b->wait.process)
         : a->event != b->event             ? CS_COMPARE(a->event, b->event)
                                            : CS_COMPARE(a->wait.record, b->wait.record);
}

/* It waits for the event's last record. CUPTI gives the host's waits the stream CS_NO_STREAM. */
static void
read_wait(Reader *reader)
{
  Record own = make_record(reader);

  if (!reader->are_records_sorted)
    g_array_sort(reader->records, compare_records);
  reader->are_records_sorted = TRUE;

  guint count = cs_count_before(reader->records, &own, compare_records);
  Record last = count > 0 ? g_array_index(reader->records, Record, count - 1) : (Record){0};
  if (count == 0 || last.event != own.event || last.wait.process != own.wait.process)
    return;
  last.wait.wait = own.wait.record;
  last.wait.waiting_stream = own.wait.recorded_stream;
  g_array_append_val(reader->trace->event_waits, last.wait);
}

static const struct {
  const char *name;
  void (*read_row)(Reader *reader);
} tables[] = {
    {"StringIds", read_string},
    {"ENUM_CUDA_MEM_KIND", read_memory},
    {"TARGET_INFO_GPU", read_gpu},
    {"TARGET_INFO_CUDA_DEVICE", read_cuda_device},
    {"CUPTI_ACTIVITY_KIND_MEMCPY", read_copy},
    {"CUPTI_ACTIVITY_KIND_MEMSET", read_kernel},
    {"CUPTI_ACTIVITY_KIND_KERNEL", read_kernel},
    {"CUPTI_ACTIVITY_KIND_GRAPH_TRACE", read_kernel},
    {"CUDA_CALLCHAINS", read_chain_frame},
    {"CUPTI_ACTIVITY_KIND_RUNTIME", read_call},
    {"CUPTI_ACTIVITY_KIND_CUDA_EVENT", read_record},
    {"CUPTI_ACTIVITY_KIND_SYNCHRONIZATION", read_wait},
    {"NVTX_EVENTS", read_range},
};

/* Where its table has them. A row that is cut off has only nulls. */
static gboolean
has_times(const Reader *reader)
{
  for (Column column = START; column <= END; column++)
    if (reader->at[column] >= 0 &&
        sqlite3_column_type(reader->row, reader->at[column]) > SQLITE_FLOAT)
      return FALSE;
  return TRUE;
}

static gboolean
read_table(Reader *reader, sqlite3 *database, gsize index, const CsWatch *watch, GError **error)
{
  g_autofree char *query = g_strconcat("SELECT * FROM ", tables[index].name, NULL);
  int result = sqlite3_prepare_v2(database, query, -1, &reader->row, NULL);
  gboolean proceeds = TRUE;

  for (Column column = 0; column < N_COLUMNS; column++) {
    int *at = &reader->at[column];

    *at = sqlite3_column_count(reader->row) - 1;
    while (*at >= 0 && sqlite3_stricmp(sqlite3_column_name(reader->row, *at), column_names[column]))
      --*at;
  }
  for (guint n = 1; reader->row && proceeds && (result = sqlite3_step(reader->row)) == SQLITE_ROW;
       n++) {
    if (has_times(reader))
      tables[index].read_row(reader);
    else if (tables[index].read_row != read_range) /* NVTX's marks have no end */
      cs_trace_note(reader->trace, _("Events without a start or an end were left out."));
    if (n % ROWS_PER_LOOK == 0)
      proceeds = cs_watch_proceed(watch, (double)index / (double)G_N_ELEMENTS(tables), error);
  }
  sqlite3_finalize(reader->row);
  /* That is also the result for a table that is absent. */
  if (result != SQLITE_DONE && result != SQLITE_ERROR && proceeds)
    cs_trace_cut(reader->trace,
                 _("The file is cut short or damaged, and only a part of it was read: %s."),
                 sqlite3_errstr(result));
  return proceeds;
}

CsTrace *
cs_trace_sqlite_read(const char *path, const char *name, const CsWatch *watch, GError **error)
{
  g_autoptr(CsTrace) trace = cs_trace_new(name, CS_TOOL_NSYS);
  g_autoptr(GHashTable) strings = g_hash_table_new(NULL, NULL);
  g_autoptr(GHashTable) chains = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  g_autoptr(GHashTable) frame_sites = g_hash_table_new(NULL, NULL);
  g_autoptr(GArray) records = g_array_new(FALSE, FALSE, sizeof(Record));
  g_autoptr(GArray) frames = cs_frames_new();
  g_autoptr(GHashTable) gpus = g_hash_table_new(NULL, NULL);
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  /* Unlike CUPTI's own, these count from pageable. */
  Reader reader = {trace,   strings,
                   chains,  frame_sites,
                   records, frames,
                   gpus,    {"Pageable", "Pinned", "Device", "Array", "Managed", "Device Static"}};
  sqlite3 *database = NULL;
  gboolean proceeds = TRUE;

  sqlite3_open_v2(absolute, &database, SQLITE_OPEN_READONLY, NULL);
  /* A view could run for ever. The second lets a file that is cut short be read. */
  sqlite3_db_config(database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
  sqlite3_db_config(database, SQLITE_DBCONFIG_WRITABLE_SCHEMA, 1, NULL);
  for (gsize i = 0; proceeds && i < G_N_ELEMENTS(tables); i++)
    proceeds = read_table(&reader, database, i, watch, error);
  sqlite3_close(database);
  cs_frames_find_sites(frames, trace);
  return proceeds ? g_steal_pointer(&trace) : NULL;
}

static gboolean
export_report(const char *path, const char *exported, const CsWatch *watch, GError **error)
{
  g_autofree char *absolute = g_canonicalize_filename(path, NULL);
  g_autoptr(GSubprocess) nsys =
      g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL,
                       "nsys", "export", "--type", "sqlite", "--output", exported, absolute, NULL);

  for (; nsys && g_subprocess_get_identifier(nsys); g_usleep(POLL_MICROSECONDS)) {
    if (!cs_watch_proceed(watch, 0, error)) {
      g_subprocess_force_exit(nsys);
      return FALSE;
    }
  }
  if (nsys && g_subprocess_wait_check(nsys, NULL, NULL))
    return TRUE;

  g_autofree char *name = g_filename_display_name(path);
  g_autofree char *quoted = g_shell_quote(name);
  return cs_fail(error,
                 _("only Nsight Systems reads a .nsys-rep, and here it is missing or failed. Open "
                   "what “nsys export --type sqlite %s” makes of it."),
                 quoted);
}

CsTrace *
cs_trace_report_read(const char *path, const char *name, const CsWatch *watch, GError **error)
{
  g_autofree char *folder = g_dir_make_tmp("copyscope-XXXXXX", error);

  if (!folder)
    return NULL;

  g_autofree char *exported = g_build_filename(folder, "report.sqlite", NULL);
  CsTrace *trace = export_report(path, exported, watch, error)
                       ? cs_trace_sqlite_read(exported, name, watch, error)
                       : NULL;
  g_unlink(exported);
  g_rmdir(folder);
  return trace;
}
