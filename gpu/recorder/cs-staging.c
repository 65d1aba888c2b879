#include "cs-staging.h"

#include "cs-peek.h"

#include <pthread.h>
#include <string.h>
#include <sys/param.h>

#define N_KEPT 64

typedef struct {
  CsStaging staging;
  char head[16];
} Question;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Question questions[N_KEPT];
static size_t n_questions;

void
cs_staging_note_question(const void *pageable, CsStaging staging)
{
  Question question = {staging};

  if (!cs_peek(question.head, pageable, sizeof question.head))
    return;
  pthread_mutex_lock(&lock);
  questions[n_questions++ % N_KEPT] = question;
  pthread_mutex_unlock(&lock);
}

CsStaging
cs_staging_find(const void *pinned, size_t bytes)
{
  pthread_mutex_lock(&lock);
  CsStaging found = {0, questions[(n_questions - 1) % N_KEPT].staging.site};

  for (size_t age = 1; age <= MIN(n_questions, N_KEPT) && !found.time_ns; age++) {
    Question *question = &questions[(n_questions - age) % N_KEPT];

    if (question->staging.time_ns &&
        memcmp(question->head, pinned, MIN(bytes, sizeof question->head)) == 0) {
      found = question->staging;
      question->staging.time_ns = 0;
    }
  }
  pthread_mutex_unlock(&lock);
  return found;
}
