/* The real window on the fake runtime: the check's page, a storm of changes, and a lost GPU. */
#include "driver.h"
#include "fake-cuda.h"
#include "storm.h"

static gboolean
is_shown(const char *path)
{
  return gtk_widget_get_mapped(widget_at(path));
}

static void
show_page(gboolean is_machine)
{
  point_at("switcher", gtk_widget_get_width(widget_at("switcher")) * (is_machine ? 0.85 : 0.15),
           15);
  xdotool("click 1");
}

static void
start_window(int lost_from_call)
{
  cs_fake_reset();
  cs_fake.devices = 2;
  cs_fake.memory_mib = 1;
  cs_fake.lost_from_call = lost_from_call;
  open_window();
}

static void
test_check_page(void)
{
  g_setenv("CS_FAKE_NVML", "processes=3", TRUE);
  start_window(0);
  wait_for_idle();
  show_page(TRUE);
  wait_until(reading()->provenance->health.is_known);
  wait_for_idle();
  g_assert_false(is_shown("plot"));
  g_assert_true(is_shown("check-page/headline"));
  g_assert_cmpstr(text_at("check-page/sharing/grade"), ==, "Notice");
  assert_contains(text_at("check-page/sharing/remedy"), "nvidia-smi");

  g_setenv("CS_FAKE_NVML", "processes=1", TRUE);
  click("check-again");
  wait_until(reading()->provenance->health.conditions.other_processes == 0);
  wait_for_idle();
  g_assert_cmpstr(text_at("check-page/sharing/grade"), ==, "Normal");

  /* Another GPU is checked as soon as it is open. */
  choose_source(session(), 1);
  wait_until(reading()->provenance && reading()->provenance->health.is_known);
  wait_for_idle();
  assert_contains(text_at("check-page/origin"), "Fake GPU B");

  show_page(FALSE);
  g_assert_true(is_shown("plot"));
  close_window();
}

static void
test_storm(void)
{
  static const char *const keys[] = {"ctrl+space", "ctrl+r", "ctrl+2", "ctrl+3", "ctrl+l"};

  start_window(0);
  wait_until(cs_session_get_source(session()));
  for (guint i = 0; i < 300; i++) {
    storm_strike(session());
    if (i % 15 == 0)
      press_keys(keys[g_test_rand_int_range(0, G_N_ELEMENTS(keys))]);
    if (i % 60 == 0 && is_shown("n/scale")) {
      grab_slider("n");
      drag_slider_to("n", g_test_rand_double_range(0, 0.4));
      release_slider();
    }
  }
  storm_calm(session());
  wait_for_idle();
  assert_whole_curves(session());
  close_window();
  g_assert_cmpint(cs_fake_get_counts().live_objects, ==, 0);
  g_assert_cmpint(cs_fake_get_counts().calls_on_main_thread, ==, 0);
}

static void
test_loss(void)
{
  start_window(2000);
  wait_until(is_shown("loss-notice"));
  assert_contains(text_at("loss-notice"), "stopped working");
  g_assert_true(gtk_widget_is_sensitive(widget_at("save-and-restart")));
  g_assert_true(gtk_widget_is_sensitive(widget_at("restart")));
  g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(main_window()), "measure-again"));
  g_assert_cmpuint(figure()->panels[0].curves[0].dots->len, >, 0);

  choose_source(session(), 2);
  wait_for_idle();
  g_assert_false(is_shown("loss-notice"));
  close_window();
}

int
main(int argc, char **argv)
{
  if (cs_gpu_serve_as_child(argv))
    return EXIT_SUCCESS;
  g_test_init(&argc, &argv, NULL);
  driver_init();
  g_test_add_func("/window/check-page", test_check_page);
  g_test_add_func("/window/storm", test_storm);
  g_test_add_func("/window/loss", test_loss);
  return g_test_run();
}
