#include "cs-stretches.h"

#include "cs-queue.h"

#include <pthread.h>
#include <sys/param.h>

/* Each piece of timed work is paid off with so much of the run, which keeps the cost near 2%. That
 * doubles after every so many pieces, so that a long run stays within CS_SPOOL_MAX_EVENTS. */
#define FIRST_PRICE_NS 100000
#define DOUBLING_WORKS 200000

/* The work that a stretch may owe. Later ones are longer, so that some hold a long step. */
#define FIRST_CREDIT 8192
#define MOST_CREDIT 65536

/* A gap is written in pieces of this many prices, which show the program's own pace. */
#define PIECE_PRICES 50

#define PLACE_SLOTS 65536
#define TALLY_SLOTS 4096
#define CALL_SLOTS (1 << 19)

/* What became of a call in a gap. CUPTI numbers all calls, so the slots take turns. */
typedef struct {
  uint32_t correlation;
  uint32_t site; /* for its copies; or TALLIED */
} Untimed;

#define TALLIED UINT32_MAX

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool is_timing = true;
static bool are_copies_on;
static bool are_kernels_on;
static bool has_hidden_copies;
static uint32_t n_timed_calls; /* that are under way */
static uint64_t n_works;
static uint64_t n_graph_works; /* still to be paid for */
static uint64_t credit = FIRST_CREDIT;
static uint64_t paid_ns; /* when all timed work will be paid off */
static uint64_t seam;    /* the place at which the gap began, if that copies */
static uint64_t places[PLACE_SLOTS];
static uint32_t n_places;
static CsRecord piece;

/* CUPTI may hand over work while `lock` is held. */
static pthread_mutex_t tally_lock = PTHREAD_MUTEX_INITIALIZER;
static CsRecord tallies[TALLY_SLOTS];
static Untimed untimed[CALL_SLOTS];
static uint32_t last_correlation;

static CUptiResult
turn(bool *is_on, bool wanted, CUpti_ActivityKind first, CUpti_ActivityKind second)
{
  __typeof__(cuptiActivityEnable) *set =
      wanted ? cs_cupti.ActivityEnable : cs_cupti.ActivityDisable;

  if (*is_on == wanted)
    return CUPTI_SUCCESS;
  *is_on = wanted;

  CUptiResult result = set(first);
  return result ? result : set(second);
}

static CUptiResult
follow(bool copies, bool kernels)
{
  CUptiResult result =
      turn(&are_copies_on, copies, CUPTI_ACTIVITY_KIND_MEMCPY, CUPTI_ACTIVITY_KIND_MEMCPY2);

  return result ? result
                : turn(&are_kernels_on, kernels, CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL,
                       CUPTI_ACTIVITY_KIND_MEMSET);
}

CUptiResult
cs_stretches_start(void)
{
  return follow(true, true);
}

void
cs_stretches_stop(void)
{
  pthread_mutex_lock(&lock);
  follow(false, false);
  pthread_mutex_unlock(&lock);
}

/* Tallies */

static void
pass_on(CsRecord *counted)
{
  if (counted->count > 0)
    cs_queue_add_event(counted, NULL);
  counted->count = 0;
}

static void
tally(const CsRecord *copy, uint32_t site, uint64_t time_ns)
{
  CsRecord *sum = &tallies[(cs_key_mix(0, cs_record_identify_copy(copy, site)) >> 8) % TALLY_SLOTS];

  if (cs_record_identify_copy(sum, sum->site) != cs_record_identify_copy(copy, site))
    pass_on(sum);
  if (sum->count == 0)
    *sum = (CsRecord){time_ns,
                      time_ns,
                      .site = site,
                      .kind = CS_RECORD_TALLY,
                      .device = copy->device,
                      .source = copy->source,
                      .destination = copy->destination};
  sum->amount += copy->amount;
  sum->count += MAX(copy->count, 1);
}

static void
mark_untimed(const CsStretchCall *call, bool is_tallied)
{
  pthread_mutex_lock(&tally_lock);
  untimed[call->correlation % CALL_SLOTS] =
      (Untimed){call->correlation, is_tallied ? TALLIED : call->site};
  pthread_mutex_unlock(&tally_lock);
}

void
cs_stretches_tally(const CsStretchCall *call)
{
  pthread_mutex_lock(&tally_lock);
  tally(call->copy, call->site, call->time_ns);
  pthread_mutex_unlock(&tally_lock);
}

