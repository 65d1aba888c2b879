#include "cs-headline.h"

#include "cs-group-words.h"
#include "cs-units.h"

#include <glib/gi18n.h>
#include <math.h>

/* Shares of a step: one that is worth a sentence, and one that is worth a hunt. */
#define NOTABLE_SHARE 0.05
#define LARGE_SHARE 0.25

static void
say_variation(GString *text, const CsSteps *steps)
{
  g_autofree char *mean = cs_format_seconds(steps->mean_seconds);

  if (fabs(steps->mean_seconds / steps->timed_seconds - 1) > LARGE_SHARE)
    cs_add_sentence(text, _("The steps vary, and their mean is %s."), mean);
}

/* The headline */

/* Of the loop's time, in copies that nothing vouches for. */
static double
find_unjudged_share(const CsProfile *profile, const GArray *findings)
{
  double share = profile->breakdown.shares[CS_SHARE_OTHER_COPIES];

  for (guint i = 0; i < findings->len; i++) {
    const CsFinding *finding = &g_array_index(findings, CsFinding, i);
    const CsGroup *group = finding->group;

    if (finding->cause == CS_CAUSE_UNKNOWN && group->phase == CS_PHASE_LOOP &&
        group->part == profile->breakdown.part)
      share += cs_group_share(group, profile, group->own_seconds + group->stall_seconds);
  }
  return MIN(share, 1);
}

static void
say_idleness(GString *text, const CsProfile *profile, const char *percent)
{
  const double *shares = profile->breakdown.shares;
  double half = profile->breakdown.idle_share / 2;

  if (profile->has_calls && shares[CS_SHARE_HOST] > half)
    cs_add_sentence(
        text, _("The GPU is idle for %s of it, mostly while the host does its own work."), percent);
  else if (shares[CS_SHARE_LAUNCHING] > half)
    cs_add_sentence(
        text,
        _("The GPU is idle for %s of it, mostly between short kernels, so launches set the pace."),
        percent);
  else if (shares[CS_SHARE_ALLOCATING] > half)
    cs_add_sentence(text, _("The GPU is idle for %s of it, mostly while the host allocates."),
                    percent);
  else
    cs_add_sentence(text, _("The GPU is idle for %s of it."), percent);
}

/* `is_clear` says that every copy was judged, and that no remedy is worth showing. */
static void
say_pace(GString *text, const CsProfile *profile, gboolean is_clear)
{
  const double *shares = profile->breakdown.shares;
  double idle = profile->breakdown.idle_share;
  double copies = profile->breakdown.copying_share;
  double busy = MAX(MAX(shares[CS_SHARE_KERNELS], shares[CS_SHARE_COLLECTIVES]), copies);
  /* Idle time is news sooner than work is. */
  double most = 2 * idle > busy ? idle : busy;
  g_autofree char *percent = cs_format_percent(most);

  if (most < shares[CS_SHARE_MIGRATIONS])
    return;
  if (most == idle)
    say_idleness(text, profile, percent);
  else if (most == copies)
    cs_add_sentence(text,
                    is_clear ? _("Copies take %s of it, and only copying less would help.")
                             : _("Copies take %s of it."),
                    percent);
  else if (most == shares[CS_SHARE_COLLECTIVES])
    cs_add_sentence(text, _("Communication between GPUs takes %s of it."), percent);
  else
    cs_add_sentence(text,
                    is_clear && shares[CS_SHARE_COPIES] < 2 * NOTABLE_SHARE && profile->n_copies > 0
                        ? _("Kernels take %s of it, so copies are not the problem.")
                        : _("Kernels take %s of it."),
                    percent);
}

static void
say_change(GString *text, const CsRemedy *best, double step, gboolean is_rough)
{
  g_autofree char *after = cs_format_seconds(step - best->step_seconds);

  if (best->has_no_figure)
    cs_add_sentence(text, _("A change can shorten that."));
  else if (best->n_sites > 1)
    cs_add_sentence(text,
                    best->is_upper_bound
                        ? _("The same change at several sites makes it %s at best.")
                        : _("The same change at several sites makes it roughly %s."),
                    after);
  else
    cs_add_sentence(text,
                    best->is_upper_bound ? _("One change makes it %s at best.")
                    : is_rough           ? _("One change makes it roughly %s.")
                                         : _("One change makes it about %s."),
                    after);
}

