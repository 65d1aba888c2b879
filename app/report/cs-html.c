/* Documents as one HTML file, which needs no other and runs no script. */
#include "cs-image.h"
#include "cs-svg-text.h"
#include "cs-writers.h"

#include <glib/gi18n.h>

#define HEAD                                                                                       \
  "<!DOCTYPE html>\n"                                                                              \
  "<html lang=\"%s\">\n"                                                                           \
  "<meta charset=\"utf-8\">\n"                                                                     \
  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"                     \
  "<meta http-equiv=\"Content-Security-Policy\""                                                   \
  " content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"                   \
  "<style>\n"                                                                                      \
  ":root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }\n"                     \
  "body { max-width: 64rem; margin: 2rem auto; padding: 0 1rem }\n"                                \
  "img { display: block; width: 100%%; margin: 1rem 0 }\n"                                         \
  "table { display: block; overflow-x: auto; margin: 1rem 0; border-collapse: collapse }\n"        \
  "th, td { padding: .2rem .7rem; border-bottom: 1px solid #8884; text-align: left;"               \
  " vertical-align: top }\n"                                                                       \
  ".number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }\n"       \
  "pre { overflow-x: auto; padding: .7rem; background: #8882 }\n"                                  \
  ".lead { font-weight: bold }\n"                                                                  \
  ".note, footer { font-size: .9rem; opacity: .75 }\n"                                             \
  "</style>\n"

static void
add_element(GString *html, const char *tag, const char *class, const char *text)
{
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

  g_string_append_printf(html, "<%s", tag);
  if (class)
    g_string_append_printf(html, " class=\"%s\"", class);
  g_string_append_c(html, '>');
  for (char **line = lines; *line; line++) {
    g_autofree char *escaped = cs_svg_escape(*line);

    g_string_append_printf(html, "%s%s", escaped, line[1] ? "\n" : "");
  }
  g_string_append_printf(html, "</%s>\n", tag);
}

static void
add_table(GString *html, const CsTable *table, guint n_heading_rows)
{
  g_string_append(html, "<table>\n");
  for (guint row = 0; row < cs_table_count_rows(table); row++) {
    g_string_append(html, "<tr>\n");
    for (guint column = 0; column < table->n_columns; column++)
      add_element(html, row < n_heading_rows ? "th" : "td",
                  column < table->n_text_columns ? NULL : "number",
                  cs_table_get(table, row, column));
    g_string_append(html, "</tr>\n");
  }
  g_string_append(html, "</table>\n");
}

/* Each is an image of its own, since Cairo gives the parts of every SVG the same names. */
static void
add_picture(GString *html, GBytes *svg, const char *description)
{
  g_autofree char *data = g_base64_encode(g_bytes_get_data(svg, NULL), g_bytes_get_size(svg));
  g_autofree char *escaped = cs_svg_escape(description ? description : _("Figure"));

  g_string_append_printf(html, "<img alt=\"%s\" src=\"data:image/svg+xml;base64,%s\">\n", escaped,
                         data);
}

static gboolean
add_block(GString *html, const CsBlock *block, const CsView *view, GError **error)
{
  static const char *const elements[][2] = {
      [CS_BLOCK_HEADING] = {"h2"}, [CS_BLOCK_LEAD] = {"p", "lead"}, [CS_BLOCK_PARAGRAPH] = {"p"},
      [CS_BLOCK_CODE] = {"pre"},   [CS_BLOCK_HEADLINE] = {"h3"},    [CS_BLOCK_NOTE] = {"p", "note"},
      [CS_BLOCK_SECTION] = {"h3"},
  };

  if (block->figure) {
    g_autoptr(GBytes) svg = cs_image_render(block->figure, &view->image, CS_IMAGE_SVG, error);

    if (!svg)
      return FALSE;
    add_picture(html, svg, block->figure->description);
  } else if (block->table) {
    add_table(html, block->table, block->kind == CS_BLOCK_TABLE ? block->table->n_heading_rows : 0);
  } else if (block->kind < G_N_ELEMENTS(elements)) {
    add_element(html, elements[block->kind][0], elements[block->kind][1], block->text);
  }
  return TRUE;
}

static gboolean
is_opening(const CsBlock *block)
{
  return block->kind == CS_BLOCK_HEADING || block->kind == CS_BLOCK_LEAD;
}

GBytes *
cs_write_html(const CsReport *report, const CsView *view, GBytes *svg, GError **error)
{
  g_autoptr(CsDocument) document = cs_document_new();
  g_autoptr(GString) html = g_string_new(NULL);

  if (report->add_pages)
    report->add_pages(report->subject, view, document);
  else
    report->add_blocks(report->subject, document);

  const CsBlock *blocks = (const CsBlock *)document->blocks->data;
  guint count = document->blocks->len;
  /* Translators: the code of your language in HTML, such as "de" or "zh-CN". */
  g_string_printf(html, HEAD, C_("language", "en"));
  add_element(html, "title", NULL, count > 0 && is_opening(blocks) ? blocks->text : "CopyScope");
  for (guint i = 0; i <= count; i++) {
    /* The one picture follows the heading and the answer. */
    if (svg && (i == count || !is_opening(&blocks[i])))
      add_picture(html, g_steal_pointer(&svg), NULL);
    if (i < count && !add_block(html, &blocks[i], view, error))
      return NULL;
  }
  add_element(html, "footer", NULL, document->footer ? document->footer : "CopyScope " CS_VERSION);
  g_string_append(html, "</html>\n");
  return g_string_free_to_bytes(g_steal_pointer(&html));
}
