/* The fake runtime's blocking and batched copies, and its registered memory. */
#include "fake-remedies.h"

#include "fake-private.h"

typedef struct {
  const void *data;
  gsize bytes;
} Registration;

static GSList *registrations;

static Registration *
find_registration(const void *data)
{
  for (GSList *link = registrations; link; link = link->next) {
    Registration *registration = link->data;

    if ((guintptr)data - (guintptr)registration->data < registration->bytes)
      return registration;
  }
  return NULL;
}

gboolean
fake_is_registered(const void *data, gsize bytes)
{
  const Registration *registration = find_registration(data);

  g_assert_true(!registration || find_registration((const char *)data + bytes - 1) == registration);
  return registration != NULL;
}

cudaError_t
cudaHostRegister(void *ptr, size_t size, unsigned int flags)
{
  FAKE_ENTER();
  if (find_registration(ptr) || fake_classify(ptr, size) != FAKE_PAGEABLE)
    return cudaErrorHostMemoryAlreadyRegistered;
  if (cs_fake.max_pinned_mib == 0)
    return cudaErrorNotSupported;
  if (size > (gsize)cs_fake.max_pinned_mib << 20)
    return cudaErrorMemoryAllocation;

  Registration registration = {ptr, size};
  registrations = g_slist_prepend(registrations, g_memdup2(&registration, sizeof registration));
  fake_counts.live_objects++;
  return cudaSuccess;
}

cudaError_t
cudaHostUnregister(void *ptr)
{
  g_autofree Registration *registration = find_registration(ptr);

  g_assert_true(registration && registration->data == ptr);
  fake_drain();
  registrations = g_slist_remove(registrations, registration);
  fake_counts.live_objects--;
  return cudaSuccess;
}

cudaError_t
cudaMemcpy(void *dst, const void *src, size_t count, enum cudaMemcpyKind kind)
{
  cudaError_t status = cudaMemcpyAsync(dst, src, count, kind, NULL);

  fake_drain();
  return status;
}

#if CUDART_VERSION >= 12080
/* NOLINTBEGIN(readability-non-const-parameter): CUDA's header fixes the signature. */
cudaError_t
#if CUDART_VERSION >= 13000
cudaMemcpyBatchAsync(void *const *dsts, const void *const *srcs, const size_t *sizes, size_t count,
                     struct cudaMemcpyAttributes *attrs, size_t *attrsIdxs, size_t numAttrs,
                     cudaStream_t stream)
#else
cudaMemcpyBatchAsync(void **dsts, void **srcs, size_t *sizes, size_t count,
                     struct cudaMemcpyAttributes *attrs, size_t *attrsIdxs, size_t numAttrs,
                     size_t *failIdx, cudaStream_t stream)
#endif
/* NOLINTEND(readability-non-const-parameter) */
{
  cudaError_t status = cudaSuccess;

  if (cs_fake.driver_version < 12080)
    return cudaErrorCallRequiresNewerDriver;
  if (!stream || numAttrs < 1 || numAttrs > count || attrsIdxs[0] != 0 ||
      attrs[0].srcAccessOrder == cudaMemcpySrcAccessOrderInvalid)
    return cudaErrorInvalidValue;

  /* Backwards, since a batch promises no order. */
  for (size_t i = count; i-- > 0 && status == cudaSuccess;) {
    gboolean is_to_device = fake_classify(dsts[i], sizes[i]) == FAKE_DEVICE;

    status =
        cudaMemcpyAsync(dsts[i], srcs[i], sizes[i],
                        is_to_device ? cudaMemcpyHostToDevice : cudaMemcpyDeviceToHost, stream);
  }
  return status;
}
#endif
