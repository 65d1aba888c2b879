/* The options of all commands. One that a command lacks, or that was not given, is NULL or 0. */
#pragma once

#include "cs-cli.h"
#include "cs-format.h"
#include "cs-output-edits.h"

typedef struct {
  GStrv words; /* the arguments that are no options; never NULL */
  CsFormat format;
  CsView view;
  const char *figure_option; /* the name of one that was given and that no report can follow */

  /* As typed. */
  char *format_id;
  GStrv paths;
  char *device;
  char *via;
  char *replay;
  char *experiment;
  GStrv settings;
  GStrv series;
  char *quality;
  gboolean every_step;
  char *size;
  char *tolerance;
  GStrv record_paths;
  char *skip;
  char *duration;
  gboolean resets_view;
  CsOutputEdits edits;
  char *title;
  char *preset;
  char *image_size;
  char *width;
  char *height;
  char *type_size;
  char *scale;
  char *panel;
  char *theme;
  char *counting;
  char *throughput;
  gboolean is_brief;
  gboolean hides_marker;
  gboolean hides_footer;
  gboolean shows_model;
} CsOptions;

/* Each is in a file of its own. Its texts are still to be translated. */
typedef struct {
  const char *name;
  CsExit (*run)(CsOptions *options);
  const char *help;  /* one line, among the other commands */
  const char *usage; /* what follows the options; may be NULL */
  const char *summary;
  guint max_words;
  guint n_panels;             /* of its figure, where that is always the same */
  gboolean ends_with_command; /* whose options are not ours */
} CsCommand;

/* `argv` begins with the command's name. Checks that each output has a known ending and a folder to
 * go in. Prints the help and exits for --help. */
gboolean cs_options_parse(CsOptions *options, const CsCommand *command, char **argv,
                          GError **error);

/* Changes in the view only what was typed, less the `edits`. */
gboolean cs_options_read_view(CsOptions *options, GError **error);

/* As a share. It is left alone if --tolerance was not given. */
gboolean cs_options_read_tolerance(const CsOptions *options, double *tolerance, GError **error);

/* Checks that no output would replace a file among the words. */
gboolean cs_options_spare_inputs(const CsOptions *options, GError **error);

void cs_options_clear(CsOptions *options);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CsOptions, cs_options_clear)