char *
cs_headline_write(const CsProfile *profile, const GArray *findings, double predicted_step_seconds,
                  gboolean is_rough)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  CsFinding best = findings->len > 0 ? g_array_index(findings, CsFinding, 0) : (CsFinding){0};
  double step = profile->steps->seconds;
  double one = best.remedy && best.group->phase == CS_PHASE_LOOP ? best.share : 0;
  double all = 1 - predicted_step_seconds / step;
  double migrations = profile->breakdown.shares[CS_SHARE_MIGRATIONS];
  double unjudged = find_unjudged_share(profile, findings);
  gboolean is_slight = MAX(one, all) < 2 * NOTABLE_SHARE;
  GString *text = g_string_new(NULL);

  cs_add_sentence(text, profile->steps->has_loop ? _("A step takes %s.") : _("The run takes %s."),
                  cs_keep(t, cs_format_seconds(step)));

  if (best.remedy && one >= CS_SHOWN_SHARE)
    say_change(text, best.remedy, step, is_rough);
  if (all - one >= NOTABLE_SHARE)
    cs_add_sentence(text, _("All changes together make it roughly %s."),
                    cs_keep(t, cs_format_seconds(predicted_step_seconds)));
  /* A saving is of the median step, and a share of the mean one. */
  if (migrations >= CS_SHOWN_SHARE || is_slight)
    say_variation(text, profile->steps);
  if (migrations >= CS_SHOWN_SHARE)
    cs_add_sentence(text, _("Migrations of managed memory take %s of it."),
                    cs_keep(t, cs_format_percent(migrations)));
  if (is_slight)
    say_pace(text, profile,
             MAX(MAX(one, all), unjudged + migrations) < CS_SHOWN_SHARE && !profile->is_doubtful);
  if (unjudged >= NOTABLE_SHARE)
    cs_add_sentence(text, _("Not all copies could be judged."));
  if (profile->n_copies + profile->n_unjudged == 0)
    cs_add_sentence(text, _("The trace has no copies."));
  return g_string_free(text, FALSE);
}

/* Where a step goes */

char *
cs_headline_write_breakdown(const CsProfile *profile)
{
  /* Translators: as in "Where a step goes: kernels 28%, copies 72%." */
  static const char *const names[CS_N_SHARES] = {N_("migrations"),
                                                 N_("kernels"),
                                                 N_("copies"),
                                                 N_("other copies"),
                                                 N_("communication"),
                                                 N_("GPU idle during the copies’ calls"),
                                                 N_("GPU idle during allocations"),
                                                 N_("GPU idle between launches"),
                                                 N_("GPU idle during the host’s own work")};
  g_autoptr(CsTexts) t = cs_texts_new();
  g_autoptr(GString) list = g_string_new(NULL);
  const char *part = cs_keep(t, cs_part_describe(profile->breakdown.part, profile));

  for (CsShare share = 0; share < CS_N_SHARES; share++) {
    if (profile->breakdown.shares[share] < CS_SHOWN_SHARE)
      continue;
    g_string_append(list, list->len ? cs_list_separator() : "");
    g_string_append_printf(list, "%s %s",
                           share == CS_SHARE_HOST && !profile->has_calls ? _("GPU idle")
                                                                         : _(names[share]),
                           cs_keep(t, cs_format_percent(profile->breakdown.shares[share])));
  }
  if (part)
    g_string_append_printf(list, " (%s)", part);
  return g_strdup_printf(profile->steps->has_loop ? _("Where a step goes: %s.")
                                                  : _("Where the time goes: %s."),
                         list->str);
}