void
cs_stretches_add_work(const CsRecord *work)
{
  pthread_mutex_lock(&tally_lock);
  Untimed call = untimed[work->correlation % CALL_SLOTS];
  bool is_timed = call.correlation != work->correlation || work->correlation == 0;

  if (!is_timed && work->kind == CS_RECORD_COPY && call.site != TALLIED)
    tally(work, call.site, work->start_ns);
  /* A call pays for one piece of work, and a graph has many. */
  __atomic_fetch_add(&n_graph_works, is_timed && work->correlation == last_correlation,
                     __ATOMIC_RELAXED);
  last_correlation = work->correlation;
  pthread_mutex_unlock(&tally_lock);
  if (is_timed)
    cs_queue_add_event(work, NULL);
}

void
cs_stretches_flush(void)
{
  pthread_mutex_lock(&lock);
  if (piece.count > 0) {
    pass_on(&piece);
    piece.start_ns = piece.end_ns;
  }
  pthread_mutex_unlock(&lock);
  pthread_mutex_lock(&tally_lock);
  for (size_t i = 0; i < TALLY_SLOTS; i++)
    pass_on(&tallies[i]);
  pthread_mutex_unlock(&tally_lock);
}

/* Stretches */

static bool
add_place(uint64_t place)
{
  uint32_t slot = (uint32_t)(place >> 8) % PLACE_SLOTS;

  while (places[slot] && places[slot] != place)
    slot = (slot + 1) % PLACE_SLOTS;
  if (places[slot] || n_places == PLACE_SLOTS / 2)
    return false;
  places[slot] = place;
  n_places++;
  return true;
}

/* A gap begins at a copy and ends at the same one, where it can, so that it holds whole steps. A
 * place that is new may begin another part of the program, which owes nothing. */
static bool
decide(const CsStretchCall *call, uint64_t price_ns)
{
  uint64_t now_ns = call->time_ns;
  uint64_t credit_ns = credit * price_ns;

  if (add_place(call->place) || !cs_queue_wants(now_ns)) {
    paid_ns = now_ns;
    return true;
  }
  if (!is_timing)
    return now_ns >= paid_ns + (!seam || call->place == seam ? 0 : credit_ns / 2);

  uint64_t count = 1 + __atomic_exchange_n(&n_graph_works, 0, __ATOMIC_RELAXED);
  n_works += count;
  paid_ns = MAX(paid_ns, now_ns) + count * price_ns;
  return paid_ns <= now_ns + credit_ns + (call->copy ? 0 : credit_ns / 2);
}

CsFate
cs_stretches_enter(const CsStretchCall *call)
{
  pthread_mutex_lock(&lock);
  uint64_t price_ns = (uint64_t)FIRST_PRICE_NS << MIN(n_works / DOUBLING_WORKS, 20);
  bool is_timed = decide(call, price_ns);

  if (is_timing && !is_timed) {
    piece = (CsRecord){call->time_ns, .kind = CS_RECORD_GAP};
    seam = call->copy ? call->place : 0;
  } else if (!is_timing && is_timed) {
    credit = MIN(2 * credit, MOST_CREDIT);
    __atomic_store_n(&n_graph_works, 0, __ATOMIC_RELAXED);
  }
  /* What the host does before a stretch belongs to it, unless the last one has that already. */
  if (!is_timed || call->place == seam)
    piece.end_ns = MAX(piece.end_ns, call->time_ns);
  if (!is_timing && (is_timed || piece.end_ns - piece.start_ns >= PIECE_PRICES * price_ns)) {
    cs_queue_add_event(&piece, NULL);
    piece = (CsRecord){piece.end_ns, piece.end_ns, .kind = CS_RECORD_GAP};
  }
  __atomic_store_n(&is_timing, is_timed, __ATOMIC_RELAXED);
  has_hidden_copies |= call->hides_copies;

  /* Another thread's call may have begun in the stretch. */
  bool is_needed = __atomic_add_fetch(&n_timed_calls, is_timed, __ATOMIC_RELAXED) > 0;
  follow(is_needed || has_hidden_copies, is_needed);
  piece.count += !is_timed;

  /* A copy may be captured into a graph, so once there are those, CUPTI counts all. */
  bool is_tallied = call->copy && !has_hidden_copies;
  if (!is_timed)
    mark_untimed(call, is_tallied);
  pthread_mutex_unlock(&lock);
  return is_timed ? CS_FATE_TIMED : is_tallied ? CS_FATE_TALLIED : CS_FATE_COUNTED;
}

void
cs_stretches_leave(void)
{
  __atomic_sub_fetch(&n_timed_calls, 1, __ATOMIC_RELAXED);
}

void
cs_stretches_expect_graphs(void)
{
  pthread_mutex_lock(&lock);
  has_hidden_copies = true;
  pthread_mutex_unlock(&lock);
}

bool
cs_stretches_is_timing(void)
{
  return __atomic_load_n(&is_timing, __ATOMIC_RELAXED);
}
