#include "cs-comparison-text.h"

#include "cs-units.h"

#include <glib/gi18n.h>

/* The table has the rest. */
#define MAX_STRETCHES_SAID 12

static const char *const verdict_words[] = {N_("tie"), N_("faster"), N_("SLOWER"), N_("FAILED")};

/* "n=1024 block-size=256". The timing has a column of its own. */
static char *
describe_settings(const CsRow *row, const char *left_out)
{
  GString *text = g_string_new(NULL);

  for (guint i = 0; i < CS_MAX_PARAMS && row->settings[i].name; i++) {
    const CsSetting *setting = &row->settings[i];

    if (g_str_equal(setting->name, "timing") || g_strcmp0(setting->name, left_out) == 0)
      continue;
    g_string_append_printf(text, "%s%s=", text->len > 0 ? " " : "", setting->name);
    if (setting->choice)
      g_string_append(text, setting->choice);
    else
      g_string_append_printf(text, "%" G_GUINT64_FORMAT, setting->number);
  }
  return g_string_free(text, FALSE);
}

static char *
format_figure(const CsPoint *point)
{
  if (!cs_point_has_value(point))
    return g_strdup(CS_NO_VALUE);
  return point->seconds.median > 0 ? cs_format_seconds(point->seconds.median)
                                   : cs_format_rate(cs_point_rate(point));
}

static CsTable *
tabulate(const CsComparison *comparison)
{
  const char *headings[] = {_("Experiment"), _("Series"), _("Timing"), _("Settings"), _("Bytes"),
                            _("Base"),       _("New"),    _("Speed"),  _("Verdict")};
  CsTable *table = cs_table_new(G_N_ELEMENTS(headings), 4);

  for (gsize i = 0; i < G_N_ELEMENTS(headings); i++)
    cs_table_add(table, headings[i]);
  for (guint i = 0; i < comparison->differences->len; i++) {
    const CsDifference *difference = &g_array_index(comparison->differences, CsDifference, i);
    const CsPair *pair = difference->pair;
    guint64 bytes = pair->row->key.bytes;

    cs_table_add(table, pair->row->experiment);
    cs_table_add(table, pair->row->series);
    cs_table_add(table, cs_timing_ids[pair->base->point->timing]);
    cs_table_take(table, describe_settings(pair->row, NULL));
    cs_table_take(table, bytes > 0 ? cs_format_bytes((double)bytes) : g_strdup(CS_NO_VALUE));
    cs_table_take(table, format_figure(pair->base->point));
    cs_table_take(table, format_figure(pair->row->point));
    cs_table_take(table, difference->speed > 0 ? cs_format_ratio(difference->speed)
                                               : g_strdup(CS_NO_VALUE));
    cs_table_add(table, _(verdict_words[difference->change]));
  }
  return table;
}

/* Words */

static const CsParam *
x_param(const CsPair *pair)
{
  return pair->experiment ? &pair->experiment->params[pair->experiment->x_param] : NULL;
}

/* "4 MiB" or "n=200"; NULL where its x is unknown. */
static char *
describe_x(const CsPair *pair)
{
  const CsSetting *x = pair->experiment ? cs_row_find_setting(pair->row, x_param(pair)->id) : NULL;

  if (!x)
    return pair->position > 0 ? cs_format_bytes(pair->position) : NULL;
  if (pair->experiment->x_bytes)
    return cs_experiment_format_x(pair->experiment, x->number);
  return g_strdup_printf("%s=%" G_GUINT64_FORMAT, x->name, x->number);
}

/* "transfer d2d-kernel (queued, block-size=256)" */
static char *
describe_curve(const CsPair *pair)
{
  g_autofree char *settings =
      describe_settings(pair->row, pair->experiment ? x_param(pair)->id : NULL);

  return g_strdup_printf("%s %s (%s%s%s)", pair->row->experiment, pair->row->series,
                         cs_timing_ids[pair->base->point->timing], *settings ? ", " : "", settings);
}

