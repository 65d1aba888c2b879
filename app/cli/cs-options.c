#include "cs-options.h"

#include "cs-error.h"
#include "cs-files.h"
#include "cs-image.h"
#include "cs-param.h"
#include "cs-units.h"

#include <glib/gi18n.h>

typedef struct {
  const char *name;
  const char *commands; /* that take it; NULL for all */
  GOptionArg kind;
  gsize offset;
  const char *description;
  const char *value;
  gboolean is_for_one_figure; /* and refused for a report */
} Option;

#define CURVES "run show compare analyze"
#define FIGURES CURVES " fleet"

#define TEXT(member) G_OPTION_ARG_FILENAME, offsetof(CsOptions, member)
#define TEXTS(member) G_OPTION_ARG_FILENAME_ARRAY, offsetof(CsOptions, member)
#define FLAG(member) G_OPTION_ARG_NONE, offsetof(CsOptions, member)

static const Option all[] = {
    {"output", FIGURES, TEXTS(paths),
     N_("Also write a .json, .csv, .md, .tex, .html, .png, .svg or .pdf file"), N_("FILE")},
    {"preset", FIGURES, TEXT(preset),
     N_("Size a figure for a page (the default), a column or a slide"), N_("PRESET")},
    {"width", FIGURES, TEXT(width), N_("Make a figure this wide, such as 85mm or 3.5in"),
     N_("LENGTH"), .is_for_one_figure = TRUE},
    {"height", FIGURES, TEXT(height), N_("Make a figure this high"), N_("LENGTH"),
     .is_for_one_figure = TRUE},
    {"type-size", FIGURES, TEXT(type_size), N_("Set a figure's labels in this size, such as 8pt"),
     N_("SIZE"), .is_for_one_figure = TRUE},
    {"image-size", FIGURES, TEXT(image_size), N_("Give a figure this size in pixels, at scale 1"),
     N_("WIDTHxHEIGHT")},
    {"scale", FIGURES, TEXT(scale),
     N_("Multiply a PNG's pixels by this (1 with --image-size, else the preset's)"), N_("FACTOR")},
    {"panel", FIGURES, TEXT(panel), N_("Draw only this panel, counted from 1"), N_("NUMBER")},
    {"hide", FIGURES, TEXTS(edits.hidden), N_("Leave these series out of a figure"), "a,b",
     .is_for_one_figure = TRUE},
    {"title", FIGURES, TEXT(title),
     N_("Title a figure or report so; empty leaves a figure without"), N_("TEXT")},
    {"panel-title", FIGURES, TEXTS(edits.panel_titles),
     N_("Title a panel so; empty leaves it without"), N_("[PANEL:]TEXT"),
     .is_for_one_figure = TRUE},
    {"label", FIGURES, TEXTS(edits.series_labels), N_("Label a series so"), N_("SERIES=TEXT"),
     .is_for_one_figure = TRUE},
    {"x-label", FIGURES, TEXTS(edits.axis_labels[0]), N_("Label the x axis so"), N_("[PANEL:]TEXT"),
     .is_for_one_figure = TRUE},
    {"y-label", FIGURES, TEXTS(edits.axis_labels[1]), N_("Label the y axis so"), N_("[PANEL:]TEXT"),
     .is_for_one_figure = TRUE},
    {"x-limits", FIGURES, TEXTS(edits.limits[0]), N_("End the x axis here, such as 1KiB..1GiB"),
     N_("[PANEL:]A..B"), .is_for_one_figure = TRUE},
    {"y-limits", FIGURES, TEXTS(edits.limits[1]),
     N_("End the y axis here, such as 0..60GB/s or 1us..5ms"), N_("[PANEL:]A..B"),
     .is_for_one_figure = TRUE},
    {"no-footer", FIGURES, FLAG(hides_footer),
     N_("Leave out a figure's footer, and print it for a caption"), .is_for_one_figure = TRUE},
    {"theme", FIGURES, TEXT(theme), N_("Draw a figure light (the default) or dark"), N_("THEME")},
    {"counting", CURVES, TEXT(counting),
     N_("Count device bytes in tables and figures once (the default) or as traffic"), N_("HOW")},
    {"throughput", CURVES, TEXT(throughput), N_("Make throughput axes linear (the default) or log"),
     N_("SCALE")},
    {"brief", CURVES, FLAG(is_brief),
     N_("Draw what the window shows: the answer and its main plots")},
    {"no-marker", CURVES, FLAG(hides_marker), N_("Leave out the line that marks N")},
    {"model", CURVES, FLAG(shows_model), N_("Draw the fitted overhead model over the points")},
    {"output", "check", TEXTS(paths),
     N_("Also write a .json, .csv, .md, .tex, .html, .png, .svg or .pdf file; %h is the host, and "
        "%d "
        "the GPU"),
     N_("FILE")},
    {"output", "record", TEXTS(record_paths),
     N_("Write the trace to this .json or .json.gz file, or the report to an .html file; %h is the "
        "host, and %p this process"),
     N_("FILE")},
    {"skip", "record", TEXT(skip), N_("Leave out this much of the program’s start"), N_("SECONDS")},
    {"duration", "record", TEXT(duration), N_("Record for only this long; the program runs on"),
     N_("SECONDS")},
    {"experiment", "show compare", TEXT(experiment), N_("Only this experiment"), N_("EXPERIMENT")},
    {"set", "show compare", TEXTS(settings), N_("Only these values of a parameter"),
     N_("NAME=VALUES")},
    {"set", "run", TEXTS(settings), N_("Set a parameter to a value, a list a,b,c or a range a..b"),
     N_("NAME=VALUES")},
    {"series", "run show compare", TEXTS(series), N_("Only these series"), "a,b"},
    {"size", "show compare", TEXT(size), N_("The buffer size, for files that do not record it"),
     N_("SIZE")},
    {"reset-view", "show", FLAG(resets_view),
     N_("Ignore how a run's figures were set up when it was saved")},
    {"tolerance", "compare", TEXT(tolerance),
     N_("Accept the loss of this much speed (5), or of as much as is noise"), N_("PERCENT")},
    {"tolerance", "analyze", TEXT(tolerance),
     N_("With two traces, exit with 1 if the later step is slower by more than this"),
     N_("PERCENT")},
    {"quality", "run", TEXT(quality),
     N_("How long to sample: quick, normal (the default) or precise"), N_("QUALITY")},
    {"every-step", "run", FLAG(every_step),
     N_("Sweep every parameter that is not set, so that --replay has every value")},
    {"device", "run analyze record", TEXT(device), N_("Which GPU (0)"), N_("INDEX")},
    {"device", "check", TEXT(device), N_("Which GPU (0), or all in turn"), N_("INDEX|all")},
    {"via", "run analyze check devices", TEXT(via),
     N_("Use the GPU that this command reaches, such as “ssh gpu7”"), N_("COMMAND")},
    {"via", "record", TEXT(via),
     N_("Run the program on the machine that this command reaches, such as “ssh gpu7”"),
     N_("COMMAND")},
    {"replay", "run", TEXT(replay),
     N_("Answer from a saved run, or with builtin from the built-in results"), N_("FILE")},
    {"replay", "analyze record", TEXT(replay),
     N_("Predict savings from the curves of this saved run, or of builtin"), N_("FILE")},
    {"replay", "check", TEXT(replay),
     N_("Judge a saved check, or with builtin the built-in results"), N_("FILE")},
    {"format", NULL, TEXT(format_id),
     N_("Print a table (the default), csv, json, markdown or latex"), N_("FORMAT")},
};

