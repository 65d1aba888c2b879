#include "cs-fleet-figure.h"

#include "cs-scale.h"
#include "cs-sheet.h"
#include "cs-units.h"
#include "cs-verdict-paint.h"

#include <glib/gi18n.h>
#include <math.h>

#define UNIT "GB/s"

#define MARGIN 12.0
#define GAP 6.0
#define PANEL_GAP 30.0
#define NAME_SHARE 0.23
#define MIN_NAME_WIDTH 110.0
#define MIN_PANEL_WIDTH 110.0
#define SWARM_HEIGHT 40.0
#define TICK_ROOM 48.0
#define GOLDEN_RATIO 0.618034

#define MAX_MODELS 16
#define MAX_NAMED 8 /* of each model */

typedef struct {
  CsSheet page;
  const CsFigure *figure;
  CsScale scales[CS_N_PROBES]; /* of its panels */
  double name_width;
} Sheet;

static void
place_scales(Sheet *sheet, double width)
{
  const CsFigure *figure = sheet->figure;
  double step = (width - sheet->name_width - TICK_ROOM / 2) / figure->n_panels;

  for (guint i = 0; i < figure->n_panels; i++) {
    CsScale *scale = &sheet->scales[i];
    const CsAxis *axis = &figure->panels[i].x;

    *scale = cs_scale_round(axis, (guint)MAX(step / TICK_ROOM, axis->is_fixed ? 4 : 3), 0.03);
    scale->start = sheet->page.left + sheet->name_width + i * step + PANEL_GAP;
    scale->end = scale->start + step - PANEL_GAP;
  }
}

/* A unit that all axes share is named once, before their ticks. */
static void
add_axes(Sheet *sheet)
{
  const CsPanel *panels = sheet->figure->panels;
  guint count = sheet->figure->n_panels;
  gboolean is_shared = TRUE;
  double bottom = sheet->page.y;

  for (guint i = 0; i < count; i++)
    is_shared &= g_str_equal(panels[i].x.label, UNIT);
  for (guint i = 0; i < count; i++) {
    const CsScale *scale = &sheet->scales[i];
    CsRect box = {scale->start, sheet->page.y, scale->end - scale->start + 2 * GAP};

    if (*panels[i].title)
      box.y += cs_sheet_write(&sheet->page, panels[i].title, CS_TEXT_TITLE, box, 0, 0).height;
    if (!is_shared)
      box.y += cs_sheet_write(&sheet->page, panels[i].x.label, CS_TEXT_MUTED, box, 0, 0).height;
    bottom = MAX(bottom, box.y);
  }
  sheet->page.y = bottom + GAP / 2;

  double height =
      cs_sheet_write(&sheet->page, is_shared ? UNIT : "", CS_TEXT_MUTED,
                     (CsRect){sheet->scales[0].start - 3 * GAP, sheet->page.y, sheet->name_width},
                     1, 0)
          .height;
  for (const CsScale *scale = sheet->scales; scale < sheet->scales + count; scale++) {
    for (guint i = 0; i < scale->n_ticks; i++) {
      g_autofree char *text = cs_scale_format_tick(scale, scale->ticks[i]);
      CsRect box = {cs_scale_to_pixel(scale, scale->ticks[i]), sheet->page.y, 2 * TICK_ROOM};

      cs_sheet_write(&sheet->page, text, CS_TEXT_MUTED, box, 0.5, 0);
    }
  }
  sheet->page.y += height + GAP / 2;
}

/* A line to what lies past a typed limit stops there. */
static double
place(const CsScale *scale, double rate)
{
  return CLAMP(cs_scale_to_pixel(scale, rate), scale->start, scale->end);
}

/* The grid and the medians behind one row. */
static void
paint_lines(const Sheet *sheet, const CsFleetModel *model, double height)
{
  const CsTheme *theme = sheet->page.brush.theme;
  double top = round(sheet->page.y);

  height = round(sheet->page.y + height) - top;
  for (guint p = 0; p < sheet->figure->n_panels; p++) {
    const CsScale *scale = &sheet->scales[p];
    guint kind = sheet->figure->panels[p].index;
    double median = cs_scale_to_pixel(scale, model->medians[kind]);

    for (guint i = 0; i < scale->n_ticks; i++)
      cs_brush_fill_rect(&sheet->page.brush,
                         (CsRect){round(cs_scale_to_pixel(scale, scale->ticks[i])), top, 1, height},
                         theme->grid, 1);
    cs_brush_fill_rect(&sheet->page.brush, (CsRect){round(scale->start), top, 1, height},
                       theme->axis, 1);
    if (model->medians[kind] > 0 && cs_scale_contains(scale, model->medians[kind]))
      cs_brush_fill_rect(&sheet->page.brush, (CsRect){round(median), top, 1, height}, theme->text,
                         0.7);
  }
}

