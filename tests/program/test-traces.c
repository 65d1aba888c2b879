/* Any bytes are refused as a trace, or else can be judged, worded, drawn and written back. As a
 * test it damages a real trace; with FUZZING it is a target for libFuzzer. */
#include "cs-error.h"
#include "cs-experiments.h"
#include "cs-files.h"
#include "cs-format.h"
#include "cs-image.h"
#include "cs-import.h"
#include "cs-program-figure.h"
#include "cs-program-report.h"
#include "cs-run-file.h"

#include <math.h>

static void
check_picture(const CsFigure *figure)
{
  g_autoptr(GError) error = NULL;
  g_autoptr(GBytes) png =
      cs_image_render(figure, &(CsImageOptions){.scale = 0.5}, CS_IMAGE_PNG, &error);

  g_assert_no_error(error);
  const guint8 *bytes = g_bytes_get_data(png, NULL);
  g_assert_cmpmem(bytes, 4, "\x89PNG", 4);
  /* The low bytes of its width, which is half of a page's 850 pixels. */
  g_assert_cmpuint(bytes[18] << 8 | bytes[19], ==, 425);
}

static void
check_diagnosis(CsDiagnosis *diagnosis, gboolean draws)
{
  g_autoptr(GPtrArray) both = g_ptr_array_new();
  guint64 n_copies = 0;

  for (guint i = 0; i < diagnosis->findings->len; i++) {
    const CsFinding *finding = cs_diagnosis_at(diagnosis, i);

    g_assert_false(finding->seconds < 0 || finding->seconds > diagnosis->profile->seconds);
    g_assert_false(finding->step_seconds < 0 ||
                   finding->step_seconds > diagnosis->profile->steps->seconds);
    g_assert_cmpfloat(finding->group->waiting_seconds, <=, finding->group->blocked_seconds);
    n_copies += finding->group->n_copies;
  }
  g_assert_cmpuint(n_copies, ==, diagnosis->profile->n_copies);
  g_ptr_array_add(both, diagnosis);
  g_ptr_array_add(both, diagnosis);

  CsReport report = cs_program_report(both);
  g_autofree char *text = cs_report_to_text(&report, CS_FORMAT_MARKDOWN);
  g_autofree char *json = cs_report_to_text(&report, CS_FORMAT_JSON);
  g_assert_true(g_utf8_validate(text, -1, NULL));
  g_assert_true(g_utf8_validate(json, -1, NULL));

  g_autoptr(CsProgramView) shown = cs_program_view_new(diagnosis, NULL);
  g_autoptr(CsFigure) figure = cs_program_figure_new(shown, &(CsView){0});
  if (draws)
    check_picture(figure);
}

/* Returns NULL for what is no trace. */
static CsDiagnosis *
check_trace(const char *data, gsize length, gboolean draws)
{
  static CsCostModel *costs;
  g_autoptr(CsTrace) trace = NULL;
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) sets = cs_import_text(
      data, length, "input", &(CsImportOptions){cs_experiments, .trace = &trace}, &error);

  if (!sets)
    g_assert_error(error, CS_ERROR, CS_ERROR_BAD_INPUT);
  if (!trace)
    return NULL;
  if (!costs) {
    g_autofree char *path =
        g_build_filename(g_getenv("G_TEST_SRCDIR"), "system", "released", "run.json.gz", NULL);
    g_autoptr(CsRun) run = cs_run_load(path, NULL);

    costs = cs_cost_model_new(cs_experiments, run);
  }

  g_autoptr(CsProfile) profile = cs_profile_new(trace);
  CsDiagnosis *diagnosis = cs_diagnosis_new(profile, costs);
  check_diagnosis(diagnosis, draws);
  return diagnosis;
}

#ifdef FUZZING

int LLVMFuzzerTestOneInput(const guint8 *data, size_t length);

int
LLVMFuzzerTestOneInput(const guint8 *data, size_t length)
{
  g_autoptr(CsDiagnosis) diagnosis = check_trace((const char *)data, length, length % 16 == 0);

  return 0;
}

#else

#define SAMPLE_BYTES 12000

