#include "cs-timeline-picture.h"

#include "cs-scale.h"
#include "cs-timeline-words.h"
#include "cs-units.h"

#include <glib/gi18n.h>
#include <math.h>

#define GAP 6.0
#define LANE_GAP 5.0
#define MARK_HEIGHT 3.0
#define MOST_LANE_LINES 4.2
#define TICK_ROOM 90.0
#define ARROW_HEAD 6.0
#define LEAST_LABEL_WIDTH 40.0
#define PICK_RADIUS 2.0

/* A column that is only partly busy is paler, in so many grades. */
#define N_GRADES 4
#define LEAST_ALPHA 0.4

typedef struct {
  CsSheet *sheet;
  const CsProgramView *shown;
  CsTimelineMap *map;
  double line; /* the height of text */
  double lane_height;
  guint kinds; /* that were painted */
} Picture;

/* One strip's times, across the plot. */
typedef struct {
  const CsTraceTimeline *timeline;
  CsTimeRange step;
  CsTimeRange range; /* that it shows, which may end before the plot does */
  double pixel_seconds;
  double left;
} Strip;

CsHue
cs_entry_kind_hue(CsEntryKind kind)
{
  static const CsHue hues[CS_N_ENTRY_KINDS] = {CS_HUE_BLUE,   CS_HUE_ORANGE, CS_HUE_PURPLE,
                                               CS_HUE_PURPLE, CS_HUE_GREEN,  CS_HUE_GREY,
                                               CS_HUE_SKY,    CS_HUE_GOLD,   CS_HUE_GREY};

  return hues[kind];
}

static Strip
place_strip(const CsProgramView *shown, CsStrip which, const CsRect *plot)
{
  CsTimeRange step = cs_program_view_get_step(shown, which);
  double end = cs_program_view_is_within_step(shown) ? step.end : shown->timelines[which]->seconds;

  return (Strip){shown->timelines[which],
                 step,
                 {step.start + shown->range.start, MIN(step.start + shown->range.end, end)},
                 (shown->range.end - shown->range.start) / plot->width,
                 plot->x};
}

static double
to_x(const Strip *strip, double time)
{
  return strip->left +
         round((CLAMP(time, strip->range.start, MAX(strip->range.end, strip->range.start)) -
                strip->range.start) /
               strip->pixel_seconds);
}

/* Lanes come and go with the step, and not with each move within it. A prediction has those of its
 * recording. */
static gboolean
is_in_sight(const CsProgramView *shown, CsStrip strip, guint index)
{
  CsStrip which = cs_strip_is_predicted(strip) ? strip - 1 : strip;

  g_assert(shown->timelines[which]);

  const CsLane *lane = &shown->timelines[which]->lanes[index];
  CsTimeRange range = cs_program_view_is_within_step(shown) ? cs_program_view_get_step(shown, which)
                                                            : (CsTimeRange){0, INFINITY};

  if (which != strip &&
      (lane->track.kind == CS_TRACK_RANGES || lane->track.kind == CS_TRACK_MIGRATIONS))
    return FALSE;
  for (CsEntryKind kind = 0; kind < CS_N_ENTRY_KINDS; kind++)
    if (cs_spans_touch(lane->spans[kind], range))
      return TRUE;
  return FALSE;
}

/* Lanes */

/* How busy each column is, from 0 to `n_grades`. One more at the end is 0. */
static guint8 *
grade_columns(const Strip *strip, const GArray *spans, guint width, guint n_grades)
{
  guint8 *grades = g_new0(guint8, width + 1);
  guint cursor = 0;
  double busy = cs_spans_measure_before(spans, &cursor, strip->range.start);

  for (guint x = 0; x < width; x++) {
    double before = busy;

    busy = cs_spans_measure_before(
        spans, &cursor, MIN(strip->range.start + (x + 1) * strip->pixel_seconds, strip->range.end));
    grades[x] =
        (guint8)CLAMP(ceil((busy - before) / strip->pixel_seconds * n_grades - 1e-6), 0, n_grades);
  }
  return grades;
}

/* Returns whether there was anything to paint. One fill for each grade costs far less than one for
 * each run of columns. */
