#include "cs-analysis.h"
#include "cs-experiments.h"
#include "cs-gain.h"
#include "cs-import.h"
#include "cs-output.h"
#include "cs-program-figure.h"
#include "cs-program-report.h"
#include "cs-runner.h"

#include <glib/gi18n.h>
#include <math.h>

/* So that a change of just the tolerance passes. */
#define ROUNDING 1e-9

static GPtrArray *
load(char **paths, GError **error)
{
  g_autoptr(GPtrArray) profiles = g_ptr_array_new_with_free_func((GDestroyNotify)cs_profile_unref);

  for (; *paths; paths++) {
    g_autoptr(CsTrace) trace = cs_trace_load(*paths, cs_experiments, NULL, error);

    if (!trace)
      return NULL;
    g_ptr_array_add(profiles, cs_profile_new(trace));
  }
  return g_steal_pointer(&profiles);
}

static CsExit
give_verdict(const GPtrArray *diagnoses, double tolerance)
{
  const CsDiagnosis *before = cs_diagnoses_find_before(diagnoses);
  g_autoptr(CsGain) gain = before ? cs_gain_new(before, diagnoses->pdata[1]) : NULL;

  if (!gain)
    return cs_cli_refuse(_("The traces are of different ranks. Give two of the same rank."));
  if (isnan(gain->change))
    return cs_cli_refuse(gain->headline);

  gboolean is_slower = gain->change > tolerance + ROUNDING;
  g_autofree char *change = g_strdup_printf("%+.1f%%", 100 * gain->change);
  g_autofree char *limit = g_strdup_printf("%g%%", 100 * tolerance);
  cs_cli_say(is_slower ? _("Failed: the time changed by %s, and the tolerance is %s.")
                       : _("Passed: the time changed by %s, and the tolerance is %s."),
             change, limit);
  return is_slower ? CS_EXIT_FOUND : CS_EXIT_DONE;
}

static CsExit
run_command(CsOptions *options)
{
  g_autoptr(GError) error = NULL;
  double tolerance = 0;

  if (!options->words[0])
    return cs_cli_refuse(_("A trace is missing. Make one with “copyscope-cli record -- PROGRAM”."));
  if (options->tolerance && g_strv_length(options->words) != 2)
    return cs_cli_refuse(
        _("--tolerance needs two traces. Use “copyscope-cli analyze BEFORE AFTER --tolerance 5”."));

  g_autoptr(CsSource) source =
      cs_options_read_tolerance(options, &tolerance, &error) &&
              cs_options_spare_inputs(options, &error)
          ? cs_cli_choose_source(options->device, options->replay, options->via, &error)
          : NULL;
  g_autoptr(GPtrArray) profiles = source ? load(options->words, &error) : NULL;
  g_autoptr(GPtrArray) diagnoses = profiles ? cs_cli_diagnose(profiles, source, &error) : NULL;
  if (!diagnoses)
    return error ? cs_cli_fail(error) : CS_EXIT_INTERRUPTED;
  /* The other formats have the notes in them. */
  for (guint i = 0; options->format == CS_FORMAT_CSV && i < profiles->len; i++) {
    const CsProfile *profile = profiles->pdata[i];

    for (guint n = 0; n < profile->notes->len; n++)
      cs_cli_say("%s: %s", profile->name, (const char *)profile->notes->pdata[n]);
  }

  CsReport report = cs_program_report(diagnoses);
  CsExit status = cs_output_write(&report, options, NULL);
  CsExit verdict = options->tolerance ? give_verdict(diagnoses, tolerance) : CS_EXIT_DONE;
  return status == CS_EXIT_DONE ? verdict : status;
}

const CsCommand cs_command_analyze = {
    "analyze",
    run_command,
    N_("Explain the copies in a program’s trace"),
    N_("FILE…"),
    N_("Says where a program’s copies are slow, why, and what a remedy saves. It reads the traces "
       "of\n“copyscope-cli record”, PyTorch and Nsight Systems. Two traces are before and after a "
       "fix."),
    G_MAXUINT,
    CS_PROGRAM_TIMELINE,
};