/* Its shape tells the grade as well as its colour does. */
static void
paint_dot(const Sheet *sheet, CsGrade grade, CsMarker marker, double alpha)
{
  static const CsHue shapes[] = {CS_HUE_BLUE, CS_HUE_BLUE, CS_HUE_GOLD, CS_HUE_ORANGE};

  cs_shape_add(sheet->page.brush.cr, shapes[grade], marker);
  cs_brush_set_colour(&sheet->page.brush, cs_grade_colour(grade, sheet->page.brush.theme), alpha);
  cairo_fill(sheet->page.brush.cr);
}

static void
add_swarm(Sheet *sheet, const CsFleetModel *model, double extra_height)
{
  guint count = model->gpus->len;
  g_autofree char *tally = g_strdup_printf(ngettext("%u GPU", "%u GPUs", count), count);
  CsRect box = {sheet->page.left, sheet->page.y + GAP / 2, sheet->name_width};

  box.y += cs_sheet_write(&sheet->page, model->name, CS_TEXT_TITLE, box, 0, 0).height;
  box.y += cs_sheet_write(&sheet->page, tally, CS_TEXT_MUTED, box, 0, 0).height;

  double height = MAX(SWARM_HEIGHT, box.y - sheet->page.y + GAP / 2) + extra_height;
  paint_lines(sheet, model, height);
  /* The worst come last, and so lie on top. */
  for (guint i = count; i-- > 0;) {
    const CsFleetGpu *gpu = model->gpus->pdata[i];
    double y = sheet->page.y + GAP + fmod(0.5 + i * GOLDEN_RATIO, 1) * (height - 2 * GAP);

    for (guint p = 0; p < sheet->figure->n_panels; p++) {
      guint kind = sheet->figure->panels[p].index;
      gboolean is_odd = gpu->grades[kind] >= CS_GRADE_NOTICE;
      CsMarker marker = {cs_scale_to_pixel(&sheet->scales[p], gpu->rates[kind]), y,
                         is_odd || count < 50 ? 3.2 : 2};

      if (gpu->rates[kind] > 0 && cs_scale_contains(&sheet->scales[p], gpu->rates[kind]))
        paint_dot(sheet, gpu->grades[kind], marker, is_odd ? 1 : 0.6);
    }
  }
  sheet->page.y += height;
}

static void
add_named(Sheet *sheet, const CsFleetModel *model, const CsFleetGpu *gpu)
{
  double top = sheet->page.y + GAP / 2;
  CsRect name = {sheet->page.left + 2.5 * GAP, top, sheet->name_width - 2.5 * GAP};
  double height = cs_sheet_write(&sheet->page, gpu->label, CS_TEXT_BODY, name, 0, 0).height + GAP;
  double middle = sheet->page.y + height / 2;

  paint_lines(sheet, model, height);
  paint_dot(sheet, gpu->grade, (CsMarker){sheet->page.left + GAP, middle, 3.5}, 1);
  for (guint p = 0; p < sheet->figure->n_panels; p++) {
    const CsScale *scale = &sheet->scales[p];
    guint kind = sheet->figure->panels[p].index;
    double x = place(scale, gpu->rates[kind]);
    double median = model->medians[kind] > 0 ? place(scale, model->medians[kind]) : x;
    g_autofree char *text =
        gpu->rates[kind] > 0 ? cs_format_number(gpu->rates[kind] / 1e9) : g_strdup(CS_NO_VALUE);

    if (gpu->rates[kind] > 0) {
      cs_brush_fill_rect(&sheet->page.brush, (CsRect){x, middle - 1, median - x, 2},
                         cs_grade_colour(gpu->grades[kind], sheet->page.brush.theme), 0.4);
      if (cs_scale_contains(scale, gpu->rates[kind]))
        paint_dot(sheet, gpu->grades[kind], (CsMarker){x, middle, 3.5}, 1);
    }
    cs_sheet_write(&sheet->page, text,
                   gpu->grades[kind] >= CS_GRADE_NOTICE ? CS_TEXT_BODY : CS_TEXT_MUTED,
                   (CsRect){MIN(x, median) - 1.5 * GAP, top, 2 * TICK_ROOM}, 1, 0);
  }
  sheet->page.y += height;
}

