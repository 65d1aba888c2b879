#include "cs-timeline-words.h"

#include "cs-frames.h"
#include "cs-group-words.h"
#include "cs-units.h"

#include <glib/gi18n.h>

#define MAX_NAME_CHARS 100

const char *
cs_entry_kind_describe(CsEntryKind kind)
{
  static const char *const names[CS_N_ENTRY_KINDS] = {
      N_("Copy to the device"), N_("Copy to the host"), N_("Copy within the device"),
      N_("Other copy"),         N_("Kernel"),           N_("Host blocked"),
      N_("Host queues work"),   N_("Host allocates"),   N_("Range")};

  return _(names[kind]);
}

char *
cs_lane_describe(const CsTraceTimeline *timeline, const CsLane *lane)
{
  const CsTrack *track = &lane->track;
  g_autoptr(CsTexts) t = cs_texts_new();
  gboolean has_other_process = FALSE;
  gboolean has_other_device = FALSE;
  guint n_threads = 0;

  for (const CsLane *other = timeline->lanes; other < timeline->lanes + timeline->n_lanes;
       other++) {
    has_other_process |= other->track.process != track->process;
    has_other_device |= other->track.kind == track->kind && other->track.device != track->device;
    n_threads += other->track.kind == CS_TRACK_THREAD && other->track.process == track->process &&
                 other <= lane;
  }

  const char *name =
      track->kind == CS_TRACK_MIGRATIONS ? _("Migrations")
      : track->kind == CS_TRACK_RANGES   ? (track->number == 0 ? _("Ranges") : "")
      : track->kind == CS_TRACK_THREAD
          ? (n_threads == 1 ? _("Host")
                            : cs_keep(t, g_strdup_printf(_("Host, thread %u"), n_threads)))
      : has_other_device
          ? cs_keep(t, g_strdup_printf(_("GPU %u, stream %u"), track->device, track->number))
          : cs_keep(t, g_strdup_printf(_("GPU, stream %u"), track->number));
  return has_other_process && *name ? g_strdup_printf(_("Process %u: %s"), track->process, name)
                                    : g_strdup(name);
}

static char *
describe_sight(const CsProgramView *shown, CsStrip strip)
{
  const CsSteps *steps = shown->timelines[strip]->profile->steps;
  CsTimeRange step = cs_program_view_get_step(shown, strip);
  double from = step.start + shown->range.start;
  gboolean is_step = shown->range.start == 0 && cs_program_view_is_within_step(shown);
  g_autofree char *time = cs_format_seconds(is_step ? step.end - step.start : ABS(from));

  if (!is_step)
    return from > 1e-9 ? g_strdup_printf(_("from %s into the run"), time)
                       : g_strdup(_("from the start of the run"));
  if (!steps->has_loop)
    return g_strdup_printf(_("the run takes %s"), time);

  guint number = cs_program_view_get_step_index(shown, strip) + 1;
  double cost = cs_program_view_get_cost(shown, strip);
  g_autofree char *part = cs_format_seconds(cost);
  if (cost < CS_SHOWN_SHARE * steps->seconds)
    return g_strdup_printf(_("step %u of %u takes %s"), number, steps->count, time);
  return g_strdup_printf(_("step %u of %u takes %s, of which recording adds %s"), number,
                         steps->count, time, part);
}

static char *
describe_change(const CsProgramView *shown)
{
  const guint8 *first = memchr(shown->is_ticked, TRUE, shown->diagnosis->findings->len);
  const char *site =
      first ? cs_diagnosis_at(shown->diagnosis, first - shown->is_ticked)->group->site : "";

  if (shown->n_ticked > 1)
    return g_strdup(_("Predicted with the ticked changes"));
  return *site ? g_strdup_printf(_("Predicted with the change at %s"), site)
               : g_strdup(_("Predicted with the ticked change"));
}

static gboolean
is_overlap_ticked(const CsProgramView *shown)
{
  for (guint i = 0; i < shown->diagnosis->findings->len; i++)
    if (shown->is_ticked[i] && cs_diagnosis_at(shown->diagnosis, i)->cause == CS_CAUSE_SERIAL)
      return TRUE;
  return FALSE;
}

