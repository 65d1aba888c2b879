#include "cs-figure-edit.h"

#include "cs-error.h"
#include "cs-units.h"

#include <glib/gi18n.h>
#include <math.h>

/* Limits */

typedef struct {
  const char *name;
  double factor;
} Suffix;

/* Limits are written with those that ascend from the first. */
static const Suffix suffixes[][12] = {
    [CS_UNIT_COUNT] = {{"", 1},
                       {"Ki", 0x1p10},
                       {"Mi", 0x1p20},
                       {"Gi", 0x1p30},
                       {"k", 1e3},
                       {"M", 1e6},
                       {"G", 1e9}},
    [CS_UNIT_BYTES] = {{"B", 1},
                       {"KiB", 0x1p10},
                       {"MiB", 0x1p20},
                       {"GiB", 0x1p30},
                       {"TiB", 0x1p40},
                       {"", 1},
                       {"kB", 1e3},
                       {"MB", 1e6},
                       {"GB", 1e9}},
    [CS_UNIT_RATE] =
        {{"B/s", 1}, {"kB/s", 1e3}, {"MB/s", 1e6}, {"GB/s", 1e9}, {"", 1e9}, {"TB/s", 1e12}},
    [CS_UNIT_SECONDS] =
        {{"ns", 1e-9}, {"µs", 1e-6}, {"ms", 1e-3}, {"s", 1}, {"us", 1e-6}, {"μs", 1e-6}},
    [CS_UNIT_RATIO] = {{"×", 1}, {"x", 1}, {"", 1}},
    [CS_UNIT_SHARE] = {{"%", 0.01}},
};

const char *
cs_axis_suggest_limits(const CsAxis *axis)
{
  static const char *const examples[] = {
      [CS_UNIT_COUNT] = "32..1024",   [CS_UNIT_BYTES] = "1KiB..1GiB", [CS_UNIT_RATE] = "1..60GB/s",
      [CS_UNIT_SECONDS] = "1us..5ms", [CS_UNIT_RATIO] = "0.5..2x",    [CS_UNIT_SHARE] = "0..100%",
  };

  return examples[axis->unit];
}

/* Returns the suffix that it had. `usual` is for a bare number, and may be NULL. */
static const Suffix *
read_quantity(CsUnit unit, char *text, const Suffix *usual, double *value)
{
  char *end = NULL;
  double number = g_strtod(text, &end);

  if (end == text || !isfinite(number))
    return NULL;

  const Suffix *suffix = *g_strstrip(end) || !usual ? suffixes[unit] : usual;
  while (suffix != usual && suffix->name && g_ascii_strcasecmp(suffix->name, end) != 0)
    suffix++;
  *value = number * suffix->factor;
  return suffix->name ? suffix : NULL;
}

static gboolean
read_range(CsUnit unit, const char *text, double *min, double *max)
{
  g_auto(GStrv) ends = g_strsplit(text, "..", 0);
  const Suffix *high = g_strv_length(ends) == 2 ? read_quantity(unit, ends[1], NULL, max) : NULL;

  /* A bare size or count is just that. */
  return high && read_quantity(unit, ends[0], unit <= CS_UNIT_BYTES ? NULL : high, min);
}

gboolean
cs_axis_reads_limits(const CsAxis *axis, const char *text)
{
  return read_range(axis->unit, text, &(double){0}, &(double){0});
}

gboolean
cs_axis_parse_limits(const CsAxis *axis, const char *name, const char *text, CsAxisView *view,
                     GError **error)
{
  g_autofree char *example =
      g_strdup_printf(_("Give both ends of the axis, such as %s."), cs_axis_suggest_limits(axis));
  const char *advice = NULL;
  double min = 0;
  double max = 0;

  if (!*text)
    advice = NULL;
  else if (!read_range(axis->unit, text, &min, &max))
    advice = example;
  else if (min < 0 || min >= max)
    advice = _("The first limit must be below the second, and not negative.");
  else if (min == 0 && axis->is_log)
    advice = _("This axis is logarithmic, so it must begin above 0.");
  else if (!cs_range_is_possible(min, max) || (axis->unit <= CS_UNIT_BYTES && max - min < 2))
    advice = _("The limits are too close together, or too far out, for an axis to show.");
  if (advice)
    return cs_refuse_value(name, text, advice, error);
  view->min = min;
  view->max = max;
  return TRUE;
}

static char *
format_quantity(CsUnit unit, double value)
{
  const Suffix *suffix = suffixes[unit];

  while (suffix[1].factor > suffix->factor && suffix[1].factor <= value)
    suffix++;
  return g_strdup_printf("%.4g%s", value / suffix->factor, value > 0 ? suffix->name : "");
}

