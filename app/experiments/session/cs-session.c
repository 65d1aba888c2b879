#include "cs-session.h"

#include "cs-own-numbers.h"
#include "cs-replay-source.h"

struct _CsSession {
  GObject parent_instance;

  CsLab *lab;
  CsReferenceList *references;

  GListStore *sources;
  CsSourceItem *builtin; /* both belong to the list */
  CsSourceItem *source;
  char *fallback_reason;
  CsConnection *connection;
  CsFleet *fleet;

  GHashTable *kept_values; /* of the experiments that are not shown */
  GHashTable *views;       /* by experiment */
  CsView comparison;       /* shown while its `is_comparison` is set */
  CsReading reading;       /* with a reference to its `xs` */
  GPtrArray *stops;        /* for each of its controls, where that can stop */
};

G_DEFINE_FINAL_TYPE(CsSession, cs_session, G_TYPE_OBJECT)

static guint reset_signal;
static guint changed_signal;

static void
emit_changed(CsSession *self)
{
  g_signal_emit(self, changed_signal, 0);
}

static GPtrArray *
make_stops(CsSession *self, const CsExperiment *experiment)
{
  const CsRun *saved_run = cs_lab_get_saved_run(self->lab);
  GPtrArray *stops = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);

  for (guint i = 0; i < cs_experiment_count_params(experiment); i++) {
    g_autoptr(GArray) held = saved_run ? cs_run_collect_values(saved_run, experiment, i) : NULL;
    gboolean is_fine = i == experiment->x_param && cs_experiment_has_curves(experiment);

    g_ptr_array_add(stops, held && held->len > 0 ? g_steal_pointer(&held)
                                                 : cs_param_stops(&experiment->params[i], is_fine));
  }
  return stops;
}

static GArray *
make_xs(CsSession *self, const CsReading *reading, const GPtrArray *stops)
{
  const CsExperiment *experiment = reading->experiment;

  return cs_lab_get_saved_run(self->lab) && cs_experiment_has_curves(experiment)
             ? g_array_ref(stops->pdata[experiment->x_param])
             : cs_experiment_sweep(experiment, cs_reading_x(reading));
}

/* The caller owns its `xs`. It has only the values and the series that a saved run holds. */
static CsReading
make_reading(CsSession *self, const CsExperiment *experiment, CsValues values,
             const GPtrArray *stops)
{
  const CsRun *saved_run = cs_lab_get_saved_run(self->lab);
  CsReading reading = {experiment,
                       values,
                       .results = cs_lab_get_results(self->lab),
                       .provenance = cs_lab_get_provenance(self->lab),
                       .counts_traffic = self->reading.counts_traffic,
                       .references = cs_reference_list_get_array(self->references),
                       .left_out = saved_run ? ~cs_run_held_series(saved_run, experiment) : 0};

  /* A panel that would be empty keeps its series, as gaps. */
  for (guint i = 0; i < CS_MAX_PANELS; i++)
    if (!(experiment->panels[i].series & ~reading.left_out))
      reading.left_out &= ~experiment->panels[i].series;
  for (guint i = 0; saved_run && i < stops->len; i++)
    reading.values.of[i] = cs_numbers_snap(stops->pdata[i], values.of[i]);
  reading.xs = make_xs(self, &reading, stops);
  return reading;
}

static void
clear_reading(CsSession *self)
{
  g_clear_pointer((GArray **)&self->reading.xs, g_array_unref);
  g_clear_pointer(&self->stops, g_ptr_array_unref);
}

/* The current ones, those that it was left with, or those that it opens with. */
static CsValues
values_of(CsSession *self, const CsExperiment *experiment)
{
  const CsValues *kept = g_hash_table_lookup(self->kept_values, experiment);

  if (experiment == self->reading.experiment)
    return self->reading.values;
  return kept ? *kept : cs_experiment_opening_values(experiment);
}

