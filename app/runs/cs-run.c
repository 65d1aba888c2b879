#include "cs-run.h"

/* More could not be told apart in a figure. */
#define MAX_EXTRA_SERIES 24

CsRun *
cs_run_new(void)
{
  CsRun *run = g_new0(CsRun, 1);

  run->rows = g_array_new(FALSE, TRUE, sizeof(CsRow));
  run->strings = g_string_chunk_new(1024);
  run->views = g_array_new(FALSE, FALSE, sizeof(CsSavedView));
  run->notes = g_ptr_array_new_with_free_func(g_free);
  run->by_series =
      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
  return run;
}

void
cs_row_replace_strings(CsRow *row, const char *(*replace)(const char *, gpointer), gpointer data)
{
  row->experiment = replace(row->experiment, data);
  row->series = replace(row->series, data);
  for (CsSetting *setting = row->settings; setting < row->settings + CS_MAX_PARAMS; setting++) {
    setting->name = replace(setting->name, data);
    setting->choice = replace(setting->choice, data);
  }
  for (guint i = 0; i < CS_MAX_PARTS; i++)
    row->part_ids[i] = replace(row->part_ids[i], data);
}

static const char *
copy_string(const char *text, gpointer strings)
{
  return text ? g_string_chunk_insert_const(strings, text) : NULL;
}

static CsRow
copy_row(CsRun *run, CsRow row)
{
  cs_row_replace_strings(&row, copy_string, run->strings);
  row.point = row.point ? cs_point_ref(row.point) : NULL;
  return row;
}

CsRun *
cs_run_copy(const CsRun *run)
{
  CsRun *copy = cs_run_new();

  copy->name = g_strdup(run->name);
  copy->is_hidden = run->is_hidden;
  copy->provenance = run->provenance;
  copy->focus = copy_row(copy, run->focus);
  g_array_append_vals(copy->views, run->views->data, run->views->len);
  for (guint i = 0; i < run->notes->len; i++)
    g_ptr_array_add(copy->notes, g_strdup(run->notes->pdata[i]));
  g_array_set_size(copy->rows, run->rows->len);
  for (guint i = 0; i < run->rows->len; i++)
    *cs_run_row(copy, i) = copy_row(copy, *cs_run_row(run, i));
  return copy;
}

void
cs_run_free(CsRun *run)
{
  g_clear_pointer(&run->references, g_ptr_array_unref);
  g_hash_table_unref(run->by_series);
  for (guint i = 0; i < run->rows->len; i++)
    g_clear_pointer(&cs_run_row(run, i)->point, cs_point_unref);
  g_array_unref(run->rows);
  g_array_unref(run->views);
  g_ptr_array_unref(run->notes);
  g_string_chunk_free(run->strings);
  g_free(run->name);
  g_free(run);
}

CsRun *
cs_run_set_name(CsRun *run, const char *name)
{
  g_free(run->name);
  run->name = g_strdup(name);
  return run;
}

GPtrArray *
cs_runs_new(void)
{
  return g_ptr_array_new_with_free_func((GDestroyNotify)cs_run_free);
}

static CsSetting
make_setting(const CsParam *param, guint64 value)
{
  return param->choices ? (CsSetting){param->id, param->choices[value].id}
                        : (CsSetting){param->id, NULL, value};
}

CsRow
cs_row_make_focus(const CsExperiment *experiment, const CsValues *values)
{
  CsRow row = {experiment->id};

  for (guint i = 0; i < cs_experiment_count_params(experiment); i++)
    row.settings[i] = make_setting(&experiment->params[i], values->of[i]);
  return row;
}

CsRow
cs_row_make(const CsExperiment *experiment, guint series, const CsValues *values)
{
  CsRow row = {
      .experiment = experiment->id,
      .series = experiment->series[series].id,
      .key = cs_experiment_make_case(experiment, series, values),
  };
  CsSetting *setting = row.settings;

  for (guint i = 0; i < cs_experiment_count_params(experiment); i++)
    if (cs_experiment_series_uses(experiment, series, i))
      *setting++ = make_setting(&experiment->params[i], values->of[i]);
  for (guint i = 0; i < CS_MAX_PARTS; i++)
    row.part_ids[i] = experiment->series[series].parts[i].id;
  return row;
}

const CsSetting *
cs_row_find_setting(const CsRow *row, const char *name)
{
  for (guint i = 0; i < CS_MAX_PARAMS && row->settings[i].name; i++)
    if (g_str_equal(row->settings[i].name, name))
      return &row->settings[i];
  return NULL;
}

double
cs_row_position(const CsRow *row, const CsExperiment *experiment)
{
  const CsSetting *x = cs_row_find_setting(row, experiment->params[experiment->x_param].id);
  guint64 number = x ? x->number : 0;

  /* Other programs' copies need not be whole elements. A case of many pieces has more bytes than
   * its x. */
  if (experiment->x_bytes && (number == 0 || row->key.bytes / experiment->x_bytes <= number))
    return (double)row->key.bytes;
  return cs_experiment_position(experiment, number);
}