static char *
describe_change(const CsStretch *stretch)
{
  double factor = MAX(stretch->speed, 1 / stretch->speed);
  gboolean is_large = factor >= 1.995;
  g_autofree char *amount = is_large ? cs_format_number(factor) : cs_format_percent(factor - 1);

  if (stretch->change == CS_CHANGE_SLOWER)
    return g_strdup_printf(is_large ? _("takes %s times as long") : _("takes %s longer"), amount);
  return g_strdup_printf(is_large ? _("is %s times as fast") : _("is %s faster"), amount);
}

static char *
describe_stretch(const CsStretch *stretch)
{
  g_autofree char *curve = describe_curve(stretch->first);
  g_autofree char *from = describe_x(stretch->first);
  g_autofree char *to = describe_x(stretch->last);
  g_autofree char *change = stretch->change == CS_CHANGE_FAILED
                                ? g_strdup(_("could not be measured"))
                                : describe_change(stretch);

  if (!from || !to)
    /* Translators: a series, and a change such as "takes 15% longer". */
    return g_strdup_printf(_("%s %s."), curve, change);
  if (g_str_equal(from, to))
    /* Translators: a series, a change such as "takes 15% longer", and a size. */
    return g_strdup_printf(_("%s %s at %s."), curve, change, from);
  /* Translators: a series, a change such as "takes 15% longer", and two sizes. */
  return g_strdup_printf(_("%s %s from %s to %s."), curve, change, from, to);
}

static char *
describe_outcome(const CsMatch *match)
{
  const guint *counts = match->comparison->counts;
  const char *set = match->set->name;
  const char *base = match->base->name;

  if (counts[CS_CHANGE_FAILED] > 0)
    return g_strdup_printf(_("“%s” fails where “%s” did not."), set, base);
  if (counts[CS_CHANGE_SLOWER] > 0)
    return g_strdup_printf(_("“%s” is slower than “%s”."), set, base);
  if (counts[CS_CHANGE_FASTER] > 0)
    return g_strdup_printf(_("“%s” is faster than “%s”, and nowhere slower."), set, base);
  return g_strdup_printf(_("“%s” ties with “%s”: nothing changed by more than the noise."), set,
                         base);
}

GPtrArray *
cs_match_give_verdict(const CsMatch *match)
{
  const GArray *stretches = match->comparison->stretches;
  GPtrArray *sentences = cs_texts_new();
  guint said = MIN(stretches->len, MAX_STRETCHES_SAID);

  g_ptr_array_add(sentences, describe_outcome(match));
  for (guint i = 0; i < said; i++)
    g_ptr_array_add(sentences, describe_stretch(&g_array_index(stretches, CsStretch, i)));
  if (said < stretches->len)
    g_ptr_array_add(sentences, g_strdup_printf(ngettext("The table has %u more change.",
                                                        "The table has %u more changes.",
                                                        stretches->len - said),
                                               stretches->len - said));
  return sentences;
}

GPtrArray *
cs_match_list_caveats(const CsMatch *match)
{
  const CsPairing *pairing = match->comparison->pairing;
  int base_revision = match->base->run->provenance.method_revision;
  int new_revision = match->set->run->provenance.method_revision;
  GPtrArray *sentences = cs_texts_new();
  g_autoptr(CsTexts) t = cs_texts_new();

  if (base_revision != new_revision && MIN(base_revision, new_revision) > 0)
    g_ptr_array_add(sentences,
                    g_strdup_printf(_("“%s” was measured by revision %d of the method and “%s” by "
                                      "revision %d, which can itself move figures. To judge the "
                                      "machine, measure both with one CopyScope."),
                                    match->base->name, base_revision, match->set->name,
                                    new_revision));
  for (guint i = 0; i < pairing->pairs->len; i++) {
    const CsPair *pair = &g_array_index(pairing->pairs, CsPair, i);

    if (!cs_pair_sizes_differ(pair))
      continue;
    g_ptr_array_add(sentences,
                    g_strdup_printf(_("Sizes within %s of each other are paired and compared by "
                                      "their rates, such as %s and %s bytes."),
                                    cs_keep(t, cs_format_percent(CS_NEAR_SIZE - 1)),
                                    cs_keep(t, cs_format_count(pair->base->key.bytes)),
                                    cs_keep(t, cs_format_count(pair->row->key.bytes))));
    break;
  }
  if (pairing->n_only_base > 0 || pairing->n_only_new > 0)
    g_ptr_array_add(sentences,
                    g_strdup_printf(_("Points that are not compared: %u only in “%s” and %u only "
                                      "in “%s”, of which %u differ just in their timing."),
                                    pairing->n_only_base, match->base->name, pairing->n_only_new,
                                    match->set->name, pairing->n_other_timing));
  return sentences;
}

