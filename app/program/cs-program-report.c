#include "cs-program-report.h"

#include "cs-csv.h"
#include "cs-gain.h"
#include "cs-group-words.h"
#include "cs-json.h"
#include "cs-program-figure.h"
#include "cs-units.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_ROWS 12
#define MAX_REMEDIES 5

/* Two are before and after a fix, unless they are ranks of one run. Otherwise this is NULL. */
CsDiagnosis *
cs_diagnoses_find_before(const GPtrArray *diagnoses)
{
  CsDiagnosis **all = (CsDiagnosis **)diagnoses->pdata;

  return diagnoses->len == 2 && MAX(all[0]->profile->rank, 0) == MAX(all[1]->profile->rank, 0)
             ? all[0]
             : NULL;
}

/* For people */

static void
add_time(CsTable *table, gboolean is_known, double seconds)
{
  cs_table_take(table,
                is_known && seconds > 0 ? cs_format_seconds(seconds) : g_strdup(CS_NO_VALUE));
}

static CsTable *
tabulate(const CsDiagnosis *diagnosis, const GPtrArray *findings)
{
  CsTable *table = cs_table_new_headed(3, _("Where"), _("What"), _("Cause"), _("GPU time"),
                                       _("Blocked"), _("Waiting"), _("Saves"), NULL);

  for (guint i = 0; i < findings->len; i++) {
    const CsFinding *finding = findings->pdata[i];
    const CsGroup *group = finding->group;

    cs_table_take(table, cs_group_describe_site(group, diagnosis->profile));
    cs_table_take(table, cs_group_describe_copies(group));
    cs_table_add(table, cs_causes[finding->cause]->id);
    add_time(table, TRUE, group->gpu_seconds);
    add_time(table, group->has_calls, group->blocked_seconds);
    add_time(table, group->has_calls, group->waiting_seconds);
    cs_table_take(table, cs_finding_format_saving(finding, diagnosis->profile));
  }
  return table;
}

static void
add_finding(CsDocument *document, const CsDiagnosis *diagnosis, const CsFinding *finding)
{
  const CsGroup *group = finding->group;
  g_autoptr(CsTexts) t = cs_texts_new();
  CsAdvice advice = cs_advice_find(diagnosis->profile, finding);
  const char *more = cs_keep(t, cs_advice_qualify(diagnosis->profile, finding, diagnosis->costs));
  const char *caution = cs_keep(t, cs_advice_caution(diagnosis->profile, finding));
  g_autoptr(GString) text =
      g_string_new(cs_keep(t, cs_group_describe_site(group, diagnosis->profile)));

  if (*group->file && *group->detail)
    g_string_append_printf(text, " (%s)", group->detail);
  /* Translators: follows a place in a program. Its copies, and why they are slow. */
  g_string_append_printf(text, _(": %s. %s."), cs_keep(t, cs_group_describe_copies(group)),
                         _(advice.cause));
  if (advice.remedy)
    /* Translators: a remedy, as a sentence after another. */
    g_string_append_printf(text, _(" %s."), _(advice.remedy));
  if (finding->seconds > 0)
    cs_add_sentence(text,
                    cs_group_repeats(group, diagnosis->profile)
                        ? _("That saves %s, which is %s of the step.")
                        : _("That saves %s, which is %s of the run."),
                    cs_keep(t, cs_finding_format_saving(finding, diagnosis->profile)),
                    cs_keep(t, cs_format_percent(finding->share)));
  if (more)
    g_string_append_printf(text, " %s", more);
  cs_document_add(document, CS_BLOCK_PARAGRAPH, text->str);
  if (finding->share < CS_SHOWN_SHARE)
    return;
  if (advice.code)
    cs_document_take(document, CS_BLOCK_CODE,
                     cs_remedy_code_write(advice.code, diagnosis->profile->library));
  cs_document_add(document, CS_BLOCK_PARAGRAPH, caution);
}

