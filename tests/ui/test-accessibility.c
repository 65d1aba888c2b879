/* What a screen reader finds in the window, through AT-SPI. Usage: test-accessibility COPYSCOPE */
#include "support.h"

#include <atspi/atspi.h>

static GPtrArray *nodes; /* all of the window's, as they were last listed */

static void
list_nodes(void)
{
  AtspiAccessible *desktop = atspi_get_desktop(0);

  g_ptr_array_set_size(nodes, 0);
  g_ptr_array_add(nodes, desktop);
  for (guint i = 0; i < nodes->len; i++) {
    atspi_accessible_clear_cache(nodes->pdata[i]);
    for (int child = 0; child < atspi_accessible_get_child_count(nodes->pdata[i], NULL); child++) {
      AtspiAccessible *node = atspi_accessible_get_child_at_index(nodes->pdata[i], child, NULL);

      if (node)
        g_ptr_array_add(nodes, node);
    }
  }
}

static AtspiAccessible *
find(AtspiRole role, const char *name)
{
  list_nodes();
  for (guint i = 0; i < nodes->len; i++) {
    g_autofree char *own = atspi_accessible_get_name(nodes->pdata[i], NULL);

    if (atspi_accessible_get_role(nodes->pdata[i], NULL) == role && g_strcmp0(own, name) == 0)
      return nodes->pdata[i];
  }
  return NULL;
}

static gboolean
plot_says(const char *words)
{
  AtspiAccessible *plot = find(ATSPI_ROLE_IMAGE, "Plots");
  g_autofree char *text = plot ? atspi_accessible_get_description(plot, NULL) : NULL;

  return text && strstr(text, words);
}

static void
press_in(const char *title, const char *keys)
{
  g_autofree char *command = g_strdup_printf(
      "xdotool search --sync --onlyvisible --name '^%s$' windowfocus --sync key --window 0 %s",
      title, keys);

  g_assert_true(g_spawn_command_line_sync(command, NULL, NULL, NULL, NULL));
}

static void
test_plots_have_a_summary(void)
{
  wait_until(plot_says("Between host and device, 64 KiB: Host → device, pinned "));
  g_assert_true(plot_says("Within the device, 64 KiB: Device → device, cudaMemcpy "));
  g_assert_true(plot_says(" is overhead."));
  g_assert_true(plot_says("the block size hardly matters"));
}

static double
slider_value(const char *name)
{
  AtspiValue *value = atspi_accessible_get_value_iface(find(ATSPI_ROLE_SLIDER, name));
  double number = atspi_value_get_current_value(value, NULL);

  g_object_unref(value);
  return number;
}

static void
test_sliders_speak_their_value(void)
{
  g_assert_cmpfloat(slider_value("N"), ==, 16 * CS_KI);
  g_assert_cmpfloat(slider_value("Block size"), ==, 256);
}

static void
test_keys_read_the_points(void)
{
  press_in("CopyScope", "ctrl+1 Left Left");
  wait_until(plot_says("Between host and device, 48 KiB: Host → device, pinned "));
  press_in("CopyScope", "Return");
  wait_until(slider_value("N") == 12 * CS_KI);
}

static void
test_controls_have_names(void)
{
  static const AtspiRole roles[] = {
      ATSPI_ROLE_PUSH_BUTTON, ATSPI_ROLE_TOGGLE_BUTTON, ATSPI_ROLE_RADIO_BUTTON,
      ATSPI_ROLE_CHECK_BOX,   ATSPI_ROLE_COMBO_BOX,     ATSPI_ROLE_SLIDER,
      ATSPI_ROLE_SPIN_BUTTON, ATSPI_ROLE_TEXT,          ATSPI_ROLE_ENTRY};
  guint count = 0;

  press_in("CopyScope", "alt+o ctrl+k ctrl+e");
  press_in("Export Figure", "alt+r alt+x alt+z");
  wait_until(find(ATSPI_ROLE_SPIN_BUTTON, "Scale of a PNG") != NULL);
  for (guint i = 0; i < nodes->len; i++) {
    g_autofree char *name = atspi_accessible_get_name(nodes->pdata[i], NULL);
    AtspiRole role = atspi_accessible_get_role(nodes->pdata[i], NULL);

    for (gsize r = 0; r < G_N_ELEMENTS(roles); r++) {
      count += role == roles[r];
      /* GTK 4.8 falls back on the name of the widget's type. */
      if (role == roles[r] &&
          (!name || !*name || g_regex_match_simple("^(Gtk|Adw|Cs)[A-Z]", name, 0, 0)))
        g_error("Control %u is named “%s”", count, name ? name : "");
    }
  }
  g_assert_cmpuint(count, >=, 25);
}

/* Outside a callback of the main loop, libatspi handles events while it waits for a reply. If one
 * brings the name or description that was asked for, the reply overwrites it and it leaks. */
static gboolean
run_tests(gpointer status)
{
  *(int *)status = g_test_run();
  return G_SOURCE_REMOVE;
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/accessibility/plots-have-a-summary", test_plots_have_a_summary);
  g_test_add_func("/accessibility/sliders-speak-their-value", test_sliders_speak_their_value);
  g_test_add_func("/accessibility/keys-read-the-points", test_keys_read_the_points);
  g_test_add_func("/accessibility/controls-have-names", test_controls_have_names);

  /* libatspi asks a new application for its cache before GTK offers one, and warns. */
  g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL);
  g_setenv("CUDA_VISIBLE_DEVICES", "", TRUE);
  g_unsetenv("GTK_A11Y");
  g_assert_cmpint(atspi_init(), ==, 0);
  nodes = g_ptr_array_new_with_free_func(g_object_unref);
  /* A pointer that rests on the plots takes their cursor from the keys, once GTK notices it. */
  g_assert_true(g_spawn_command_line_sync("xdotool mousemove 9999 9999", NULL, NULL, NULL, NULL));
  GSubprocess *process = g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE, NULL, argv[1], NULL);

  int status = -1;
  g_idle_add(run_tests, &status);
  while (status < 0)
    g_main_context_iteration(NULL, TRUE);
  g_subprocess_force_exit(process);
  g_object_unref(process);
  g_ptr_array_unref(nodes);
  return status;
}
