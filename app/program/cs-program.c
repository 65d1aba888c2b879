#include "cs-program.h"

#include "cs-live.h"

#include <glib/gi18n.h>
#include <signal.h>

/* What a view is made from, on another thread. */
typedef struct {
  CsProfile *profile;
  CsProfile *before; /* may be NULL */
  CsCostModel *costs;
} Sources;

struct _CsProgram {
  GObject parent_instance;

  CsLab *lab;
  const CsExperiment *const *experiments;
  CsCostModel *costs;
  gboolean wants_costs;
  CsRun *plan; /* while the lab measures it */

  CsProfile *profile;
  CsProfile *before;
  char *home; /* the folder in which its files are looked for, or NULL */
  CsProgramView *shown;
  gboolean is_judging;
  gboolean is_stale; /* what is being judged has been replaced */

  CsProgramState state;
  CsLive *live;
  char *command;
  char *folder;
  char *output;
  char *problem;
  gboolean is_recorded;   /* the profile is of that command */
  gboolean awaits_copies; /* of this run, which then replace it */

  GBytes *file; /* of the last recording that gave a trace */
  gboolean is_file_shown;
  gboolean is_file_saved;
};

G_DEFINE_FINAL_TYPE(CsProgram, cs_program, G_TYPE_OBJECT)

static guint diagnosed_signal;
static guint changed_signal;

static void
emit_changed(CsProgram *self)
{
  g_signal_emit(self, changed_signal, 0);
}

static void
set_text(char **text, const char *value)
{
  char *copy = g_strdup(value);

  g_free(*text);
  *text = copy;
}

/* Judging, which takes seconds for millions of events */

static void
free_sources(gpointer data)
{
  Sources *sources = data;

  cs_profile_unref(sources->profile);
  g_clear_pointer(&sources->before, cs_profile_unref);
  cs_cost_model_unref(sources->costs);
  g_free(sources);
}

static void
judge_in_thread(GTask *task, gpointer self, gpointer data, GCancellable *cancellable)
{
  const Sources *sources = data;
  g_autoptr(CsDiagnosis) diagnosis = cs_diagnosis_new(sources->profile, sources->costs);
  g_autoptr(CsDiagnosis) before =
      sources->before ? cs_diagnosis_new(sources->before, sources->costs) : NULL;

  g_task_return_pointer(task, cs_program_view_new(diagnosis, before),
                        (GDestroyNotify)cs_program_view_unref);
}

static void judge(CsProgram *self);

static void
on_judged(GObject *object, GAsyncResult *result, gpointer data)
{
  CsProgram *self = CS_PROGRAM(object);
  g_autoptr(CsProgramView) old = self->shown;

  self->shown = g_task_propagate_pointer(G_TASK(result), NULL);
  if (old)
    cs_program_view_follow(self->shown, old);
  self->is_judging = FALSE;
  if (self->is_stale)
    judge(self);
  g_signal_emit(self, diagnosed_signal, 0);
  emit_changed(self);
}

/* A run that is still going is shorter than any other, so it is not compared. */
static void
judge(CsProgram *self)
{
  self->is_stale = self->is_judging;
  if (!self->profile || self->is_judging)
    return;

  g_autoptr(GTask) task = g_task_new(self, NULL, on_judged, NULL);
  Sources sources = {cs_profile_ref(self->profile),
                     self->before && !self->live ? cs_profile_ref(self->before) : NULL,
                     cs_cost_model_ref(self->costs)};

  self->is_judging = TRUE;
  g_task_set_task_data(task, g_memdup2(&sources, sizeof sources), free_sources);
  g_task_run_in_thread(task, judge_in_thread);
}

static void
set_profile(CsProgram *self, CsProfile *profile)
{
  g_autoptr(CsProfile) old = self->profile;

  self->profile = cs_profile_ref(profile);
}

static void
replace(CsProgram *self, CsProfile *profile, const char *home, gboolean compares)
{
  g_clear_pointer(&self->before, cs_profile_unref);
  self->before = compares ? g_steal_pointer(&self->profile) : NULL;
  self->is_file_shown = FALSE;
  set_text(&self->home, home);
  set_profile(self, profile);
}

/* Recording */