static void
add_diagnosis(CsDocument *document, const CsDiagnosis *diagnosis)
{
  const CsProfile *profile = diagnosis->profile;
  g_autoptr(CsTexts) t = cs_texts_new();
  g_autoptr(GPtrArray) shown = g_ptr_array_new();
  g_autoptr(GString) breakdown = g_string_new(NULL);
  guint count = diagnosis->findings->len;

  for (guint i = 0; i < count && shown->len < MAX_ROWS; i++)
    if (i == 0 || cs_finding_matters(cs_diagnosis_at(diagnosis, i), profile))
      g_ptr_array_add(shown, (gpointer)cs_diagnosis_at(diagnosis, i));
  cs_document_add(document, CS_BLOCK_HEADING, profile->name);
  cs_document_add(document, CS_BLOCK_LEAD, diagnosis->headline);
  cs_add_sentence(breakdown, "%s", diagnosis->breakdown);
  if (*diagnosis->hints)
    cs_add_sentence(breakdown, "%s", diagnosis->hints);
  cs_add_sentence(breakdown, "%s", diagnosis->extent);
  cs_document_add(document, CS_BLOCK_PARAGRAPH, breakdown->str);
  if (count > 0)
    cs_document_take_table(document, CS_BLOCK_TABLE, tabulate(diagnosis, shown));
  if (count > shown->len)
    cs_document_take(document, CS_BLOCK_PARAGRAPH,
                     g_strdup_printf(_("Smaller findings, which the CSV lists: %s."),
                                     cs_keep(t, cs_format_count(count - shown->len))));
  for (guint i = 0; i < MIN(shown->len, MAX_REMEDIES); i++)
    add_finding(document, diagnosis, shown->pdata[i]);
  cs_document_add_all(document, CS_BLOCK_PARAGRAPH, profile->notes);
  if (count > 0)
    cs_document_add(document, CS_BLOCK_PARAGRAPH, diagnosis->basis);
}

static void
add_blocks(gconstpointer subject, CsDocument *document)
{
  const GPtrArray *diagnoses = subject;
  const CsDiagnosis *before = cs_diagnoses_find_before(diagnoses);
  g_autoptr(CsGain) gain = before ? cs_gain_new(before, diagnoses->pdata[1]) : NULL;

  for (guint i = 0; i < diagnoses->len; i++)
    add_diagnosis(document, diagnoses->pdata[i]);
  if (gain) {
    cs_document_add(document, CS_BLOCK_HEADING, _("Before and after"));
    cs_document_add(document, CS_BLOCK_LEAD, gain->headline);
    cs_document_take_table(document, CS_BLOCK_TABLE, g_steal_pointer(&gain->totals));
    if (cs_table_count_rows(gain->findings) > 1)
      cs_document_take_table(document, CS_BLOCK_TABLE, g_steal_pointer(&gain->findings));
    if (!isnan(gain->gained_seconds))
      cs_document_add(document, CS_BLOCK_PARAGRAPH,
                      _("This holds if both traces cover the same work."));
  }
}

/* For scripts */

static void
set_real(JsonObject *object, const char *name, gboolean is_known, double value)
{
  /* A CSV leaves a real 0 empty. */
  value = round(value * 1e9) / 1e9;
  if (is_known && value == 0)
    json_object_set_int_member(object, name, 0);
  else if (is_known && !isnan(value))
    json_object_set_double_member(object, name, value);
  else
    json_object_set_null_member(object, name);
}

static const char *
series_id(const CsGroup *group, const CsCostModel *costs)
{
  const CsExperiment *copies = costs->reading.experiment;
  CsRole role = cs_role_of_copy(group->direction, group->memory);

  if (group->direction == CS_COPY_NONE)
    return "";
  if (role == CS_ROLE_NONE)
    return group->direction == CS_COPY_H2D ? "h2d" : "d2h";
  return copies->series[cs_experiment_find_role(copies, role)].id;
}

static JsonObject *
make_finding(const CsDiagnosis *diagnosis, const CsFinding *finding)
{
  const CsGroup *group = finding->group;
  CsAdvice advice = cs_advice_find(diagnosis->profile, finding);
  g_autofree char *remedy = cs_advice_write(&advice);
  JsonObject *object = json_object_new();

  json_object_set_string_member(object, "site", group->site);
  json_object_set_string_member(object, "series", series_id(group, diagnosis->costs));
  cs_json_set_whole(object, "copies", TRUE, (double)group->n_copies);
  cs_json_set_whole(object, "bytes", group->bytes > 0, group->bytes);
  set_real(object, "gpu_seconds", TRUE, group->gpu_seconds);
  set_real(object, "blocked_seconds", group->has_calls, group->blocked_seconds);
  set_real(object, "waiting_seconds", group->has_calls, group->waiting_seconds);
  json_object_set_string_member(object, "cause", cs_causes[finding->cause]->id);
  json_object_set_string_member(object, "remedy", remedy);
  set_real(object, "saving_seconds", TRUE, finding->seconds);
  cs_json_set_whole(object, "process", group->part->process > 0, group->part->process);
  cs_json_set_whole(object, "device_index", TRUE, group->part->device);
  json_object_set_string_member(object, "trace", diagnosis->profile->name);
  set_real(object, "step_saving_seconds", TRUE, finding->step_seconds);
  json_object_set_boolean_member(object, "is_upper_bound",
                                 finding->remedy && finding->remedy->is_upper_bound);
  return object;
}

