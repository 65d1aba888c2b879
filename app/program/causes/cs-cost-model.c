#include "cs-cost-model.h"

#include <math.h>

/* Every fourth power of two is measured up to here, and further only for larger copies. */
#define USUAL_BYTES (16 << 20)
#define MOST_BYTES (256 << 20)
#define MAX_OWN_SIZES 6

/* Sizes that are nearer than this factor differ only by their noise. */
#define LEAST_STEP 1.25

/* Below the first a copy is all overhead, and above the second all bandwidth. */
#define FLAT_BELOW_BYTES 4096
#define STRAIGHT_ABOVE_BYTES (4 << 20)

/* Without a curve: a copy's overhead, and the share of PCIe's line rate that its packets leave. */
#define LATENCY_SECONDS 10e-6
#define PAYLOAD_SHARE 0.8

CsRole
cs_role_of_copy(CsDirection direction, CsHostMemory memory)
{
  static const CsRole roles[][CS_N_MEMORIES] = {
      [CS_COPY_H2D] = {CS_ROLE_NONE, CS_ROLE_H2D_PAGEABLE, CS_ROLE_H2D_PINNED},
      [CS_COPY_D2H] = {CS_ROLE_NONE, CS_ROLE_D2H_PAGEABLE, CS_ROLE_D2H_PINNED},
      [CS_COPY_D2D] = {CS_ROLE_D2D, CS_ROLE_D2D, CS_ROLE_D2D},
  };

  return direction < CS_COPY_OTHER ? roles[direction][memory] : CS_ROLE_NONE;
}

static void
plan(CsRun *run, const CsExperiment *const *experiments, CsRole role, guint64 bytes)
{
  guint series = 0;
  const CsExperiment *experiment = cs_experiments_find_role(experiments, role, &series);

  if (!experiment)
    return;

  CsValues values = cs_experiment_initial_values(experiment);
  if (role == CS_ROLE_NEW_DESTINATION)
    cs_row_read_values(&(CsRow){.settings = {{"direction", "d2h"}}}, experiment, &values);
  values.of[0] = bytes / experiment->params[0].element_bytes;
  CsRow row = cs_row_make(experiment, series, &values);
  g_array_append_val(run->rows, row);
}

static int
compare_own_times(gconstpointer a, gconstpointer b)
{
  double difference =
      (*(const CsGroup *const *)b)->own_seconds - (*(const CsGroup *const *)a)->own_seconds;

  return (difference > 0) - (difference < 0);
}

CsRun *
cs_cost_model_plan(const CsExperiment *const *experiments, const CsProfile *profile)
{
  g_autoptr(GPtrArray) groups = g_ptr_array_new();
  g_autoptr(GArray) sizes = cs_numbers_new();
  CsRun *run = cs_run_new();

  for (guint64 bytes = 4; bytes <= USUAL_BYTES; bytes *= 4)
    cs_numbers_insert(sizes, bytes);
  for (guint i = 0; profile && i < profile->groups->len; i++)
    if (g_array_index(profile->groups, CsGroup, i).n_copies > 0)
      g_ptr_array_add(groups, &g_array_index(profile->groups, CsGroup, i));
  g_ptr_array_sort(groups, compare_own_times);
  for (guint i = 0; i < MIN(groups->len, MAX_OWN_SIZES); i++) {
    const CsGroup *group = groups->pdata[i];
    double bytes = CLAMP(group->bytes / (double)group->n_copies, 4, MOST_BYTES);
    double nearest = (double)cs_numbers_at(sizes, cs_numbers_nearest(sizes, bytes));

    if (MAX(bytes / nearest, nearest / bytes) > LEAST_STEP)
      cs_numbers_insert(sizes, (guint64)bytes / 4 * 4);
  }
  for (guint i = 0; i < sizes->len; i++)
    for (CsRole role = CS_ROLE_H2D_PINNED; role < CS_N_ROLES; role++)
      if (role <= CS_ROLE_D2D || cs_numbers_at(sizes, i) == STRAIGHT_ABOVE_BYTES)
        plan(run, experiments, role, cs_numbers_at(sizes, i));
  return run;
}

static int
compare_sizes(gconstpointer a, gconstpointer b)
{
  double difference = ((const CsFitPoint *)a)->bytes - ((const CsFitPoint *)b)->bytes;

  return (difference > 0) - (difference < 0);
}

static void
add_curve(CsCostModel *costs, const CsRun *run, CsRole role, CsTiming timing)
{
  guint series = 0;
  const CsExperiment *experiment = cs_experiments_find_role(costs->experiments, role, &series);
  g_autoptr(GHashTable) sizes = g_hash_table_new(g_int64_hash, g_int64_equal);

  for (guint i = 0; experiment && i < run->rows->len; i++) {
    CsRow *row = cs_run_row(run, i);

    if (row->key.timing != timing || row->key.bytes == 0 || !cs_point_has_value(row->point) ||
        !g_str_equal(row->series, experiment->series[series].id) ||
        !g_str_equal(row->experiment, experiment->id) || !g_hash_table_add(sizes, &row->key.bytes))
      continue;

    double seconds = role == CS_ROLE_PINNING ? row->point->parts[0] : row->point->seconds.median;
    g_array_append_vals(costs->curves[role], &(CsFitPoint){(double)row->key.bytes, seconds}, 1);
    if (experiment == costs->reading.experiment) {
      cs_results_add(costs->reading.results, row->point);
      cs_numbers_insert((GArray *)costs->reading.xs, row->key.n);
      cs_row_read_values(row, experiment, &costs->reading.values);
      costs->reading.provenance = &costs->provenance;
    }
  }
  g_array_sort(costs->curves[role], compare_sizes);
}