void
cs_session_show(CsSession *self, const CsExperiment *experiment, CsValues values)
{
  g_hash_table_insert(self->kept_values, (gpointer)self->reading.experiment,
                      g_memdup2(&self->reading.values, sizeof self->reading.values));
  if (experiment != self->reading.experiment)
    self->comparison = (CsView){.is_comparison = self->comparison.is_comparison};
  clear_reading(self);
  self->stops = make_stops(self, experiment);
  self->reading = make_reading(self, experiment, values, self->stops);
  g_signal_emit(self, reset_signal, 0);
  cs_lab_follow(self->lab, &self->reading, FALSE);
}

static void
open_source(CsSession *self, CsSourceItem *item, const char *fallback_reason)
{
  g_autoptr(CsSource) source = cs_source_item_make_source(item);

  g_free(self->fallback_reason);
  self->fallback_reason = g_strdup(fallback_reason);
  if (self->source && !fallback_reason)
    g_clear_pointer(&self->fleet, cs_fleet_unref);
  self->source = item;
  cs_lab_open(self->lab, source);
  cs_session_show(self, self->reading.experiment, self->reading.values);
}

static void
on_opened(CsSession *self, const GError *error)
{
  if (!error)
    cs_session_show(self, self->reading.experiment, self->reading.values);
  else if (self->source != self->builtin)
    open_source(self, self->builtin, error->message);
  else
    g_critical("The built-in results do not open: %s", error->message);
}

static void
on_listed(CsSession *self, const GArray *devices, const GError *error)
{
  for (guint i = 0; devices && i < devices->len; i++) {
    g_autoptr(CsSourceItem) gpu =
        cs_source_item_new_gpu(NULL, &g_array_index(devices, CsDeviceInfo, i), devices->len > 1);

    g_list_store_insert(self->sources, i, gpu);
  }

  g_autoptr(CsSourceItem) first = g_list_model_get_item(G_LIST_MODEL(self->sources), 0);
  /* A file that was opened first stays. */
  if (self->source)
    g_signal_emit(self, reset_signal, 0);
  else
    open_source(self, first, error ? error->message : NULL);
}

static void
cs_session_finalize(GObject *object)
{
  CsSession *self = CS_SESSION(object);

  clear_reading(self);
  g_hash_table_unref(self->kept_values);
  g_hash_table_unref(self->views);
  g_object_unref(self->sources);
  g_object_unref(self->references);
  g_object_unref(self->lab);
  g_free(self->fallback_reason);
  g_clear_object(&self->connection);
  g_clear_pointer(&self->fleet, cs_fleet_unref);
  G_OBJECT_CLASS(cs_session_parent_class)->finalize(object);
}

static void
cs_session_class_init(CsSessionClass *class)
{
  G_OBJECT_CLASS(class)->finalize = cs_session_finalize;
  reset_signal = g_signal_new("reset", CS_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                              G_TYPE_NONE, 0);
  changed_signal = g_signal_new("changed", CS_TYPE_SESSION, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
}

static void
cs_session_init(CsSession *self)
{
  self->sources = g_list_store_new(CS_TYPE_SOURCE_ITEM);
  self->kept_values = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  self->views = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  self->references = g_object_new(CS_TYPE_REFERENCE_LIST, NULL);
  self->lab = cs_lab_new();
  g_signal_connect_swapped(self->references, "changed", G_CALLBACK(emit_changed), self);
  g_signal_connect_swapped(self->lab, "changed", G_CALLBACK(emit_changed), self);
  g_signal_connect_swapped(self->lab, "listed", G_CALLBACK(on_listed), self);
  g_signal_connect_swapped(self->lab, "opened", G_CALLBACK(on_opened), self);
}

/* Returns the item, which the list then owns. */
static CsSourceItem *
add_replay(CsSession *self, CsSource *saved_run, const char *file_name)
{
  g_autoptr(CsSourceItem) item = cs_source_item_new_replay(saved_run, file_name);

  g_list_store_append(self->sources, item);
  return item;
}

CsSession *
cs_session_new(const CsExperiment *experiment, CsSource *saved_run)
{
  CsSession *self = g_object_new(CS_TYPE_SESSION, NULL);

  self->builtin = add_replay(self, saved_run, NULL);
  cs_session_set_experiment(self, experiment);
  return self;
}

CsLab *
cs_session_get_lab(CsSession *self)
{
  return self->lab;
}

CsReferenceList *
cs_session_get_references(CsSession *self)
{
  return self->references;
}

GListModel *
cs_session_get_sources(CsSession *self)
{
  return G_LIST_MODEL(self->sources);
}

CsSourceItem *
cs_session_get_source(CsSession *self)
{
  return self->source;
}

void
cs_session_set_source(CsSession *self, CsSourceItem *source)
{
  if (self->source && source != self->source)
    open_source(self, source, NULL);
}

/* Of the current source among the connection's GPUs, or else 0. */
static guint
find_remote_place(CsSession *self)
{
  guint place = 0;

  for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(self->sources)); i++) {
    g_autoptr(CsSourceItem) item = g_list_model_get_item(G_LIST_MODEL(self->sources), i);

    if (cs_source_item_get_connection(item) && item == self->source)
      return place;
    place += cs_source_item_get_connection(item) != NULL;
  }
  return 0;
}

