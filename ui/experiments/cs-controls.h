/* The controls of a session's experiment, made from its descriptor.
 *
 * "axis-changed" (gboolean is_log) is emitted when the user chooses the throughput axes. */
#pragma once

#include "cs-session.h"

#include <gtk/gtk.h>

#define CS_TYPE_CONTROLS (cs_controls_get_type())
G_DECLARE_FINAL_TYPE(CsControls, cs_controls, CS, CONTROLS, GtkBox)

/* Called once. */
void cs_controls_set_session(CsControls *self, CsSession *session);

/* Acts as if the user had pressed them. */
void cs_controls_set_switches(CsControls *self, gboolean counts_traffic, gboolean has_log_rates);

/* Brief controls are those of the experiment alone. */
void cs_controls_set_brief(CsControls *self, gboolean is_brief);