static void
on_report(const CsLiveReport *report, gpointer data)
{
  CsProgram *self = data;

  set_text(&self->output, report->output);
  if (report->profile && self->awaits_copies)
    replace(self, report->profile, self->folder, self->is_recorded);
  else if (report->profile)
    set_profile(self, report->profile);
  self->awaits_copies &= !report->profile;
  self->is_recorded |= !self->awaits_copies;

  if (report->file) {
    g_clear_pointer(&self->file, g_bytes_unref);
    self->file = g_bytes_ref(report->file);
    self->is_file_shown = TRUE;
    self->is_file_saved = FALSE;
  }
  if (report->has_ended) {
    g_autofree char *failure =
        report->exit_code != 0 && self->state != CS_PROGRAM_STOPPING
            ? g_strdup_printf(_("The program failed, with exit code %d. See its output."),
                              report->exit_code)
            : NULL;

    set_text(&self->problem, failure ? failure : report->problem);
    g_clear_pointer(&self->live, cs_live_free);
    self->state = CS_PROGRAM_RESTING;
    self->wants_costs |= !self->awaits_copies;
    cs_lab_set_yielding(self->lab, FALSE);
  }
  if (report->profile)
    judge(self);
  emit_changed(self);
}

static void
start_command(CsProgram *self)
{
  g_autoptr(GError) error = NULL;

  self->state = CS_PROGRAM_RECORDING;
  cs_lab_set_yielding(self->lab, TRUE);
  self->live = cs_live_start(self->command, self->folder, cs_lab_get_connection(self->lab),
                             on_report, self, &error);
  if (!self->live) {
    set_text(&self->problem, error->message);
    self->state = CS_PROGRAM_RESTING;
    cs_lab_set_yielding(self->lab, FALSE);
  }
  emit_changed(self);
}

/* The cost model */

static void
take_costs(CsProgram *self, CsRun *run)
{
  CsRun measured = *run;

  measured.provenance = *cs_lab_get_provenance(self->lab);
  cs_cost_model_unref(self->costs);
  self->costs = cs_cost_model_new(self->experiments, &measured);
  self->wants_costs = FALSE;
  judge(self);
  emit_changed(self);
  if (self->state == CS_PROGRAM_PREPARING)
    start_command(self);
}

/* The lab may be opening a source or busy with a task, and anything may cancel ours. */
static void
seek_costs(CsProgram *self)
{
  CsLabState state = cs_lab_get_state(self->lab);
  const CsRun *saved_run = cs_lab_get_saved_run(self->lab);

  if (!self->wants_costs || self->state > CS_PROGRAM_PREPARING ||
      !cs_lab_get_provenance(self->lab) || state == CS_LAB_BATCH || state == CS_LAB_CHECKING)
    return;
  if (saved_run) {
    take_costs(self, (CsRun *)saved_run);
    return;
  }
  g_clear_pointer(&self->plan, cs_run_free);
  self->plan = cs_cost_model_plan(self->experiments, self->profile);
  cs_lab_start_plan(self->lab, self->plan);
}

static void
on_batch_done(CsProgram *self)
{
  g_autoptr(CsRun) run = g_steal_pointer(&self->plan);

  if (!run || !self->wants_costs)
    return;
  cs_run_fill(run, cs_lab_get_results(self->lab));
  take_costs(self, run);
}

static void
want_costs(CsProgram *self)
{
  self->wants_costs = self->profile || self->state == CS_PROGRAM_PREPARING;
  g_clear_pointer(&self->plan, cs_run_free);
  seek_costs(self);
}

/* The object */

static void
cs_program_finalize(GObject *object)
{
  CsProgram *self = CS_PROGRAM(object);

  g_clear_pointer(&self->live, cs_live_free);
  g_clear_pointer(&self->shown, cs_program_view_unref);
  g_clear_pointer(&self->profile, cs_profile_unref);
  g_clear_pointer(&self->before, cs_profile_unref);
  g_free(self->home);
  g_clear_pointer(&self->plan, cs_run_free);
  cs_cost_model_unref(self->costs);
  g_object_unref(self->lab);
  g_free(self->command);
  g_free(self->folder);
  g_clear_pointer(&self->file, g_bytes_unref);
  g_free(self->output);
  g_free(self->problem);
  G_OBJECT_CLASS(cs_program_parent_class)->finalize(object);
}

