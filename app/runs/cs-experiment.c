#include "cs-experiment.h"

#include "cs-units.h"

CsUnit
cs_quantity_unit(CsQuantity quantity)
{
  static const CsUnit units[] = {
      [CS_QUANTITY_RATE] = CS_UNIT_RATE,
      [CS_QUANTITY_TIME] = CS_UNIT_SECONDS,
      [CS_QUANTITY_TIME_PER_ROUND] = CS_UNIT_SECONDS,
      [CS_QUANTITY_RATIO] = CS_UNIT_RATIO,
      [CS_QUANTITY_SHARE_OF_PEAK] = CS_UNIT_SHARE,
  };

  return units[quantity];
}

char *
cs_quantity_format(CsQuantity quantity, double value)
{
  return cs_unit_format(cs_quantity_unit(quantity), value);
}

guint
cs_experiment_count_params(const CsExperiment *experiment)
{
  guint count = 0;

  while (count < CS_MAX_PARAMS && experiment->params[count].id)
    count++;
  return count;
}

guint
cs_experiment_count_series(const CsExperiment *experiment)
{
  guint count = 0;

  while (count < CS_MAX_SERIES && experiment->series[count].id)
    count++;
  return count;
}

guint
cs_experiment_count_panels(const CsExperiment *experiment)
{
  guint count = 0;

  while (count < CS_MAX_PANELS && experiment->panels[count].title)
    count++;
  return count;
}

CsValues
cs_experiment_initial_values(const CsExperiment *experiment)
{
  CsValues values;

  for (guint i = 0; i < CS_MAX_PARAMS; i++)
    values.of[i] = experiment->params[i].initial;
  return values;
}

CsValues
cs_experiment_opening_values(const CsExperiment *experiment)
{
  CsValues values = cs_experiment_initial_values(experiment);

  for (guint i = 0; i < CS_MAX_PARAMS; i++)
    if (experiment->params[i].opening)
      values.of[i] = experiment->params[i].opening;
  return values;
}

guint
cs_experiment_panel_at(const CsExperiment *experiment, guint place)
{
  if (place >= cs_experiment_count_panels(experiment))
    return 0;
  return experiment->shown_panels[0] ? experiment->shown_panels[place] : place + 1;
}

CsCase
cs_experiment_make_case(const CsExperiment *experiment, guint series, const CsValues *values)
{
  CsCase key = experiment->series[series].base;

  experiment->make_case(series, values, &key);
  return key;
}

guint
cs_experiment_series_at(const CsExperiment *experiment, const CsValues *values)
{
  return (CS_BIT(cs_experiment_count_series(experiment)) - 1) &
         ~(experiment->leave_out ? experiment->leave_out(values) : 0);
}

const CsExperiment *
cs_experiments_find_role(const CsExperiment *const *experiments, CsRole role, guint *series)
{
  for (; *experiments; experiments++)
    for (*series = 0; *series < CS_MAX_SERIES; ++*series)
      if ((*experiments)->series[*series].role == role)
        return *experiments;
  return NULL;
}

const CsExperiment *
cs_experiment_of_copies(const CsExperiment *const *experiments)
{
  return cs_experiments_find_role(experiments, CS_ROLE_H2D_PINNED, &(guint){0});
}

guint
cs_experiment_find_role(const CsExperiment *experiment, CsRole role)
{
  for (guint i = 0; i < CS_MAX_SERIES; i++)
    if (experiment->series[i].role == role)
      return i;
  g_return_val_if_reached(0);
}

guint
cs_experiment_series_named(const CsExperiment *experiment, const char *id)
{
  for (guint i = 0; i < CS_MAX_SERIES; i++)
    if (g_strcmp0(experiment->series[i].id, id) == 0)
      return CS_BIT(i);
  return 0;
}