/* Each swarm is `extra_height` higher than it must be. */
static double
paint_sheet(Sheet sheet, double width, double margin, double extra_height)
{
  const CsFigure *figure = sheet.figure;
  const CsFleet *fleet = figure->subject;
  double room = sheet.page.width = width - 2 * margin;

  sheet.page.left = sheet.page.y = margin;
  sheet.name_width = MAX(NAME_SHARE * room, MIN_NAME_WIDTH);
  if (figure->title) {
    cs_sheet_add_prose(&sheet.page, figure->title, CS_TEXT_HEADLINE);
    if (figure->title == fleet->headline)
      cs_sheet_add_prose(&sheet.page, fleet->summary, CS_TEXT_PROSE);
    sheet.page.y += 2 * GAP;
  }
  place_scales(&sheet, room);
  add_axes(&sheet);
  for (guint m = 0; m < MIN(fleet->models->len, MAX_MODELS); m++) {
    const CsFleetModel *model = fleet->models->pdata[m];

    sheet.page.y += m > 0 ? 2 * GAP : 0;
    add_swarm(&sheet, model, extra_height);
    for (guint i = 0; i < MIN(model->gpus->len, MAX_NAMED); i++)
      if (((CsFleetGpu *)model->gpus->pdata[i])->grade >= CS_GRADE_NOTICE)
        add_named(&sheet, model, model->gpus->pdata[i]);
  }
  if (*figure->caption) {
    sheet.page.y += 2 * GAP;
    cs_sheet_add_prose(&sheet.page, figure->caption, CS_TEXT_MUTED);
  }
  if (fleet->models->len > MAX_MODELS)
    cs_sheet_add_prose(&sheet.page, _("The table has more models than there is room for here."),
                       CS_TEXT_MUTED);
  return sheet.page.y + margin;
}

static double
paint_on_screen(cairo_t *cr, PangoContext *context, const CsFigure *figure, double width,
                double height, const CsTheme *theme)
{
  return paint_sheet((Sheet){{{cr, theme, 1}, context}, figure}, width, 0, 0);
}

static double
paint_alone(cairo_t *cr, PangoContext *context, const CsFigure *figure, double width, double height,
            const CsTheme *theme)
{
  const CsFleet *fleet = figure->subject;
  double spare =
      height > 0 ? MAX(height - cs_figure_measure_painted(figure, context, width), 0) : 0;

  return paint_sheet((Sheet){{{cr, theme, 1}, context}, figure}, width, MARGIN,
                     spare / MIN(fleet->models->len, MAX_MODELS));
}

const char *const cs_fleet_panel_titles[] = {N_("Host to device"), N_("Device to host"),
                                             N_("Within the device"), NULL};

static void
add_panel(CsFigure *figure, CsProbeKind kind, const char *typed_label)
{
  const CsFleet *fleet = figure->subject;
  const char *label = _(cs_fleet_panel_titles[kind]);
  CsPanel *panel = &figure->panels[figure->n_panels++];

  *panel = (CsPanel){
      kind,
      typed_label ? typed_label : label,
      "",
      .x = {UNIT, CS_UNIT_RATE, FALSE, 1e9, 1e9},
      .curves = {{label, .dots = g_array_new(FALSE, FALSE, sizeof(CsDot)), .series = kind}},
      .n_curves = 1,
      .overlays = g_array_new(FALSE, FALSE, sizeof(CsCurve)),
      .keys = g_array_new(FALSE, FALSE, sizeof(CsCurve))};
  for (guint i = 0; i < fleet->gpus->len; i++)
    cs_axis_include(&panel->x, ((CsFleetGpu *)fleet->gpus->pdata[i])->rates[kind]);
}

CsFigure *
cs_fleet_figure_new_titled(const CsFleet *fleet, const CsView *view)
{
  CsFigure *figure = cs_figure_new(fleet);

  figure->series[CS_PROBE_H2D] = (CsSeriesName){"h2d", "H2D"};
  figure->series[CS_PROBE_D2H] = (CsSeriesName){"d2h", "D2H"};
  figure->series[CS_PROBE_D2D] = (CsSeriesName){"d2d", "D2D"};
  figure->title = fleet->headline;
  figure->caption = _("Each dot is a GPU, and each strong line the median of a model. Within the "
                      "device, reads and writes both count.");
  figure->credit = "";
  figure->painter = paint_alone;
  for (guint kind = 0; kind < CS_N_PROBES; kind++)
    if (!(view->hidden_series & CS_BIT(kind)) &&
        (!view->only_panel || view->only_panel == kind + 1))
      add_panel(figure, kind, view->series_labels[kind]);
  figure->painter_min_width =
      2 * (MARGIN + GAP) + MIN_NAME_WIDTH + figure->n_panels * MIN_PANEL_WIDTH;
  return figure;
}

CsFigure *
cs_fleet_figure_new(const CsFleet *fleet)
{
  CsFigure *figure = cs_fleet_figure_new_titled(fleet, &(CsView){0});

  figure->title = NULL;
  figure->painter = paint_on_screen;
  return figure;
}
