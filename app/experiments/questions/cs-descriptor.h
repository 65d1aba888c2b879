/* The pieces that the descriptors of experiments share. */
#pragma once

#include "cs-phrases.h"

#include <glib/gi18n.h>

#define CS_KI ((guint64)1 << 10)
#define CS_MI ((guint64)1 << 20)
#define CS_GI ((guint64)1 << 30)

/* A simpler or a current choice stands while it takes at most this many times the best's time. */
#define CS_NEAR_ENOUGH 1.05

/* clang-format off */

/* For a series on pinned memory whose time is mostly the CPU's, in making calls or packing. */
#define CS_CPU_BOUND .drift = 0.2

/* Threads in a one-dimensional block. Further members may follow the help. */
#define CS_BLOCK_SIZE_PARAM(...) { \
  .id = "block-size", .label = N_("Block size"), .initial = 256, .min = 32, .max = 1024, \
  .steps_per_octave = 2, .marks = {32, 128, 256, 1024}, .qualify = cs_describe_threads, \
  .help = __VA_ARGS__ \
}

/* The side of a square block. */
#define CS_SQUARE_BLOCK_PARAM { \
  .id = "block-size", .label = N_("Block size"), .help = N_("Threads along each side of a block"), \
  .initial = 16, .min = 1, .max = 32, .steps_per_octave = 16, .marks = {1, 4, 8, 16, 32}, \
  .saved_steps = {1, 2, 4, 8, 16, 32}, .is_side = TRUE, \
  .describe = cs_describe_square_block, .qualify = cs_describe_square_threads, \
}

/* The phases of every job that copies in, computes and copies out. */
#define CS_ROUND_TRIP_PARTS \
  {"h2d", N_("Both copies in")}, {"kernel", N_("Kernel")}, {"d2h", N_("Copy back")}

/* clang-format on */
