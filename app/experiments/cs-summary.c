#include "cs-summary.h"

#include "cs-columns.h"
#include "cs-explain.h"
#include "cs-units.h"

#include <glib/gi18n.h>
#include <math.h>

/* The indices in a mask. */
typedef struct {
  guint count;
  guint at[CS_MAX_SERIES];
} Selection;

static void
add_settings(CsDocument *document, const CsReading *reading)
{
  const CsExperiment *experiment = reading->experiment;
  g_autoptr(GString) text = g_string_new(NULL);

  for (guint i = 0; i < cs_experiment_count_params(experiment); i++) {
    g_autofree char *value = cs_param_format(&experiment->params[i], reading->values.of[i]);

    if (i != experiment->x_param || reading->xs->len == 1)
      g_string_append_printf(text, "%s = %s · ", experiment->params[i].id, value);
  }
  g_string_append(text, _("medians · 1 GB = 10⁹ bytes"));
  cs_document_add(document, CS_BLOCK_PARAGRAPH, text->str);
}

static const char *
name_series(const CsReading *reading, const CsView *view, guint series)
{
  return view->series_labels[series] ? view->series_labels[series]
                                     : reading->experiment->series[series].id;
}

static void
add_details_row(CsTable *table, const CsReading *reading, guint series, const CsPoint *point)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  gboolean has_value = cs_point_has_value(point);
  gboolean has_rate = cs_experiment_quantity_of(reading->experiment, series) == CS_QUANTITY_RATE;
  double rate = has_rate ? cs_reading_quantity(reading, series, CS_QUANTITY_RATE) : NAN;

  cs_table_add(table, cs_timing_ids[point->timing]);
  cs_table_add(table, has_rate ? cs_reading_describe_counting(reading, series) : CS_NO_VALUE);
  cs_table_take(table, cs_format_bytes(cs_reading_bytes(reading, series, point)));
  cs_table_take(table, cs_quantity_format(CS_QUANTITY_RATE, rate));
  cs_table_take(table,
                has_value ? cs_format_seconds(point->seconds.median) : g_strdup(CS_NO_VALUE));
  cs_table_take(table, has_value ? g_strdup_printf(_("%s to %s"),
                                                   cs_keep(t, cs_format_seconds(point->seconds.q1)),
                                                   cs_keep(t, cs_format_seconds(point->seconds.q3)))
                                 : g_strdup(CS_NO_VALUE));
  cs_table_take(table, cs_format_count(point->samples));
}

static CsTable *
tabulate_details(const CsReading *reading, const CsView *view, const Selection *series)
{
  CsTable *table =
      cs_table_new_headed(3, _("Series"), _("Timing"), _("Counted"), _("Bytes"), _("Throughput"),
                          _("Time"), _("Quartiles"), _("Samples"), NULL);

  for (guint i = 0; i < series->count; i++) {
    const CsPoint *point = cs_reading_point(reading, series->at[i]);

    if (!point)
      continue;
    cs_table_add(table, name_series(reading, view, series->at[i]));
    add_details_row(table, reading, series->at[i], point);
  }
  return table;
}

static CsTable *
tabulate_curves(const CsReading *reading, const CsView *view, gboolean is_for_print)
{
  const CsExperiment *experiment = reading->experiment;
  g_autoptr(GArray) columns = cs_columns_new(reading);
  const CsColumn *first = (const CsColumn *)columns->data;
  const CsColumn *end = first + columns->len;
  CsTable *table = cs_table_new(1 + columns->len, 0);
  gboolean has_rates = FALSE;

  cs_table_add(table, _(experiment->x_label));
  for (const CsColumn *column = first; column < end; column++)
    cs_table_take(table,
                  g_strjoin(cs_clause_separator(), name_series(reading, view, column->series),
                            column->reference, NULL));
  /* In print, these rows' names would read as part of the first column's heading. */
  cs_table_add(table, is_for_print ? "" : _("timing"));
  for (const CsColumn *column = first; column < end; column++) {
    cs_table_add(table, cs_timing_ids[column->timing]);
    has_rates |= cs_experiment_quantity_of(experiment, column->series) != CS_QUANTITY_TIME;
  }
  if (has_rates) {
    cs_table_add(table, is_for_print ? "" : _("counted"));
    for (const CsColumn *column = first; column < end; column++) {
      const char *how = cs_reading_describe_counting(reading, column->series);

      /* Translators: "once", "read + write" or "per round". */
      cs_table_take(table,
                    is_for_print && *how ? g_strdup_printf(_("counted %s"), how) : g_strdup(how));
    }
  }
  table->n_heading_rows = cs_table_count_rows(table);
  cs_columns_fill(columns, reading, table);
  return table;
}