static gboolean
paint_spans(const CsBrush *brush, const Strip *strip, const GArray *spans, CsRect box, guint32 rgb,
            guint n_grades)
{
  if (!cs_spans_touch(spans, strip->range))
    return FALSE;
  if (cs_brush_only_measures(brush))
    return TRUE;

  guint width = (guint)box.width;
  g_autofree guint8 *grades = grade_columns(strip, spans, width, n_grades);
  for (guint grade = 1; grade <= n_grades; grade++) {
    for (guint x = 1, run = 0; x <= width; x++) {
      if (grades[x] == grades[run])
        continue;
      if (grades[run] == grade)
        cairo_rectangle(brush->cr, box.x + run, box.y, x - run, box.height);
      run = x;
    }
    cs_brush_set_colour(brush, rgb, 1 - (1 - LEAST_ALPHA) * (n_grades - grade) / (N_GRADES - 1));
    cairo_fill(brush->cr);
  }
  return TRUE;
}

/* It looks at one span in each stretch that could hold a label. */
static void
label_spans(const CsSheet *sheet, const Strip *strip, const GArray *spans, CsRect box)
{
  const CsTheme *theme = sheet->brush.theme;
  double stride = LEAST_LABEL_WIDTH * strip->pixel_seconds;

  for (guint i = cs_spans_find(spans, 0, strip->range.start); i < spans->len;) {
    const CsBusySpan *span = &g_array_index(spans, CsBusySpan, i);
    const CsEntry *entry = cs_trace_timeline_entry(strip->timeline, span);
    gboolean is_range = entry->kind == CS_ENTRY_RANGE;

    if (span->start >= strip->range.end)
      break;
    box.x = to_x(strip, span->start);
    box.width = to_x(strip, span->end) - box.x;
    i = cs_spans_find(spans, i + 1, span->end + stride);
    if (box.width < LEAST_LABEL_WIDTH)
      continue;

    g_auto(GStrv) labels = cs_entry_list_labels(strip->timeline->profile, entry);
    cs_brush_fill_rect(&sheet->brush, (CsRect){box.x, box.y, 1, box.height}, theme->background, 1);
    for (char **label = labels; *label; label++)
      if (cs_sheet_write_within(sheet, *label, box, is_range ? theme->text : theme->background))
        break;
  }
}

static void
paint_lane(Picture *picture, const Strip *strip, const CsLane *lane, CsRect box)
{
  const CsSheet *sheet = picture->sheet;
  const CsTheme *theme = sheet->brush.theme;

  if (lane->track.kind != CS_TRACK_RANGES)
    cs_brush_fill_rect(&sheet->brush, box, theme->grid, 0.7);
  for (CsEntryKind kind = CS_N_ENTRY_KINDS; kind-- > 0;)
    if (paint_spans(&sheet->brush, strip, lane->spans[kind], box,
                    kind == CS_ENTRY_RANGE ? theme->grid : theme->hues[cs_entry_kind_hue(kind)],
                    N_GRADES))
      picture->kinds |= CS_BIT(kind);
  for (CsEntryKind kind = 0; kind < CS_N_ENTRY_KINDS; kind++)
    label_spans(sheet, strip, lane->spans[kind], box);
  if (paint_spans(&sheet->brush, strip, lane->marks,
                  (CsRect){box.x, box.y + box.height + 1, box.width, MARK_HEIGHT}, theme->text, 1))
    picture->kinds |= CS_BIT(CS_N_ENTRY_KINDS);
}

/* Strips */

/* From the end of the step that it is held against, back to its own. The recorder's cost is no
 * gain. */
