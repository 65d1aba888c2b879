/* What a user's own figures can leave open, for a caller that can ask. */
#pragma once

#include <glib.h>

typedef enum {
  CS_ASK_COUNT,
  CS_ASK_MARK,
  CS_ASK_BITS,
  CS_ASK_DIRECTION,
  CS_ASK_MEMORY,
  CS_N_ASKS,
} CsAsk;

/* Answer 0 is none. Those to the direction are a CsDirection plus 1. */
enum {
  CS_ANSWER_THOUSANDS = 1,
  CS_ANSWER_BITS = 2,
  CS_ANSWER_PAGEABLE = 1,
  CS_ANSWER_PINNED = 2,
};

/* Still to be translated. */
typedef struct {
  const char *question;
  const char *answers[7]; /* ended by NULL */
  guint usual;            /* the answer to offer first */
} CsQuestion;

extern const CsQuestion cs_questions[CS_N_ASKS];

typedef struct {
  guint given[CS_N_ASKS];
  guint asked; /* a mask of those that the text has turned out to need */
} CsAnswers;

/* Notes that it was needed. `answers` may be NULL, and then gives none. */
guint cs_answers_ask(CsAnswers *answers, CsAsk ask);

/* The bytes that a bare N stands for, or 0 without an answer. `columns` is 0 unless the text has
 * two sides, as in "200x200". */
double cs_answers_count_bytes(CsAnswers *answers, double n, double columns);

/* Whether a unit such as "Gb/s" is one that people write for both bits and bytes. */
gboolean cs_unit_may_be_bits(const char *word);

/* 1/8 for such a unit where it was meant as bits, and otherwise 1. */
double cs_answers_scale_rate(CsAnswers *answers, const char *word);