/* Each different note of each series, once. */
static void
add_notes(CsDocument *document, const CsReading *reading, const Selection *series)
{
  g_autoptr(GPtrArray) said = g_ptr_array_new();

  for (guint i = 0; i < series->count; i++) {
    g_ptr_array_set_size(said, 0);
    for (guint row = 0; row < reading->xs->len; row++) {
      const CsPoint *point =
          cs_reading_point_at(reading, series->at[i], cs_numbers_at(reading->xs, row));

      if (!point || !point->note ||
          g_ptr_array_find_with_equal_func(said, point->note, g_str_equal, NULL))
        continue;

      cs_document_take(document, CS_BLOCK_PARAGRAPH,
                       g_strdup_printf("%s: %s.", reading->experiment->series[series->at[i]].id,
                                       _(point->note)));
      g_ptr_array_add(said, point->note);
    }
  }
}

static void
add_summary(CsDocument *document, const CsReading *reading, const CsView *view)
{
  const CsExperiment *experiment = reading->experiment;
  g_autoptr(CsExplanation) explanation = cs_reading_explain(reading);
  Selection series = {0};

  for (guint i = 0; i < cs_experiment_count_series(experiment); i++)
    if (!(cs_reading_left_out(reading) & CS_BIT(i)))
      series.at[series.count++] = i;

  cs_document_take(document, CS_BLOCK_HEADING,
                   g_strdup_printf("%s: %s", experiment->id, _(experiment->question)));
  cs_document_add(document, CS_BLOCK_LEAD, explanation->headline);
  cs_document_add(document, CS_BLOCK_PARAGRAPH, explanation->advice);
  cs_document_take(document, CS_BLOCK_PARAGRAPH, cs_provenance_describe(reading->provenance));
  add_settings(document, reading);
  cs_document_take_table(document, CS_BLOCK_TABLE,
                         reading->xs->len == 1
                             ? tabulate_details(reading, view, &series)
                             : tabulate_curves(reading, view, document->is_for_paper));
  add_notes(document, reading, &series);

  cs_document_take_table(document, CS_BLOCK_TABLE, g_steal_pointer(&explanation->table));
  cs_document_add_all(document, CS_BLOCK_PARAGRAPH, explanation->paragraphs);
}

void
cs_summary_add(CsDocument *document, const CsReading *reading, const CsView *view)
{
  guint all = cs_experiment_series_at(reading->experiment, &reading->values) & ~reading->left_out;
  CsReading shown = *reading;
  gboolean is_for_print = document->is_for_paper;
  CsView used = is_for_print ? *view : (CsView){0};

  for (guint i = 0; is_for_print && i < cs_experiment_count_series(reading->experiment); i++)
    if (!used.series_labels[i])
      used.series_labels[i] = _(reading->experiment->series[i].label);
  used.hidden_series |= used.is_brief ? ~reading->experiment->brief.series : 0;
  shown.left_out |= all & ~used.hidden_series ? used.hidden_series : 0;
  add_summary(document, &shown, &used);
}

void
cs_summaries_add(CsDocument *document, const GArray *readings, const CsRun *run)
{
  for (guint i = 0; i < readings->len; i++) {
    const CsReading *reading = &g_array_index(readings, CsReading, i);
    CsView view = {0};

    cs_views_find(run->views, reading->experiment, &view);
    cs_summary_add(document, reading, &view);
  }
}
