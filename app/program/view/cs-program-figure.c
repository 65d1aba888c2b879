#include "cs-program-figure.h"

#include "cs-group-words.h"
#include "cs-program-curves.h"
#include "cs-step-bar.h"
#include "cs-timeline-picture.h"
#include "cs-units.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 14.0
#define GAP 8.0
#define MIN_WIDTH 300.0
#define SITE_SHARE 0.3
#define SAVING_SHARE 0.2

/* That the lanes get beyond their least height, where nothing sets that. */
#define COMFORT 60.0

const char *const cs_program_panel_titles[] = {N_("Where"), N_("How fast"), N_("When"), NULL};

/* Returns the height of both lines. The second may be empty. */
static double
write_cell(const CsSheet *sheet, const char *first, CsTextRole role, const char *second, CsRect box,
           double across)
{
  g_autofree char *above = cs_bind_units(first);
  g_autofree char *bound = cs_bind_units(second);
  double height = cs_sheet_write(sheet, above, role, box, across, 0).height;

  box.y += height;
  return height + (*bound ? cs_sheet_write(sheet, bound, CS_TEXT_MUTED, box, across, 0).height : 0);
}

static void
paint_finding(CsSheet *sheet, const CsProgramView *shown, guint index)
{
  const CsProfile *profile = shown->diagnosis->profile;
  const CsFinding *finding = cs_diagnosis_at(shown->diagnosis, index);
  const CsGroup *group = finding->group;
  g_autofree char *site = cs_group_describe_site(group, profile);
  g_autofree char *advice = cs_advice_summarise(profile, finding);
  g_autofree char *copies = cs_group_describe_copies(group);
  g_autofree char *saved = cs_finding_format_saving(finding, profile);
  g_autofree char *saving =
      finding->seconds > 0 ? g_strdup_printf(_("saves %s"), saved) : g_strdup("");
  double width = sheet->width;
  double y = sheet->y + GAP / 2;
  double heights[] = {write_cell(sheet, site, CS_TEXT_STRONG, *group->file ? group->detail : "",
                                 (CsRect){sheet->left, y, SITE_SHARE * width - GAP}, 0),
                      write_cell(sheet, advice, CS_TEXT_BODY, copies,
                                 (CsRect){sheet->left + SITE_SHARE * width, y,
                                          (1 - SITE_SHARE - SAVING_SHARE) * width - GAP},
                                 0),
                      write_cell(sheet, saving, CS_TEXT_STRONG,
                                 shown->is_ticked[index] && shown->n_ticked > 1 ? _("ticked") : "",
                                 (CsRect){sheet->left + width, y, SAVING_SHARE * width}, 1)};

  sheet->y = y + MAX(MAX(heights[0], heights[1]), heights[2]) + GAP / 2;
  cs_brush_fill_rect(&sheet->brush, (CsRect){sheet->left, sheet->y, width, 1},
                     sheet->brush.theme->grid, 1);
}

static void
paint_findings(CsSheet *sheet, const CsProgramView *shown)
{
  cs_step_bar_paint(sheet, shown->diagnosis->profile);
  cs_sheet_add_prose(sheet, shown->diagnosis->hints, CS_TEXT_MUTED);
  for (guint i = 0; i < shown->diagnosis->findings->len; i++)
    if (i < shown->n_main || shown->is_ticked[i])
      paint_finding(sheet, shown, i);
}

/* The panels' own titles would only repeat what they show. */
static double
paint_sheet(CsSheet sheet, const CsFigure *figure, double spare_height, CsTimelineMap *map)
{
  const CsProgramView *shown = figure->painted;

  cs_sheet_add_prose(&sheet, figure->title, CS_TEXT_HEADLINE);
  for (const CsPanel *panel = figure->panels; panel < figure->panels + figure->n_panels; panel++) {
    if (!g_str_equal(panel->title, _(cs_program_panel_titles[panel->index])))
      cs_sheet_add_prose(&sheet, panel->title, CS_TEXT_TITLE);
    if (panel->index + 1 == CS_PROGRAM_FINDINGS) {
      paint_findings(&sheet, shown);
      cs_sheet_add_prose(&sheet, panel->x.label, CS_TEXT_MUTED);
    } else {
      cs_timeline_paint(&sheet, shown, *panel->x.label ? panel->x.label : NULL, spare_height, map);
    }
    sheet.y += 1.5 * GAP;
  }
  cs_sheet_add_prose(&sheet, figure->caption, CS_TEXT_MUTED);
  return sheet.y + MARGIN / 2;
}

static double
paint(cairo_t *cr, PangoContext *context, const CsFigure *figure, double width, double height,
      const CsTheme *theme)
{
  CsSheet sheet = {{cr, theme, 1}, context, MARGIN, width - 2 * MARGIN, MARGIN};
  CsTimelineMap map;

  return paint_sheet(
      sheet, figure,
      height > 0 ? MAX(height - cs_figure_measure_painted(figure, context, width), 0) : 0, &map);
}

static void
add_panel(CsFigure *figure, CsProgramPanel number)
{
  figure->panels[figure->n_panels++] =
      (CsPanel){number - 1,
                _(cs_program_panel_titles[number - 1]),
                "",
                .x = {"", CS_UNIT_SECONDS},
                .overlays = g_array_new(FALSE, FALSE, sizeof(CsCurve)),
                .keys = g_array_new(FALSE, FALSE, sizeof(CsCurve)),
                .is_timeline = TRUE};
}

CsFigure *
cs_program_figure_new(CsProgramView *shown, const CsView *view)
{
  const CsDiagnosis *diagnosis = shown->diagnosis;
  const CsProvenance *costs = diagnosis->costs->reading.provenance;
  CsFigure *figure = cs_experiment_figure_new_empty(diagnosis->costs->reading.experiment);
  CsPanel *curves =
      view->only_panel == CS_PROGRAM_CURVES ? cs_program_curves_add(figure, shown, view) : NULL;

  figure->title = cs_keep(figure->texts, cs_program_view_write_headline(shown));
  figure->caption =
      cs_keep(figure->texts, g_strconcat(shown->before ? shown->before->profile->name : "",
                                         shown->before ? " → " : "", diagnosis->profile->name,
                                         " · ", diagnosis->basis, NULL));
  figure->credit =
      costs && costs->is_recorded ? cs_keep(figure->texts, g_strdup(diagnosis->basis)) : "";
  if (curves) {
    curves->index = CS_PROGRAM_CURVES - 1;
    curves->title = _(cs_program_panel_titles[curves->index]);
    return figure;
  }
  if (view->only_panel <= CS_PROGRAM_FINDINGS)
    add_panel(figure, CS_PROGRAM_FINDINGS);
  if (view->only_panel != CS_PROGRAM_FINDINGS)
    add_panel(figure, CS_PROGRAM_TIMELINE);
  figure->painter = paint;
  figure->painter_min_width = MIN_WIDTH;
  figure->painter_comfort = view->only_panel != CS_PROGRAM_FINDINGS ? COMFORT : 0;
  figure->painted = cs_program_view_ref(shown);
  figure->free_painted = (GDestroyNotify)cs_program_view_unref;
  return figure;
}
