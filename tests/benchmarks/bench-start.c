/* Times the window from its process's start until the first curve is on screen, with no GPU. */
#include "cs-application.h"
#include "cs-gpu.h"
#include "cs-locale.h"
#include "cs-plot.h"
#include "probe.h"

#define RUNS 15
#define MAX_SECONDS 0.5

static void
on_painted(GtkWidget *window)
{
  const CsFigure *shown = cs_plot_get_figure(CS_PLOT(find_below(window, "plot")));

  if (!shown || shown->panels[0].n_curves == 0 || shown->panels[0].curves[0].dots->len < 2)
    return;
  gdk_display_sync(gdk_display_get_default());
  g_print("%" G_GINT64_FORMAT "\n", g_get_monotonic_time());
  _exit(EXIT_SUCCESS);
}

static void
on_realized(GtkWidget *window)
{
  g_signal_connect_data(gtk_widget_get_frame_clock(window), "after-paint", G_CALLBACK(on_painted),
                        window, NULL, G_CONNECT_AFTER | G_CONNECT_SWAPPED);
}

static void
on_window_added(GtkApplication *application, GtkWindow *window)
{
  g_signal_connect(window, "realize", G_CALLBACK(on_realized), NULL);
}

static double
time_start(char *program)
{
  g_autofree char *output = NULL;
  gint64 start = g_get_monotonic_time();

  g_spawn_sync(NULL, (char *[]){program, "window", NULL}, NULL, 0, NULL, NULL, &output, NULL, NULL,
               NULL);
  g_assert_true(output && *output);
  return (double)(g_ascii_strtoll(output, NULL, 10) - start) / G_USEC_PER_SEC;
}

int
main(int argc, char **argv)
{
  cs_locale_init();
  if (cs_gpu_serve_as_child(argv))
    return EXIT_SUCCESS;
  if (argc > 1) {
    g_autoptr(CsApplication) application = cs_application_new();

    g_signal_connect(application, "window-added", G_CALLBACK(on_window_added), NULL);
    return g_application_run(G_APPLICATION(application), 1, argv);
  }

  g_autoptr(GArray) seconds = samples_new();
  g_setenv("CUDA_VISIBLE_DEVICES", "", TRUE);
  for (guint i = 0; i < RUNS; i++)
    samples_add(seconds, time_start(argv[0]));
  report("min_seconds", samples_percentile(seconds, 1));
  report("median_seconds", samples_percentile(seconds, 50));
  report("max_seconds", samples_percentile(seconds, 100));
  return samples_percentile(seconds, 50) > MAX_SECONDS;
}
