/* What the Your Program page shows, without its widgets: a trace, the one before it, and their
 * cost model from the lab's source. It also records a command, with the lab out of the way.
 *
 * Signals:
 *   "diagnosed" the findings are new
 *   "changed"   anything did */
#pragma once

#include "cs-lab.h"
#include "cs-program-view.h"

#define CS_TYPE_PROGRAM (cs_program_get_type())
G_DECLARE_FINAL_TYPE(CsProgram, cs_program, CS, PROGRAM, GObject)

typedef enum {
  CS_PROGRAM_RESTING,
  CS_PROGRAM_PREPARING, /* the curves are measured before the command starts */
  CS_PROGRAM_RECORDING,
  CS_PROGRAM_STOPPING,
} CsProgramState;

CsProgram *cs_program_new(CsLab *lab, const CsExperiment *const *experiments);

/* With `compares`, the trace that was shown becomes the one before. Its source files are looked for
 * from `home`, which may be NULL. Not while recording. */
void cs_program_show(CsProgram *self, CsProfile *profile, const char *home, gboolean compares);
void cs_program_forget_before(CsProgram *self);

/* NULL until a trace has been judged. It is valid until the next signal. */
CsProgramView *cs_program_get_view(CsProgram *self);

/* For whoever has changed that view. */
void cs_program_touch(CsProgram *self);

/* The path of a site's file, if that is on this machine; or NULL. */
char *cs_program_find_file(CsProgram *self, const char *file);

/* Whether a new view is on its way. */
gboolean cs_program_is_judging(CsProgram *self);

/* Whether a better cost model is on its way. */
gboolean cs_program_awaits_costs(CsProgram *self);

CsLab *cs_program_get_lab(CsProgram *self);

/* It runs on the machine of the lab's source. Recording the same command in the same folder again
 * compares the two. */
void cs_program_record(CsProgram *self, const char *command, const char *folder);
gboolean cs_program_has_recorded(CsProgram *self, const char *command, const char *folder);

/* Interrupts the command, and the second time kills it. */
void cs_program_stop(CsProgram *self);

CsProgramState cs_program_get_state(CsProgram *self);

/* Whether the last command has yet to do anything on a GPU. */
gboolean cs_program_awaits_copies(CsProgram *self);

/* Of the last recording, and NULL where there is none: the end of what it printed, and what went
 * wrong. */
const char *cs_program_get_output(CsProgram *self);
const char *cs_program_get_problem(CsProgram *self);

/* The last recorded trace as .json.gz, or NULL. It stays while another trace is shown. */
GBytes *cs_program_get_file(CsProgram *self);
gboolean cs_program_shows_file(CsProgram *self);
gboolean cs_program_has_unsaved(CsProgram *self);
void cs_program_mark_saved(CsProgram *self);
