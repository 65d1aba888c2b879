#include "cs-report.h"

#include "cs-explain.h"
#include "cs-method.h"
#include "cs-paint.h"
#include "cs-surface.h"
#include "cs-units.h"

#include <cairo-pdf.h>
#include <glib/gi18n.h>
#include <math.h>

/* A4, in points. */
#define PAGE_WIDTH 595.28
#define PAGE_HEIGHT 841.89

/* The rest is in the layout's pixels. */
#define POINTS_PER_PIXEL 0.62
#define MARGIN 72
#define TEXT_WIDTH (PAGE_WIDTH / POINTS_PER_PIXEL - 2 * MARGIN)
#define BOTTOM (PAGE_HEIGHT / POINTS_PER_PIXEL - 1.4 * MARGIN)
#define FIGURE_HEIGHT 760
#define SPACE 12
#define COLUMN_GAP 28

typedef struct {
  cairo_t *cr;
  PangoContext *context;
  CsTheme theme;
  const char *footer;
  guint page;
  double y;
} Report;

static void
paint_text(Report *report, CsLabel *label, double x, double y, double across)
{
  cs_label_anchor(label, x, y, across, 0);
  cs_paint_label(report->cr, label, &report->theme);
  cs_label_clear(label);
}

static void
end_page(Report *report)
{
  g_autofree char *number = cs_format_count(report->page++);
  CsLabel left = cs_label_make(report->context, report->footer, CS_TEXT_MUTED, TEXT_WIDTH - MARGIN);
  CsLabel right = cs_label_make(report->context, number, CS_TEXT_MUTED, INFINITY);

  paint_text(report, &left, MARGIN, BOTTOM + 2 * SPACE, 0);
  paint_text(report, &right, MARGIN + TEXT_WIDTH, BOTTOM + 2 * SPACE, 1);
  cairo_show_page(report->cr);
  report->y = MARGIN;
}

static void
make_room(Report *report, double height)
{
  if (report->y > MARGIN && report->y + height > BOTTOM)
    end_page(report);
}

static void
add_text(Report *report, const char *text, CsTextRole role, double space_after)
{
  g_autofree char *bound = cs_bind_units(text);
  CsLabel label = cs_label_make(report->context, bound, role, TEXT_WIDTH);

  make_room(report, label.box.height);
  paint_text(report, &label, MARGIN, report->y, 0);
  report->y += label.box.height + space_after;
}

static void
add_heading(Report *report, const char *text)
{
  g_autofree char *place = g_strdup_printf("page=%u", report->page);

  cairo_pdf_surface_add_outline(cairo_get_target(report->cr), CAIRO_PDF_OUTLINE_ROOT, text, place,
                                0);
  add_text(report, text, CS_TEXT_HEADLINE, SPACE);
}

static void
add_table(Report *report, const CsTable *table)
{
  g_autofree CsLabel *labels = g_new(CsLabel, table->cells->len);
  g_autofree double *widths = g_new0(double, table->n_columns);
  double pitch = 0;

  for (guint i = 0; i < table->cells->len; i++) {
    labels[i] = cs_label_make(report->context, table->cells->pdata[i],
                              i < table->n_columns ? CS_TEXT_TITLE : CS_TEXT_PROSE, TEXT_WIDTH / 2);
    widths[i % table->n_columns] = MAX(widths[i % table->n_columns], labels[i].box.width);
    pitch = MAX(pitch, labels[i].box.height + 2);
  }

  make_room(report, pitch * cs_table_count_rows(table));
  for (guint row = 0; row < cs_table_count_rows(table); row++) {
    double x = MARGIN;

    for (guint column = 0; column < table->n_columns; column++) {
      double across = column < table->n_text_columns ? 0 : 1;

      paint_text(report, &labels[row * table->n_columns + column], x + across * widths[column],
                 report->y, across);
      x += widths[column] + COLUMN_GAP;
    }
    report->y += pitch;
  }
  report->y += SPACE;
}

static void
add_machine(Report *report, const CsProvenance *provenance)
{
  g_autoptr(CsTable) table = cs_device_tabulate(&provenance->device);

  cs_table_add(table, _("CPU"));
  cs_table_add(table, *provenance->cpu ? provenance->cpu : _("unknown"));
  cs_table_add(table, _("Date"));
  cs_table_add(table, provenance->date);
  cs_table_add(table, "CopyScope");
  cs_table_add(table, provenance->program_version);
  if (provenance->is_recorded)
    add_text(report,
             _("These figures were recorded earlier, and were not measured for this report."),
             CS_TEXT_PROSE, SPACE);
  add_table(report, table);
}

static void
add_method(Report *report)
{
  report->y += SPACE;
  add_heading(report, _("Method"));
  for (const CsChoice *topic = cs_method; topic->label; topic++) {
    add_text(report, _(topic->label), CS_TEXT_TITLE, 2);
    add_text(report, _(topic->help), CS_TEXT_PROSE, SPACE);
  }
}

static void
add_figure(Report *report, const CsFigure *figure)
{
  /* The layout's own margin goes outside the text's. */
  g_autoptr(CsLayout) layout =
      cs_layout_new(figure, report->context, TEXT_WIDTH + 16, FIGURE_HEIGHT);
  double scale = MIN((BOTTOM - report->y) / layout->height, 1);

  cairo_save(report->cr);
  cairo_translate(report->cr, MARGIN - 8, report->y);
  cairo_scale(report->cr, scale, scale);
  cs_paint(report->cr, layout, &report->theme);
  cairo_restore(report->cr);
  report->y += scale * layout->height + SPACE;
}

static void
add_experiment(Report *report, const CsReading *reading, const CsView *view)
{
  g_autoptr(CsFigure) figure = cs_figure_new_titled(reading, view, "");
  g_autoptr(CsExplanation) explanation = cs_reading_explain(reading);

  add_heading(report, _(reading->experiment->question));
  if (explanation->headline)
    add_text(report, explanation->headline, CS_TEXT_TITLE, 2);
  if (explanation->advice)
    add_text(report, explanation->advice, CS_TEXT_PROSE, SPACE);
  add_figure(report, figure);
  for (guint i = 0; i < explanation->paragraphs->len; i++)
    add_text(report, explanation->paragraphs->pdata[i], CS_TEXT_PROSE, SPACE);
  if (explanation->table)
    add_table(report, explanation->table);
}

GBytes *
cs_report_render(const GArray *readings, const CsView *view, const char *title, GError **error)
{
  const CsProvenance *provenance = g_array_index(readings, CsReading, 0).provenance;
  g_autofree char *heading = title && *title
                                 ? g_utf8_make_valid(title, -1)
                                 : g_strdup_printf(_("CUDA copies on %s"), provenance->device.name);
  g_autofree char *footer = cs_provenance_describe(provenance);
  g_autoptr(CsPrintContext) context = cs_print_context_new();
  CsSurface surface = cs_surface_begin(CS_IMAGE_PDF, PAGE_WIDTH, PAGE_HEIGHT, heading);
  Report report = {surface.cr, context, cs_theme_get(FALSE, FALSE), footer, 1, MARGIN};

  cairo_scale(surface.cr, POINTS_PER_PIXEL, POINTS_PER_PIXEL);
  add_heading(&report, heading);
  add_machine(&report, provenance);
  add_method(&report);
  end_page(&report);
  for (guint i = 0; i < readings->len; i++) {
    add_experiment(&report, &g_array_index(readings, CsReading, i), view);
    end_page(&report);
  }
  return cs_surface_finish(&surface, error);
}