char *
cs_row_identify(const CsRow *row, CsTiming timing)
{
  const CsCase *key = &row->key;

  return g_strdup_printf("%s/%s/%s/%" G_GUINT64_FORMAT "/%" G_GUINT64_FORMAT "/%u/%u/%u/%d/%d",
                         row->experiment, row->series, key->operation, key->n, key->bytes,
                         key->block_size, key->count, key->work, key->memory, timing);
}

static void
index_rows(const CsRun *run)
{
  for (guint i = 0; i < run->rows->len; i++) {
    CsRow *row = cs_run_row(run, i);
    g_autofree char *name = g_strjoin("/", row->experiment, row->series, NULL);
    GPtrArray *rows = g_hash_table_lookup(run->by_series, name);

    if (!rows) {
      rows = g_ptr_array_new();
      g_hash_table_insert(run->by_series, g_steal_pointer(&name), rows);
    }
    g_ptr_array_add(rows, row);
  }
}

const GPtrArray *
cs_run_find_series(const CsRun *run, const char *experiment, const char *series)
{
  g_autofree char *name = g_strjoin("/", experiment, series, NULL);

  if (g_hash_table_size(run->by_series) == 0)
    index_rows(run);
  return g_hash_table_lookup(run->by_series, name);
}

GPtrArray *
cs_run_list_extra_series(const CsRun *run, const CsExperiment *experiment)
{
  GPtrArray *names = g_ptr_array_new();

  for (guint i = 0; run->provenance.tool != CS_TOOL_COPYSCOPE && i < run->rows->len &&
                    names->len < MAX_EXTRA_SERIES;
       i++) {
    const CsRow *row = cs_run_row(run, i);

    if (g_str_equal(row->experiment, experiment->id) &&
        !cs_experiment_series_named(experiment, row->series) &&
        !g_ptr_array_find_with_equal_func(names, row->series, g_str_equal, NULL))
      g_ptr_array_add(names, (gpointer)row->series);
  }
  return names;
}

gboolean
cs_run_has_values(const CsRun *run)
{
  for (guint i = 0; i < run->rows->len; i++)
    if (cs_point_has_value(cs_run_row(run, i)->point))
      return TRUE;
  return FALSE;
}

gboolean
cs_run_has_experiment(const CsRun *run, const CsExperiment *experiment)
{
  for (guint i = 0; i < run->rows->len; i++)
    if (g_str_equal(cs_run_row(run, i)->experiment, experiment->id))
      return TRUE;
  return FALSE;
}

guint
cs_run_held_series(const CsRun *run, const CsExperiment *experiment)
{
  guint held = 0;

  for (guint i = 0; i < run->rows->len; i++)
    if (g_str_equal(cs_run_row(run, i)->experiment, experiment->id))
      held |= cs_experiment_series_named(experiment, cs_run_row(run, i)->series);
  return held;
}

double
cs_run_total_seconds(const CsRun *run)
{
  double total = 0;

  for (guint i = 0; i < run->rows->len; i++)
    total += cs_point_total_seconds(cs_run_row(run, i)->point);
  return total;
}

void
cs_run_fill(CsRun *run, CsResults *results)
{
  guint kept = 0;

  for (guint i = 0; i < run->rows->len; i++) {
    CsRow row = *cs_run_row(run, i);
    CsPoint *point = cs_results_find(results, &row.key);

    if (point) {
      row.point = cs_point_ref(point);
      *cs_run_row(run, kept++) = row;
    }
  }
  g_array_set_size(run->rows, kept);
}

CsResults *
cs_run_to_results(const CsRun *run)
{
  CsResults *results = cs_results_new();

  for (guint i = 0; i < run->rows->len; i++)
    cs_results_add(results, cs_run_row(run, i)->point);
  return results;
}

static gboolean
read_setting(const CsParam *param, const CsSetting *setting, guint64 *value)
{
  if (param->choices)
    return setting->choice && cs_param_parse(param, setting->choice, value, NULL);
  *value = setting->number;
  return *value >= param->min && *value <= param->max;
}

void
cs_row_read_values(const CsRow *row, const CsExperiment *experiment, CsValues *values)
{
  for (guint i = 0; i < cs_experiment_count_params(experiment); i++) {
    const CsSetting *setting = cs_row_find_setting(row, experiment->params[i].id);
    guint64 value = 0;

    if (setting && read_setting(&experiment->params[i], setting, &value))
      values->of[i] = value;
  }
}

static int
compare_numbers(gconstpointer a, gconstpointer b)
{
  return (*(const guint64 *)a > *(const guint64 *)b) - (*(const guint64 *)a < *(const guint64 *)b);
}

GArray *
cs_run_collect_values(const CsRun *run, const CsExperiment *experiment, guint param)
{
  g_autoptr(GArray) all = cs_numbers_new();
  GArray *values = cs_numbers_new();

  for (guint i = 0; i < run->rows->len; i++) {
    const CsRow *row = cs_run_row(run, i);
    const CsSetting *setting = cs_row_find_setting(row, experiment->params[param].id);
    guint64 value = 0;

    if (setting && g_str_equal(row->experiment, experiment->id) &&
        read_setting(&experiment->params[param], setting, &value))
      g_array_append_val(all, value);
  }
  /* Inserting is quick only at the end. */
  g_array_sort(all, compare_numbers);
  for (guint i = 0; i < all->len; i++)
    cs_numbers_insert(values, cs_numbers_at(all, i));
  return values;
}
