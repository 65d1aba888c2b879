#include "cs-verdict-files.h"

#include "cs-csv.h"
#include "cs-document.h"
#include "cs-health-json.h"
#include "cs-surface.h"
#include "cs-verdict-paint.h"

#include <glib/gi18n.h>
#include <math.h>

#define IMAGE_WIDTH 850.0
#define PNG_SCALE 2.0
#define POINTS_PER_PIXEL 0.6

static CsTable *
tabulate(const CsVerdict *verdict)
{
  CsTable *table = cs_table_new(3, 3);

  cs_table_add(table, _("Check"));
  cs_table_add(table, _("Found"));
  cs_table_add(table, _("Grade"));
  for (guint i = 0; i < CS_N_TOPICS; i++) {
    cs_table_add(table, verdict->findings[i].title);
    cs_table_add(table, verdict->findings[i].value);
    cs_table_add(table, cs_grade_describe(verdict->findings[i].grade));
  }
  return table;
}

char *
cs_verdict_to_text(const CsVerdict *verdict, gboolean is_markdown)
{
  CsDocument *document = cs_document_new(is_markdown);
  g_autoptr(CsTable) table = tabulate(verdict);

  cs_document_add_heading(document, verdict->headline);
  cs_document_add_paragraph(document, verdict->summary);
  cs_document_add_table(document, table);
  for (guint i = 0; i < CS_N_TOPICS; i++) {
    const CsFinding *finding = &verdict->findings[i];
    g_autofree char *body = g_strjoin(" ", finding->evidence, finding->remedy, NULL);
    /* Translators: what was checked, and sentences about it. */
    g_autofree char *paragraph = g_strdup_printf(_("%s: %s"), finding->title, body);

    cs_document_add_paragraph(document, paragraph);
  }
  cs_document_add_paragraph(document, verdict->origin);
  return cs_document_finish(document);
}

char *
cs_verdict_to_csv(const CsVerdict *verdict, const CsProvenance *provenance)
{
  g_autoptr(JsonArray) objects = cs_verdict_to_objects(verdict);

  for (guint i = 0; i < json_array_get_length(objects); i++) {
    JsonObject *object = json_array_get_object_element(objects, i);

    json_object_set_string_member(object, "source", cs_provenance_source_id(provenance));
    json_object_set_string_member(object, "device", provenance->device.name);
  }
  return cs_objects_to_csv(objects);
}

GBytes *
cs_verdict_to_image(const CsVerdict *verdict, CsImageFormat format, GError **error)
{
  g_autoptr(CsPrintContext) context = cs_print_context_new();
  double unit = format == CS_IMAGE_PNG ? PNG_SCALE : POINTS_PER_PIXEL;
  CsTheme theme = cs_theme_get(FALSE, FALSE);

  /* How the text wraps decides the height, so it is first painted on a single pixel. */
  CsSurface surface = cs_surface_begin(CS_IMAGE_PNG, 1, 1, NULL);
  double height = cs_verdict_paint(surface.cr, context, verdict, IMAGE_WIDTH, &theme);
  g_bytes_unref(cs_surface_finish(&surface, NULL));

  surface = cs_surface_begin(format, IMAGE_WIDTH * unit, ceil(height * unit), verdict->headline);
  cairo_set_source_rgb(surface.cr, 1, 1, 1);
  cairo_paint(surface.cr);
  cairo_scale(surface.cr, unit, unit);
  cs_verdict_paint(surface.cr, context, verdict, IMAGE_WIDTH, &theme);
  return cs_surface_finish(&surface, error);
}