CsCostModel *
cs_cost_model_new(const CsExperiment *const *experiments, const CsRun *run)
{
  CsCostModel *costs = g_atomic_rc_box_new0(CsCostModel);
  const CsExperiment *copies = cs_experiment_of_copies(experiments);

  costs->experiments = experiments;
  costs->reading =
      (CsReading){copies, cs_experiment_initial_values(copies), cs_numbers_new(), cs_results_new()};
  for (CsRole role = 0; role < CS_N_ROLES; role++)
    costs->curves[role] = g_array_new(FALSE, FALSE, sizeof(CsFitPoint));
  if (!run)
    return costs;

  /* What a program waits is the time of a call. Queued times do where a run has no others. */
  costs->provenance = run->provenance;
  for (CsTiming timing = 0; timing <= CS_TIMING_QUEUED && !costs->reading.provenance; timing++)
    for (CsRole role = CS_ROLE_H2D_PINNED; role < CS_N_ROLES; role++)
      add_curve(costs, run, role, timing);
  return costs;
}

CsCostModel *
cs_cost_model_ref(CsCostModel *costs)
{
  return g_atomic_rc_box_acquire(costs);
}

static void
clear_costs(gpointer data)
{
  CsCostModel *costs = data;

  for (CsRole role = 0; role < CS_N_ROLES; role++)
    g_array_unref(costs->curves[role]);
  g_array_unref((GArray *)costs->reading.xs);
  g_hash_table_unref(costs->reading.results);
}

void
cs_cost_model_unref(CsCostModel *costs)
{
  g_atomic_rc_box_release_full(costs, clear_costs);
}

double
cs_cost_model_seconds(const CsCostModel *costs, CsRole role, double bytes)
{
  const CsFitPoint *points = (const CsFitPoint *)costs->curves[role]->data;
  guint count = costs->curves[role]->len;

  if (count == 0)
    return NAN;
  if (bytes < points[0].bytes)
    return points[0].bytes <= FLAT_BELOW_BYTES ? points[0].seconds
           : bytes >= STRAIGHT_ABOVE_BYTES     ? points[0].seconds * bytes / points[0].bytes
                                               : NAN;
  if (bytes > points[count - 1].bytes && points[count - 1].bytes < STRAIGHT_ABOVE_BYTES)
    return NAN;
  return cs_fit_interpolate(points, count, bytes);
}

gboolean
cs_cost_model_is_own(const CsCostModel *costs, const CsPart *part)
{
  return costs->reading.provenance && *part->device_name &&
         g_str_equal(part->device_name, costs->provenance.device.name);
}

/* A program has usually just written what it sends, which is slower, but a released run has no
 * curve for that. */
static CsRole
find_pinned_role(const CsCostModel *costs, CsDirection direction)
{
  if (direction == CS_COPY_H2D && costs->curves[CS_ROLE_H2D_PINNED_WRITTEN]->len > 0)
    return CS_ROLE_H2D_PINNED_WRITTEN;
  return cs_role_of_copy(direction, CS_MEMORY_PINNED);
}

double
cs_cost_model_usual_seconds(const CsCostModel *costs, const CsGroup *group, double bytes)
{
  double link = group->direction == CS_COPY_D2D ? 0 : group->part->link_bytes_per_second;
  double curve =
      cs_cost_model_is_own(costs, group->part) || !*group->part->device_name
          ? cs_cost_model_seconds(costs, find_pinned_role(costs, group->direction), bytes)
          : NAN;

  if (link == 0)
    return curve;
  return isnan(curve) ? LATENCY_SECONDS + bytes / (PAYLOAD_SHARE * link) : MAX(curve, bytes / link);
}

double
cs_cost_model_pinned_seconds(const CsCostModel *costs, const CsGroup *group, double bytes)
{
  double best = group->part->best_bytes_per_second[group->direction];

  return fmax(cs_cost_model_usual_seconds(costs, group, bytes), best > 0 ? bytes / best : NAN);
}

double
cs_cost_model_find_slowdown(const CsCostModel *costs, const CsGroup *group)
{
  double count = (double)group->n_copies;

  return group->gpu_seconds / count /
         cs_cost_model_usual_seconds(costs, group, group->bytes / count);
}

gboolean
cs_cost_model_blames_link(const CsCostModel *costs, const CsGroup *group)
{
  /* A GPU without a name may have a slower link by design. */
  return group->memory == CS_MEMORY_PINNED && *group->part->device_name &&
         group->bytes / (double)group->n_copies >= CS_LINK_BYTES &&
         cs_cost_model_find_slowdown(costs, group) > CS_LINK_SLOWDOWN;
}
