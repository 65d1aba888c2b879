#include "cs-shortcuts.h"

#include <glib/gi18n.h>

typedef struct {
  const char *title;
  const char *keys;
  const char *action;     /* NULL where a widget has the keys */
  const char *other_keys; /* which are not listed */
  const char *subtitle;
} Shortcut;

static const Shortcut measuring[] = {
    {N_("Pause"), "<Control>space", "win.pause"},
    {N_("Measure Again"), "<Control>r", "win.measure-again", "F5"},
    {N_("Continuous"), "<Control>l", "win.continuous"},
    {N_("Play"), "<Control>p", "win.play"},
    {N_("Add Your Numbers"), "<Control>n", "win.add-numbers"},
    {N_("Keep as Reference"), "<Control>k", "win.keep-reference"},
    {N_("Paste Reference"), "<Control>v"},
    {NULL},
};

static const Shortcut files[] = {
    {N_("Open"), "<Control>o", "win.open"},
    {N_("Save Run"), "<Control>s", "win.save"},
    {N_("Export Figure"), "<Control>e", "win.export-figure"},
    {N_("Copy Figure"), "<Control><Shift>c", "win.copy-figure"},
    {N_("Copy Table"), "<Control><Shift>t", "win.copy-table"},
    {NULL},
};

static const Shortcut general[] = {
    {N_("Go to the Plots"), "<Control>1", "win.focus-plot"},
    {N_("Show the Table"), "<Control>2", "win.table"},
    {N_("Check This Machine"), "<Control>3", "win.check"},
    {N_("Your Program"), "<Control>4", "win.program"},
    {N_("Reset View"), "<Control>0", "win.reset-view"},
    {N_("Controls"), "F9", "win.sidebar"},
    {N_("Present"), "F11", "win.present"},
    {N_("Step along the curves while presenting"), "Page_Up Page_Down"},
    {N_("Change the plot while presenting"), "Up Down"},
    {N_("Quit"), "<Control>q", "app.quit", "<Control>w"},
    {NULL},
};

static const Shortcut unlisted[] = {
    {NULL, "F1", "win.help"},
    {NULL, "<Control>question", "win.show-help-overlay"},
    {NULL},
};

static const Shortcut points[] = {
    {N_("Previous or Next Point"), "Left Right"},
    {N_("Previous or Next Panel"), "Up Down"},
    {N_("Set N Here"), "Return", .subtitle = N_("Or click")},
    {N_("Hide or Show a Series"), "1...8", .subtitle = N_("Or click its legend")},
    {N_("Fitted Model"), "m"},
    {N_("This Panel Alone"), "a"},
    {NULL},
};

static const Shortcut axes[] = {
    {N_("Zoom"), "plus minus", .subtitle = N_("Or scroll; drag with Shift for a box")},
    {N_("Zoom the X Axis"), "<Control>Left <Control>Right",
     .subtitle = N_("Or scroll on that axis")},
    {N_("Zoom the Y Axis"), "<Control>Up <Control>Down"},
    {N_("Pan"), "<Shift>Left <Shift>Right", .subtitle = N_("Also up and down; or drag")},
    {N_("Zoom to Fit"), "0", .subtitle = N_("Or double-click")},
    {N_("Linear or Logarithmic Axis"), "x y"},
    {NULL},
};

static void
add_group(GString *xml, const char *title, const Shortcut *shortcut)
{
  g_autofree char *start = g_markup_printf_escaped(
      "<child><object class='GtkShortcutsGroup'><property name='title'>%s</property>", title);

  g_string_append(xml, start);
  for (; shortcut->title; shortcut++) {
    g_autofree char *row = g_markup_printf_escaped(
        "<child><object class='GtkShortcutsShortcut'><property name='title'>%s</property>"
        "<property name='subtitle'>%s</property><property name='accelerator'>%s</property>"
        "</object></child>",
        _(shortcut->title), shortcut->subtitle ? _(shortcut->subtitle) : "", shortcut->keys);

    g_string_append(xml, row);
  }
  g_string_append(xml, "</object></child>");
}

static void
begin_section(GString *xml, const char *name, const char *title, int max_height)
{
  g_autofree char *start = g_markup_printf_escaped(
      "<child><object class='GtkShortcutsSection'><property name='section-name'>%s</property>"
      "<property name='title'>%s</property><property name='max-height'>%d</property>",
      name, title, max_height);

  g_string_append(xml, start);
}

/* Before GTK 4.14, only a builder can fill a GtkShortcutsWindow. */
static void
add_list(GtkApplicationWindow *window)
{
  g_autoptr(GString) xml = g_string_new("<interface><object class='GtkShortcutsWindow' id='list'>"
                                        "<property name='modal'>True</property>");

  begin_section(xml, "window", _("Window"), 12);
  add_group(xml, _("Measuring"), measuring);
  add_group(xml, _("Files"), files);
  add_group(xml, _("Window"), general);
  g_string_append(xml, "</object></child>");
  begin_section(xml, "plots", _("Plots"), 8);
  add_group(xml, _("Points and Series"), points);
  add_group(xml, _("Axes"), axes);
  g_string_append(xml, "</object></child></object></interface>");

  g_autoptr(GtkBuilder) builder = gtk_builder_new_from_string(xml->str, -1);
  gtk_application_window_set_help_overlay(
      window, GTK_SHORTCUTS_WINDOW(gtk_builder_get_object(builder, "list")));
}

/* The list has hundreds of widgets, which a start does not wait for. */
static void
on_show(GSimpleAction *action, GVariant *parameter, gpointer window)
{
  if (!gtk_application_window_get_help_overlay(window))
    add_list(window);
  gtk_window_present(GTK_WINDOW(gtk_application_window_get_help_overlay(window)));
}

void
cs_shortcuts_attach(GtkApplicationWindow *window)
{
  static const Shortcut *const groups[] = {measuring, files, general, unlisted};
  static const GActionEntry show = {"show-help-overlay", on_show};
  GtkApplication *application = gtk_window_get_application(GTK_WINDOW(window));

  g_action_map_add_action_entries(G_ACTION_MAP(window), &show, 1, window);
  for (gsize i = 0; i < G_N_ELEMENTS(groups); i++)
    for (const Shortcut *shortcut = groups[i]; shortcut->keys; shortcut++)
      if (shortcut->action)
        gtk_application_set_accels_for_action(
            application, shortcut->action,
            (const char *[]){shortcut->keys, shortcut->other_keys, NULL});
}
