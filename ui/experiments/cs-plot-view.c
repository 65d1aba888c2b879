/* The plot view's state, and its painting. */
#include "cs-plot-view-private.h"

#include "cs-hover.h"
#include "cs-paint.h"

#include <adwaita.h>
#include <math.h>

G_DEFINE_FINAL_TYPE(CsPlotView, cs_plot_view, GTK_TYPE_DRAWING_AREA)

static guint view_changed_signal;

CsTheme
cs_plot_view_get_theme(void)
{
  AdwStyleManager *style = adw_style_manager_get_default();

  return cs_theme_get(adw_style_manager_get_dark(style),
                      adw_style_manager_get_high_contrast(style));
}

CsView *
cs_plot_view_edit(CsPlotView *self)
{
  const CsExperiment *experiment = cs_session_get_reading(self->session)->experiment;
  CsView *view = g_hash_table_lookup(self->views, experiment);

  if (!view) {
    view = g_new0(CsView, 1);
    g_hash_table_insert(self->views, (gpointer)experiment, view);
  }
  if (view->has_log_rates != self->has_log_rates)
    cs_view_set_log_rates(view, experiment, self->has_log_rates);
  return view;
}

const CsView *
cs_plot_view_get_view(CsPlotView *self)
{
  return cs_plot_view_edit(self);
}

/* For a screen reader: the card if there is one, and otherwise every panel at its marker. */
static void
describe(CsPlotView *self)
{
  g_autoptr(GString) text = g_string_new(NULL);

  for (guint i = 0; i < self->figure->n_panels; i++) {
    const CsPanel *panel = &self->figure->panels[i];

    if (self->cursor > 0 && i != self->panel)
      continue;
    g_autofree char *sentence = cs_hover_describe(
        self->figure, panel, self->cursor > 0 ? self->cursor : panel->marker.value);
    g_string_append_printf(text, "%s%s", text->len ? " " : "", sentence);
  }
  gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 text->str, -1);
}

static void
make_figure(CsPlotView *self, gboolean holds_ranges)
{
  g_autoptr(CsFigure) before = g_steal_pointer(&self->figure);

  g_clear_pointer(&self->layout, cs_layout_free);
  self->figure = cs_figure_new(cs_session_get_reading(self->session), cs_plot_view_edit(self));
  if (before && holds_ranges)
    cs_figure_hold_ranges(self->figure, before);
  if (before && before->experiment != self->figure->experiment)
    self->cursor = 0;
  self->panel = MIN(self->panel, self->figure->n_panels - 1);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void
cs_plot_view_apply(CsPlotView *self)
{
  make_figure(self, FALSE);
  g_signal_emit(self, view_changed_signal, 0);
}

void
cs_plot_view_refresh(CsPlotView *self)
{
  CsSessionState state = cs_session_get_state(self->session);

  make_figure(self, state != CS_SESSION_IDLE);
  /* Figures that are still changing would be read out without end. */
  if (state == CS_SESSION_IDLE || state == CS_SESSION_PAUSED)
    describe(self);
  if (gtk_widget_get_width(GTK_WIDGET(self)) > 0)
    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(self),
                                        (int)ceil(cs_plot_view_get_layout(self)->min_height));
}

const CsFigure *
cs_plot_view_get_figure(CsPlotView *self)
{
  return self->figure;
}

const CsLayout *
cs_plot_view_get_layout(CsPlotView *self)
{
  GtkWidget *widget = GTK_WIDGET(self);

  if (!self->layout)
    self->layout = cs_layout_new(self->figure, gtk_widget_get_pango_context(widget),
                                 gtk_widget_get_width(widget), gtk_widget_get_height(widget));
  return self->layout;
}

const CsPanelLayout *
cs_plot_view_get_panel(CsPlotView *self)
{
  return &cs_plot_view_get_layout(self)->panels[self->panel];
}

double
cs_plot_view_get_cursor(CsPlotView *self)
{
  return self->cursor;
}

void
cs_plot_view_move_cursor(CsPlotView *self, guint panel, double x)
{
  if (panel == self->panel && x == self->cursor)
    return;
  self->panel = panel;
  self->cursor = x;
  describe(self);
  gtk_widget_queue_draw(GTK_WIDGET(self));
}

void
cs_plot_view_choose_cursor(CsPlotView *self)
{
  const CsExperiment *experiment = self->figure->experiment;
  const CsParam *param = &experiment->params[experiment->x_param];
  double value = round(self->cursor / cs_experiment_position(experiment, 1));

  if (self->cursor > 0 && self->figure->panels[self->panel].n_bars == 0)
    cs_session_set_value(self->session, experiment->x_param,
                         (guint64)CLAMP(value, (double)param->min, (double)param->max));
}