char *
cs_axis_format_limits(const CsAxis *axis, double min, double max)
{
  g_autofree char *low = format_quantity(axis->unit, min);
  g_autofree char *high = format_quantity(axis->unit, max);

  return g_strconcat(low, "..", high, NULL);
}

const CsAxis *
cs_panel_get_axis(const CsPanel *panel, gboolean is_y)
{
  return !is_y ? &panel->x : panel->y.label ? &panel->y : NULL;
}

gboolean
cs_panel_takes_limits(const CsPanel *panel)
{
  return !panel->is_timeline;
}

/* Editing */

guint
cs_figure_get_series(const CsFigure *figure)
{
  guint mask = 0;

  for (const CsPanel *panel = figure->panels; panel < figure->panels + figure->n_panels; panel++)
    for (guint i = 0; i < panel->n_curves; i++)
      mask |= CS_BIT(panel->curves[i].series);
  return mask;
}

static void
edit_axis(CsFigure *figure, CsAxis *axis, const CsAxisView *view, gboolean takes_limits)
{
  /* An axis has room for one line. */
  if (view->label && axis->label)
    axis->label = cs_keep(figure->texts, g_strdelimit(g_strdup(view->label), "\n", ' '));
  if (takes_limits)
    cs_axis_apply_range(axis, view);
}

/* A bar keeps what tells it from the other bars of its series. */
static void
rename_curve(CsFigure *figure, CsPanel *panel, CsCurve *curve, const char *label)
{
  if (!label || !g_str_has_prefix(curve->label, _(figure->series[curve->series].label)))
    return;
  for (CsBar *bar = panel->bars; bar < panel->bars + panel->n_bars; bar++) {
    const char *rest =
        g_str_has_prefix(bar->label, curve->label) ? bar->label + strlen(curve->label) : NULL;

    if (bar->label == curve->label ||
        (rest && panel->n_bars != panel->n_curves && g_str_has_prefix(rest, cs_clause_separator())))
      bar->label = cs_keep(figure->texts, g_strconcat(label, rest, NULL));
  }
  curve->label = label;
}

static void
add_sentences(GString *text, const char *lines)
{
  g_auto(GStrv) sentences = g_strsplit(lines ? lines : "", "\n", 0);

  for (char **sentence = sentences; *sentence; sentence++) {
    if (!*g_strstrip(*sentence))
      continue;
    g_string_append_printf(text, "%s%s", text->len > 0 ? " " : "", *sentence);
    if (!g_regex_match_simple("[.?!。？！]$", *sentence, 0, 0))
      g_string_append_c(text, '.');
  }
}

/* How a panel was measured leaves with its title, and goes into the description. */
static void
edit_panel(CsFigure *figure, CsPanel *panel, const CsView *view, GString *description)
{
  static const CsPanelView usual;
  const CsPanelView *own = panel->index < CS_MAX_PANELS ? &view->panels[panel->index] : &usual;

  if (own->title && !*own->title) {
    g_autofree char *heading =
        *panel->subtitle ? g_strdup_printf(_("%s: %s"), panel->title, panel->subtitle) : NULL;

    add_sentences(description, heading);
    panel->subtitle = "";
  }
  panel->title = own->title ? own->title : panel->title;
  edit_axis(figure, &panel->x, &own->x, cs_panel_takes_limits(panel));
  edit_axis(figure, &panel->y, &own->y, TRUE);
  for (CsCurve *curve = panel->curves; curve < panel->curves + panel->n_curves; curve++)
    rename_curve(figure, panel, curve, view->series_labels[curve->series]);
}

static char *
copy_first_phrase(const char *caption)
{
  const char *end = strstr(caption, " · ");

  return g_strndup(caption, MIN(strcspn(caption, "\n"), end ? (gsize)(end - caption) : G_MAXSIZE));
}

gboolean
cs_figure_edit(CsFigure *figure, const CsView *view, GError **error)
{
  if (figure->n_panels == 0)
    return cs_fail(error, _("Every series of this figure is hidden. Show at least one."));

  GString *description = g_string_new(NULL);
  if (view->title) {
    figure->title = *view->title ? view->title : NULL;
    figure->question = figure->advice = NULL;
  }
  for (guint i = 0; i < figure->n_panels; i++)
    edit_panel(figure, &figure->panels[i], view, description);
  add_sentences(description, figure->caption);
  g_string_replace(description, "\u2060", "", 0);
  figure->description = cs_keep(figure->texts, g_string_free(description, FALSE));
  if (view->hides_footer)
    figure->caption = figure->credit ? figure->credit
                                     : cs_keep(figure->texts, copy_first_phrase(figure->caption));
  return TRUE;
}