void
cs_session_connect(CsSession *self, CsConnection *connection)
{
  const GArray *devices = cs_connection_get_devices(connection);
  g_autoptr(CsConnection) before = self->connection;
  guint n_before = g_list_model_get_n_items(G_LIST_MODEL(self->sources));
  gboolean is_again = before && g_str_equal(cs_connection_get_command(before),
                                            cs_connection_get_command(connection));
  guint place = is_again ? MIN(find_remote_place(self), devices->len - 1) : 0;

  self->connection = g_object_ref(connection);
  g_signal_connect_object(connection, "changed", G_CALLBACK(emit_changed), self, G_CONNECT_SWAPPED);
  for (guint i = 0; i < devices->len; i++) {
    g_autoptr(CsSourceItem) gpu = cs_source_item_new_gpu(
        connection, &g_array_index(devices, CsDeviceInfo, i), devices->len > 1);

    g_list_store_append(self->sources, gpu);
    if (i == place)
      open_source(self, gpu, NULL);
  }
  for (guint i = n_before; i-- > 0;) {
    g_autoptr(CsSourceItem) item = g_list_model_get_item(G_LIST_MODEL(self->sources), i);

    if (cs_source_item_get_connection(item))
      g_list_store_remove(self->sources, i);
  }
  if (before)
    cs_connection_close(before);
}

CsConnection *
cs_session_get_connection(CsSession *self)
{
  return self->connection;
}

void
cs_session_set_fleet(CsSession *self, CsFleet *fleet)
{
  g_autoptr(CsFleet) before = self->fleet;

  self->fleet = fleet ? cs_fleet_ref(fleet) : NULL;
  emit_changed(self);
}

CsFleet *
cs_session_get_fleet(CsSession *self)
{
  return self->fleet;
}

const char *
cs_session_get_fallback_reason(CsSession *self)
{
  return self->fallback_reason;
}

void
cs_session_open_run(CsSession *self, const char *name, CsRun *run, const CsExperiment *experiment)
{
  g_autoptr(GPtrArray) references = g_steal_pointer(&run->references);
  g_autoptr(CsSource) saved_run = cs_replay_source_new_for_run(run);
  CsValues values = values_of(self, experiment);

  if (references)
    cs_reference_list_replace_saved(self->references, references);
  if (g_strcmp0(run->focus.experiment, experiment->id) == 0)
    cs_row_read_values(&run->focus, experiment, &values);
  open_source(self, add_replay(self, saved_run, name), NULL);
  cs_session_show(self, experiment, values);
}

void
cs_session_set_experiment(CsSession *self, const CsExperiment *experiment)
{
  if (experiment != self->reading.experiment)
    cs_session_show(self, experiment, values_of(self, experiment));
}

void
cs_session_set_value(CsSession *self, guint param, guint64 value)
{
  if (cs_lab_get_saved_run(self->lab))
    value = cs_numbers_snap(self->stops->pdata[param], value);
  if (value == self->reading.values.of[param])
    return;
  self->reading.values.of[param] = value;
  g_array_unref((GArray *)self->reading.xs);
  self->reading.xs = make_xs(self, &self->reading, self->stops);
  cs_lab_follow(self->lab, &self->reading, TRUE);
}

