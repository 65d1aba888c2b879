/* The source that answers from a saved run. What the run lacks is a gap, never a guess. */
#include "cs-source.h"

#include <glib/gi18n.h>

typedef struct {
  CsSource source;
  CsLoadFunc load;
  char *path;
  CsRun *run;
  CsResults *results;
} RecordingSource;

static gboolean
recording_open(CsSource *source, CsProvenance *provenance, GError **error)
{
  RecordingSource *self = (RecordingSource *)source;

  if (!self->run)
    self->run = self->load(self->path, error);
  if (!self->run)
    return FALSE;
  if (!self->results) {
    self->results = cs_run_to_results(self->run);
    source->recording = self->run;
  }
  *provenance = self->run->provenance;
  provenance->is_recorded = TRUE;
  return TRUE;
}

static CsPoint *
recording_answer(CsSource *source, const CsCase *key, CsSampler *sampler, const CsWatch *watch)
{
  CsPoint *point = cs_results_find(((RecordingSource *)source)->results, key);

  if (point)
    return cs_point_ref(point);
  point = cs_point_new(key);
  point->state = CS_POINT_GAP;
  point->is_absent = TRUE;
  point->note = g_strdup(N_("not in the recording"));
  return point;
}

static void
recording_finalize(CsSource *source)
{
  RecordingSource *self = (RecordingSource *)source;

  g_clear_pointer(&self->run, cs_run_free);
  g_clear_pointer(&self->results, g_hash_table_unref);
  g_free(self->path);
}

CsSource *
cs_recording_source_new(CsLoadFunc load, const char *path)
{
  static const CsSourceClass class = {recording_open, recording_answer, NULL, recording_finalize};
  RecordingSource *self = cs_source_new(&class, sizeof *self);

  self->load = load;
  self->path = g_strdup(path);
  return &self->source;
}

CsSource *
cs_recording_source_new_for_run(CsRun *run)
{
  CsSource *source = cs_recording_source_new(NULL, NULL);

  ((RecordingSource *)source)->run = run;
  return source;
}
