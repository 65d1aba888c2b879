/* Usage: bench-timeline
 *
 * Times the Your Program page on made-up traces of one and five million events, and prints "name
 * value" lines. It needs an X server of its own, and 1 GB in the temporary folder. */
#include "cs-program-page.h"
#include "probe.h"

#include <glib/gstdio.h>
#include <math.h>

#define OPERATORS_PER_STEP 500
#define N_MOVES 100
#define N_TICKS 10

static CsProgram *
program(void)
{
  return cs_program_page_get_program(CS_PROGRAM_PAGE(widget_at("program-page")));
}

/* Each operator is a call and its work. One in a hundred is a pageable upload, from five sites. */
static void
write_operator(FILE *file, guint number)
{
  guint place = number % OPERATORS_PER_STEP;
  gboolean is_copy = place % 100 == 0;
  guint start = number * 20 + (number + 99) / 100 * 2000;

  g_fprintf(
      file,
      "%s{\"ph\":\"X\",\"cat\":\"cuda_runtime\",\"name\":\"%s\",\"pid\":1,\"tid\":1,\"ts\":%u,"
      "\"dur\":%u,\"args\":{\"correlation\":%u,\"site\":\"a.py:%u\"}},\n",
      number ? "," : "", is_copy ? "cudaMemcpy" : "cudaLaunchKernel", start, is_copy ? 2000 : 5,
      number + 1, place / 100);
  g_fprintf(file,
            "{\"ph\":\"X\",\"cat\":\"%s\",\"name\":\"%s%.0u\",\"ts\":%u,\"dur\":%u,\"args\":{"
            "\"correlation\":%u,\"device\":0,\"stream\":%u,\"bytes\":16777216}}\n",
            is_copy ? "gpu_memcpy" : "kernel", is_copy ? "Memcpy HtoD (Pageable -> Device)" : "k",
            is_copy ? 0 : place, start + 6, is_copy ? 1990 : 4 + place % 13, number + 1, place % 3);
}

static GFile *
write_trace(guint n_events)
{
  g_autofree char *path = NULL;
  FILE *file = fdopen(g_file_open_tmp("copyscope-XXXXXX.json", &path, NULL), "w");

  g_assert_nonnull(file);
  g_fprintf(file, "{\"traceEvents\":[");
  for (guint i = 0; i < n_events / 2; i++)
    write_operator(file, i);
  g_fprintf(file, "]}");
  g_assert_cmpint(fclose(file), ==, 0);
  return g_file_new_for_path(path);
}

static gboolean
shows(guint n_events)
{
  const CsProgramView *shown = cs_program_get_view(program());

  return shown && shown->diagnosis->profile->graph->nodes->len == n_events &&
         !cs_program_is_judging(program()) && !cs_program_awaits_costs(program());
}

static void
report_frames(const char *name)
{
  g_autofree char *median = g_strconcat(name, "_median_seconds", NULL);
  g_autofree char *high = g_strconcat(name, "_p95_seconds", NULL);

  report(median, samples_percentile(probe_frame_seconds(), 50));
  report(high, samples_percentile(probe_frame_seconds(), 95));
}

/* It zooms from the whole run to a few kernels, and then moves along a tenth of the run. */
static void
bench_moves(void)
{
  CsProgramView *shown = cs_program_get_view(program());
  double whole = shown->diagnosis->profile->seconds;

  for (int is_panning = FALSE; is_panning <= TRUE; is_panning++) {
    probe_reset();
    for (int i = 0; i < N_MOVES; i++) {
      double length = is_panning ? whole / 10 : whole * pow(1e-4 / whole, (double)i / N_MOVES);
      double start = is_panning ? i * whole / 500 : -length / 2;

      cs_program_view_zoom(shown, (CsTimeRange){start, start + length});
      cs_program_touch(program());
      run_a_frame();
    }
    report_frames(is_panning ? "pan.frame" : "zoom.frame");
  }
  cs_program_view_show_step(shown, shown->step);
}

/* With the first remedy ticked all along. */
static void
bench_ticks(void)
{
  GtkCheckButton *tick = GTK_CHECK_BUTTON(find_below(
      GTK_WIDGET(gtk_list_box_get_row_at_index(GTK_LIST_BOX(widget_at("findings")), 1)), "tick"));
  g_autoptr(GArray) seconds = samples_new();

  for (int i = 0; i < N_TICKS; i++) {
    gint64 start = g_get_monotonic_time();

    gtk_check_button_set_active(tick, i % 2 == 0);
    run_a_frame();
    samples_add(seconds, probe_seconds_until_shown(start));
  }
  report("tick.median_seconds", samples_percentile(seconds, 50));
  report("tick.longest_seconds", samples_percentile(seconds, 100));
}

static void
bench_loading(GFile *file, guint n_events)
{
  cs_window_open_files(CS_WINDOW(main_window()), &file, 1);

  GtkWindow *dialog = wait_for_dialog("Reading the Trace");
  gint64 start = g_get_monotonic_time();
  gtk_window_close(dialog);
  run_a_frame();
  report("load.cancel_seconds", probe_seconds_until_shown(start));
  run_for(1);
  g_assert_false(shows(n_events));

  start = g_get_monotonic_time();
  probe_reset();
  cs_window_open_files(CS_WINDOW(main_window()), &file, 1);
  while (!shows(n_events))
    run_for(0.05);
  run_a_frame();
  report("load.seconds", probe_seconds_until_shown(start));
  report("load.longest_stall_seconds", probe_longest_stall());
}

int
main(void)
{
  const guint million = 1000000;
  g_autoptr(GFile) small = write_trace(million);
  g_autoptr(GFile) large = write_trace(5 * million);

  probe_open_window();
  run_until_idle();
  cs_window_open_files(CS_WINDOW(main_window()), &small, 1);
  while (!shows(million))
    run_for(0.05);
  run_for(0.5);
  bench_moves();
  bench_ticks();
  bench_loading(large, 5 * million);
  g_file_delete(small, NULL, NULL);
  g_file_delete(large, NULL, NULL);
  close_window();
  return EXIT_SUCCESS;
}