static void
paint_gain(const Picture *picture, CsStrip which, const Strip *strip, double y)
{
  const CsSheet *sheet = picture->sheet;
  CsStrip base = which == CS_STRIP_PREDICTED ? CS_STRIP_RECORDED : CS_STRIP_BEFORE;

  if (which == base || !picture->shown->timelines[base] ||
      !cs_program_view_is_within_step(picture->shown))
    return;

  Strip other = place_strip(picture->shown, base, &picture->map->plot);
  double from = to_x(strip, strip->step.end) + GAP / 2;
  other.step.end += cs_program_view_get_cost(picture->shown, which) -
                    cs_program_view_get_cost(picture->shown, base);
  double until = to_x(&other, other.step.end);
  g_autofree char *time = cs_format_seconds(
      MAX(other.step.end - other.step.start - strip->step.end + strip->step.start, 0));
  g_autofree char *brief = g_strdup_printf(_("%s sooner"), time);
  g_autofree char *full = g_strdup_printf(_("%s sooner in this step"), time);
  char *texts[] = {strip->timeline->profile->steps->has_loop ? full : brief, brief, time, NULL};
  cairo_t *cr = sheet->brush.cr;

  if (until - from < 2 * ARROW_HEAD)
    return;
  cairo_move_to(cr, until, y);
  cairo_line_to(cr, from, y);
  cairo_move_to(cr, from + ARROW_HEAD, y - ARROW_HEAD / 2);
  cairo_line_to(cr, from, y);
  cairo_line_to(cr, from + ARROW_HEAD, y + ARROW_HEAD / 2);
  cs_brush_stroke(&sheet->brush, sheet->brush.theme->text, 1, 1.5, 0);
  for (char **text = texts; *text; text++) {
    if (cs_sheet_measure(sheet, *text, CS_TEXT_TITLE).width < until - from) {
      cs_sheet_write(sheet, *text, CS_TEXT_TITLE, (CsRect){(from + until) / 2, y - 3, INFINITY},
                     0.5, 1);
      break;
    }
  }
}

static void
paint_step_bounds(const Picture *picture, const Strip *strip, double top, double height)
{
  const CsSteps *steps = strip->timeline->profile->steps;
  const CsBrush *brush = &picture->sheet->brush;

  for (guint i = 0; steps->timed_seconds > 4 * GAP * strip->pixel_seconds && i <= steps->count;
       i++) {
    double time = strip->timeline->step_starts[i];

    if (time > strip->range.start && time < strip->range.end)
      cs_brush_fill_rect(brush, (CsRect){to_x(strip, time), top - 2, 1, height}, brush->theme->text,
                         0.7);
  }
}

static void
paint_strip(Picture *picture, CsStrip which)
{
  CsSheet *sheet = picture->sheet;
  CsTimelineMap *map = picture->map;
  Strip strip = place_strip(picture->shown, which, &map->plot);
  g_autofree char *title = cs_strip_describe(picture->shown, which);

  cs_sheet_add_prose(sheet, title, CS_TEXT_STRONG);

  double top = sheet->y;
  for (CsLanePlace *place = map->places; place < map->places + map->n_places; place++) {
    if (place->strip != which)
      continue;

    const CsLane *lane = place->lane;
    g_autofree char *name = cs_lane_describe(strip.timeline, lane);
    place->box =
        (CsRect){map->plot.x, sheet->y, to_x(&strip, INFINITY) - map->plot.x,
                 lane->track.kind == CS_TRACK_RANGES ? picture->line : picture->lane_height};
    cs_sheet_write(sheet, name, CS_TEXT_MUTED,
                   (CsRect){sheet->left, sheet->y + place->box.height / 2, INFINITY}, 0, 0.5);
    paint_lane(picture, &strip, lane, place->box);
    sheet->y += place->box.height + LANE_GAP;
  }
  paint_step_bounds(picture, &strip, top, sheet->y - top);
  paint_gain(picture, which, &strip, round((top + sheet->y) / 2) + GAP);
  map->plot.height = sheet->y - map->plot.y;
}

/* It begins at 0 however far in it is zoomed, so that three digits tell its ticks apart. */
static void
paint_axis(const Picture *picture, const char *label)
{
  CsSheet *sheet = picture->sheet;
  const CsRect *plot = &picture->map->plot;
  CsTimeRange range = picture->shown->range;
  CsScale scale =
      cs_scale_tight(&(CsAxis){"", CS_UNIT_SECONDS, FALSE, 0, range.end - range.start, TRUE},
                     (guint)CLAMP(plot->width / TICK_ROOM, 2, CS_MAX_TICKS));

  scale.start = plot->x;
  scale.end = plot->x + plot->width;
  for (guint i = 0; i < scale.n_ticks; i++) {
    g_autofree char *text = cs_scale_format_tick(&scale, scale.ticks[i]);
    double x = round(cs_scale_to_pixel(&scale, scale.ticks[i]));

    cs_brush_fill_rect(&sheet->brush, (CsRect){MIN(x, scale.end - 1), sheet->y, 1, 4},
                       sheet->brush.theme->axis, 1);
    cs_sheet_write(sheet, text, CS_TEXT_MUTED, (CsRect){x, sheet->y + 4, INFINITY},
                   x > scale.end - TICK_ROOM / 3 ? 1 : 0.5, 0);
  }
  sheet->y += picture->line + 4;
  if (label)
    sheet->y += cs_sheet_write(sheet, label, CS_TEXT_MUTED,
                               (CsRect){plot->x + plot->width / 2, sheet->y, plot->width}, 0.5, 0)
                    .height;
}

