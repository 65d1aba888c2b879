/* Run files: what is saved comes back whole, and anything else is refused with a reason. */
#include "cs-builtin.h"
#include "cs-error.h"
#include "cs-files.h"
#include "cs-run-file.h"
#include "cs-run-json.h"
#include "support.h"

#include <glib/gstdio.h>
#include <math.h>

#define SEED 6
#define MAX_BYTES (64 * CS_MI)

/* CopyScope 0.1.0 saved this on an H100. Files like it are out there, so never edit or remake it.
 */
static const char *
v1_path(void)
{
  return g_test_get_filename(G_TEST_DIST, "runs", "run-v1.json", NULL);
}

static char *
v1_text(void)
{
  char *text = NULL;

  g_assert_true(g_file_get_contents(v1_path(), &text, NULL, NULL));
  return text;
}

/* With the first `old` replaced. */
static char *
v1_edited(const char *old, const char *new)
{
  g_autofree char *text = v1_text();
  GString *edited = g_string_new(text);

  g_assert_cmpuint(g_string_replace(edited, old, new, 1), ==, 1);
  return g_string_free(edited, FALSE);
}

static Scratch *folder;

static char *
scratch_path(const char *name)
{
  return g_build_filename(folder, name, NULL);
}

static CsRun *
load(const char *path)
{
  g_autoptr(GError) error = NULL;
  CsRun *run = cs_run_load(path, &error);

  g_assert_no_error(error);
  return run;
}

static CsRun *
parse(const char *text)
{
  g_autoptr(GError) error = NULL;
  CsRun *run = cs_run_from_json(text, strlen(text), &error);

  g_assert_no_error(error);
  return run;
}

static void
assert_file_refused(const char *path, const char *words)
{
  g_autoptr(GError) error = NULL;

  g_assert_null(cs_run_load(path, &error));
  g_assert_error(error, CS_ERROR, CS_ERROR_BAD_INPUT);
  assert_contains(error->message, path);
  assert_contains(error->message, words);
}

static void
assert_refused(const char *text, const char *words)
{
  g_autofree char *path = scratch_path("refused.json");

  g_assert_true(g_file_set_contents(path, text, -1, NULL));
  assert_file_refused(path, words);
}

static void
assert_edit_refused(const char *old, const char *new, const char *words)
{
  g_autofree char *text = v1_edited(old, new);

  assert_refused(text, words);
}

static void
assert_same_row(const CsRow *a, const CsRow *b)
{
  g_assert_cmpstr(a->experiment, ==, b->experiment);
  g_assert_cmpstr(a->series, ==, b->series);
  for (guint i = 0; i < CS_MAX_PARAMS; i++) {
    g_assert_cmpstr(a->settings[i].name, ==, b->settings[i].name);
    g_assert_cmpstr(a->settings[i].choice, ==, b->settings[i].choice);
    g_assert_cmpuint(a->settings[i].number, ==, b->settings[i].number);
  }
  for (guint i = 0; i < CS_MAX_PARTS; i++) {
    g_assert_cmpstr(a->part_ids[i], ==, b->part_ids[i]);
    g_assert_cmpfloat(a->point->parts[i], ==, b->point->parts[i]);
  }
  g_assert_true(cs_case_equal(&a->key, &b->key));
  g_assert_true(cs_case_equal(&a->point->key, &b->point->key));
  g_assert_cmpint(a->point->state, ==, b->point->state);
  g_assert_cmpint(a->point->timing, ==, b->point->timing);
  g_assert_cmpuint(a->point->samples, ==, b->point->samples);
  g_assert_cmpfloat(a->point->seconds.q1, ==, b->point->seconds.q1);
  g_assert_cmpfloat(a->point->seconds.median, ==, b->point->seconds.median);
  g_assert_cmpfloat(a->point->seconds.q3, ==, b->point->seconds.q3);
  g_assert_cmpstr(a->point->note, ==, b->point->note);
}

static void
assert_same_run(const CsRun *a, const CsRun *b)
{
  g_assert_cmpmem(&a->provenance, sizeof a->provenance, &b->provenance, sizeof b->provenance);
  g_assert_cmpuint(a->rows->len, ==, b->rows->len);
  for (guint i = 0; i < a->rows->len; i++)
    assert_same_row(cs_run_row(a, i), cs_run_row(b, i));
}

