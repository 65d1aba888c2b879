#include "cs-view-json.h"

#include "cs-json-fields.h"
#include "cs-saved-view.h"

#include <glib/gi18n.h>

static const CsField view_fields[] = {
    CS_FIELD("title", LABEL, CsView, title, CS_OR_ABSENT),
    CS_FIELD("panel", INT, CsView, only_panel, CS_OR_ABSENT),
    CS_FIELD("brief", BOOLEAN, CsView, is_brief, CS_OR_ABSENT),
    CS_FIELD("time", BOOLEAN, CsView, shows_time, CS_OR_ABSENT),
    CS_FIELD("log_throughput", BOOLEAN, CsView, has_log_rates, CS_OR_ABSENT),
    CS_FIELD("counts_traffic", BOOLEAN, CsView, counts_traffic, CS_OR_ABSENT),
    CS_FIELD("model", BOOLEAN, CsView, shows_model, CS_OR_ABSENT),
    CS_FIELD("no_marker", BOOLEAN, CsView, hides_marker, CS_OR_ABSENT),
    CS_FIELD("no_answer", BOOLEAN, CsView, hides_answer, CS_OR_ABSENT),
    CS_FIELD("no_footer", BOOLEAN, CsView, hides_footer, CS_OR_ABSENT),
    CS_FIELD("dark", BOOLEAN, CsView, image.is_dark, CS_OR_ABSENT),
    CS_FIELD("preset", ENUM, CsView, image.preset, CS_OR_ABSENT, .ids = cs_preset_ids),
    CS_FIELD("width_mm", DOUBLE, CsView, image.width_mm, CS_OR_ABSENT),
    CS_FIELD("height_mm", DOUBLE, CsView, image.height_mm, CS_OR_ABSENT),
    CS_FIELD("type_pt", DOUBLE, CsView, image.type_points, CS_OR_ABSENT),
    CS_FIELD("width_pixels", INT, CsView, image.width, CS_OR_ABSENT),
    CS_FIELD("height_pixels", INT, CsView, image.height, CS_OR_ABSENT),
    CS_FIELD("scale", DOUBLE, CsView, image.scale, CS_OR_ABSENT),
    {NULL},
};

static const CsField panel_fields[] = {
    CS_FIELD("title", LABEL, CsPanelView, title, CS_OR_ABSENT),
    CS_FIELD("x_label", LABEL, CsPanelView, x.label, CS_OR_ABSENT),
    CS_FIELD("x_min", DOUBLE, CsPanelView, x.min, CS_OR_ABSENT),
    CS_FIELD("x_max", DOUBLE, CsPanelView, x.max, CS_OR_ABSENT),
    CS_FIELD("x_flipped", BOOLEAN, CsPanelView, x.is_flipped, CS_OR_ABSENT),
    CS_FIELD("y_label", LABEL, CsPanelView, y.label, CS_OR_ABSENT),
    CS_FIELD("y_min", DOUBLE, CsPanelView, y.min, CS_OR_ABSENT),
    CS_FIELD("y_max", DOUBLE, CsPanelView, y.max, CS_OR_ABSENT),
    CS_FIELD("y_flipped", BOOLEAN, CsPanelView, y.is_flipped, CS_OR_ABSENT),
    {NULL},
};

typedef struct {
  const char *label;
  gboolean is_hidden;
} Series;

static const CsField series_fields[] = {
    CS_FIELD("label", LABEL, Series, label, CS_OR_ABSENT),
    CS_FIELD("hidden", BOOLEAN, Series, is_hidden, CS_OR_ABSENT),
    {NULL},
};

/* Takes over the child. */
static void
add_unless_empty(JsonObject *parent, const char *name, JsonObject *child)
{
  if (json_object_get_size(child) > 0)
    json_object_set_object_member(parent, name, child);
  else
    json_object_unref(child);
}

void
cs_views_write(const GArray *views, JsonObject *run)
{
  JsonObject *figures = json_object_new();

  for (guint v = 0; v < views->len; v++) {
    const CsSavedView *saved = &g_array_index(views, CsSavedView, v);
    const CsView *view = &saved->view;
    JsonObject *figure = cs_fields_to_object(view_fields, view);
    JsonObject *panels = json_object_new();
    JsonObject *series = json_object_new();

    for (guint i = 0; i < CS_MAX_PANELS; i++) {
      g_autofree char *number = g_strdup_printf("%u", i + 1);

      add_unless_empty(panels, number, cs_fields_to_object(panel_fields, &view->panels[i]));
    }
    for (guint i = 0; i < CS_MAX_SERIES && saved->series[i]; i++) {
      Series one = {view->series_labels[i], (view->hidden_series & CS_BIT(i)) != 0};

      add_unless_empty(series, saved->series[i], cs_fields_to_object(series_fields, &one));
    }
    add_unless_empty(figure, "panels", panels);
    add_unless_empty(figure, "series", series);
    json_object_set_object_member(figures, saved->experiment, figure);
  }
  add_unless_empty(run, "figures", figures);
}

/* What is absent stays as it is. */
static gboolean
read_member(JsonObject *parent, const char *name, const CsField *fields, gpointer record,
            GError **error)
{
  return !parent || !json_object_has_member(parent, name) ||
         cs_fields_read_member(parent, name, fields, record, error);
}

static gboolean
check_range(const CsAxisView *axis, const char *name, GError **error)
{
  return (axis->min == 0 && axis->max == 0) || cs_range_is_possible(axis->min, axis->max) ||
         cs_json_refuse(name, _("a possible end of its axis"), error);
}

static gboolean
read_panels(JsonObject *panels, CsView *view, GError **error)
{
  for (guint i = 0; i < CS_MAX_PANELS; i++) {
    g_autofree char *number = g_strdup_printf("%u", i + 1);
    CsPanelView *panel = &view->panels[i];

    if (!read_member(panels, number, panel_fields, panel, error) ||
        !check_range(&panel->x, "x_max", error) || !check_range(&panel->y, "y_max", error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
read_series(JsonObject *series, CsSavedView *saved, GError **error)
{
  g_autoptr(GList) names = series ? json_object_get_members(series) : NULL;
  guint i = 0;

  for (GList *name = names; name && i < CS_MAX_SERIES; name = name->next, i++) {
    Series one = {0};

    if (!read_member(series, name->data, series_fields, &one, error))
      return FALSE;
    saved->series[i] = g_intern_string(name->data);
    saved->view.series_labels[i] = one.label;
    saved->view.hidden_series |= one.is_hidden ? CS_BIT(i) : 0;
  }
  return TRUE;
}

gboolean
cs_views_read(JsonObject *run, GArray *views, GError **error)
{
  JsonObject *figures = cs_json_get_object(run, "figures");
  g_autoptr(GList) names = figures ? json_object_get_members(figures) : NULL;

  for (GList *name = names; name; name = name->next) {
    JsonObject *figure = cs_json_get_object(figures, name->data);
    CsSavedView saved = {g_intern_string(name->data)};

    if (!read_member(figures, name->data, view_fields, &saved.view, error) ||
        !read_panels(cs_json_get_object(figure, "panels"), &saved.view, error) ||
        !read_series(cs_json_get_object(figure, "series"), &saved, error)) {
      g_prefix_error(error, _("in the figure of %s, "), saved.experiment);
      return FALSE;
    }
    g_array_append_val(views, saved);
  }
  return TRUE;
}