void
cs_match_add_verdict(const CsMatch *match, CsDocument *document)
{
  g_autoptr(CsTexts) sentences = cs_match_give_verdict(match);

  g_ptr_array_extend_and_steal(sentences, cs_match_list_caveats(match));
  for (guint i = 0; i < sentences->len; i++)
    cs_document_add_paragraph(document, sentences->pdata[i]);
}

void
cs_match_add_table(const CsMatch *match, CsDocument *document)
{
  const guint *counts = match->comparison->counts;
  g_autoptr(CsTexts) t = cs_texts_new();
  g_autoptr(CsTable) table = tabulate(match->comparison);
  const char *base = cs_keep(t, cs_provenance_describe(&match->base->run->provenance));
  const char *set = cs_keep(t, cs_provenance_describe(&match->set->run->provenance));

  cs_document_add_heading(document, cs_keep(t, g_strdup_printf(_("%s against %s"), match->set->name,
                                                               match->base->name)));
  cs_document_add_paragraph(document, cs_keep(t, g_strdup_printf(_("Base: %s"), base)));
  cs_document_add_paragraph(document, cs_keep(t, g_strdup_printf(_("New: %s"), set)));
  cs_document_add_table(document, table);
  cs_document_add_paragraph(document,
                            _("Speed is the new run’s over the base’s. A difference is a tie if it "
                              "is within the tolerance or the noise, or if the neighbouring sizes "
                              "do not share it and it is less than twofold."));
  cs_document_add_paragraph(
      document,
      cs_keep(t, g_strdup_printf(_("%s against %s: %u slower, %u failed, %u faster, %u tied."),
                                 match->set->name, match->base->name, counts[CS_CHANGE_SLOWER],
                                 counts[CS_CHANGE_FAILED], counts[CS_CHANGE_FASTER],
                                 counts[CS_CHANGE_TIE])));
}

/* Objects */

/* Zero is unknown. */
static void
set_real(JsonObject *object, const char *name, double value)
{
  if (value > 0)
    json_object_set_double_member(object, name, value);
  else
    json_object_set_null_member(object, name);
}

static double
gigabytes_per_second(const CsPoint *point)
{
  return cs_point_has_value(point) ? cs_point_rate(point) / 1e9 : 0;
}

void
cs_match_add_to_objects(const CsMatch *match, JsonArray *objects)
{
  for (guint i = 0; i < match->comparison->differences->len; i++) {
    const CsDifference *difference =
        &g_array_index(match->comparison->differences, CsDifference, i);
    const CsPair *pair = difference->pair;
    g_autofree char *settings = describe_settings(pair->row, NULL);
    JsonObject *object = json_object_new();

    json_object_set_string_member(object, "base", match->base->name);
    json_object_set_string_member(object, "new", match->set->name);
    json_object_set_string_member(object, "experiment", pair->row->experiment);
    json_object_set_string_member(object, "series", pair->row->series);
    json_object_set_string_member(object, "timing", cs_timing_ids[pair->base->point->timing]);
    json_object_set_string_member(object, "settings", settings);
    if (pair->row->key.bytes > 0)
      json_object_set_int_member(object, "bytes", (gint64)pair->row->key.bytes);
    else
      json_object_set_null_member(object, "bytes");
    set_real(object, "base_seconds", pair->base->point->seconds.median);
    set_real(object, "new_seconds", pair->row->point->seconds.median);
    set_real(object, "base_gb_per_s", gigabytes_per_second(pair->base->point));
    set_real(object, "new_gb_per_s", gigabytes_per_second(pair->row->point));
    set_real(object, "ratio", difference->speed);
    set_real(object, "allowance", difference->allowance);
    json_object_set_string_member(object, "verdict", cs_change_ids[difference->change]);
    json_array_add_object_element(objects, object);
  }
}