static void
paint_legend(const Picture *picture)
{
  CsSheet *sheet = picture->sheet;
  const CsProgramView *shown = picture->shown;
  const CsTheme *theme = sheet->brush.theme;
  double x = sheet->left;

  sheet->y += GAP / 2;
  for (CsEntryKind kind = 0; kind < CS_ENTRY_RANGE; kind++)
    if (picture->kinds & CS_BIT(kind))
      cs_sheet_add_key(sheet, &x, theme->hues[cs_entry_kind_hue(kind)],
                       cs_entry_kind_describe(kind));
  cs_sheet_add_key(sheet, &x, theme->grid, _("GPU idle, or the host’s own work"));
  if (picture->kinds & CS_BIT(CS_N_ENTRY_KINDS)) {
    g_autofree char *text = cs_mark_describe(shown);

    cs_sheet_add_key(sheet, &x, theme->background, text);
  }
  sheet->y += picture->line;
}

void
cs_timeline_paint(CsSheet *sheet, const CsProgramView *shown, const char *axis_label,
                  double spare_height, CsTimelineMap *map)
{
  Picture picture = {sheet, shown, map, cs_sheet_measure(sheet, "0", CS_TEXT_BODY).height};
  double name_width = 0;
  guint n_tall = 0;

  map->n_places = 0;
  for (CsStrip which = 0; which < CS_N_STRIPS; which++) {
    const CsTraceTimeline *timeline = shown->timelines[which];

    for (guint i = 0; timeline && i < timeline->n_lanes; i++) {
      g_autofree char *name = cs_lane_describe(timeline, &timeline->lanes[i]);

      if (!is_in_sight(shown, which, i))
        continue;
      map->places[map->n_places++] = (CsLanePlace){which, &timeline->lanes[i]};
      name_width = MAX(name_width, cs_sheet_measure(sheet, name, CS_TEXT_MUTED).width + 2 * GAP);
      n_tall += timeline->lanes[i].track.kind != CS_TRACK_RANGES;
    }
  }
  map->plot =
      (CsRect){sheet->left + name_width, sheet->y, floor(MAX(sheet->width - name_width, 1))};
  picture.lane_height =
      floor(MIN(picture.line + 2 + spare_height / MAX(n_tall, 1), MOST_LANE_LINES * picture.line));
  for (CsStrip which = 0; which < CS_N_STRIPS; which++) {
    if (!shown->timelines[which])
      continue;
    sheet->y += sheet->y > map->plot.y ? GAP : 0;
    paint_strip(&picture, which);
  }
  paint_axis(&picture, axis_label);
  paint_legend(&picture);
}

char *
cs_timeline_describe(const CsProgramView *shown, const CsTimelineMap *map, double x, double y,
                     guint *finding)
{
  *finding = CS_NONE;
  for (const CsLanePlace *place = map->places; place < map->places + map->n_places; place++) {
    if (!cs_rect_contains(&place->box, x, y))
      continue;

    Strip strip = place_strip(shown, place->strip, &map->plot);
    double time = strip.range.start + (x - strip.left) * strip.pixel_seconds;
    double radius = PICK_RADIUS * strip.pixel_seconds;
    const CsBusySpan *span = cs_lane_pick(place->lane, (CsTimeRange){time, time + radius / 4});

    span = span ? span : cs_lane_pick(place->lane, (CsTimeRange){time - radius, time + radius});
    if (!span)
      return NULL;

    const CsEntry *entry = cs_trace_timeline_entry(strip.timeline, span);
    if (place->strip >= CS_STRIP_RECORDED)
      *finding = cs_program_view_find(shown, entry->group);
    return cs_entry_describe(strip.timeline->profile, entry, span->seconds,
                             cs_strip_is_predicted(place->strip));
  }
  return NULL;
}
