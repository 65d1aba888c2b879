/* The buffers that a workload asks for. */
#pragma once

#include "cs-case.h"
#include "cs-contents.h"

/* This many words after each output must still be poison when the work is done. */
#define CS_GUARD_WORDS 64

/* Inputs are filled in pieces, between which the work can be stopped. */
#define CS_FILL_WORDS ((guint64)4 << 20)

/* Of inputs, and again of outputs. */
#define CS_MAX_BUFFERS 4

typedef enum {
  CS_PLACE_DEVICE,
  CS_PLACE_PINNED,
  CS_PLACE_WRITE_COMBINED, /* pinned too, and not cached by the CPU */
  CS_PLACE_PAGEABLE,       /* begins on a page, so that it can be registered in pieces */
  CS_N_PLACES,
} CsPlace;

typedef struct {
  CsPlace place;
  guint64 words;
  CsContents contents; /* what an input is filled with, or what an output must hold afterwards */
  gpointer data;       /* set by the pool, which owns it */
} CsBuffer;

/* Entries without contents are unused. */
typedef struct {
  CsBuffer in[CS_MAX_BUFFERS];
  CsBuffer out[CS_MAX_BUFFERS];
  /* What the workload will allocate or lock itself, which counts towards the limits too. */
  guint64 own_device_bytes;
  guint64 own_host_bytes;
} CsBuffers;

static inline gboolean
cs_buffer_is_used(const CsBuffer *buffer)
{
  return buffer->contents.generate != NULL;
}

static inline gsize
cs_buffer_bytes(const CsBuffer *buffer)
{
  return buffer->words * sizeof(guint32);
}

static inline CsPlace
cs_host_place(const CsCase *key)
{
  return key->memory == CS_MEMORY_PINNED ? CS_PLACE_PINNED : CS_PLACE_PAGEABLE;
}
