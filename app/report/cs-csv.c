#include "cs-csv.h"

#include "cs-writers.h"

/* Every cell is followed by a comma, and cs_csv_end_row() replaces the last. */
void
cs_csv_add_text(GString *csv, const char *text)
{
  g_autoptr(GString) cell = g_string_new(NULL);

  /* Names from files must not steer a terminal. */
  for (; text && *text; text = g_utf8_next_char(text)) {
    gunichar c = g_utf8_get_char(text);

    g_string_append_unichar(cell, g_unichar_iscntrl(c) && !strchr("\t\r\n", *text) ? ' ' : c);
  }
  /* A spreadsheet would run these as a formula. */
  if (cell->len > 0 && strchr("=+-@\t\r", cell->str[0]))
    g_string_prepend_c(cell, '\'');
  if (strpbrk(cell->str, ",\"\r\n")) {
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(csv, "\"%s\",", cell->str);
  } else {
    g_string_append_printf(csv, "%s,", cell->str);
  }
}

void
cs_csv_add_whole(GString *csv, guint64 value)
{
  if (value > 0)
    g_string_append_printf(csv, "%" G_GUINT64_FORMAT, value);
  g_string_append_c(csv, ',');
}

void
cs_csv_add_real(GString *csv, double value)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  cs_csv_add_text(csv, value > 0 ? g_ascii_formatd(buffer, sizeof buffer, "%.7g", value) : NULL);
}

void
cs_csv_end_row(GString *csv)
{
  g_string_truncate(csv, csv->len - 1);
  g_string_append(csv, "\r\n");
}

static void
add_name(JsonObject *object, const char *name, JsonNode *node, gpointer csv)
{
  cs_csv_add_text(csv, name);
}

static void
add_value(JsonObject *object, const char *name, JsonNode *node, gpointer csv)
{
  if (json_node_get_value_type(node) == G_TYPE_INT64)
    g_string_append_printf(csv, "%" G_GINT64_FORMAT ",", json_node_get_int(node));
  else if (json_node_get_value_type(node) == G_TYPE_DOUBLE)
    cs_csv_add_real(csv, json_node_get_double(node));
  else if (json_node_get_value_type(node) == G_TYPE_BOOLEAN)
    cs_csv_add_text(csv, json_node_get_boolean(node) ? "true" : "false");
  else
    cs_csv_add_text(csv, JSON_NODE_HOLDS_NULL(node) ? NULL : json_node_get_string(node));
}

char *
cs_objects_to_csv(JsonArray *objects)
{
  GString *csv = g_string_new(NULL);

  for (guint i = 0; i < json_array_get_length(objects); i++) {
    JsonObject *object = json_array_get_object_element(objects, i);

    if (i == 0) {
      json_object_foreach_member(object, add_name, csv);
      cs_csv_end_row(csv);
    }
    json_object_foreach_member(object, add_value, csv);
    cs_csv_end_row(csv);
  }
  return g_string_free(csv, FALSE);
}

char *
cs_write_csv(const CsReport *report)
{
  if (report->write_csv)
    return report->write_csv(report->subject);

  g_autoptr(JsonArray) rows = report->make_rows(report->subject);
  return cs_objects_to_csv(rows);
}