gboolean
cs_experiment_series_uses(const CsExperiment *experiment, guint series, guint param)
{
  CsValues values = cs_experiment_initial_values(experiment);
  guint64 min = experiment->params[param].min;

  values.of[param] = min;
  CsCase before = cs_experiment_make_case(experiment, series, &values);
  values.of[param] = min + 1;
  CsCase after = cs_experiment_make_case(experiment, series, &values);
  return !cs_case_equal(&before, &after);
}

guint
cs_experiment_leading_series(const CsExperiment *experiment)
{
  guint mask = 0;

  for (guint i = 0; i < experiment->brief.n_cards; i++)
    mask |= CS_BIT(experiment->brief.cards[i].series);
  return mask ? mask : experiment->brief.series;
}

GArray *
cs_experiment_family(const CsExperiment *experiment)
{
  const CsParam *param = &experiment->params[experiment->family_param];
  GArray *values = cs_numbers_new();

  for (guint64 value = param->min; experiment->family_param && value <= param->max; value *= 2)
    cs_numbers_insert(values, value);
  return values;
}

gboolean
cs_experiment_has_curves(const CsExperiment *experiment)
{
  for (guint i = 0; i < cs_experiment_count_panels(experiment); i++)
    if (experiment->panels[i].chart == CS_CHART_CURVES)
      return TRUE;
  return FALSE;
}

GArray *
cs_experiment_sweep(const CsExperiment *experiment, guint64 x)
{
  const CsParam *param = &experiment->params[experiment->x_param];

  return cs_experiment_has_curves(experiment) ? cs_param_sweep(param, x)
                                              : cs_param_steps(param, x, x);
}

CsQuantity
cs_experiment_quantity_of(const CsExperiment *experiment, guint series)
{
  for (guint i = 0; i < cs_experiment_count_panels(experiment); i++)
    if (experiment->panels[i].series & CS_BIT(series))
      return experiment->panels[i].quantity;
  return CS_QUANTITY_TIME;
}

gboolean
cs_experiment_offers_counting(const CsExperiment *experiment)
{
  for (guint i = 0; i < CS_MAX_SERIES; i++)
    if (experiment->series[i].counting == CS_COUNT_CHOSEN)
      return TRUE;
  return FALSE;
}

double
cs_experiment_position(const CsExperiment *experiment, guint64 x)
{
  return (double)x * MAX(experiment->x_bytes, 1);
}

char *
cs_experiment_format_x(const CsExperiment *experiment, guint64 x)
{
  if (experiment->x_bytes)
    return cs_format_bytes((double)x * experiment->x_bytes);
  return cs_param_show(&experiment->params[experiment->x_param], x);
}

void
cs_add_sentence(GString *text, const char *format, ...)
{
  va_list arguments;

  g_string_append(text, text->len > 0 ? " " : "");
  va_start(arguments, format);
  g_string_append_vprintf(text, format, arguments);
  va_end(arguments);
}

CsExplanation *
cs_explanation_new(void)
{
  return g_memdup2(&(CsExplanation){cs_texts_new()}, sizeof(CsExplanation));
}

void
cs_explanation_add(CsExplanation *explanation, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_ptr_array_add(explanation->paragraphs, g_strdup_vprintf(format, arguments));
  va_end(arguments);
}

void
cs_explanation_lead(CsExplanation *explanation, const char *format, ...)
{
  va_list arguments;

  va_start(arguments, format);
  g_free(explanation->headline);
  explanation->headline = g_strdup_vprintf(format, arguments);
  va_end(arguments);
}

void
cs_explanation_advise(CsExplanation *explanation, const char *format, ...)
{
  g_autofree char *before = explanation->advice;
  va_list arguments;

  va_start(arguments, format);
  g_autofree char *sentence = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  explanation->advice = before ? g_strjoin(" ", before, sentence, NULL) : g_strdup(sentence);
}

void
cs_explanation_free(CsExplanation *explanation)
{
  g_free(explanation->headline);
  g_free(explanation->advice);
  g_free(explanation->note);
  g_ptr_array_unref(explanation->paragraphs);
  g_clear_pointer(&explanation->table, cs_table_free);
  g_free(explanation);
}
