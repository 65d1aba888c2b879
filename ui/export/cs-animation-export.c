#include "cs-animation-export.h"

#include "cs-actions.h"
#include "cs-animation.h"
#include "cs-dialogs.h"
#include "cs-experiment-figure.h"
#include "cs-figure-edit.h"
#include "cs-player.h"
#include "cs-signals.h"

#include <glib/gi18n.h>

typedef struct {
  GtkWindow *window;
  CsSession *session;

  /* While one is being made. */
  char *path;
  GtkWindow *dialog;
  GCancellable *cancellable;
} Export;

/* What the thread has to itself. */
typedef struct {
  GPtrArray *figures;
  gboolean is_dark;
  char *path;
} Job;

/* One for each step of the play. */
static GArray *
list_readings(CsSession *session)
{
  g_autoptr(GArray) steps = cs_session_list_steps(session);
  CsReading reading = *cs_session_get_reading(session);
  const CsExperiment *experiment = reading.experiment;
  GArray *readings = cs_readings_new();

  for (guint i = 0; i < steps->len; i++) {
    guint64 x = reading.values.of[experiment->x_param] = cs_numbers_at(steps, i);
    g_autoptr(GArray) alone = cs_param_steps(&experiment->params[experiment->x_param], x, x);

    reading.xs = cs_experiment_has_curves(experiment) ? steps : alone;
    cs_readings_add(readings, &reading);
  }
  return readings;
}

static void
free_job(gpointer job)
{
  g_ptr_array_unref(((Job *)job)->figures);
  g_free(((Job *)job)->path);
  g_free(job);
}

static void
render(GTask *task, gpointer window, gpointer data, GCancellable *cancellable)
{
  const Job *job = data;
  GError *error = NULL;
  GBytes *bytes =
      cs_animation_render(job->figures, job->is_dark, cs_play_step_ms(job->figures->len), job->path,
                          cancellable, &error);

  if (bytes)
    g_task_return_pointer(task, bytes, (GDestroyNotify)g_bytes_unref);
  else
    g_task_return_error(task, error);
}

static void
on_rendered(GObject *window, GAsyncResult *result, gpointer data)
{
  Export *self = data;
  const Job *job = g_task_get_task_data(G_TASK(result));
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) bytes = g_task_propagate_pointer(G_TASK(result), &error);

  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED) ||
      !gtk_widget_get_realized(GTK_WIDGET(window)))
    return;
  g_clear_pointer(&self->dialog, gtk_window_destroy);
  cs_write_and_tell(self->window, job->path, bytes, error);
}

static void
on_measured(Export *self)
{
  if (!self->path)
    return;

  g_autoptr(GArray) readings = list_readings(self->session);
  g_autoptr(GTask) task = g_task_new(self->window, self->cancellable, on_rendered, self);
  CsView view =
      *cs_session_get_view(self->session, cs_session_get_reading(self->session)->experiment);
  Job job = {g_ptr_array_new_with_free_func((GDestroyNotify)cs_figure_free), view.image.is_dark,
             g_steal_pointer(&self->path)};

  view.hides_marker = FALSE;
  for (guint i = 0; i < readings->len; i++) {
    CsFigure *figure =
        cs_experiment_figure_new_titled(&g_array_index(readings, CsReading, i), &view, NULL);

    cs_figure_edit(figure, &view, NULL);
    g_ptr_array_add(job.figures, figure);
  }
  g_task_set_task_data(task, g_memdup2(&job, sizeof job), free_job);
  g_task_run_in_thread(task, render);
}

static void
cancel(Export *self)
{
  self->dialog = NULL;
  g_clear_pointer(&self->path, g_free);
  g_cancellable_cancel(self->cancellable);
  cs_lab_cancel(cs_session_get_lab(self->session), CS_LAB_BATCH);
}

static void
start(gpointer data, char **paths)
{
  Export *self = data;
  g_autoptr(GError) error = NULL;

  if (!cs_animation_check(paths[0], &error)) {
    cs_write_and_tell(self->window, paths[0], NULL, error);
    return;
  }

  g_autoptr(GArray) readings = list_readings(self->session);
  g_clear_object(&self->cancellable);
  self->cancellable = g_cancellable_new();
  self->path = g_strdup(paths[0]);
  self->dialog = cs_show_waiting(self->window, _("Making the Animation"),
                                 g_object_new(GTK_TYPE_SPINNER, "spinning", TRUE, NULL),
                                 G_CALLBACK(cancel), self);
  cs_lab_start_batch(cs_session_get_lab(self->session), readings);
}

static void
on_export(GSimpleAction *action, GVariant *parameter, gpointer data)
{
  Export *self = data;
  g_autoptr(GError) error = NULL;
  g_autofree char *name = g_strconcat(cs_session_get_reading(self->session)->experiment->id,
                                      cs_animation_endings[0], NULL);

  if (cs_animation_check(NULL, &error))
    cs_choose_destination(self->window, _("Export Animation"), name, start, self);
  else
    cs_show_error(self->window, _("Could Not Export"), error);
}

static void
update(Export *self)
{
  cs_action_enable(self->window, "export-animation",
                   cs_session_get_reading(self->session)->provenance != NULL);
}

static void
free_export(gpointer self)
{
  g_free(((Export *)self)->path);
  g_clear_object(&((Export *)self)->cancellable);
  g_free(self);
}

void
cs_animation_export_attach(GtkWindow *window, CsSession *session)
{
  Export *self = g_memdup2(&(Export){window, session}, sizeof *self);

  g_object_set_data_full(G_OBJECT(window), "animation-export", self, free_export);
  g_action_map_add_action_entries(G_ACTION_MAP(window),
                                  &(GActionEntry){"export-animation", on_export}, 1, self);
  cs_connect_while(window, cs_session_get_lab(session), "batch-done", G_CALLBACK(on_measured),
                   self);
  cs_connect_while(window, session, "changed", G_CALLBACK(update), self);
  update(self);
}