static void
say_own_work(GString *text, const CsProfile *profile)
{
  const CsBreakdown *breakdown = &profile->breakdown;
  const CsGroup *groups = (const CsGroup *)profile->groups->data;

  if (breakdown->range)
    cs_add_sentence(text, _("The host’s own work is mostly in “%s”."), breakdown->range);
  else if (breakdown->after && breakdown->after->group == breakdown->before->group)
    cs_add_sentence(text, _("The host’s own work is mostly between the copies of %s."),
                    groups[breakdown->after->group].site);
  else if (breakdown->after)
    cs_add_sentence(text,
                    _("The host’s own work is mostly after %s, and before the next copy at %s."),
                    groups[breakdown->after->group].site, groups[breakdown->before->group].site);
  if (breakdown->range && strstr(breakdown->range, "DataLoader"))
    cs_add_sentence(text, _("Give the DataLoader more workers, with num_workers."));
  else
    cs_add_sentence(text, _("A CPU profiler, such as py-spy or perf, shows what the host does."));
  if (!breakdown->range && breakdown->before && breakdown->before->direction == CS_COPY_H2D &&
      breakdown->before->bytes >= CS_LINK_BYTES && profile->library == CS_LIBRARY_PYTORCH &&
      breakdown->shares[CS_SHARE_HOST] > 2 * LARGE_SHARE)
    cs_add_sentence(text,
                    _("If a DataLoader makes that batch, give it more workers, with num_workers."));
  if (profile->tool == CS_TOOL_RECORDER && breakdown->part->allocations->len == 0)
    cs_add_sentence(text, _("Allocations count as its work, since this trace does not show them."));
}

char *
cs_headline_write_hints(const CsProfile *profile, const GArray *findings)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const CsBreakdown *breakdown = &profile->breakdown;
  GString *text = g_string_new(NULL);

  /* A large remedy takes that work out, or matters more. */
  if (profile->has_calls && breakdown->shares[CS_SHARE_HOST] >= LARGE_SHARE &&
      (findings->len == 0 || g_array_index(findings, CsFinding, 0).share < LARGE_SHARE))
    say_own_work(text, profile);
  if (breakdown->shares[CS_SHARE_LAUNCHING] >= LARGE_SHARE && !breakdown->uses_graphs)
    cs_add_sentence(text,
                    _("A CUDA graph, or fewer and larger kernels, would need fewer launches."));
  if (profile->n_copies + profile->n_unjudged == 0)
    cs_add_sentence(text,
                    _("If the program does copy, record a longer part of it, from its start."));
  if (breakdown->queue_share >= NOTABLE_SHARE)
    cs_add_sentence(
        text,
        _("The host is far ahead, and waits for room in the launch queue for %s of the time."),
        cs_keep(t, cs_format_percent(breakdown->queue_share)));
  return g_string_free(text, FALSE);
}

char *
cs_headline_write_extent(const CsProfile *profile)
{
  g_autoptr(CsTexts) t = cs_texts_new();
  const CsSteps *steps = profile->steps;
  GString *text = g_string_new(NULL);

  if (!steps->has_loop)
    cs_add_sentence(
        text, _("No loop was found, so the run counts as one step. To see steps, record three "
                "or more, or put an NVTX range around each."));
  else
    cs_add_sentence(
        text, ngettext("The trace has %s step.", "The trace has %s steps.", (gulong)steps->total),
        cs_keep(t, cs_format_count((guint64)steps->total)));
  if (steps->total > steps->count)
    cs_add_sentence(text, _("The recorder timed %s of them, and counted all copies."),
                    cs_keep(t, cs_format_count(steps->count)));
  else if (profile->timed_seconds < profile->seconds)
    cs_add_sentence(text, _("The recorder timed %s of the run, and counted all copies."),
                    cs_keep(t, cs_format_percent(profile->timed_seconds / profile->seconds)));
  if (steps->seconds <= (1 - CS_SHOWN_SHARE) * steps->timed_seconds)
    cs_add_sentence(text, _("The figures leave out %s a step that recording added."),
                    cs_keep(t, cs_format_seconds(steps->timed_seconds - steps->seconds)));
  if (steps->warm_start >= NOTABLE_SHARE * profile->seconds)
    cs_add_sentence(text, _("Start-up takes %s."),
                    cs_keep(t, cs_format_seconds(steps->warm_start)));
  if (profile->timed_seconds - steps->end >= NOTABLE_SHARE * profile->seconds)
    cs_add_sentence(text, _("The ending takes %s."),
                    cs_keep(t, cs_format_seconds(profile->timed_seconds - steps->end)));
  say_variation(text, steps);
  return g_string_free(text, FALSE);
}
