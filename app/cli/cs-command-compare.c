#include "cs-comparison-figure.h"
#include "cs-comparison-report.h"
#include "cs-error.h"
#include "cs-experiments.h"
#include "cs-output.h"
#include "cs-pdf-report.h"
#include "cs-sets.h"

#include <glib/gi18n.h>

typedef struct {
  const GPtrArray *comparisons;
  GPtrArray *all_changes; /* one for each experiment of each comparison */
} Compared;

/* A run's references are not its figures. */
static GPtrArray *
load(const char *path, const CsOptions *options, GError **error)
{
  g_autoptr(GPtrArray) sets = cs_sets_load(path, options, error);

  for (guint i = 0; sets && i < sets->len;) {
    if (cs_runs_at(sets, i)->is_attached) {
      cs_cli_say(_("The reference “%s” is not compared."), cs_runs_at(sets, i)->name);
      g_ptr_array_remove_index(sets, i);
    } else {
      i++;
    }
  }
  return sets && cs_sets_select(sets, options, error) ? g_steal_pointer(&sets) : NULL;
}

static gboolean
check_overlap(const CsComparison *comparison, GError **error)
{
  if (comparison->pairs->len == 0)
    return cs_fail(error, _("“%s” and “%s” have no point in common. %s"), comparison->base->name,
                   comparison->set->name,
                   comparison->n_other_timing > 0
                       ? _("Their timings differ: measure both in the same way, as with --set "
                           "timing=queued.")
                       : _("Measure both at the same sizes and settings, and give --size for "
                           "nvbandwidth."));
  return TRUE;
}

/* Sets are paired in their order, and a single one is held against each of the other file's. */
static GPtrArray *
compare_sets(const GPtrArray *bases, const GPtrArray *sets, double tolerance, GError **error)
{
  g_autoptr(GPtrArray) comparisons =
      g_ptr_array_new_with_free_func((GDestroyNotify)cs_comparison_free);

  if (bases->len != sets->len && MIN(bases->len, sets->len) > 1) {
    cs_fail(error,
            _("The files hold %u and %u runs or GPUs, so it is unclear which belong together. "
              "Give files with as many each, or with only one."),
            bases->len, sets->len);
    return NULL;
  }
  for (guint i = 0; i < MAX(bases->len, sets->len); i++) {
    g_ptr_array_add(comparisons,
                    cs_comparison_new(bases->pdata[i % bases->len], sets->pdata[i % sets->len],
                                      tolerance, cs_experiments));
    if (!check_overlap(comparisons->pdata[i], error))
      return NULL;
  }
  return g_steal_pointer(&comparisons);
}

static void
add_blocks(gconstpointer compared, CsDocument *document)
{
  cs_comparisons_add_blocks(((const Compared *)compared)->comparisons, document);
}

static JsonArray *
make_rows(gconstpointer compared)
{
  return cs_comparisons_make_rows(((const Compared *)compared)->comparisons);
}

static void
say_all(GPtrArray *sentences)
{
  for (guint i = 0; i < sentences->len; i++)
    cs_cli_say("%s", (const char *)sentences->pdata[i]);
  g_ptr_array_unref(sentences);
}

/* The output may be data, go to a file or have scrolled away, so what needs attention is also said.
 */
static CsExit
give_verdict(const GPtrArray *comparisons)
{
  CsExit status = CS_EXIT_DONE;

  for (guint i = 0; i < comparisons->len; i++) {
    const CsComparison *comparison = comparisons->pdata[i];

    if (comparison->changes >= CS_BIT(CS_CHANGE_SLOWER)) {
      say_all(cs_comparison_give_verdict(comparison));
      status = CS_EXIT_FOUND;
    }
    say_all(cs_comparison_list_caveats(comparison));
  }
  return status;
}

static GPtrArray *
list_changes(const GPtrArray *comparisons)
{
  GPtrArray *all_changes = g_ptr_array_new_with_free_func((GDestroyNotify)cs_changes_free);

  for (guint i = 0; i < comparisons->len; i++) {
    for (const CsExperiment *const *experiment = cs_experiments; *experiment; experiment++) {
      g_autoptr(CsChanges) changes = cs_changes_new(comparisons->pdata[i], *experiment);

      if (changes->n_series > 0)
        g_ptr_array_add(all_changes, g_steal_pointer(&changes));
    }
  }
  return all_changes;
}

