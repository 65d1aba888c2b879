/* Figures as the frames of a GIF or a video. An installed ffmpeg does the encoding. */
#pragma once

#include "cs-image.h"

#include <gio/gio.h>

/* ".gif" and ".mp4", ended by NULL. */
extern const char *const cs_animation_endings[];

/* Checks what can be known before there are frames: that there is an ffmpeg, and the path unless
 * that is NULL. */
gboolean cs_animation_check(const char *path, GError **error);

/* Of an array of CsFigure, as the kind of file that the path names. Any thread may call it, and
 * `cancellable` may be NULL. */
GBytes *cs_animation_render(const GPtrArray *figures, gboolean is_dark, guint frame_milliseconds,
                            const char *path, GCancellable *cancellable, GError **error);
