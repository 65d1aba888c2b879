#include "cs-experiment-figure.h"
#include "cs-experiments.h"
#include "cs-output.h"
#include "cs-pdf-report.h"
#include "cs-run-csv.h"
#include "cs-run-json.h"
#include "cs-runner.h"
#include "cs-selection.h"
#include "cs-summary.h"

#include <glib/gi18n.h>

/* A run this long also saves a check, whose fraction of a second is then not noticed. */
#define LONG_RUN (10 * G_TIME_SPAN_SECOND)

typedef struct {
  const CsRun *run;
  const GArray *readings;
} Measured;

static void
add_blocks(gconstpointer subject, CsDocument *document)
{
  const Measured *measured = subject;

  cs_summaries_add(document, measured->readings, measured->run);
}

static char *
write_csv(gconstpointer measured)
{
  return cs_run_to_csv(((const Measured *)measured)->run);
}

static char *
write_json(gconstpointer measured)
{
  return cs_run_to_json(((const Measured *)measured)->run);
}

static CsFigure *
make_figure(gconstpointer measured, const CsView *view)
{
  return cs_experiment_figure_new_titled(
      (const CsReading *)((const Measured *)measured)->readings->data, view, NULL);
}

static void
add_pages(gconstpointer measured, const CsView *view, CsDocument *document)
{
  cs_readings_add_pages(((const Measured *)measured)->readings, view, document);
}

static gboolean
plan(GPtrArray *sweeps, const CsOptions *options, const CsRun *saved_run, CsRun *run,
     GError **error)
{
  if (saved_run && !cs_select_saved(sweeps, saved_run, error))
    return FALSE;
  for (guint i = 0; i < sweeps->len; i++) {
    cs_sweep_complete(sweeps->pdata[i], saved_run, options->every_step);
    if (!cs_sweep_plan(sweeps->pdata[i], run, error))
      return FALSE;
  }
  return TRUE;
}

/* Says the first of each kind of missing point, and returns whether any failed. */
static gboolean
report_missing(const CsRun *run)
{
  g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
  gboolean has_failed = FALSE;
  guint n_missing = 0;

  for (guint i = 0; i < run->rows->len; i++) {
    const CsRow *row = cs_run_row(run, i);
    const CsSetting *n = cs_row_find_setting(row, "n");

    if (cs_point_has_value(row->point))
      continue;
    n_missing++;
    has_failed |= row->point->state == CS_POINT_FAILED;
    if (row->point->note && g_hash_table_add(said, row->point->note))
      cs_cli_say("%s %s, n = %" G_GUINT64_FORMAT ": %s", row->experiment, row->series,
                 n ? n->number : row->key.n, cs_point_explain(row->point));
  }
  if (n_missing > 0)
    cs_cli_say(ngettext("%u point of %u is missing.", "%u points of %u are missing.", n_missing),
               n_missing, run->rows->len);
  return has_failed;
}

/* A run without a single figure replaces no file. The strings are borrowed. */
static char **
choose_paths(char **paths, const CsRun *run)
{
  GPtrArray *chosen = g_ptr_array_new();

  for (; paths && *paths; paths++) {
    if (cs_run_has_values(run) || !g_file_test(*paths, G_FILE_TEST_IS_REGULAR))
      g_ptr_array_add(chosen, *paths);
    else
      cs_cli_say(_("No point has a figure, so “%s” is kept as it was."), *paths);
  }
  g_ptr_array_add(chosen, NULL);
  return (char **)g_ptr_array_free(chosen, FALSE);
}

static CsExit
measure(CsOptions *options, GPtrArray *sweeps, CsQuality quality, CsSource *source)
{
  g_autoptr(CsRunner) runner = cs_runner_new(source);
  g_autoptr(CsResults) results = cs_results_new();
  g_autoptr(CsRun) run = cs_run_new();
  g_autoptr(GError) error = NULL;

  if (!cs_runner_open(runner, &run->provenance, &error) ||
      !plan(sweeps, options, source->saved_run, run, &error)) {
    CsExit status = error ? cs_cli_fail(error) : CS_EXIT_INTERRUPTED;

    if (status == CS_EXIT_NO_GPU && !source->connection)
      cs_cli_say(_("To see the built-in results of another machine, add --replay builtin."));
    return status;
  }

  CsReading common = {.results = results,
                      .provenance = &run->provenance,
                      .counts_traffic = options->view.counts_traffic};
  g_autoptr(GArray) readings = cs_readings_new();
  for (guint i = 0; i < sweeps->len; i++)
    cs_readings_add_sweep(readings, sweeps->pdata[i], &common);
  if (!cs_output_check(options, readings, &error) ||
      !cs_output_settle(options, readings, run, &error))
    return cs_cli_fail(error);

  gint64 start_time = g_get_monotonic_time();
  cs_runner_measure(runner, run, quality, results);
  if (options->every_step || g_get_monotonic_time() - start_time >= LONG_RUN)
    cs_runner_check(runner);
  cs_run_fill(run, results);

  g_autofree char **paths = choose_paths(options->paths, run);
  CsOptions output = *options;
  output.paths = paths;
  CsReport report = {&(Measured){run, readings},
                     add_blocks,
                     NULL,
                     write_csv,
                     write_json,
                     make_figure,
                     .add_pages = readings->len > 1 ? add_pages : NULL};
  CsExit status = cs_output_write(&report, &output, run);
  gboolean has_failed = report_missing(run);
  if (cs_runner_get_loss(runner)) {
    cs_cli_say("%s", cs_runner_get_loss(runner)->message);
    cs_cli_say(_("The output holds what was measured until then."));
    has_failed = TRUE;
  }
  if (source->saved_run && options->settings && !cs_run_has_values(run))
    cs_cli_say(_("A saved run holds only some values. To see which, leave out --set."));
  if (cs_runner_was_interrupted(runner)) {
    cs_cli_say(_("Interrupted. The output holds what was measured until then."));
    return CS_EXIT_INTERRUPTED;
  }
  return status == CS_EXIT_DONE && has_failed ? CS_EXIT_FAILED : status;
}

static CsExit
run_command(CsOptions *options)
{
  g_autoptr(GError) error = NULL;
  CsQuality quality = CS_QUALITY_NORMAL;

  if (!cs_cli_choose("--quality", options->quality, cs_quality_ids, &quality, &error))
    return cs_cli_fail(error);
  if (!options->words[0]) {
    cs_cli_say(_("An experiment is missing. Try “copyscope-cli run %s”, or see "
                 "“copyscope-cli list”."),
               cs_experiments[0]->id);
    return CS_EXIT_BAD_INPUT;
  }

  g_autoptr(GPtrArray) sweeps =
      cs_select_sweeps(options->words[0], options->settings, options->series, &error);
  g_autoptr(CsSource) source =
      sweeps ? cs_cli_choose_source(options->device, options->replay, options->via, &error) : NULL;
  return source ? measure(options, sweeps, quality, source) : cs_cli_fail(error);
}

const CsCommand cs_command_run = {
    "run",
    run_command,
    N_("Measure an experiment, or all"),
    N_("EXPERIMENT|all"),
    N_("Measures an experiment. \"copyscope-cli list\" shows which there are."),
    1,
};
