/* Random changes to a session, for the tests that show it survives them. */
#pragma once

#include "cs-session.h"

/* Makes one, from the test's seeded generator, and lets the main loop run for a moment. */
void storm_strike(CsSession *session);

/* Leaves the session measuring the first experiment on the first GPU, with nothing in its way. */
void storm_calm(CsSession *session);

/* Every point of an idle session is there, is its own case's, and is from the open source. */
void assert_whole_curves(CsSession *session);
