#include "cs-program-figure.h"

#include "cs-gain.h"
#include "cs-group-words.h"
#include "cs-lanes.h"
#include "cs-units.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_BARS 5
#define MAX_BUBBLES 200
#define FLAT_BYTES (64 << 10)

const char *const cs_program_panel_titles[] = {N_("Where"), N_("How fast"), N_("When"), NULL};

CsHue
cs_program_hue(CsDirection direction)
{
  return direction == CS_COPY_H2D   ? CS_HUE_BLUE
         : direction == CS_COPY_D2H ? CS_HUE_ORANGE
                                    : CS_HUE_PURPLE;
}

static const CsFinding *
chosen_saving(const CsProgramView *shown)
{
  return shown->chosen < shown->diagnosis->findings->len
             ? cs_diagnosis_at(shown->diagnosis, shown->chosen)
             : NULL;
}

static CsPanel *
add_panel(CsFigure *figure, CsProgramPanel number, const char *subtitle)
{
  CsPanel *panel = &figure->panels[figure->n_panels++];

  *panel = (CsPanel){number - 1, _(cs_program_panel_titles[number - 1]), subtitle,
                     .overlays = g_array_new(FALSE, FALSE, sizeof(CsCurve)),
                     .keys = g_array_new(FALSE, FALSE, sizeof(CsCurve))};
  return panel;
}

/* The findings */

static void
add_findings(CsFigure *figure, const CsDiagnosis *diagnosis)
{
  const CsProfile *profile = diagnosis->profile;
  CsPanel *panel = add_panel(figure, CS_PROGRAM_FINDINGS,
                             profile->has_calls ? _("grey is waiting for earlier work") : "");

  panel->is_wide = TRUE;
  panel->x = (CsAxis){profile->has_calls ? _("Host blocked") : _("GPU time"), CS_UNIT_SECONDS,
                      FALSE, INFINITY, 0};
  for (; panel->n_bars < MIN(diagnosis->findings->len, MAX_BARS); panel->n_bars++) {
    const CsFinding *finding = cs_diagnosis_at(diagnosis, panel->n_bars);
    const CsGroup *group = finding->group;
    g_autofree char *site = cs_group_describe_site(group, profile);
    g_autofree char *copies = cs_group_describe_copies(group);
    g_autofree char *saved = cs_format_seconds(MAX(finding->seconds, 0));
    double seconds = profile->has_calls ? group->blocked_seconds : group->gpu_seconds;

    panel->bars[panel->n_bars] = (CsBar){
        cs_keep(figure->texts, g_strdup_printf("%s · %s", site, copies)),
        finding->seconds > 0
            ? cs_keep(figure->texts,
                      g_strdup_printf(
                          finding->remedy->is_upper_bound ? _("at most %s") : _("saves %s"), saved))
            : "",
        {cs_program_hue(group->direction)},
        .end = seconds,
        .split = group->waiting_seconds};
    cs_axis_include(&panel->x, seconds);
  }
}

/* The curves */

static CsDot
place_group(const CsGroup *group)
{
  double rate = group->bytes / group->own_seconds;

  return (CsDot){group->bytes / (double)group->n_copies, {rate, rate, rate}};
}

static gboolean
has_place(const CsGroup *group, gboolean is_within_device)
{
  return group->bytes > 0 && group->own_seconds > 0 &&
         (group->direction == CS_COPY_D2D) == is_within_device;
}

