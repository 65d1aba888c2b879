#include "cs-pdf-report.h"

#include "cs-comparison-figure.h"
#include "cs-explain.h"
#include "cs-method.h"
#include "cs-units.h"
#include "cs-verdict.h"

#include <glib/gi18n.h>

static void
add_machine(CsDocument *document, const CsProvenance *provenance)
{
  CsTable *table = cs_device_tabulate(&provenance->device);

  cs_table_add(table, _("CPU"));
  cs_table_add(table, *provenance->cpu ? provenance->cpu : _("unknown"));
  cs_table_add(table, _("Date"));
  cs_table_add(table, provenance->date);
  cs_table_add(table, "CopyScope");
  cs_table_add(table, provenance->program_version);
  cs_document_add(document, CS_BLOCK_HEADING, _("The machine"));
  cs_document_take_table(document, CS_BLOCK_TABLE, table);
}

static void
add_method(CsDocument *document)
{
  cs_document_add(document, CS_BLOCK_HEADING, _("Method"));
  for (const CsChoice *topic = cs_method; topic->label; topic++) {
    cs_document_add(document, CS_BLOCK_LEAD, _(topic->label));
    cs_document_add(document, CS_BLOCK_PARAGRAPH, _(topic->help));
  }
}

static void
add_check(CsDocument *document, const CsProvenance *provenance)
{
  cs_document_add(document, CS_BLOCK_SECTION, _("Is the speed normal?"));
  if (!provenance->health.is_known) {
    cs_document_add(document, CS_BLOCK_LEAD, _("This run holds no check"));
    cs_document_add(
        document, CS_BLOCK_PARAGRAPH,
        _("Its speed was not judged. For a verdict, run “copyscope-cli check” on that machine."));
    return;
  }

  g_autoptr(CsVerdict) verdict = cs_verdict_new(provenance);
  CsTable *table = cs_table_new(3, 3);
  cs_document_add(document, CS_BLOCK_HEADLINE, verdict->headline);
  cs_document_add(document, CS_BLOCK_PARAGRAPH, verdict->summary);
  for (const CsVerdictItem *finding = verdict->findings; finding < verdict->findings + CS_N_TOPICS;
       finding++) {
    cs_table_add(table, finding->title);
    if (finding == &verdict->findings[CS_PROBE_D2D] && finding->bytes_per_second > 0)
      cs_table_take(table,
                    g_strconcat(finding->value, cs_clause_separator(), _("read + write"), NULL));
    else
      cs_table_add(table, finding->value);
    cs_table_add(table, cs_grade_describe(finding->grade));
  }
  cs_document_take_table(document, CS_BLOCK_FACTS, table);
  /* The worst finding says what to do. */
  for (const CsVerdictItem *finding = verdict->findings; finding < verdict->findings + CS_N_TOPICS;
       finding++) {
    if (finding->grade == verdict->grade && finding->grade > CS_GRADE_NORMAL && finding->remedy) {
      cs_document_take(document, CS_BLOCK_PARAGRAPH,
                       g_strconcat(finding->evidence, " ", finding->remedy, NULL));
      break;
    }
  }
}

/* `advice` may be NULL. */
static void
add_answer(CsDocument *document, const char *question, const char *answer, const char *advice)
{
  cs_document_take_table(document, CS_BLOCK_ANSWER,
                         cs_table_new_headed(3, question, answer, advice ? advice : "", NULL));
}

static void
add_summary(CsDocument *document, const GArray *readings)
{
  const CsProvenance *provenance = g_array_index(readings, CsReading, 0).provenance;
  GString *origin = g_string_new(document->footer);

  if (*provenance->cpu) {
    g_string_append_c(origin, '\n');
    g_string_append_printf(origin, _("%s: %s"), _("CPU"), provenance->cpu);
  }
  if (provenance->is_recorded)
    g_string_append_printf(
        origin, "\n%s",
        _("These figures were saved earlier, and were not measured for this report."));
  cs_document_take(document, CS_BLOCK_PARAGRAPH, g_string_free(origin, FALSE));
  add_check(document, provenance);
  cs_document_add(document, CS_BLOCK_SECTION, _("What the experiments found"));
  for (guint i = 0; i < readings->len; i++) {
    const CsReading *reading = &g_array_index(readings, CsReading, i);
    g_autoptr(CsExplanation) explanation = cs_reading_explain(reading);

    add_answer(document, _(reading->experiment->question),
               explanation->headline ? explanation->headline
                                     : _("There are no figures for this setting"),
               explanation->advice);
  }
}

