#include "cs-explain.h"

#include "cs-own-numbers.h"

#include <glib/gi18n.h>

const char *
cs_reference_suggest_analysis(const CsRun *reference)
{
  if (!cs_run_is_trace(reference))
    return NULL;
  /* A summary knows neither the kind of memory nor each copy's size. */
  for (guint i = 0; i < reference->rows->len; i++) {
    const CsCase *key = &cs_run_row(reference, i)->key;

    if (key->bytes == 0 || (key->memory == CS_MEMORY_NONE && key->bytes_moved <= key->bytes))
      return NULL;
  }
  return _("To learn what a trace’s copies cost, use “copyscope-cli analyze” or the Your Program "
           "page.");
}

CsExplanation *
cs_reading_explain(const CsReading *reading)
{
  CsExplanation *explanation = cs_explanation_new();
  const char *suggestion = NULL;

  if (!reading->provenance)
    return explanation;
  for (guint i = 0; !suggestion && reading->references && i < reading->references->len; i++) {
    const CsRun *reference = reading->references->pdata[i];

    if (!reference->is_hidden && cs_run_has_experiment(reference, reading->experiment))
      suggestion = cs_reference_suggest_analysis(reference);
  }
  if (suggestion)
    cs_explanation_add(explanation, "%s", suggestion);
  reading->experiment->explain(reading, explanation);
  cs_own_numbers_explain(reading, explanation);
  return explanation;
}