/* A picture that can hold only one figure gets the most serious change. */
static const CsChanges *
choose_changes(const GPtrArray *all_changes)
{
  const CsChanges *chosen = all_changes->pdata[0];

  for (guint i = 1; i < all_changes->len; i++)
    if (cs_changed_range_compare(((const CsChanges *)all_changes->pdata[i])->worst, chosen->worst) <
        0)
      chosen = all_changes->pdata[i];
  return chosen;
}

static CsFigure *
make_figure(gconstpointer compared, const CsView *view)
{
  return cs_comparison_figure_new_titled(choose_changes(((const Compared *)compared)->all_changes),
                                         view, view->counts_traffic);
}

static void
add_pages(gconstpointer compared, const CsView *view, CsDocument *document)
{
  cs_changess_add_pages(((const Compared *)compared)->all_changes, view, document);
}

static gboolean
check_pictures(const CsOptions *options, const GPtrArray *all_changes, GError **error)
{
  for (char **path = options->paths; path && *path; path++) {
    CsFormat format = 0;

    if (!cs_format_find(*path, &format, error))
      return FALSE;
    if (format >= CS_FORMAT_PNG && all_changes->len == 0)
      return cs_fail(
          error,
          _("The files share no experiment that this CopyScope can draw. Write a table instead."));
    if (format >= CS_FORMAT_PNG && options->view.only_panel > CS_COMPARISON_BOTH)
      return cs_fail(error,
                     _("A comparison has no panel %u. Use 1 for the ratio, or 2 for both runs."),
                     options->view.only_panel);
    if (format >= CS_FORMAT_PDF && all_changes->len > 1 && options->figure_option)
      return cs_fail(error,
                     _("--%s is for one figure, and “%s” would be a report of %u. Choose one "
                       "experiment of one GPU."),
                     options->figure_option, *path, all_changes->len);
    if ((format == CS_FORMAT_PNG || format == CS_FORMAT_SVG) && all_changes->len > 1)
      cs_cli_say(_("“%s” can hold one figure of %u, and gets %s of “%s”. Choose another with "
                   "--experiment, or write a .pdf report."),
                 *path, all_changes->len, choose_changes(all_changes)->experiment->id,
                 choose_changes(all_changes)->comparison->set->name);
  }
  return TRUE;
}

static CsExit
report(const CsOptions *options, const GPtrArray *comparisons)
{
  g_autoptr(GPtrArray) all_changes = list_changes(comparisons);
  g_autoptr(GError) error = NULL;

  if (!check_pictures(options, all_changes, &error))
    return cs_cli_fail(error);

  CsReport compared = {&(Compared){comparisons, all_changes}, add_blocks, make_rows,
                       .make_figure = make_figure,
                       .add_pages = all_changes->len > 1 ? add_pages : NULL};
  CsExit status = cs_output_write(&compared, options, NULL);
  CsExit verdict = give_verdict(comparisons);
  return status == CS_EXIT_DONE ? verdict : status;
}

/* Files in different folders often have the same name. */
static void
tell_apart(GPtrArray *bases, const GPtrArray *sets)
{
  gboolean are_alike = g_str_equal(cs_runs_at(bases, 0)->name, cs_runs_at(sets, 0)->name);

  for (guint i = 0; are_alike && i < bases->len; i++) {
    CsRun *base = bases->pdata[i];
    g_autofree char *name = base->name;

    base->name = g_strdup_printf(_("%s (base)"), name);
  }
}

static CsExit
run_command(CsOptions *options)
{
  g_autoptr(GError) error = NULL;
  double tolerance = CS_USUAL_TOLERANCE;

  if (!cs_sets_check(options, FALSE, &error) ||
      !cs_options_read_tolerance(options, &tolerance, &error))
    return cs_cli_fail(error);
  if (g_strv_length(options->words) < 2)
    return cs_cli_refuse(_("A file is missing. Use “copyscope-cli compare BASE NEW”."));

  g_autoptr(GPtrArray) bases = load(options->words[0], options, &error);
  g_autoptr(GPtrArray) sets = bases ? load(options->words[1], options, &error) : NULL;
  if (!sets)
    return cs_cli_fail(error);

  tell_apart(bases, sets);
  g_autoptr(GPtrArray) comparisons = compare_sets(bases, sets, tolerance, &error);
  return comparisons ? report(options, comparisons) : cs_cli_fail(error);
}

const CsCommand cs_command_compare = {
    "compare",
    run_command,
    N_("Hold a new run against a base, and fail if it is slower"),
    N_("BASE NEW"),
    N_("Says what changed between two runs, and exits with 1 if NEW is slower."),
    2,
};
