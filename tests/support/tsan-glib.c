/* GLib locks with futexes, which ThreadSanitizer cannot see in a library built without it. The
 * linker sends the program's calls through here, which says what each one orders. */
#include <glib.h>
#include <sanitizer/tsan_interface.h>

/* NOLINTBEGIN: the linker decides these names. */
#define REAL(name) extern __typeof__(name) __real_##name

REAL(g_mutex_lock);
REAL(g_mutex_unlock);
REAL(g_cond_wait);
REAL(g_cond_wait_until);
REAL(g_async_queue_push);
REAL(g_async_queue_pop);
REAL(g_atomic_rc_box_release_full);

void
__wrap_g_mutex_lock(GMutex *mutex)
{
  __real_g_mutex_lock(mutex);
  __tsan_acquire(mutex);
}

void
__wrap_g_mutex_unlock(GMutex *mutex)
{
  __tsan_release(mutex);
  __real_g_mutex_unlock(mutex);
}

void
__wrap_g_cond_wait(GCond *cond, GMutex *mutex)
{
  __tsan_release(mutex);
  __real_g_cond_wait(cond, mutex);
  __tsan_acquire(mutex);
}

gboolean
__wrap_g_cond_wait_until(GCond *cond, GMutex *mutex, gint64 time)
{
  __tsan_release(mutex);
  gboolean was_signalled = __real_g_cond_wait_until(cond, mutex, time);
  __tsan_acquire(mutex);
  return was_signalled;
}

void
__wrap_g_async_queue_push(GAsyncQueue *queue, gpointer item)
{
  __tsan_release(item);
  __real_g_async_queue_push(queue, item);
}

gpointer
__wrap_g_async_queue_pop(GAsyncQueue *queue)
{
  gpointer item = __real_g_async_queue_pop(queue);

  __tsan_acquire(item);
  return item;
}

static _Thread_local GDestroyNotify clear_box;

static void
acquire_and_clear(gpointer box)
{
  __tsan_acquire(box);
  clear_box(box);
}

void
__wrap_g_atomic_rc_box_release_full(gpointer box, GDestroyNotify clear)
{
  clear_box = clear;
  __tsan_release(box);
  __real_g_atomic_rc_box_release_full(box, acquire_and_clear);
}
/* NOLINTEND */