static void
add_bubbles(CsPanel *panel, const CsDiagnosis *diagnosis, gboolean is_within_device)
{
  CsCurve key = {_("The program’s copies, sized by their time"),
                 {CS_HUE_BLUE, .form = CS_FORM_BUBBLES}};
  double total = 0;

  for (guint i = 0; i < diagnosis->findings->len; i++)
    total += cs_diagnosis_at(diagnosis, i)->group->own_seconds;
  for (guint i = 0; i < MIN(diagnosis->findings->len, MAX_BUBBLES); i++) {
    const CsGroup *group = cs_diagnosis_at(diagnosis, i)->group;

    if (!has_place(group, is_within_device))
      continue;

    CsCurve bubble = {"",
                      {cs_program_hue(group->direction), .form = CS_FORM_BUBBLES},
                      g_array_new(FALSE, FALSE, sizeof(CsDot))};
    CsDot dot = place_group(group);
    dot.weight = group->own_seconds / total;
    g_array_append_val(bubble.dots, dot);
    g_array_append_val(panel->overlays, bubble);
    /* With room for a bubble at either end. */
    cs_axis_include(&panel->x, MAX(dot.x / 2, 1));
    cs_axis_include(&panel->x, dot.x * 3);
    cs_axis_include(&panel->y, dot.y.median);
  }
  if (panel->overlays->len > 0)
    g_array_append_val(panel->keys, key);
}

static void
add_arrow(CsFigure *figure, CsPanel *panel, const CsFinding *finding)
{
  static const char *const aims[] = {[CS_CAUSE_PAGEABLE] = N_("the arrow shows what pinning gives"),
                                     [CS_CAUSE_SMALL] = N_("the arrow shows what packing gives"),
                                     [CS_CAUSE_LINK] = N_("the arrow shows full speed")};
  CsDot dot = place_group(finding->group);
  const CsRemedy *remedy = finding->remedy;
  gboolean moves = remedy && remedy->seconds_after > 0;
  const char *name =
      *finding->group->file ? finding->group->site : cs_keep(figure->texts, cs_format_bytes(dot.x));

  panel->subtitle =
      moves ? cs_keep(figure->texts, g_strdup_printf(_("%s: %s"), name, _(aims[finding->cause])))
            : name;
  panel->arrow = (CsGuide){panel->subtitle, dot.x};
  panel->arrow_from_y = dot.y.median;
  panel->arrow_to_x = moves ? remedy->bytes_after : dot.x;
  panel->arrow_to_y = moves ? remedy->bytes_after / remedy->seconds_after : dot.y.median;
  cs_axis_include(&panel->x, panel->arrow_to_x);
  cs_axis_include(&panel->y, panel->arrow_to_y);
}

/* The experiment's own panel for such copies, with only the curves that a program can follow. */
static void
add_curves(CsFigure *figure, const CsProgramView *shown, const CsView *chosen)
{
  const CsFinding *finding = chosen_saving(shown);
  gboolean is_within_device = finding && finding->group->direction == CS_COPY_D2D;
  const CsCostModel *costs = shown->diagnosis->costs;
  CsReading reading = costs->reading;
  const CsExperiment *copies = reading.experiment;
  guint series =
      cs_experiment_find_role(copies, is_within_device ? CS_ROLE_D2D : CS_ROLE_H2D_PINNED);
  /* Small copies lie flat on a linear axis. */
  CsView view = {.has_log_rates =
                     chosen->has_log_rates || (finding && finding->group->most_bytes < FLAT_BYTES),
                 .hides_marker = TRUE,
                 .only_panel = 1};

  while (!(copies->panels[view.only_panel - 1].series & CS_BIT(series)))
    view.only_panel++;
  for (guint i = 0; i < CS_MAX_SERIES; i++)
    if (i != series && costs->curves[copies->series[i].role]->len == 0)
      reading.left_out |= CS_BIT(i);
  reading.left_out |= chosen->hidden_series;
  /* The program's own copies need a panel even without a curve. */
  gboolean has_curves = reading.provenance && (copies->panels[view.only_panel - 1].series &
                                               ~cs_reading_left_out(&reading));
  if (!has_curves)
    reading.left_out &= ~CS_BIT(series);

  g_autoptr(CsFigure) own = cs_experiment_figure_new(&reading, &view);
  CsPanel *panel = &figure->panels[figure->n_panels++];
  *panel = own->panels[--own->n_panels];
  g_ptr_array_extend_and_steal(figure->texts, g_steal_pointer(&own->texts));
  own->texts = cs_texts_new();

  panel->index = CS_PROGRAM_CURVES - 1;
  panel->title = _(cs_program_panel_titles[panel->index]);
  panel->subtitle = has_curves ? _("on the machine’s curves") : "";
  panel->is_wide = FALSE;
  panel->spot = panel->region = (CsGuide){0};
  while (!has_curves && panel->n_curves > 0)
    g_array_unref(panel->curves[--panel->n_curves].dots);
  add_bubbles(panel, shown->diagnosis, is_within_device);
  if (finding && has_place(finding->group, is_within_device))
    add_arrow(figure, panel, finding);
}

