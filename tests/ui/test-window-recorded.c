/* The window with no GPU. It links the product's own CUDA layer, and hides any GPU from it. */
#include "driver.h"

static void
test_notice(void)
{
  wait_for_idle();
  g_assert_true(gtk_widget_get_mapped(widget_at("replay-notice")));
  assert_contains(text_at("replay-notice"), "another machine");
  assert_contains(text_at("replay-notice"), reading()->provenance->device.name);
  assert_contains(text_at("replay-notice"), cs_session_get_fallback_reason(session()));
  g_assert_cmpstr(figure()->caption, ==, "");
  g_assert_cmpstr(text_at("status"), ==, "");
  g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(main_window()), "measure-again"));
  assert_contains(card(0)->detail, "64\u00a0KiB in ");
  assert_contains(text_at("headline"), "At 64\u00a0KiB, ");
  assert_contains(text_at("advice"), "send fewer and larger copies");
}

static void
test_sliders(void)
{
  g_autofree char *large = g_strdup(card(0)->value);

  grab_slider("n");
  drag_slider_to("n", 0.4);
  drag_slider_to("n", -0.02);
  release_slider();
  wait_for_idle();
  g_assert_cmpstr(text_at("n/hint"), ==, "1 float = 4\u00a0B");
  g_assert_cmpstr(card(0)->value, !=, large);
  assert_contains(card(0)->value, "kB/s");
  assert_contains(text_at("headline"), "At 4\u00a0B, ");

  press_keys("End");
  wait_for_idle();
  g_autofree char *kernel = g_strdup(figure()->panels[1].note);
  g_autofree char *copy = g_strdup(card(2)->value);
  grab_slider("block-size");
  drag_slider_to("block-size", 0);
  release_slider();
  wait_for_idle();
  g_assert_cmpstr(figure()->panels[1].note, !=, kernel);
  g_assert_cmpstr(card(2)->value, ==, copy);
  g_assert_true(gtk_widget_get_mapped(widget_at("replay-notice")));
}

static void
test_snapping(void)
{
  type_into("n/entry", "1000");
  g_assert_cmpstr(text_at("n/entry"), ==, "1024");
  assert_contains(text_at("n/hint"), "nearest in the saved run");
}

static void
assert_all_answered(void)
{
  guint applying = cs_experiment_series_at(reading()->experiment, &reading()->values);

  wait_until(cs_lab_get_state(lab()) == CS_LAB_IDLE);
  for (guint i = 0; i < cs_experiment_count_series(reading()->experiment); i++)
    g_assert_cmpint(cs_point_has_value(cs_reading_point(reading(), i)), ==,
                    (applying & CS_BIT(i)) != 0);
}

/* Each control is moved over all its stops, with the others as the experiment opens. */
static void
test_every_stop(void)
{
  for (guint index = 0; cs_experiments[index]; index++) {
    const CsExperiment *experiment = cs_experiments[index];

    gtk_drop_down_set_selected(GTK_DROP_DOWN(widget_at("experiment-chooser")), index);
    g_assert_true(reading()->experiment == experiment);
    for (guint param = 0; param < cs_experiment_count_params(experiment); param++) {
      const GArray *stops = cs_session_get_stops(session(), param);

      g_assert_cmpuint(stops->len, >=, 2);
      for (guint i = 0; i < stops->len; i++) {
        cs_session_set_value(session(), param, cs_numbers_at(stops, i));
        assert_all_answered();
      }
      cs_session_set_value(session(), param, experiment->params[param].initial);
      g_assert_cmpuint(reading()->values.of[param], ==, experiment->params[param].initial);
    }
    wait_for_idle();
    g_assert_false(gtk_widget_get_mapped(widget_at("problem-notice")));
  }
}

/* It has no figures for a series that came later, and that is no fault. */
static void
test_released_run(void)
{
  g_autoptr(GFile) file =
      g_file_new_for_path(g_test_get_filename(G_TEST_DIST, "system/released/run.json.gz", NULL));

  cs_window_open_files(CS_WINDOW(main_window()), &file, 1);
  wait_until(strstr(text_at("replay-notice"), "run.json.gz"));
  gtk_drop_down_set_selected(GTK_DROP_DOWN(widget_at("experiment-chooser")), 0);
  cs_session_set_value(session(), 0, 1024);
  wait_for_idle();
  assert_contains(card(0)->value, "B/s");
  g_assert_false(gtk_widget_get_mapped(widget_at("problem-notice")));
  use_menu("everything");
  g_assert_cmpuint(figure()->panels[0].n_curves, ==, 4);
  g_assert_false(gtk_widget_get_mapped(widget_at("problem-notice")));
}

int
main(int argc, char **argv)
{
  g_setenv("CUDA_VISIBLE_DEVICES", "", TRUE);
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/recorded/notice", test_notice);
  g_test_add_func("/recorded/sliders", test_sliders);
  g_test_add_func("/recorded/snapping", test_snapping);
  g_test_add_func("/recorded/every-stop", test_every_stop);
  g_test_add_func("/recorded/released-run", test_released_run);

  driver_init();
  open_window();
  int status = g_test_run();
  close_window();
  return status;
}