static void
add_experiment(CsDocument *document, const CsReading *reading, const CsView *view)
{
  CsFigure *figure = cs_experiment_figure_new_titled(reading, view, "");
  g_autoptr(CsExplanation) explanation = cs_reading_explain(reading);

  cs_document_add(document, CS_BLOCK_HEADING, _(reading->experiment->question));
  cs_document_add(document, CS_BLOCK_LEAD, explanation->headline);
  cs_document_add(document, CS_BLOCK_PARAGRAPH, explanation->advice);
  cs_document_take_figure(document, figure);
  cs_document_add_all(document, CS_BLOCK_PARAGRAPH, explanation->paragraphs);
  cs_document_take_table(document, CS_BLOCK_TABLE, g_steal_pointer(&explanation->table));
}

void
cs_readings_add_pages(const GArray *readings, const CsView *view, CsDocument *document)
{
  const CsProvenance *provenance = g_array_index(readings, CsReading, 0).provenance;
  g_autofree char *title = g_strdup_printf(_("CUDA copies on %s"), provenance->device.name);

  document->footer = cs_provenance_describe(provenance);
  cs_document_add(document, CS_BLOCK_HEADING, view->title && *view->title ? view->title : title);
  add_summary(document, readings);
  for (guint i = 0; i < readings->len; i++) {
    cs_document_add(document, CS_BLOCK_PAGE_BREAK, "");
    add_experiment(document, &g_array_index(readings, CsReading, i), view);
  }
  cs_document_add(document, CS_BLOCK_PAGE_BREAK, "");
  add_machine(document, provenance);
  add_method(document);
}

/* Comparisons */

static void
add_comparison(CsDocument *document, const CsComparison *comparison)
{
  const CsRun *sets[] = {comparison->base, comparison->set};
  g_autoptr(CsTexts) t = cs_texts_new();
  g_autoptr(CsTexts) caveats = cs_comparison_list_caveats(comparison);

  cs_document_take(document, CS_BLOCK_HEADLINE,
                   cs_comparison_describe_outcome(comparison, comparison->changes));
  for (gsize i = 0; i < G_N_ELEMENTS(sets); i++) {
    const char *origin = cs_keep(t, cs_provenance_describe(&sets[i]->provenance));

    cs_document_take(document, CS_BLOCK_NOTE, g_strdup_printf(_("%s: %s"), sets[i]->name, origin));
  }
  cs_document_add_all(document, CS_BLOCK_NOTE, caveats);
}

/* Sums up the comparison of the changes at `index`, and returns the index of the next one. */
static guint
add_changes(CsDocument *document, const GPtrArray *all_changes, guint index)
{
  const CsComparison *comparison = ((const CsChanges *)all_changes->pdata[index])->comparison;
  g_autoptr(GString) tied = g_string_new(NULL);

  cs_document_add(document, CS_BLOCK_SECTION, _("What changed"));
  add_comparison(document, comparison);
  for (; index < all_changes->len; index++) {
    const CsChanges *changes = all_changes->pdata[index];
    const char *title = _(changes->experiment->title);

    if (changes->comparison != comparison)
      break;

    g_autoptr(CsExplanation) explanation = cs_changes_explain(changes);
    if (changes->worst)
      add_answer(document, title, explanation->headline, explanation->advice);
    else
      g_string_append_printf(tied, "%s%s", tied->len > 0 ? cs_list_separator() : "", title);
  }
  if (tied->len > 0)
    add_answer(document, _("Ties"), _("Nothing changed by more than the noise."), tied->str);
  return index;
}

void
cs_changess_add_pages(const GPtrArray *all_changes, const CsView *view, CsDocument *document)
{
  cs_document_add(document, CS_BLOCK_HEADING,
                  view->title && *view->title ? view->title : _("CUDA copies compared"));
  for (guint i = 0; i < all_changes->len;)
    i = add_changes(document, all_changes, i);
  for (guint i = 0; i < all_changes->len; i++) {
    const CsChanges *changes = all_changes->pdata[i];
    CsFigure *figure = cs_comparison_figure_new_titled(changes, view, view->counts_traffic);

    figure->title = NULL;
    cs_document_add(document, CS_BLOCK_PAGE_BREAK, "");
    cs_document_add(document, CS_BLOCK_HEADING, _(changes->experiment->title));
    cs_document_add(document, CS_BLOCK_LEAD, changes->headline);
    cs_document_take_figure(document, figure);
  }
  cs_document_add(document, CS_BLOCK_PAGE_BREAK, "");
  add_method(document);
}