/* The timeline */

typedef struct {
  CsFigure *figure;
  CsPanel *panel;
  double from_seconds;
  const char *when; /* "Before" or "After", or NULL */
} Lanes;

/* It ends with its busy time within the view. */
static GArray *
add_lane(const Lanes *lanes, const char *label, double busy_seconds)
{
  CsTexts *t = lanes->figure->texts;

  return cs_lanes_add(lanes->panel,
                      lanes->when ? cs_keep(t, g_strdup_printf(_("%s: %s"), lanes->when, label))
                                  : label,
                      cs_keep(t, cs_format_seconds(busy_seconds)));
}

/* The host is also blocked by its allocations, which come after the copies here. */
static const CsCopy *
copy_at(const CsPart *part, guint index)
{
  return index < part->copies->len
             ? &g_array_index(part->copies, CsCopy, index)
             : &g_array_index(part->allocations, CsCopy, index - part->copies->len);
}

/* The marked ones go on top. */
static void
add_copies(const Lanes *lanes, const CsDiagnosis *diagnosis, const CsPart *part,
           const CsGroup *marked, gboolean on_host)
{
  const CsGroup *groups = (const CsGroup *)diagnosis->profile->groups->data;
  double until = lanes->from_seconds + lanes->panel->x.max;
  guint count = part->copies->len + (on_host ? part->allocations->len : 0);
  double seconds = 0;

  for (guint i = 0; i < count; i++) {
    const CsCopy *copy = copy_at(part, i);
    double start = on_host ? copy->called : copy->start;
    double end = on_host ? start + copy->blocked_seconds : copy->end;

    seconds += MAX(MIN(end, until) - MAX(start, lanes->from_seconds), 0);
  }

  GArray *lane = add_lane(lanes, on_host ? _("Host blocked") : _("Copies"), seconds);
  for (int is_faint = TRUE; is_faint >= 0; is_faint--) {
    for (guint i = 0; i < count; i++) {
      const CsCopy *copy = copy_at(part, i);

      if (is_faint == (marked && &groups[copy->group] != marked) &&
          (!on_host || copy->blocked_seconds > 0))
        cs_lanes_add_span(lanes->panel, lane,
                          (CsSpan){(on_host ? copy->called : copy->start) - lanes->from_seconds,
                                   (on_host ? copy->returned : copy->end) - lanes->from_seconds,
                                   on_host ? CS_HUE_GREY : cs_program_hue(copy->direction),
                                   is_faint});
    }
  }
}

static void
add_part(const Lanes *lanes, const CsDiagnosis *diagnosis, const CsPart *part,
         const CsGroup *marked)
{
  if (diagnosis->profile->has_calls)
    add_copies(lanes, diagnosis, part, marked, TRUE);
  add_copies(lanes, diagnosis, part, marked, FALSE);

  GArray *lane = add_lane(lanes, _("Kernels"),
                          cs_time_ranges_measure(part->kernels, lanes->from_seconds,
                                                 lanes->from_seconds + lanes->panel->x.max));
  for (guint i = 0; i < part->kernels->len; i++) {
    const CsTimeRange *kernel = &g_array_index(part->kernels, CsTimeRange, i);

    cs_lanes_add_span(lanes->panel, lane,
                      (CsSpan){kernel->start - lanes->from_seconds,
                               kernel->end - lanes->from_seconds, CS_HUE_GREEN});
  }
}

