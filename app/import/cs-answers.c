#include "cs-answers.h"

#include <glib/gi18n.h>

const CsQuestion cs_questions[CS_N_ASKS] = {
    [CS_ASK_COUNT] = {N_("What does N count?"),
                      {N_("Choose…"), N_("Bytes"), N_("Floats"), N_("Doubles"),
                       N_("The side of a matrix of floats"),
                       N_("The side of a matrix of doubles")}},
    [CS_ASK_MARK] = {N_("What is the mark before three digits?"),
                     {N_("Choose…"), N_("A thousands separator"), N_("A decimal mark")}},
    [CS_ASK_BITS] = {N_("What does the rate count?"), {N_("Choose…"), N_("Bytes"), N_("Bits")}, 1},
    [CS_ASK_DIRECTION] = {N_("Which way did the data go?"),
                          {N_("I don’t know"), N_("Host → device"), N_("Device → host"),
                           N_("Device → device")},
                          1},
    [CS_ASK_MEMORY] = {N_("Which host memory was it?"),
                       {N_("I don’t know"), N_("Pageable, as from malloc"),
                        N_("Pinned, as from cudaMallocHost")}},
};

guint
cs_answers_ask(CsAnswers *answers, CsAsk ask)
{
  if (!answers)
    return 0;
  answers->asked |= 1U << ask;
  return answers->given[ask];
}

double
cs_answers_count_bytes(CsAnswers *answers, double n, double columns)
{
  static const struct {
    double bytes;
    gboolean is_side;
  } kinds[] = {{0}, {1}, {4}, {8}, {4, TRUE}, {8, TRUE}};
  guint kind = cs_answers_ask(answers, CS_ASK_COUNT);

  return kinds[kind].bytes * n * (columns > 0 ? columns : kinds[kind].is_side ? n : 1);
}

gboolean
cs_unit_may_be_bits(const char *word)
{
  return g_regex_match_simple("^(?i:[kmgt]bps)|^[KMGT]b/", word, 0, 0);
}

double
cs_answers_scale_rate(CsAnswers *answers, const char *word)
{
  return answers && cs_unit_may_be_bits(word) &&
                 cs_answers_ask(answers, CS_ASK_BITS) == CS_ANSWER_BITS
             ? 1.0 / 8
             : 1;
}