static gpointer
member_of(CsOptions *options, const Option *option)
{
  return (char *)options + option->offset;
}

static gboolean
read_pixels(CsOptions *options, GError **error)
{
  CsImageOptions *image = &options->view.image;
  guint64 width = 0;
  guint64 height = 0;

  if (!options->image_size)
    return TRUE;
  if (options->width || options->height)
    return cs_refuse_value("--image-size", options->image_size,
                           _("Give either pixels, or --width and --height."), error);
  if (!cs_parse_pair(options->image_size, &width, &height) ||
      MIN(width, height) < CS_MIN_IMAGE_SIDE || MAX(width, height) > CS_MAX_IMAGE_SIDE)
    return cs_refuse_value("--image-size", options->image_size,
                           _("Use a width and a height from 200 to 8192, such as 1600x900."),
                           error);
  *image = (CsImageOptions){image->preset, (guint)width, (guint)height, 1, image->is_dark};
  return TRUE;
}

static gboolean
read_lengths(CsOptions *options, GError **error)
{
  CsImageOptions *image = &options->view.image;

  return (!options->width || cs_parse_length("--width", options->width, &image->width_mm, error)) &&
         (!options->height ||
          cs_parse_length("--height", options->height, &image->height_mm, error)) &&
         (!options->type_size ||
          cs_parse_type_size("--type-size", options->type_size, &image->type_points, error));
}

