/* Takes records from any thread without waiting for the disk, in bounded memory. */
#pragma once

#include "cs-spool.h"

#include <stdbool.h>

/* Makes this process's file. False where nobody listens. */
bool cs_queue_open(void);

/* Only for the thread that writes, or before there is one. */
extern CsSpoolHeader cs_queue_header;

/* Writes what has come. False once there is no use in recording on. */
bool cs_queue_write(void);

/* Whether that time is within what the user asked for. Other events are left out. */
bool cs_queue_wants(uint64_t time_ns);

/* `text` is a range's, or NULL. */
void cs_queue_add_event(const CsRecord *event, const char *text);
void cs_queue_count_dropped(uint64_t events);

/* The calling thread's number. */
uint32_t cs_queue_get_thread(void);

/* Texts are numbered by a key that is not 0. Both give 0 for none. */
uint32_t cs_queue_find_text(uint64_t key);
uint32_t cs_queue_add_text(uint64_t key, CsRecord record, const char *text);

/* For a name of CUPTI's, or any other that stays where it is. */
uint32_t cs_queue_number_name(const char *name);

static inline uint64_t
cs_key_mix(uint64_t key, uint64_t more)
{
  key = (key ^ more) * 0x9e3779b97f4a7c15U;
  return (key ^ key >> 32) | 1;
}