static void
cs_program_class_init(CsProgramClass *class)
{
  G_OBJECT_CLASS(class)->finalize = cs_program_finalize;
  diagnosed_signal = g_signal_new("diagnosed", CS_TYPE_PROGRAM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
  changed_signal = g_signal_new("changed", CS_TYPE_PROGRAM, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
}

static void
cs_program_init(CsProgram *self)
{
}

CsProgram *
cs_program_new(CsLab *lab, const CsExperiment *const *experiments)
{
  CsProgram *self = g_object_new(CS_TYPE_PROGRAM, NULL);

  self->lab = g_object_ref(lab);
  self->experiments = experiments;
  self->costs = cs_cost_model_new(experiments, NULL);
  g_signal_connect_object(lab, "opened", G_CALLBACK(want_costs), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(lab, "batch-done", G_CALLBACK(on_batch_done), self, G_CONNECT_SWAPPED);
  g_signal_connect_object(lab, "changed", G_CALLBACK(seek_costs), self, G_CONNECT_SWAPPED);
  return self;
}

void
cs_program_show(CsProgram *self, CsProfile *profile, const char *home, gboolean compares)
{
  g_return_if_fail(self->state == CS_PROGRAM_RESTING);

  self->is_recorded = FALSE;
  set_text(&self->output, NULL);
  set_text(&self->problem, NULL);
  replace(self, profile, home, compares);
  want_costs(self);
  if (self->wants_costs)
    judge(self);
  emit_changed(self);
}

void
cs_program_forget_before(CsProgram *self)
{
  g_clear_pointer(&self->before, cs_profile_unref);
  judge(self);
}

CsProgramView *
cs_program_get_view(CsProgram *self)
{
  return self->shown;
}

void
cs_program_touch(CsProgram *self)
{
  self->shown->is_touched = TRUE;
  emit_changed(self);
}

char *
cs_program_find_file(CsProgram *self, const char *file)
{
  gboolean is_in_home = g_str_has_prefix(file, "~/");
  g_autofree char *path = is_in_home   ? g_build_filename(g_get_home_dir(), file + 2, NULL)
                          : self->home ? g_canonicalize_filename(file, self->home)
                                       : NULL;

  return path && g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

gboolean
cs_program_is_judging(CsProgram *self)
{
  return self->is_judging;
}

gboolean
cs_program_awaits_costs(CsProgram *self)
{
  return self->wants_costs;
}

CsLab *
cs_program_get_lab(CsProgram *self)
{
  return self->lab;
}

gboolean
cs_program_has_recorded(CsProgram *self, const char *command, const char *folder)
{
  return self->is_recorded && g_str_equal(command, self->command) &&
         g_str_equal(folder, self->folder);
}

void
cs_program_record(CsProgram *self, const char *command, const char *folder)
{
  g_return_if_fail(self->state == CS_PROGRAM_RESTING);

  self->is_recorded = cs_program_has_recorded(self, command, folder);
  self->awaits_copies = TRUE;
  set_text(&self->command, command);
  set_text(&self->folder, folder);
  set_text(&self->output, "");
  set_text(&self->problem, NULL);
  self->state = CS_PROGRAM_PREPARING;
  emit_changed(self);
  want_costs(self);
}

void
cs_program_stop(CsProgram *self)
{
  if (self->live)
    cs_live_signal(self->live, self->state == CS_PROGRAM_STOPPING ? SIGKILL : SIGINT);
  self->state = self->live ? CS_PROGRAM_STOPPING : CS_PROGRAM_RESTING;
  emit_changed(self);
}

CsProgramState
cs_program_get_state(CsProgram *self)
{
  return self->state;
}

gboolean
cs_program_awaits_copies(CsProgram *self)
{
  return self->awaits_copies;
}

const char *
cs_program_get_output(CsProgram *self)
{
  return self->output;
}

const char *
cs_program_get_problem(CsProgram *self)
{
  return self->problem;
}

GBytes *
cs_program_get_file(CsProgram *self)
{
  return self->file;
}

gboolean
cs_program_shows_file(CsProgram *self)
{
  return self->is_file_shown;
}

gboolean
cs_program_has_unsaved(CsProgram *self)
{
  return self->file && !self->is_file_saved;
}

void
cs_program_mark_saved(CsProgram *self)
{
  self->is_file_saved = TRUE;
}
