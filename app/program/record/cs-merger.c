#include "cs-merger.h"

#include "cs-frames.h"
#include "cs-units.h"

#include <glib/gi18n.h>

typedef struct {
  CsSpoolHeader header;
  double work_end;     /* of the last on the GPU */
  GHashTable *texts;   /* CsSite by number; a name is a site's `name` */
  GHashTable *tallies; /* their indices from 1, by cs_record_identify_copy() */
} Process;

struct CsMerger {
  CsTrace *trace;
  guint64 origin_ns;
  GHashTable *processes; /* by number */
  Process *process;      /* whose records are coming */
};

static void
free_process(gpointer process)
{
  g_hash_table_unref(((Process *)process)->tallies);
  g_hash_table_unref(((Process *)process)->texts);
  g_free(process);
}

CsMerger *
cs_merger_new(CsTrace *trace)
{
  return g_memdup2(&(CsMerger){trace, 0, g_hash_table_new_full(NULL, NULL, NULL, free_process)},
                   sizeof(CsMerger));
}

void
cs_merger_free(CsMerger *merger)
{
  g_hash_table_unref(merger->processes);
  g_free(merger);
}

static CsSite
look_up(const Process *process, guint32 number)
{
  const CsSite *site = g_hash_table_lookup(process->texts, GUINT_TO_POINTER(number));

  return site ? *site : (CsSite){0};
}

static CsText
take_line(CsTrace *trace, const char **text)
{
  const char *line = *text;
  gsize length = strcspn(line, "\n");

  *text += length + (line[length] != '\0');
  return cs_trace_intern(trace, line, (gssize)length);
}

static void
add_text(CsMerger *merger, Process *process, const CsRecord *record, const char *text)
{
  CsTrace *trace = merger->trace;
  CsSite site = {0};

  if (record->kind == CS_RECORD_SITE) {
    site.name = take_line(trace, &text);
    site.file = take_line(trace, &text);
    site.detail = take_line(trace, &text);
    site.inner = take_line(trace, &text);
    site.callers = take_line(trace, &text);
  } else {
    site.name = cs_trace_intern(trace, text, -1);
  }
  g_hash_table_insert(process->texts, GUINT_TO_POINTER(record->name),
                      g_memdup2(&site, sizeof site));
  if (record->kind == CS_RECORD_DEVICE)
    trace->device_names[record->device] = site.name;
  for (CsLibrary i = trace->library; record->kind == CS_RECORD_LIBRARY && i < CS_N_LIBRARIES; i++)
    if (strstr(text, cs_library_ids[i]))
      trace->library = i;
}

static const char *
name_memory(guint kind)
{
  static const char *const names[] = {"", "Pageable", "Pinned", "Device", "", "", "Device"};

  return kind < G_N_ELEMENTS(names) ? names[kind] : "";
}

static CsWork
make_work(const Process *process, const CsRecord *record, double start, double end)
{
  CsWork work = {start,
                 end,
                 record->amount,
                 process->header.process,
                 record->correlation,
                 record->lane,
                 look_up(process, record->name).name,
                 record->count,
                 record->device,
                 CS_COPY_NONE};

  if (record->kind != CS_RECORD_KERNEL)
    cs_work_classify(&work, name_memory(record->source), name_memory(record->destination));
  return work;
}

static void
add_tally(CsTrace *trace, Process *process, const CsRecord *record)
{
  gpointer key = GSIZE_TO_POINTER(cs_record_identify_copy(record, record->site));
  guint number = GPOINTER_TO_UINT(g_hash_table_lookup(process->tallies, key));

  if (!number) {
    CsUntimedCopies empty = {make_work(process, record, 0, 0), look_up(process, record->site)};

    empty.work.bytes = 0;
    number = g_array_append_val(trace->tallies, empty)->len;
    g_hash_table_insert(process->tallies, key, GUINT_TO_POINTER(number));
  }
  g_array_index(trace->tallies, CsUntimedCopies, number - 1).work.bytes += record->amount;
  g_array_index(trace->tallies, CsUntimedCopies, number - 1).count += record->count;
}

static void
add_event(CsMerger *merger, Process *process, const CsRecord *record, const char *text)
{
  CsTrace *trace = merger->trace;
  guint32 id = process->header.process;
  double start = (double)(gint64)(record->start_ns - merger->origin_ns) / 1e9;
  double end = (double)(gint64)(record->end_ns - merger->origin_ns) / 1e9;

  if (record->kind == CS_RECORD_TALLY) {
    add_tally(trace, process, record);
  } else if (trace->works->len + trace->calls->len >= CS_SPOOL_MAX_EVENTS) {
    trace->n_dropped++;
  } else if (record->kind == CS_RECORD_CALL) {
    cs_trace_add_call(
        trace, &(CsCall){start, end, (float)record->amount / 1e9F, (float)record->staged_ns / 1e9F,
                         id, record->lane, record->correlation, look_up(process, record->name).name,
                         look_up(process, record->site), .match = record->match % CS_N_MATCHES,
                         .flags = record->flags});
  } else if (record->kind == CS_RECORD_GAP) {
    cs_trace_add_gap(trace, &(CsGap){start, end, id, record->count});
  } else if (record->kind < CS_RECORD_CALL) {
    CsWork work = make_work(process, record, start, end);

    process->work_end = MAX(process->work_end, end);
    cs_trace_add_work(trace, &work);
  } else if (record->kind == CS_RECORD_EVENT_WAIT && cs_trace_cover(trace, start, end)) {
    CsEventWait wait = {id,
                        record->record,
                        record->recorded_stream,
                        record->correlation,
                        record->lane,
                        record->device,
                        start};

    g_array_append_val(trace->event_waits, wait);
  } else if (*text && cs_trace_cover(trace, start, end)) {
    CsRange range = {start, end, id, cs_frames_drop_numbers(trace, text), record->lane};

    g_array_append_val(trace->ranges, range);
  }
}

