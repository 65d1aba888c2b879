#include "cs-format.h"

#include "cs-figure-edit.h"
#include "cs-files.h"
#include "cs-image.h"
#include "cs-writers.h"

static const struct {
  const char *ending;
  const char *id;
  char *(*write)(const CsReport *report);
} formats[CS_N_FORMATS] = {
    [CS_FORMAT_TABLE] = {NULL, "table", cs_write_table},
    [CS_FORMAT_CSV] = {".csv", "csv", cs_write_csv},
    [CS_FORMAT_JSON] = {".json", "json", cs_write_json},
    [CS_FORMAT_MARKDOWN] = {".md", "markdown", cs_write_markdown},
    [CS_FORMAT_LATEX] = {".tex", "latex", cs_write_latex},
    [CS_FORMAT_PNG] = {".png"},
    [CS_FORMAT_SVG] = {".svg"},
    [CS_FORMAT_PDF] = {".pdf"},
    [CS_FORMAT_HTML] = {".html"},
};

const char *
cs_format_get_id(CsFormat format)
{
  return formats[format].id;
}

const char *
cs_format_get_ending(CsFormat format)
{
  return formats[format].ending;
}

gboolean
cs_format_find(const char *path, CsFormat *format, GError **error)
{
  const char *endings[CS_N_FORMATS] = {NULL};
  guint index = 0;

  for (CsFormat each = CS_FORMAT_TABLE + 1; each < CS_N_FORMATS; each++)
    endings[each - 1] = formats[each].ending;
  if (!cs_file_check_ending(path, endings, &index, error))
    return FALSE;
  *format = index + 1;
  return TRUE;
}

char *
cs_report_to_text(const CsReport *report, CsFormat format)
{
  return formats[format].write(report);
}

static GBytes *
draw(const CsReport *report, CsImageFormat image, const CsView *view, GError **error)
{
  if (!report->make_figure)
    return report->paint(report->subject, image, error);

  g_autoptr(CsFigure) figure = report->make_figure(report->subject, view);
  return cs_figure_edit(figure, view, error) ? cs_image_render(figure, &view->image, image, error)
                                             : NULL;
}

GBytes *
cs_report_write(const CsReport *report, CsFormat format, const CsView *view, GError **error)
{
  if (formats[format].write) {
    char *text = formats[format].write(report);

    return g_bytes_new_take(text, strlen(text));
  }
  if (format == CS_FORMAT_PDF && report->add_pages)
    return cs_write_pages(report, view, error);
  if (format != CS_FORMAT_HTML)
    return draw(report, (CsImageFormat)(format - CS_FORMAT_PNG), view, error);
  if (report->add_pages)
    return cs_write_html(report, view, NULL, error);

  /* The page has the figure's usual title already. */
  CsView untitled = view ? *view : (CsView){0};
  untitled.title = untitled.title ? untitled.title : "";

  g_autoptr(GBytes) svg = draw(report, CS_IMAGE_SVG, &untitled, error);
  return svg ? cs_write_html(report, view, svg, error) : NULL;
}
