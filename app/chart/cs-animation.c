#include "cs-animation.h"

#include "cs-error.h"
#include "cs-files.h"

#include <glib/gi18n.h>

/* Of a slide, which gives 1440 × 810 pixels. H.264 needs both to be even. */
#define SCALE 1.5

const char *const cs_animation_endings[] = {".gif", ".mp4", NULL};

/* A GIF needs a palette of its own to keep the colours, and players of video a usual rate. */
static const char *const filters[] = {
    "split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none",
    "fps=25,format=yuv420p",
};

gboolean
cs_animation_check(const char *path, GError **error)
{
  g_autofree char *ffmpeg = g_find_program_in_path("ffmpeg");

  if (!ffmpeg)
    return cs_fail(error, _("An animation needs ffmpeg, which was not found. Install it."));
  return !path || (cs_file_check_ending(path, cs_animation_endings, NULL, error) &&
                   cs_file_check_writable(path, error));
}

static GBytes *
render_frames(const GPtrArray *figures, gboolean is_dark, GCancellable *cancellable, GError **error)
{
  CsImageOptions options = {CS_PRESET_SLIDE, .scale = SCALE, .is_dark = is_dark};
  g_autoptr(GByteArray) frames = g_byte_array_new();

  for (guint i = 0; i < figures->len; i++) {
    g_autoptr(GBytes) png = g_cancellable_set_error_if_cancelled(cancellable, error)
                                ? NULL
                                : cs_image_render(figures->pdata[i], &options, CS_IMAGE_PNG, error);

    if (!png)
      return NULL;
    g_byte_array_append(frames, g_bytes_get_data(png, NULL), (guint)g_bytes_get_size(png));
  }
  return g_byte_array_free_to_bytes(g_steal_pointer(&frames));
}

static gboolean
encode(GBytes *frames, guint frame_milliseconds, const char *filter, const char *output,
       GError **error)
{
  g_autofree char *rate = g_strdup_printf("1000/%u", frame_milliseconds);
  g_autoptr(GSubprocess) ffmpeg =
      g_subprocess_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE, error,
                       "ffmpeg", "-loglevel", "error", "-f", "image2pipe", "-framerate", rate, "-i",
                       "-", "-vf", filter, "-y", output, NULL);
  g_autoptr(GBytes) said = NULL;

  if (!ffmpeg || !g_subprocess_communicate(ffmpeg, frames, NULL, NULL, &said, error))
    return FALSE;

  g_autofree char *cause = g_utf8_make_valid(
      g_bytes_get_size(said) ? g_bytes_get_data(said, NULL) : "", (gssize)g_bytes_get_size(said));
  return g_subprocess_get_successful(ffmpeg) ||
         cs_fail(error, _("ffmpeg failed. Try the other of .gif and .mp4. It said: %s"), cause);
}

GBytes *
cs_animation_render(const GPtrArray *figures, gboolean is_dark, guint frame_milliseconds,
                    const char *path, GCancellable *cancellable, GError **error)
{
  guint kind = 0;

  if (!cs_file_check_ending(path, cs_animation_endings, &kind, error))
    return NULL;

  g_autoptr(GBytes) frames = render_frames(figures, is_dark, cancellable, error);
  g_autofree char *name = g_strconcat("copyscope-XXXXXX", cs_animation_endings[kind], NULL);
  g_autoptr(GFileIOStream) stream = NULL;
  /* A video's index is written last, at a place that a pipe cannot go back to. */
  g_autoptr(GFile) file = frames ? g_file_new_tmp(name, &stream, error) : NULL;
  if (!file)
    return NULL;

  GBytes *bytes = encode(frames, frame_milliseconds, filters[kind], g_file_peek_path(file), error)
                      ? g_file_load_bytes(file, NULL, NULL, error)
                      : NULL;
  g_file_delete(file, NULL, NULL);
  return bytes;
}
