#include "cs-output.h"

#include "cs-error.h"
#include "cs-experiment-figure.h"
#include "cs-figure-edit.h"
#include "cs-files.h"
#include "cs-import.h"
#include "cs-json.h"
#include "cs-latex.h"

#include <glib/gi18n.h>

static gboolean
check_panel(guint number, const CsReading *reading, GError **error)
{
  const CsExperiment *experiment = reading->experiment;
  guint count = cs_experiment_count_panels(experiment);

  if (number == 0 ||
      (number <= count && experiment->panels[number - 1].series & ~reading->left_out))
    return TRUE;
  if (number > count)
    cs_fail(error, _("%s has no panel %u. Use a number from 1 to %u."), experiment->id, number,
            count);
  else
    cs_fail(error, _("Panel %u of %s shows none of the chosen series. Choose another."), number,
            experiment->id);
  return FALSE;
}

static gboolean
refuse_several(const CsOptions *options, guint count, GError **error)
{
  return cs_fail(error,
                 _("--%s is for one figure, and there are %u. Choose one experiment with one value "
                   "for each setting."),
                 options->figure_option, count);
}

gboolean
cs_output_check(const CsOptions *options, const GArray *pictured, GError **error)
{
  for (char **path = options->paths; path && *path; path++) {
    CsFormat format = 0;

    if (!cs_format_find(*path, &format, error))
      return FALSE;
    if (format >= CS_FORMAT_PDF && pictured->len > 1 && options->figure_option)
      return refuse_several(options, pictured->len, error);
    if ((format == CS_FORMAT_PNG || format == CS_FORMAT_SVG) && pictured->len > 1)
      return cs_fail(error,
                     _("“%s” can hold one figure, and there are %u. Choose one experiment with one "
                       "value for each setting, or write a .pdf report."),
                     *path, pictured->len);
    for (guint i = 0; format >= CS_FORMAT_PNG && i < pictured->len; i++)
      if (!check_panel(options->view.only_panel, &g_array_index(pictured, CsReading, i), error))
        return FALSE;
  }
  return TRUE;
}

/* Only a figure can tell what its series and axes are, and hiding series can take its panels. */
static gboolean
read_edits(const CsReport *report, const CsOutputEdits *edits, CsView *view, GError **error)
{
  g_autoptr(CsFigure) whole = report->make_figure(report->subject, view);

  if (!cs_output_edits_read_series(edits, whole, view, error))
    return FALSE;

  g_autoptr(CsFigure) figure = report->make_figure(report->subject, view);
  return cs_output_edits_read_panels(edits, figure, view, error);
}

static CsFigure *
make_figure(gconstpointer reading, const CsView *view)
{
  return cs_experiment_figure_new_titled(reading, view, NULL);
}

gboolean
cs_output_settle(CsOptions *options, GArray *pictured, CsRun *run, GError **error)
{
  CsReading *readings = (CsReading *)pictured->data;
  CsView saved = {0};

  if (options->resets_view)
    g_array_set_size(run->views, 0);
  if (readings[0].experiment != readings[pictured->len - 1].experiment)
    return !options->figure_option || refuse_several(options, pictured->len, error);
  cs_views_find(run->views, readings->experiment, &saved);
  memcpy(&options->view, &saved, sizeof saved);
  if (!cs_options_read_view(options, error))
    return FALSE;
  for (guint i = 0; i < pictured->len; i++)
    readings[i].counts_traffic = options->view.counts_traffic;
  if (!read_edits(&(CsReport){readings, .make_figure = make_figure}, &options->edits,
                  &options->view, error))
    return FALSE;
  /* Padding that differs would only keep a view that changes nothing. NOLINTNEXTLINE */
  if (memcmp(&saved, &options->view, sizeof saved) == 0)
    return TRUE;
  cs_views_keep(run->views, readings->experiment, &options->view);
  if (run->provenance.tool == CS_TOOL_COPYSCOPE)
    run->focus = cs_row_make_focus(readings->experiment, &readings->values);
  return TRUE;
}

/* Returns the limit on opening a file that it would pass, or NULL. */
static const char *
find_passed_limit(CsFormat format, GBytes *bytes)
{
  gsize length = 0;
  const char *text = g_bytes_get_data(bytes, &length);
  gsize n_lines = 0;

  if (format == CS_FORMAT_JSON && length > CS_MAX_JSON_BYTES)
    return _("64 MiB of JSON");
  for (gsize i = 0; format == CS_FORMAT_CSV && i < length; i++)
    n_lines += text[i] == '\n';
  return n_lines > CS_MAX_IMPORTED_POINTS + 1 ? _("200,000 points") : NULL;
}

/* It adds the edits to `view`, where they apply. */
static gboolean
write_file(const CsReport *report, const char *path, CsFormat format, const CsOptions *options,
           const CsRun *measured, CsView *view, GError **error)
{
  if (format >= CS_FORMAT_PNG && measured && !cs_run_has_values(measured))
    return cs_fail(error, _("No point has a figure, so there is no picture. Choose other values."));
  if (format >= CS_FORMAT_PNG && !read_edits(report, &options->edits, view, error))
    return FALSE;

  g_autoptr(GBytes) bytes = cs_report_write(report, format, view, error);
  /* What was just measured is in no other file, so it is written whatever its size. */
  const char *limit = bytes && !measured ? find_passed_limit(format, bytes) : NULL;
  g_autofree char *name = g_filename_display_name(path);
  if (limit)
    return cs_fail(
        error,
        _("“%s” was not written, because CopyScope opens at most %s. Choose fewer files, "
          "or fewer points with --series or --set."),
        name, limit);
  return bytes && cs_file_replace(path, bytes, error);
}

static void
say_caption(const CsReport *report, const CsView *view, CsFormat format)
{
  g_autoptr(CsFigure) figure = report->make_figure(report->subject, view);

  cs_figure_edit(figure, view, NULL);

  g_autofree char *latex = cs_latex_escape(figure->description);
  cs_cli_say(_("For the figure’s caption: %s"),
             format == CS_FORMAT_LATEX ? latex : figure->description);
}

CsExit
cs_output_write(const CsReport *report, const CsOptions *options, const CsRun *measured)
{
  g_autofree char *text = cs_report_to_text(report, options->format);
  CsView view = options->view;
  CsExit status = CS_EXIT_DONE;
  gboolean has_picture = FALSE;

  /* Files first, since a slow reader can hold up the rest. */
  for (char **path = options->paths; path && *path; path++) {
    g_autoptr(GError) error = NULL;
    CsFormat format = 0;

    if (!cs_format_find(*path, &format, &error) ||
        !write_file(report, *path, format, options, measured, &view, &error))
      status = cs_cli_fail(error);
    has_picture |= format >= CS_FORMAT_PNG;
  }
  if (status == CS_EXIT_DONE && view.hides_footer && has_picture)
    say_caption(report, &view, options->format);
  return cs_cli_print(text) == CS_EXIT_DONE ? status : CS_EXIT_BAD_INPUT;
}
