#include "cs-stretches.h"

#include "cs-queue.h"

#include <pthread.h>
#include <sys/param.h>

/* Each piece of timed work is paid off with so much of the run, which keeps the cost near 2%. That
 * doubles after every so many pieces, so that a long run stays within CS_SPOOL_MAX_EVENTS. */
#define FIRST_PRICE_NS 200000
#define DOUBLING_WORKS 200000

/* The work that a stretch may owe: so many rounds of the loop, within limits. The upper one doubles
 * with each stretch, so that some hold a long step. */
#define CREDIT_PERIODS 6
#define LEAST_CREDIT 1024
#define FIRST_MOST_CREDIT 4096
#define LAST_MOST_CREDIT 65536

/* A gap is written in pieces of this many prices, which show the program's own pace. */
#define PIECE_PRICES 25

#define PLACE_SLOTS 65536
#define TALLY_SLOTS 4096
#define CALL_SLOTS (1 << 19)

/* What became of a call in a gap. CUPTI numbers all calls, so the slots take turns. */
typedef struct {
  uint32_t correlation;
  uint32_t site; /* for its copies; or TALLIED */
} Untimed;

#define TALLIED UINT32_MAX

static const CUpti_ActivityKind activities[] = {
    CUPTI_ACTIVITY_KIND_MEMCPY, CUPTI_ACTIVITY_KIND_MEMCPY2, CUPTI_ACTIVITY_KIND_MEMSET,
    CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL};

/* How many of those are on. */
typedef enum {
  DETAIL_NONE = 0,
  DETAIL_COPIES = 2,
  DETAIL_ALL = 4,
} Detail;

typedef struct {
  uint64_t key;
  uint64_t last_call; /* its number */
} Place;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool is_timing = true;
static Detail detail;
static bool has_hidden_copies;
static uint32_t n_watched; /* calls that are under way, and need CUPTI's records */
static uint64_t n_works;
static uint64_t n_graph_works; /* still to be paid for */
static uint64_t most_credit = FIRST_MOST_CREDIT;
static uint64_t paid_ns; /* when all timed work will be paid off */
static uint64_t seam;    /* the place at which the gap began, if that copies */
static Place places[PLACE_SLOTS];
static uint32_t n_places;
static uint64_t n_calls;
static uint64_t period; /* the most calls between two at one place, since one was new */
static CsRecord piece;

/* CUPTI may hand over work while `lock` is held. */
static pthread_mutex_t tally_lock = PTHREAD_MUTEX_INITIALIZER;
static CsRecord tallies[TALLY_SLOTS];
static Untimed untimed[CALL_SLOTS];
static uint32_t last_correlation;

static CUptiResult
turn_on(Detail wanted)
{
  CUptiResult result = CUPTI_SUCCESS;

  for (; detail < wanted && !result; detail++)
    result = cs_cupti.ActivityEnable(activities[detail]);
  return result;
}

/* CUPTI stops recording copies when another kind is turned off, so all go, and some come back. */
static void
turn_off(Detail wanted)
{
  while (detail > DETAIL_NONE)
    cs_cupti.ActivityDisable(activities[--detail]);
  turn_on(wanted);
}

CUptiResult
cs_stretches_start(void)
{
  return turn_on(DETAIL_ALL);
}

void
cs_stretches_stop(void)
{
  pthread_mutex_lock(&lock);
  turn_off(DETAIL_NONE);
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

/* Returns whether the place is new. */
static bool
visit(uint64_t key)
{
  uint32_t slot = (uint32_t)(key >> 8) % PLACE_SLOTS;

  while (places[slot].key && places[slot].key != key)
    slot = (slot + 1) % PLACE_SLOTS;
  if (!places[slot].key && n_places == PLACE_SLOTS / 2)
    return false;

  bool is_new = !places[slot].key;
  n_calls++;
  n_places += is_new;
  period = is_new ? 0 : MAX(period, n_calls - places[slot].last_call);
  places[slot] = (Place){key, n_calls};
  return is_new;
}

/* A gap begins at a copy and ends at the same one, where it can, so that it holds whole steps. A
 * place that is new may begin another part of the program, which owes nothing. */
static bool
decide(const CsStretchCall *call, uint64_t price_ns)
{
  uint64_t now_ns = call->time_ns;
  bool is_new = visit(call->place);
  uint64_t credit_ns = MIN(MAX(CREDIT_PERIODS * period, LEAST_CREDIT), most_credit) * price_ns;

  if (is_new || !cs_queue_wants(now_ns)) {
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
    most_credit = MIN(2 * most_credit, LAST_MOST_CREDIT);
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

  piece.count += !is_timed;

  /* A copy may be captured into a graph, so once there are those, CUPTI counts all. */
  CsFate fate = is_timed                             ? CS_FATE_TIMED
                : !call->copy && !call->hides_copies ? CS_FATE_COUNTED
                : has_hidden_copies                  ? CS_FATE_WATCHED
                                                     : CS_FATE_TALLIED;
  Detail wanted = is_timed ? DETAIL_ALL : has_hidden_copies ? DETAIL_COPIES : DETAIL_NONE;

  if (detail > wanted && __atomic_load_n(&n_watched, __ATOMIC_ACQUIRE) == 0)
    turn_off(wanted);
  turn_on(wanted);
  if (fate >= CS_FATE_WATCHED)
    __atomic_add_fetch(&n_watched, 1, __ATOMIC_RELAXED);
  if (!is_timed)
    mark_untimed(call, fate == CS_FATE_TALLIED);
  pthread_mutex_unlock(&lock);
  return fate;
}

void
cs_stretches_leave(void)
{
  __atomic_sub_fetch(&n_watched, 1, __ATOMIC_RELEASE);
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
