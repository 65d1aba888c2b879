#include "cs-program-curves.h"

#include "cs-timeline-picture.h"
#include "cs-units.h"

#include <glib/gi18n.h>

#define MAX_BUBBLES 200
#define FLAT_BYTES (64 << 10)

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
                      {cs_entry_kind_hue((CsEntryKind)group->direction), .form = CS_FORM_BUBBLES},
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
CsPanel *
cs_program_curves_add(CsFigure *figure, const CsProgramView *shown, const CsView *chosen)
{
  const CsDiagnosis *diagnosis = shown->diagnosis;
  gboolean has_sizes = FALSE;

  for (guint i = 0; i < diagnosis->findings->len; i++)
    has_sizes |= cs_diagnosis_at(diagnosis, i)->group->bytes > 0;
  if (!has_sizes)
    return NULL;

  const CsFinding *finding =
      cs_diagnosis_at(diagnosis, shown->chosen == CS_NONE ? 0 : shown->chosen);
  gboolean is_within_device = finding->group->direction == CS_COPY_D2D;
  const CsCostModel *costs = diagnosis->costs;
  CsReading reading = costs->reading;
  const CsExperiment *copies = reading.experiment;
  guint series =
      cs_experiment_find_role(copies, is_within_device ? CS_ROLE_D2D : CS_ROLE_H2D_PINNED);
  /* Small copies lie flat on a linear axis. */
  CsView view = {.has_log_rates = chosen->has_log_rates || finding->group->most_bytes < FLAT_BYTES,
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

  panel->subtitle = has_curves ? _("on the machine’s curves") : "";
  panel->is_wide = FALSE;
  panel->spot = panel->region = (CsGuide){0};
  while (!has_curves && panel->n_curves > 0)
    g_array_unref(panel->curves[--panel->n_curves].dots);
  add_bubbles(panel, diagnosis, is_within_device);
  if (has_place(finding->group, is_within_device))
    add_arrow(figure, panel, finding);
  return panel;
}
