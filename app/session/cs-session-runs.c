/* The runs that go into and out of a session: its references, and copies of its figures. */
#include "cs-session-private.h"

#include <glib/gi18n.h>

static void
emit_changed(CsSession *self)
{
  g_signal_emit_by_name(self, "changed");
}

static CsRun *
copy_history(CsSession *self, const CsHistory *history)
{
  CsRun *run = cs_history_to_run(history, self->reading.results);

  run->provenance = self->provenance;
  return run;
}

CsRun *
cs_session_copy_curves(CsSession *self)
{
  CsHistory *history = cs_history_new();

  cs_history_add(history, &self->reading);
  CsRun *run = copy_history(self, history);
  cs_history_free(history);
  return run;
}

CsRun *
cs_session_copy_all(CsSession *self)
{
  const CsRun *recording = cs_session_get_recording(self);
  CsRun *run = recording ? cs_run_copy(recording) : copy_history(self, self->history);

  run->focus = cs_row_make_focus(self->reading.experiment, &self->reading.values);
  run->references = cs_references_new();
  for (guint i = 0; i < self->references->len; i++)
    g_ptr_array_add(run->references, cs_reference_copy(self->references->pdata[i]));
  return run;
}

void
cs_session_add_reference(CsSession *self, CsReference *reference)
{
  g_ptr_array_add(self->references, reference);
  self->references_revision++;
  emit_changed(self);
}

void
cs_session_remove_reference(CsSession *self, CsReference *reference)
{
  g_ptr_array_remove(self->references, reference);
  self->references_revision++;
  emit_changed(self);
}

void
cs_session_rename_reference(CsSession *self, CsReference *reference, const char *name)
{
  char *copy = g_strdup(name);

  g_free(reference->name);
  reference->name = copy;
  emit_changed(self);
}

void
cs_session_hide_reference(CsSession *self, CsReference *reference, gboolean is_hidden)
{
  reference->is_hidden = is_hidden;
  emit_changed(self);
}

void
cs_session_keep_reference(CsSession *self)
{
  g_autofree char *name = g_strdup_printf(_("Reference %u"), ++self->n_kept);
  CsReference *reference = cs_reference_new(name, cs_session_copy_curves(self));

  reference->is_unsaved = TRUE;
  cs_session_add_reference(self, reference);
}

gboolean
cs_session_has_unsaved_references(CsSession *self)
{
  for (guint i = 0; i < self->references->len; i++)
    if (((const CsReference *)self->references->pdata[i])->is_unsaved)
      return TRUE;
  return FALSE;
}

void
cs_session_mark_saved(CsSession *self)
{
  for (guint i = 0; i < self->references->len; i++)
    ((CsReference *)self->references->pdata[i])->is_unsaved = FALSE;
}

void
cs_session_take_saved_references(CsSession *self, GPtrArray *references)
{
  if (!references)
    return;
  for (guint i = self->references->len; i > 0; i--)
    if (!((const CsReference *)self->references->pdata[i - 1])->is_unsaved)
      g_ptr_array_remove_index(self->references, i - 1);
  while (references->len > 0)
    g_ptr_array_add(self->references, g_ptr_array_steal_index(references, 0));
  g_ptr_array_unref(references);
  self->references_revision++;
  emit_changed(self);
}

guint
cs_session_get_references_revision(CsSession *self)
{
  return self->references_revision;
}
