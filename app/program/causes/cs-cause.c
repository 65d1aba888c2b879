#include "cs-cause.h"

extern const CsCauseClass cs_cause_allocation;
extern const CsCauseClass cs_cause_link;
extern const CsCauseClass cs_cause_pageable;
extern const CsCauseClass cs_cause_round_trip;
extern const CsCauseClass cs_cause_serial;
extern const CsCauseClass cs_cause_small;
extern const CsCauseClass cs_cause_waiting;

const CsCauseClass *const cs_causes[CS_N_CAUSES] = {
    [CS_CAUSE_NONE] = &(const CsCauseClass){"none"},
    [CS_CAUSE_PAGEABLE] = &cs_cause_pageable,
    [CS_CAUSE_SMALL] = &cs_cause_small,
    [CS_CAUSE_WAITING] = &cs_cause_waiting,
    [CS_CAUSE_LINK] = &cs_cause_link,
    [CS_CAUSE_ROUND_TRIP] = &cs_cause_round_trip,
    [CS_CAUSE_ALLOCATION] = &cs_cause_allocation,
    [CS_CAUSE_SERIAL] = &cs_cause_serial,
    [CS_CAUSE_UNKNOWN] = &(const CsCauseClass){"unknown"},
};

void
cs_say(GString *text, const char *format, ...)
{
  va_list arguments;

  g_string_append(text, text->len ? " " : "");
  va_start(arguments, format);
  g_string_append_vprintf(text, format, arguments);
  va_end(arguments);
}