static JsonArray *
add_findings(JsonArray *objects, const CsDiagnosis *diagnosis)
{
  for (guint i = 0; i < diagnosis->findings->len; i++)
    json_array_add_object_element(objects, make_finding(diagnosis, cs_diagnosis_at(diagnosis, i)));
  return objects;
}

static char *
write_csv(gconstpointer subject)
{
  const GPtrArray *diagnoses = subject;
  const CsDiagnosis *first = diagnoses->pdata[0];
  g_autoptr(JsonArray) objects = json_array_new();

  for (guint i = 0; i < diagnoses->len; i++)
    add_findings(objects, diagnoses->pdata[i]);
  if (json_array_get_length(objects) > 0)
    return cs_objects_to_csv(objects);

  /* The headings alone. */
  json_array_add_object_element(
      objects, make_finding(first, &(CsFinding){&(CsGroup){&(CsPart){0}, .site = ""}}));
  char *csv = cs_objects_to_csv(objects);
  strchr(csv, '\n')[1] = '\0';
  return csv;
}

static JsonObject *
make_trace(const CsDiagnosis *diagnosis)
{
  const CsProfile *profile = diagnosis->profile;
  JsonObject *object = json_object_new();
  JsonArray *notes = json_array_new();

  json_object_set_string_member(object, "name", profile->name);
  json_object_set_string_member(object, "headline", diagnosis->headline);
  json_object_set_string_member(object, "library", cs_library_ids[profile->library]);
  set_real(object, "seconds", TRUE, profile->seconds);
  cs_json_set_whole(object, "steps", TRUE, profile->steps->total);
  cs_json_set_whole(object, "timed_steps", TRUE, profile->steps->count);
  set_real(object, "step_seconds", TRUE, profile->steps->seconds);
  set_real(object, "recorder_step_seconds",
           profile->tool == CS_TOOL_RECORDER && profile->steps->has_loop,
           MAX(profile->steps->timed_seconds - profile->steps->seconds, 0));
  set_real(object, "predicted_step_seconds", TRUE, diagnosis->predicted_step_seconds);
  set_real(object, "gpu_idle_share", TRUE, profile->breakdown.idle_share);
  set_real(object, "gpu_seconds", TRUE, profile->gpu_seconds);
  set_real(object, "blocked_seconds", profile->has_calls, profile->blocked_seconds);
  json_object_set_string_member(object, "prices", diagnosis->basis);
  for (guint i = 0; i < profile->notes->len; i++)
    json_array_add_string_element(notes, profile->notes->pdata[i]);
  json_object_set_array_member(object, "notes", notes);
  json_object_set_array_member(object, "findings", add_findings(json_array_new(), diagnosis));
  return object;
}

static char *
write_json(gconstpointer subject)
{
  const GPtrArray *diagnoses = subject;
  const CsDiagnosis *before = cs_diagnoses_find_before(diagnoses);
  g_autoptr(CsGain) gain = before ? cs_gain_new(before, diagnoses->pdata[1]) : NULL;
  g_autoptr(JsonObject) object = json_object_new();
  JsonArray *traces = json_array_new();

  for (guint i = 0; i < diagnoses->len; i++)
    json_array_add_object_element(traces, make_trace(diagnoses->pdata[i]));
  json_object_set_array_member(object, "traces", traces);
  if (gain) {
    set_real(object, "promised_seconds", TRUE, gain->promised_seconds);
    set_real(object, "gained_seconds", TRUE, gain->gained_seconds);
    set_real(object, "promised_step_seconds", TRUE, gain->promised_step_seconds);
    set_real(object, "gained_step_seconds", TRUE, gain->gained_step_seconds);
  }
  return cs_json_print(json_node_init_object(json_node_alloc(), object));
}

/* Of more than two traces it shows the first. */
static CsFigure *
make_figure(gconstpointer subject, const CsView *view)
{
  const GPtrArray *diagnoses = subject;
  CsDiagnosis *before = cs_diagnoses_find_before(diagnoses);
  g_autoptr(CsProgramView) shown = cs_program_view_new(diagnoses->pdata[before ? 1 : 0], before);

  return cs_program_figure_new(shown, view);
}

CsReport
cs_program_report(const GPtrArray *diagnoses)
{
  return (CsReport){diagnoses, add_blocks, NULL, write_csv, write_json, make_figure};
}