char *
cs_strip_describe(const CsProgramView *shown, CsStrip strip)
{
  const CsTraceTimeline *timeline = shown->timelines[strip];
  gboolean is_bound = strip == CS_STRIP_PROMISED
                          ? shown->gain->is_upper_bound
                          : strip == CS_STRIP_PREDICTED && shown->ticked.is_upper_bound;
  g_autofree char *change = describe_change(shown);
  const char *titles[CS_N_STRIPS] = {_("Before"), _("Predicted for what was fixed"),
                                     shown->before ? _("Measured after") : _("As recorded"),
                                     change};
  g_autofree char *sight = describe_sight(shown, strip);
  GString *text = g_string_new(NULL);

  g_string_printf(text, is_bound ? _("%s, at best: %s") : _("%s: %s"), titles[strip], sight);
  if (strip == CS_STRIP_PREDICTED && is_overlap_ticked(shown))
    g_string_append(text, _(" (the work that overlaps is not drawn)"));
  if (timeline->n_left_out > 0)
    g_string_append_printf(text, _(" (the %u busiest lanes of %u)"), timeline->n_lanes,
                           timeline->n_lanes + timeline->n_left_out);
  return g_string_free(text, FALSE);
}

char *
cs_mark_describe(const CsProgramView *shown)
{
  g_autofree char *site = cs_group_describe_site(
      cs_diagnosis_at(shown->diagnosis, shown->chosen)->group, shown->diagnosis->profile);

  return g_strdup_printf(_("Underlined: %s"), site);
}

/* A kernel's is often mangled. */
static const char *
find_name(CsTexts *t, const CsProfile *profile, const CsEntry *entry)
{
  return cs_keep(t, cs_demangle(profile->tracks->names->pdata[entry->name]));
}

static const char *
find_site(const CsProfile *profile, const CsEntry *entry)
{
  return entry->group == CS_NONE ? "" : g_array_index(profile->groups, CsGroup, entry->group).site;
}

GStrv
cs_entry_list_labels(const CsProfile *profile, const CsEntry *entry)
{
  g_autoptr(GStrvBuilder) labels = g_strv_builder_new();
  g_autoptr(CsTexts) t = cs_texts_new();
  const char *name = find_name(t, profile, entry);
  const char *site = find_site(profile, entry);

  if (entry->kind < CS_ENTRY_KERNEL && entry->bytes > 0) {
    const char *size = cs_keep(t, cs_format_bytes(entry->bytes));

    g_strv_builder_add_many(
        labels, cs_keep(t, g_strdup_printf(_("%s: %s"), cs_entry_kind_describe(entry->kind), size)),
        size, NULL);
  } else if (entry->kind == CS_ENTRY_BLOCKED && *site) {
    g_strv_builder_add_many(labels, cs_keep(t, g_strdup_printf(_("Blocked in %s"), site)), site,
                            NULL);
  } else if (*name) {
    g_strv_builder_add(labels, name);
  }
  if (entry->kind != CS_ENTRY_RANGE)
    g_strv_builder_add(labels, cs_entry_kind_describe(entry->kind));
  return g_strv_builder_end(labels);
}

char *
cs_entry_describe(const CsProfile *profile, const CsEntry *entry, double seconds,
                  gboolean is_predicted)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const char *name = find_name(t, profile, entry);
  const char *site = find_site(profile, entry);
  const char *time = cs_keep(t, cs_format_seconds(seconds));
  gboolean is_copy = entry->kind < CS_ENTRY_KERNEL;
  GString *text = g_string_new(cs_entry_kind_describe(entry->kind));

  if (is_copy && entry->bytes > 0)
    g_string_append_printf(text, "\n%s", cs_keep(t, cs_format_bytes(entry->bytes)));
  if (!is_copy && *name) {
    gboolean is_long = g_utf8_strlen(name, -1) > MAX_NAME_CHARS;

    g_string_append_printf(text, "\n%s%s",
                           is_long ? cs_keep(t, g_utf8_substring(name, 0, MAX_NAME_CHARS)) : name,
                           is_long ? "…" : "");
  }
  if (*site)
    g_string_append_printf(text, "\n%s", site);
  g_string_append_c(text, '\n');
  g_string_append_printf(text, is_predicted ? _("Predicted to take %s") : _("Takes %s"), time);
  return g_string_free(text, FALSE);
}