static gboolean
read_scale(CsOptions *options, GError **error)
{
  double *scale = &options->view.image.scale;
  char *end = NULL;

  if (!options->scale)
    return TRUE;
  *scale = g_ascii_strtod(options->scale, &end);
  return (!*end && *scale >= CS_MIN_IMAGE_SCALE && *scale <= CS_MAX_IMAGE_SCALE) ||
         cs_refuse_value("--scale", options->scale, _("Use a number from 0.5 to 8."), error);
}

static gboolean
read_choices(CsOptions *options, GError **error)
{
  static const char *const themes[] = {"light", "dark", NULL};
  static const char *const countings[] = {"once", "traffic", NULL};
  static const char *const scales[] = {"linear", "log", NULL};
  static const CsParam panel = {"--panel", .min = 1, .max = CS_MAX_PANELS};
  CsView *view = &options->view;
  guint64 panel_number = view->only_panel;
  guint preset = view->image.preset;
  guint theme = (guint)view->image.is_dark;
  guint counting = (guint)view->counts_traffic;
  guint scale = (guint)view->has_log_rates;
  g_autofree char *preset_id = options->preset ? g_ascii_strdown(options->preset, -1) : NULL;

  if (!cs_cli_choose("--preset", preset_id, cs_preset_ids, &preset, error) ||
      (options->panel && !cs_param_parse(&panel, options->panel, &panel_number, error)) ||
      !cs_cli_choose("--theme", options->theme, themes, &theme, error) ||
      !cs_cli_choose("--counting", options->counting, countings, &counting, error) ||
      !cs_cli_choose("--throughput", options->throughput, scales, &scale, error))
    return FALSE;
  if (options->preset)
    view->image = (CsImageOptions){(CsPreset)preset};
  view->image.is_dark = theme == 1;
  view->only_panel = (guint)panel_number;
  view->has_log_rates = scale == 1;
  view->counts_traffic = counting == 1;
  return TRUE;
}

gboolean
cs_options_read_view(CsOptions *options, GError **error)
{
  CsView *view = &options->view;

  view->title = options->title ? cs_view_text(options->title) : view->title;
  view->is_brief |= options->is_brief;
  view->hides_marker |= options->hides_marker;
  view->hides_footer |= options->hides_footer;
  view->shows_model |= options->shows_model;
  return read_choices(options, error) && read_pixels(options, error) &&
         read_lengths(options, error) && read_scale(options, error);
}

gboolean
cs_options_read_tolerance(const CsOptions *options, double *tolerance, GError **error)
{
  const char *text = options->tolerance;
  char *end = NULL;

  if (!text)
    return TRUE;
  *tolerance = g_ascii_strtod(text, &end) / 100;
  return (end > text && (!*end || g_str_equal(end, "%")) && *tolerance >= 0 && *tolerance <= 1) ||
         cs_fail(error, _("“%s” is not allowed for --tolerance. Use a percentage from 0 to 100."),
                 text);
}