/* A call of 1,005 µs copies 8 MiB of pageable memory. Pinning that for one copy does not pay. */
static void
test_known_answer(void)
{
  static const char text[] =
      "{\"traceEvents\": ["
      "{\"ph\": \"X\", \"cat\": \"cuda_runtime\", \"name\": \"cudaMemcpy\", \"pid\": 1, \"tid\": 1,"
      " \"ts\": 5000, \"dur\": 1005, \"args\": {\"correlation\": 1}},"
      "{\"ph\": \"X\", \"cat\": \"gpu_memcpy\", \"name\": \"Memcpy HtoD (Pageable -> Device)\","
      " \"pid\": 0, \"tid\": 7, \"ts\": 5002, \"dur\": 1000,"
      " \"args\": {\"correlation\": 1, \"device\": 0, \"bytes\": 8388608}}]}";
  g_autoptr(CsDiagnosis) diagnosis = check_trace(text, strlen(text), TRUE);

  g_assert_cmpuint(diagnosis->findings->len, ==, 1);
  const CsFinding *finding = cs_diagnosis_at(diagnosis, 0);
  g_assert_cmpint(finding->cause, ==, CS_CAUSE_NONE);
  g_assert_cmpfloat(finding->group->bytes, ==, 8 << 20);
  g_assert_cmpfloat_with_epsilon(finding->group->gpu_seconds, 1000e-6, 1e-8);
  g_assert_cmpfloat_with_epsilon(finding->group->blocked_seconds, 1005e-6, 1e-8);
  g_assert_cmpfloat(finding->seconds, ==, 0);
  g_assert_cmpfloat_with_epsilon(diagnosis->predicted_step_seconds, 1005e-6, 1e-8);
}

static guint64
plan_most_bytes(guint64 copied)
{
  g_autofree char *text = g_strdup_printf(
      "{\"traceEvents\": [{\"ph\": \"X\", \"cat\": \"gpu_memcpy\", \"ts\": 5002, \"dur\": 9000,"
      " \"name\": \"Memcpy HtoD (Pageable -> Device)\", \"pid\": 0, \"tid\": 7,"
      " \"args\": {\"device\": 0, \"bytes\": %" G_GUINT64_FORMAT "}}]}",
      copied);
  g_autoptr(CsDiagnosis) diagnosis = check_trace(text, strlen(text), FALSE);
  g_autoptr(CsRun) plan = cs_cost_model_plan(cs_experiments, diagnosis->profile);

  return cs_run_row(plan, plan->rows->len - 1)->key.bytes;
}

static void
test_curves_reach_the_program(void)
{
  g_assert_cmpuint(plan_most_bytes(1 << 20), ==, 16 << 20);
  g_assert_cmpuint(plan_most_bytes(70 << 20), ==, 70 << 20);
  g_assert_cmpuint(plan_most_bytes(1 << 30), ==, 256 << 20);
}

static void
test_damage(void)
{
  static const char *const pieces[] = {"\"", ",", "0", "99999999999", "9e99",
                                       "-",  "{", "]", "\xff"};
  g_autofree char *path =
      g_test_build_filename(G_TEST_DIST, "../data/example/example.json.gz", NULL);
  g_autoptr(GInputStream) stream = cs_file_open(path, &(guint64){0}, NULL);
  g_autoptr(GRand) random = g_rand_new_with_seed(19);
  g_autofree char *sample = g_malloc(SAMPLE_BYTES);
  guint n_read = 0;

  g_assert_true(g_input_stream_read_all(stream, sample, SAMPLE_BYTES, NULL, NULL, NULL));
  for (guint round = 0; round < 300; round++) {
    g_autoptr(GString) text = g_string_new_len(sample, SAMPLE_BYTES);

    for (guint edit = 0; edit <= round % 5; edit++) {
      int at = g_rand_int_range(random, 0, (gint32)text->len - 4);

      g_string_erase(text, at, g_rand_int_range(random, 0, 4));
      g_string_insert(text, at, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    }
    g_autoptr(CsDiagnosis) diagnosis = check_trace(text->str, text->len, round % 30 == 0);
    n_read += diagnosis && diagnosis->profile->n_copies > 0;
  }
  g_assert_cmpuint(n_read, >, 100);
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/trace/known-answer", test_known_answer);
  g_test_add_func("/trace/curves-reach-the-program", test_curves_reach_the_program);
  g_test_add_func("/trace/damage", test_damage);
  return g_test_run();
}

#endif