static const CsPart *
first_part(const CsDiagnosis *diagnosis)
{
  return diagnosis->findings->len > 0 ? cs_diagnosis_at(diagnosis, 0)->group->part
                                      : diagnosis->profile->breakdown.part;
}

/* Its axis begins at 0 however far in it is zoomed, so that three digits tell its ticks apart. */
static void
add_timeline(CsFigure *figure, const CsProgramView *shown)
{
  const CsFinding *finding = chosen_saving(shown);
  const CsPart *part = finding ? finding->group->part : first_part(shown->diagnosis);
  const char *name = cs_keep(figure->texts, cs_part_describe(part, shown->diagnosis->profile));
  gboolean is_zoomed = shown->from_seconds < shown->until_seconds;
  Lanes lanes = {figure, add_panel(figure, CS_PROGRAM_TIMELINE, name ? name : ""),
                 is_zoomed ? shown->from_seconds : 0};
  g_autofree char *from = cs_format_seconds(lanes.from_seconds);

  cs_lanes_begin(
      lanes.panel,
      lanes.from_seconds > 0
          ? cs_keep(figure->texts, g_strdup_printf(_("Time, from %s into the run"), from))
          : _("Time since the start"),
      is_zoomed ? shown->until_seconds - shown->from_seconds : cs_program_view_seconds(shown));
  if (shown->before) {
    lanes.when = _("Before");
    add_part(&lanes, shown->before, first_part(shown->before), NULL);
    lanes.when = _("After");
  }
  add_part(&lanes, shown->diagnosis, part, finding ? finding->group : NULL);
}

static CsFigure *
make_figure(const CsProgramView *shown, const CsView *view, gboolean has_findings)
{
  const CsDiagnosis *diagnosis = shown->diagnosis;
  CsFigure *figure = cs_experiment_figure_new_empty(diagnosis->costs->reading.experiment);
  guint only = view->only_panel;
  gboolean has_sizes = FALSE;

  figure->caption = "";
  for (guint i = 0; i < diagnosis->findings->len; i++)
    has_sizes |= cs_diagnosis_at(diagnosis, i)->group->bytes > 0;
  if (has_findings && diagnosis->findings->len > 0 && (!only || only == CS_PROGRAM_FINDINGS))
    add_findings(figure, diagnosis);
  if (has_sizes && (!only || only == CS_PROGRAM_CURVES))
    add_curves(figure, shown, view);
  if (!only || figure->n_panels == 0)
    add_timeline(figure, shown);
  return figure;
}

CsFigure *
cs_program_figure_new(const CsProgramView *shown)
{
  CsFigure *figure = make_figure(shown, &(CsView){0}, FALSE);
  CsPanel *timeline = &figure->panels[figure->n_panels - 1];

  timeline->subtitle =
      cs_keep(figure->texts, g_strconcat(timeline->subtitle, *timeline->subtitle ? " · " : "",
                                         _("scroll to zoom, double-click for all"), NULL));
  return figure;
}

CsFigure *
cs_program_figure_new_titled(const CsProgramView *shown, const CsView *view)
{
  const CsDiagnosis *diagnosis = shown->diagnosis;
  g_autoptr(CsGain) gain = shown->before ? cs_gain_new(shown->before, diagnosis) : NULL;
  const CsProvenance *costs = diagnosis->costs->reading.provenance;
  CsFigure *figure = make_figure(shown, view, TRUE);

  figure->title = cs_keep(figure->texts, g_strdup(gain ? gain->headline : diagnosis->headline));
  figure->caption = cs_keep(figure->texts,
                            g_strconcat(gain ? shown->before->profile->name : "", gain ? " → " : "",
                                        diagnosis->profile->name, " · ", diagnosis->basis, NULL));
  figure->credit =
      costs && costs->is_recorded ? cs_keep(figure->texts, g_strdup(diagnosis->basis)) : "";
  return figure;
}