static void
assert_round_trip(const CsRun *run)
{
  g_autofree char *text = cs_run_to_json(run);
  g_autoptr(CsRun) copy = parse(text);

  assert_same_run(run, copy);
}

static void
assert_edit_ignored(const char *old, const char *new)
{
  g_autofree char *text = v1_edited(old, new);
  g_autoptr(CsRun) edited = parse(text);
  g_autoptr(CsRun) original = load(v1_path());

  assert_same_run(edited, original);
}

/* Version 1 */

static void
test_v1_provenance(void)
{
  g_autoptr(CsRun) run = load(v1_path());
  const CsDeviceInfo *device = &run->provenance.device;

  g_assert_false(run->provenance.is_recorded);
  g_assert_cmpstr(run->provenance.date, ==, "2026-12-25T19:11:38Z");
  g_assert_cmpstr(run->provenance.program_version, ==, "0.1.0");
  g_assert_cmpstr(run->provenance.cpu, ==, "Intel(R) Xeon(R) Processor");
  g_assert_cmpstr(device->name, ==, "NVIDIA H100 80GB HBM3");
  g_assert_cmpint(device->compute_major, ==, 9);
  g_assert_cmpint(device->multiprocessors, ==, 132);
  g_assert_cmpint(device->max_block_size, ==, 1024);
  g_assert_cmpuint(device->memory_bytes, ==, 85017493504);
  g_assert_cmpuint(device->l2_bytes, ==, 50 * CS_MI);
  g_assert_cmpuint(device->memory_peak_bytes_per_second, ==, 3352320000000);
  g_assert_cmpstr(device->pci_address, ==, "0000:00:06.0");
  g_assert_cmpint(device->link_generation, ==, 5);
  g_assert_cmpint(device->link_width, ==, 16);
  g_assert_cmpstr(device->driver_release, ==, "580.178.04");
  g_assert_cmpint(device->driver_version, ==, 13000);
  g_assert_cmpint(device->runtime_version, ==, 13000);
}

static void
test_v1_points(void)
{
  g_autoptr(CsRun) run = load(v1_path());
  guint n_values = 0;

  g_assert_cmpuint(run->rows->len, ==, 70);
  for (guint i = 0; i < run->rows->len; i++)
    n_values += cs_point_has_value(cs_run_row(run, i)->point);
  g_assert_cmpuint(n_values, ==, 56);

  const CsPoint *first = cs_run_row(run, 0)->point;
  g_assert_cmpuint(first->samples, ==, 79);
  g_assert_cmpfloat(first->seconds.q1, ==, 5.9529999987262272e-06);
  g_assert_cmpfloat(first->seconds.median, ==, 5.999999999062311e-06);
  g_assert_cmpfloat(first->seconds.q3, ==, 6.1140000013892859e-06);

  const CsPoint *gap = cs_run_row(run, 4)->point;
  g_assert_cmpint(gap->state, ==, CS_POINT_GAP);
  g_assert_cmpuint(gap->key.bytes, ==, 800 * CS_GI);
  g_assert_cmpstr(gap->note, ==, "not enough device memory");

  const CsPoint *ungated = cs_run_row(run, 25)->point;
  g_assert_cmpint(ungated->key.timing, ==, CS_TIMING_QUEUED);
  g_assert_cmpint(ungated->timing, ==, CS_TIMING_EVENTS);
}

/* A file that opens is of no use if today's cases no longer find its points. */
static void
test_v1_answers_current_cases(void)
{
  const CsExperiment *transfer = experiment_named("transfer");
  g_autoptr(CsRun) run = load(v1_path());

  for (guint i = 0; i < run->rows->len; i++) {
    const CsRow *row = cs_run_row(run, i);
    CsValues values = cs_experiment_initial_values(transfer);

    for (const CsSetting *setting = row->settings; setting->name; setting++) {
      guint param = param_named(transfer, setting->name);

      values.of[param] = setting->number;
      if (setting->choice)
        g_assert_true(
            cs_param_parse(&transfer->params[param], setting->choice, &values.of[param], NULL));
    }

    CsCase key = cs_experiment_make_case(transfer, series_named(transfer, row->series), &values);
    g_assert_true(cs_case_equal(&key, &row->key));
  }
}

/* Round trips */

static void
test_v1_round_trip(void)
{
  g_autoptr(CsRun) run = load(v1_path());

  assert_round_trip(run);
  run->provenance.is_recorded = TRUE;
  assert_round_trip(run);
}