void
cs_plot_view_set_log_rates(CsPlotView *self, gboolean is_log)
{
  self->has_log_rates = is_log;
  cs_plot_view_apply(self);
}

gboolean
cs_plot_view_is_altered(CsPlotView *self)
{
  const CsView *view = cs_plot_view_get_view(self);

  for (guint i = 0; i < CS_MAX_PANELS; i++)
    if (view->panels[i].x.max > 0 || view->panels[i].y.max > 0)
      return TRUE;
  return view->hidden_series != 0 || view->only_panel != 0;
}

void
cs_plot_view_reset(CsPlotView *self)
{
  CsView *view = cs_plot_view_edit(self);

  for (guint i = 0; i < CS_MAX_PANELS; i++)
    cs_view_fit(view, i, CS_AXIS_BOTH);
  view->hidden_series = 0;
  view->only_panel = 0;
  cs_plot_view_apply(self);
}

/* The part that the scrolled window shows. */
static CsRect
visible_part(GtkWidget *widget)
{
  GtkAdjustment *scroll =
      gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(gtk_widget_get_parent(widget)));

  return (CsRect){0, gtk_adjustment_get_value(scroll), gtk_widget_get_width(widget),
                  gtk_adjustment_get_page_size(scroll)};
}

static void
draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  CsPlotView *self = CS_PLOT_VIEW(area);
  const CsLayout *layout = cs_plot_view_get_layout(self);
  CsTheme theme = cs_plot_view_get_theme();
  CsRect visible = visible_part(GTK_WIDGET(self));

  cs_paint(cr, layout, &theme);
  if (gtk_widget_has_visible_focus(GTK_WIDGET(self)))
    cs_paint_focus(cr, &layout->panels[self->panel].frame, &theme);
  if (self->drag.kind == CS_DRAG_BOX)
    cs_paint_selection(cr, &self->drag.box, &theme);
  else if (self->cursor > 0)
    cs_hover_paint(cr, layout, self->figure, self->panel, self->cursor, &visible, &theme);
}

/* The least height depends on the width, so the window is asked for another refresh. */
static void
cs_plot_view_resize(GtkDrawingArea *area, int width, int height)
{
  CsPlotView *self = CS_PLOT_VIEW(area);

  g_clear_pointer(&self->layout, cs_layout_free);
  gtk_popover_present(GTK_POPOVER(self->menu));
  g_signal_emit(self, view_changed_signal, 0);
}

static void
cs_plot_view_state_flags_changed(GtkWidget *widget, GtkStateFlags before)
{
  if ((before ^ gtk_widget_get_state_flags(widget)) & GTK_STATE_FLAG_FOCUS_VISIBLE)
    gtk_widget_queue_draw(widget);
  GTK_WIDGET_CLASS(cs_plot_view_parent_class)->state_flags_changed(widget, before);
}

static void
cs_plot_view_dispose(GObject *object)
{
  g_clear_pointer(&CS_PLOT_VIEW(object)->menu, gtk_widget_unparent);
  G_OBJECT_CLASS(cs_plot_view_parent_class)->dispose(object);
}

static void
cs_plot_view_finalize(GObject *object)
{
  CsPlotView *self = CS_PLOT_VIEW(object);

  g_clear_pointer(&self->layout, cs_layout_free);
  g_clear_pointer(&self->figure, cs_figure_free);
  g_clear_object(&self->session);
  g_object_unref(self->actions);
  g_hash_table_unref(self->views);
  G_OBJECT_CLASS(cs_plot_view_parent_class)->finalize(object);
}

static void
cs_plot_view_class_init(CsPlotViewClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

  G_OBJECT_CLASS(class)->dispose = cs_plot_view_dispose;
  G_OBJECT_CLASS(class)->finalize = cs_plot_view_finalize;
  GTK_DRAWING_AREA_CLASS(class)->resize = cs_plot_view_resize;
  widget_class->state_flags_changed = cs_plot_view_state_flags_changed;
  view_changed_signal = g_signal_new("view-changed", CS_TYPE_PLOT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                     NULL, NULL, G_TYPE_NONE, 0);
  gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
  cs_plot_view_add_bindings(widget_class);
}

static void
cs_plot_view_init(CsPlotView *self)
{
  self->views = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  gtk_widget_add_css_class(GTK_WIDGET(self), "plot");
  gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
  gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
  cs_plot_view_add_actions(self);
  cs_plot_view_add_pointer(self);
}

void
cs_plot_view_set_session(CsPlotView *self, CsSession *session)
{
  self->session = g_object_ref(session);
  make_figure(self, FALSE);
  /* Input must never meet the figure of another experiment. */
  g_signal_connect_object(session, "reset", G_CALLBACK(cs_plot_view_apply), self,
                          G_CONNECT_SWAPPED);
}
