#include "cs-program-view.h"

#define SHOWN_STEPS 4

double
cs_program_view_seconds(const CsProgramView *shown)
{
  return MAX(shown->diagnosis->profile->seconds,
             shown->before ? shown->before->profile->seconds : 0);
}

void
cs_program_view_frame(CsProgramView *shown)
{
  shown->from_seconds = shown->until_seconds = 0;
  if (shown->before || shown->chosen >= shown->diagnosis->findings->len)
    return;

  const CsProfile *profile = shown->diagnosis->profile;
  const CsGroup *group = cs_diagnosis_at(shown->diagnosis, shown->chosen)->group;
  double length = SHOWN_STEPS * profile->steps->seconds;
  double start = cs_group_copy(group, group->indices->len / 2)->called - length / (8 * SHOWN_STEPS);
  /* Few steps are clear in the whole. */
  if (group->phase != CS_PHASE_LOOP || 2 * length >= profile->seconds)
    return;
  shown->from_seconds = CLAMP(start, 0, profile->seconds - length);
  shown->until_seconds = shown->from_seconds + length;
}