static char *
random_text(GRand *random)
{
  static const char *const pieces[] = {"a", " ", "\"", "'", "\\", "\n", "\t", "[[[[",
                                       "{", "}", "/*", "µ", "×",  "😀",  "%s"};
  GString *text = g_string_new(NULL);

  for (int count = g_rand_int_range(random, 1, 20); count > 0; count--)
    g_string_append(text, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
  return g_string_free(text, FALSE);
}

static CsRow
random_row(GRand *random)
{
  guint64 n = (guint64)pow(2, g_rand_double_range(random, 0, 48));
  CsRow row = {"some-experiment", "some-series", {{"n", NULL, n}, {"direction", "d2h"}}};

  row.key = (CsCase){"some-operation", n, 4 * n, 8 * n};
  row.key.block_size = (guint32)g_rand_int_range(random, 0, 1025);
  row.key.count = (guint32)g_rand_int_range(random, 0, 3);
  row.key.memory = g_rand_int_range(random, 0, CS_N_MEMORIES);
  row.key.timing = g_rand_int_range(random, 0, CS_N_TIMINGS);

  CsPoint *point = row.point = cs_point_new(&row.key);
  point->state = g_rand_int_range(random, 0, CS_N_POINT_STATES);
  point->timing = g_rand_int_range(random, 0, CS_N_TIMINGS);
  point->note = g_rand_boolean(random) ? random_text(random) : NULL;
  if (cs_point_has_value(point)) {
    double seconds = pow(10, g_rand_double_range(random, -9, 3));

    point->samples = (guint)g_rand_int_range(random, 1, 1001);
    point->seconds = (CsQuartiles){0.9 * seconds, seconds, 1.1 * seconds};
    for (int i = g_rand_int_range(random, 0, 3) - 1; i >= 0; i--) {
      row.part_ids[i] = i == 0 ? "up" : "down";
      point->parts[i] = seconds * g_rand_double(random);
    }
  }
  return row;
}

static void
test_random_round_trip(void)
{
  g_autoptr(GRand) random = g_rand_new_with_seed(SEED);

  for (guint n_rows = 0; n_rows < 30; n_rows++) {
    g_autoptr(CsRun) run = cs_run_new();
    g_autofree char *name = random_text(random);

    g_strlcpy(run->provenance.device.name, name, sizeof run->provenance.device.name);
    for (guint i = 0; i < n_rows; i++) {
      CsRow row = random_row(random);

      g_array_append_val(run->rows, row);
    }
    assert_round_trip(run);
  }
}

/* These print with an exponent and no decimal point, as in "1e-08". */
static void
test_round_times_round_trip(void)
{
  g_autoptr(CsRun) run = load(v1_path());

  for (int exponent = -9; exponent <= 3; exponent++) {
    for (int digit = 1; digit <= 9; digit++) {
      g_autofree char *text = g_strdup_printf("%de%d", digit, exponent);
      double seconds = g_ascii_strtod(text, NULL);

      cs_run_row(run, 0)->point->seconds = (CsQuartiles){seconds, seconds, seconds};
      assert_round_trip(run);
    }
  }
}

static void
test_builtin_is_its_file(void)
{
  g_autoptr(CsRun) run = load(g_test_get_filename(G_TEST_DIST, "../data/builtin.json.gz", NULL));
  g_autoptr(CsSource) source = cs_builtin_source_new();

  g_assert_true(source->class->open(source, &(CsProvenance){0}, NULL));
  assert_same_run(source->saved_run, run);

  g_autofree char *expected = cs_run_to_json(run);
  g_autofree char *text = cs_run_to_json(source->saved_run);
  g_assert_true(g_str_equal(text, expected));
}

/* Other files */

static void
test_unknown_keys(void)
{
  assert_edit_ignored("\"version\"", "\"later\": [{\"version\": 9}, null], \"version\"");
  assert_edit_ignored("\"index\"", "\"fans\": -3, \"index\"");
  assert_edit_ignored("\"series\"", "\"tags\": [\"a\"], \"series\"");
  assert_edit_ignored("\"operation\"", "\"stream\": true, \"operation\"");
}

static void
test_only_measured_counts_as_measured(void)
{
  g_autofree char *text = v1_edited("\"measured\"", "\"simulated\"");
  g_autoptr(CsRun) run = parse(text);

  g_assert_true(run->provenance.is_recorded);
}

static void
test_unreadable(void)
{
  g_autofree char *path = scratch_path("absent.json");

  assert_file_refused(path, "there is no such file");
  assert_file_refused(folder, "directory");
  assert_refused("", "it is empty");
}

static void
test_truncated(void)
{
  g_autofree char *text = v1_text();
  gsize whole = (gsize)(strrchr(text, '}') - text) + 1;

  /* Every cut in the head and the first point, and in the end. */
  for (gsize length = 1; length < whole; length = length == 1000 ? whole - 10 : length + 1) {
    g_autofree char *cut = g_strndup(text, length);
    g_autoptr(GError) error = NULL;

    g_assert_null(cs_run_from_json(cut, length, &error));
    g_assert_error(error, CS_ERROR, CS_ERROR_BAD_INPUT);
    assert_contains(error->message, "cut short");
  }
}

static void
test_foreign(void)
{
  assert_refused("source,device\r\nmeasured,GPU\r\n", "not JSON");
  assert_refused("\x89PNG\r\n\x1a\n", "not JSON");
  assert_refused("[1, 2]", "not a CopyScope run");
  assert_refused("{}", "not a CopyScope run");
  assert_refused("{\"format\": 1}", "not a CopyScope run");
  assert_edit_refused("copyscope-run", "another-run", "not a CopyScope run");
  assert_edit_refused("Xeon", "X\xe9on", "UTF-8");
}

static void
test_newer(void)
{
  assert_refused("{\"format\": \"copyscope-run\", \"version\": 99}",
                 "version 99, which needs a newer CopyScope");
  assert_edit_refused("\"version\": 1", "\"version\": 0", "“version”");
  assert_edit_refused("\"version\": 1", "\"version\": \"1\"", "“version”");
}

static void
test_bad_members_are_named(void)
{
  static const char *const edits[][3] = {
      {"\"device\"", "\"gpu\"", "“device”"},
      {"\"points\"", "\"dots\"", "“points”"},
      {"\"points\": [", "\"points\": [7,", "“points”"},
      {"\"index\":0", "\"index\":4294967296", "“index”"},
      {"\"0.1.0\"", "\"0.1.0 and far more than a version has room for\"", "“program_version”"},
      {"\"series\":\"h2d-pinned\"", "\"series\":null", "in point 1, “series”"},
      {"{\"n\":1,", "{\"n\":-1,", "in point 1, “n”"},
      {"{\"n\":1,", "{\"n\":1,\"a\":1,\"b\":1,\"c\":1,\"d\":1,\"e\":1,", "“parameters”"},
      {"\"bytes\":1600", "\"bytes\":1600.5", "in point 2, “bytes”"},
      {"\"bytes\":1600", "\"bytes\":1.0e30", "in point 2, “bytes”"},
      {"\"memory\":\"pinned\"", "\"memory\":2", "one of none, pageable, pinned"},
      {"\"state\":\"gap\"", "\"state\":\"ok\"", "in point 5, “seconds”"},
      {"5.999999999062311e-06", "\"6e-06\"", "“seconds”"},
      {"5.999999999062311e-06", "-6.0e-06", "“seconds”"},
      {"5.999999999062311e-06", "1.0", "between its quartiles"},
      {"6.1140000013892859e-06", "1.0e999", "“seconds_q3”"},
      {"\"state\"", "\"parts\":{\"up\":null},\"state\"", "“up”"},
      {"\"state\"", "\"timeline\":{\"h2d\":7},\"state\"", "“h2d”"},
      {"\"state\"", "\"timeline\":{\"h2d\":[1,2,3]},\"state\"", "“h2d”"},
      {"\"state\"", "\"timeline\":{\"d2h\":[1,3,2,4]},\"state\"", "starts and ends in order"},
      {"\"state\"", "\"timeline\":{\"call\":[0,null]},\"state\"", "“call”"},
  };

  for (gsize i = 0; i < G_N_ELEMENTS(edits); i++)
    assert_edit_refused(edits[i][0], edits[i][1], edits[i][2]);
}

/* A member to put in place of "version", which makes the file `depth` deep. */
static char *
nested_member(const char *before, gsize depth)
{
  g_autofree char *opening = g_strnfill(depth - 1, '[');
  g_autofree char *closing = g_strnfill(depth - 1, ']');

  return g_strconcat(before, "\"deep\": ", opening, closing, ", \"version\"", NULL);
}

static void
test_too_deep(void)
{
  g_autofree char *deepest = nested_member("", 32);
  g_autofree char *deeper = nested_member("", 33);
  g_autofree char *after_quote = nested_member("\"a\": \"\\\"\", ", 1000000);

  assert_edit_ignored("\"version\"", deepest);
  assert_edit_refused("\"version\"", deeper, "nested more than 32 deep");
  assert_edit_refused("\"version\"", after_quote, "nested more than 32 deep");
}

/* json-glib also takes comments and single quotes, in which a double quote opens no string. */
static void
test_too_deep_after_stray_quote(void)
{
  g_autofree char *after_comment = nested_member("/* \" */ ", 33);
  g_autofree char *after_text = nested_member("\"a\": '\"', ", 33);

  assert_edit_refused("\"version\"", after_comment, "Cannot open");
  assert_edit_refused("\"version\"", after_text, "Cannot open");
}

static void
test_too_large(void)
{
  g_autofree char *path = scratch_path("large.json");
  g_autofree char *text = v1_text();

  g_assert_true(g_file_set_contents(path, text, -1, NULL));
  g_assert_no_errno(truncate(path, MAX_BYTES + 1));
  assert_file_refused(path, "larger than 64 MiB");
  assert_file_refused("/dev/zero", "larger than 64 MiB");
}

/* Writing */

static gboolean
replace(const char *path, const char *text, GError **error)
{
  g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));

  return cs_file_replace(path, bytes, error);
}