static void
note_trouble(CsTrace *trace, const CsSpoolHeader *header)
{
  if (header->state == CS_SPOOL_NO_CUPTI)
    cs_trace_cut(trace, _("Recording needs NVIDIA’s CUPTI, which was not found. Run “pip install "
                          "nvidia-cuda-cupti-cu12”, or set CUDA_HOME to a CUDA Toolkit, or put "
                          "libcupti on LD_LIBRARY_PATH."));
  else if (header->state == CS_SPOOL_OTHER_PROFILER)
    cs_trace_cut(trace, _("Another profiler, such as torch.profiler or nsys, was at work, and CUDA "
                          "allows only one. Record without it, or analyze its own trace."));
  else if (header->state == CS_SPOOL_CUPTI_FAILED)
    cs_trace_cut(trace,
                 _("CUPTI would not start, with error %u. Put the libcupti of a toolkit that suits "
                   "the driver on LD_LIBRARY_PATH."),
                 header->cupti_result);
  else if (header->state == CS_SPOOL_DISK_FULL)
    cs_trace_cut(trace, _("The temporary folder had no more room, so the recording ends early. "
                          "Set TMPDIR to another."));
  if (header->is_python_unknown)
    cs_trace_note(trace, _("Lines are known only for the usual builds of Python 3.9 to 3.14."));
}

static void
turn_to_process(CsMerger *merger, guint32 number, const char *header)
{
  Process *process = g_hash_table_lookup(merger->processes, GUINT_TO_POINTER(number));

  if (!process) {
    process = g_new0(Process, 1);
    process->texts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    process->tallies = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(merger->processes, GUINT_TO_POINTER(number), process);
  }
  merger->process = process;
  merger->trace->n_dropped -= process->header.dropped;
  memcpy(&process->header, header, sizeof process->header);
  merger->trace->n_dropped += process->header.dropped;
  note_trouble(merger->trace, &process->header);
}

static void
begin(CsMerger *merger, guint64 origin_ns, const char *name)
{
  CsTrace *trace = merger->trace;

  merger->origin_ns = origin_ns;
  if (!*name)
    return;
  g_free(trace->name);
  trace->name = g_strdup(cs_trace_text(trace, cs_trace_intern(trace, name, -1)));
}

gboolean
cs_merger_add(const CsRecord *record, const char *text, gpointer data)
{
  CsMerger *merger = data;
  CsTrace *trace = merger->trace;

  if (record->kind == CS_RECORD_START)
    begin(merger, record->start_ns, text);
  else if (record->kind == CS_RECORD_RIVAL)
    cs_trace_note(trace, _("Another profiler is set in %s, and CUDA loads only one. Unset that."),
                  cs_trace_text(trace, cs_trace_intern(trace, text, -1)));
  else if (record->kind == CS_RECORD_RUNNING)
    cs_trace_cut(trace,
                 _("Process %u was still running when the command ended, so the trace is cut "
                   "short. Make the command wait for it."),
                 record->lane);
  else if (record->kind == CS_RECORD_PROCESS && record->amount == sizeof(CsSpoolHeader))
    turn_to_process(merger, record->lane, text);
  else if (merger->process && record->kind >= CS_RECORD_NAME && record->kind != CS_RECORD_RANGE)
    add_text(merger, merger->process, record, text);
  else if (merger->process)
    add_event(merger, merger->process, record, text);
  return TRUE;
}

/* Without their work, the later calls would pass for a time in which nothing was copied. */
static void
end_with_work(CsTrace *trace, const Process *process)
{
  CsCall *calls = (CsCall *)trace->calls->data;
  guint kept = 0;

  trace->end = trace->start;
  for (guint i = 0; i < trace->works->len; i++)
    trace->end = MAX(trace->end, g_array_index(trace->works, CsWork, i).end);
  for (guint i = 0; i < trace->calls->len; i++) {
    if (calls[i].process != process->header.process || calls[i].start <= process->work_end) {
      trace->end = MAX(trace->end, calls[i].end);
      calls[kept++] = calls[i];
    }
  }
  g_array_set_size(trace->calls, kept);

  g_autofree char *time = cs_format_seconds(process->work_end);
  cs_trace_cut(trace,
               _("The trace ends %s after the program’s start, as CUPTI gave nothing more. Another "
                 "profiler, such as torch.profiler, may have taken it over. Record without that."),
               time);
}

gboolean
cs_merger_finish(CsMerger *merger)
{
  GHashTableIter processes;
  Process *process = NULL;

  g_hash_table_iter_init(&processes, merger->processes);
  while (g_hash_table_iter_next(&processes, NULL, (gpointer *)&process))
    if (process->header.is_cupti_silent)
      end_with_work(merger->trace, process);
  return merger->process != NULL;
}