const GArray *
cs_session_get_stops(CsSession *self, guint param)
{
  return self->stops->pdata[param];
}

void
cs_session_add_references(CsSession *self, GPtrArray *references, const CsExperiment *experiment)
{
  const CsRun *first = references->pdata[0];

  if (!cs_run_has_experiment(first, self->reading.experiment))
    cs_session_set_experiment(self, experiment);
  while (references->len > 0)
    cs_reference_list_add(self->references, g_ptr_array_steal_index(references, 0));
  if (first->provenance.tool == CS_TOOL_TABLE && self->reading.experiment->x_bytes)
    cs_session_set_value(self, self->reading.experiment->x_param,
                         cs_own_numbers_choose_x(&self->reading, first));
}

GArray *
cs_session_list_steps(CsSession *self)
{
  const CsExperiment *experiment = self->reading.experiment;
  const CsParam *x = &experiment->params[experiment->x_param];

  return cs_lab_get_saved_run(self->lab) ? g_array_copy(self->stops->pdata[experiment->x_param])
                                         : cs_param_sweep(x, x->initial);
}

void
cs_session_set_counts_traffic(CsSession *self, gboolean counts_traffic)
{
  self->reading.counts_traffic = counts_traffic;
  emit_changed(self);
}

CsView *
cs_session_get_view(CsSession *self, const CsExperiment *experiment)
{
  if (!g_hash_table_contains(self->views, experiment))
    g_hash_table_insert(self->views, (gpointer)experiment,
                        g_memdup2(&(CsView){.is_brief = TRUE}, sizeof(CsView)));
  return g_hash_table_lookup(self->views, experiment);
}

void
cs_session_set_view(CsSession *self, const CsExperiment *experiment, const CsView *view)
{
  *(view->is_comparison ? &self->comparison : cs_session_get_view(self, experiment)) = *view;
  emit_changed(self);
}

void
cs_session_set_comparing(CsSession *self, gboolean is_comparing)
{
  self->comparison.is_comparison = is_comparing;
  emit_changed(self);
}

CsView *
cs_session_get_shown_view(CsSession *self)
{
  return self->comparison.is_comparison ? &self->comparison
                                        : cs_session_get_view(self, self->reading.experiment);
}

const CsReading *
cs_session_get_reading(CsSession *self)
{
  return &self->reading;
}

CsReading
cs_session_get_answered_reading(CsSession *self)
{
  CsReading reading = self->reading;

  reading.values = cs_lab_get_answered(self->lab, &reading);
  return reading;
}

GArray *
cs_session_read(CsSession *self, const CsExperiment *const *experiments)
{
  const CsRun *saved_run = cs_lab_get_saved_run(self->lab);
  GArray *readings = cs_readings_new();

  for (; *experiments; experiments++) {
    if (saved_run && !cs_run_has_experiment(saved_run, *experiments))
      continue;

    g_autoptr(GPtrArray) stops = make_stops(self, *experiments);
    CsReading reading = make_reading(self, *experiments, values_of(self, *experiments), stops);
    g_array_append_val(readings, reading);
  }
  return readings;
}

CsRun *
cs_session_copy_curves(CsSession *self)
{
  return cs_readings_to_run(&self->reading, 1, self->reading.provenance);
}

CsRun *
cs_session_copy_all(CsSession *self)
{
  const GPtrArray *references = self->reading.references;
  g_autoptr(GList) viewed = g_hash_table_get_keys(self->views);
  CsRun *run = cs_lab_copy_all(self->lab);

  run->focus = cs_row_make_focus(self->reading.experiment, &self->reading.values);
  for (const GList *item = viewed; item; item = item->next) {
    CsView view = *cs_session_get_view(self, item->data);

    view.counts_traffic = self->reading.counts_traffic;
    if (cs_run_has_experiment(run, item->data))
      cs_views_keep(run->views, item->data, &view);
  }
  run->references = cs_runs_new();
  for (guint i = 0; i < references->len; i++)
    g_ptr_array_add(run->references, cs_run_copy(references->pdata[i]));
  return run;
}