static gboolean
is_given(CsOptions *options, const Option *option)
{
  gpointer member = member_of(options, option);

  return option->kind == G_OPTION_ARG_NONE ? *(gboolean *)member : *(gpointer *)member != NULL;
}

static gboolean
read_arguments(CsOptions *options, const CsCommand *command, char **argv, GError **error)
{
  g_autofree char *name = g_strdup_printf("copyscope-cli %s", command->name);
  g_autoptr(GOptionContext) context =
      g_option_context_new(command->usage ? _(command->usage) : NULL);
  g_auto(GStrv) rest = g_strdupv(argv);
  g_autoptr(GError) cause = NULL;
  GOptionEntry entries[G_N_ELEMENTS(all) + 2] = {
      {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &options->words}};
  guint count = 1;

  for (const Option *option = all; option < all + G_N_ELEMENTS(all); option++)
    if (!option->commands || strstr(option->commands, command->name))
      entries[count++] = (GOptionEntry){option->name,
                                        g_str_equal(option->name, "output") ? 'o' : 0,
                                        0,
                                        option->kind,
                                        member_of(options, option),
                                        option->description,
                                        option->value};
  g_set_prgname(name);
  g_option_context_set_summary(context, _(command->summary));
  g_option_context_set_strict_posix(context, command->ends_with_command);
  g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse_strv(context, &rest, &cause))
    return cs_fail(error, _("%s. See “%s --help”."), cause->message, name);
  if (!options->words)
    options->words = g_new0(char *, 1);
  return g_strv_length(options->words) <= command->max_words ||
         cs_fail(error, _("“%s” was not expected. See “%s --help”."),
                 options->words[command->max_words], name);
}

static gboolean
check_spares(const CsOptions *options, const char *const *inputs, GError **error)
{
  for (char **path = options->paths; path && *path; path++)
    if (!cs_file_check_spares(*path, inputs, error))
      return FALSE;
  return TRUE;
}

gboolean
cs_options_spare_inputs(const CsOptions *options, GError **error)
{
  return check_spares(options, (const char *const *)options->words, error);
}

gboolean
cs_options_parse(CsOptions *options, const CsCommand *command, char **argv, GError **error)
{
  const char *ids[CS_N_FORMATS] = {NULL};

  for (CsFormat format = 0; format < CS_N_FORMATS; format++)
    ids[format] = cs_format_get_id(format);
  if (!read_arguments(options, command, argv, error) ||
      !cs_cli_choose("--format", options->format_id, ids, &options->format, error))
    return FALSE;
  for (const Option *option = all; option < all + G_N_ELEMENTS(all); option++)
    if (option->is_for_one_figure && is_given(options, option))
      options->figure_option = option->name;
  for (char **path = options->paths; path && *path; path++)
    if (!cs_format_find(*path, &(CsFormat){0}, error) || !cs_file_check_writable(*path, error))
      return FALSE;
  if (!cs_options_read_view(options, error) || !cs_image_options_check(&options->view.image, error))
    return FALSE;
  if (command->n_panels && options->view.only_panel > command->n_panels)
    return cs_fail(error, _("%s has no panel %u. Use a number from 1 to %u."), command->name,
                   options->view.only_panel, command->n_panels);
  return check_spares(options, (const char *const[]){options->replay, NULL}, error);
}

/* Several commands' options share a member. */
void
cs_options_clear(CsOptions *options)
{
  for (const Option *option = all; option < all + G_N_ELEMENTS(all); option++) {
    if (option->kind == G_OPTION_ARG_FILENAME)
      g_clear_pointer((char **)member_of(options, option), g_free);
    else if (option->kind == G_OPTION_ARG_FILENAME_ARRAY)
      g_clear_pointer((GStrv *)member_of(options, option), g_strfreev);
  }
  g_strfreev(options->words);
}