static void
test_replace_is_atomic(void)
{
  g_autofree char *path = scratch_path("run.json");
  g_autofree char *contents = NULL;

  g_assert_true(replace(path, "old", NULL));
  g_autoptr(GMappedFile) old = g_mapped_file_new(path, FALSE, NULL);
  g_assert_true(replace(path, "newer", NULL));

  /* A reader of the earlier file never sees it change. */
  g_assert_cmpmem(g_mapped_file_get_contents(old), g_mapped_file_get_length(old), "old", 3);
  g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
  g_assert_cmpstr(contents, ==, "newer");
}

static void
test_replace_refuses(void)
{
  g_autofree char *path = scratch_path("absent/run.json");
  g_autoptr(GError) no_folder = NULL;
  g_autoptr(GError) is_folder = NULL;

  g_assert_false(replace(path, "", &no_folder));
  g_assert_error(no_folder, CS_ERROR, CS_ERROR_BAD_INPUT);
  assert_contains(no_folder->message, "its folder does not exist");
  g_assert_false(replace(folder, "", &is_folder));
  assert_contains(is_folder->message, "it is a folder");
}

int
main(int argc, char **argv)
{
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/run-file/v1-provenance", test_v1_provenance);
  g_test_add_func("/run-file/v1-points", test_v1_points);
  g_test_add_func("/run-file/v1-answers-current-cases", test_v1_answers_current_cases);
  g_test_add_func("/run-file/v1-round-trip", test_v1_round_trip);
  g_test_add_func("/run-file/random-round-trip", test_random_round_trip);
  g_test_add_func("/run-file/round-times-round-trip", test_round_times_round_trip);
  g_test_add_func("/run-file/builtin-is-its-file", test_builtin_is_its_file);
  g_test_add_func("/run-file/unknown-keys", test_unknown_keys);
  g_test_add_func("/run-file/only-measured-counts-as-measured",
                  test_only_measured_counts_as_measured);
  g_test_add_func("/run-file/unreadable", test_unreadable);
  g_test_add_func("/run-file/truncated", test_truncated);
  g_test_add_func("/run-file/foreign", test_foreign);
  g_test_add_func("/run-file/newer", test_newer);
  g_test_add_func("/run-file/bad-members-are-named", test_bad_members_are_named);
  g_test_add_func("/run-file/too-deep", test_too_deep);
  g_test_add_func("/run-file/too-deep-after-stray-quote", test_too_deep_after_stray_quote);
  g_test_add_func("/run-file/too-large", test_too_large);
  g_test_add_func("/run-file/replace-is-atomic", test_replace_is_atomic);
  g_test_add_func("/run-file/replace-refuses", test_replace_refuses);

  folder = scratch_new();
  int status = g_test_run();
  scratch_free(folder);
  return status;
}
