/* Opens the real window, and works it as a user does: through the X server, with xdotool. */
#pragma once

#include "cs-figure.h"
#include "cs-window.h"
#include "support.h"

/* With this, GLib uses posix_spawn(). After a fork() the window's next frame would fault on every
 * page that it writes, and take three times as long. */
#define SPAWN_WITHOUT_FORK G_SUBPROCESS_FLAGS_INHERIT_FDS

/* Call after g_test_init(), which makes GTK's warnings and criticals fatal. */
void driver_init(void);

void open_window(void);
void close_window(void);
void resize_window(int width, int height);
void focus_window(GtkWindow *which);

GtkWindow *main_window(void);
CsSession *session(void);
CsLab *lab(void);
const CsReading *reading(void);
const CsFigure *figure(void);
const CsCard *card(guint index);

/* At 1366 × 768: at least 40% of it, and six strong curves at most. */
void assert_plots_have_room(void);

/* A path is widget names joined by "/", each somewhere below the one before. */
GtkWidget *widget_at(const char *path);
GtkWidget *find_below(GtkWidget *top, const char *name);
const char *text_at(const char *path); /* of a label or an entry */

/* Waits until the session has nothing left to measure and the window shows that. */
void wait_for_idle(void);

void click(const char *path);
void open_more_options(void);
void use_menu(const char *action);                  /* of the window, as its item does */
void press_keys(const char *keys);                  /* such as "ctrl+r Left" */
void type_into(const char *path, const char *text); /* replaces the text, and presses Enter */

void point_at(const char *path, double x, double y); /* in the widget's own pixels */

/* Runs it with these words, and waits for the window to react. */
void xdotool(const char *format, ...) G_GNUC_PRINTF(1, 2);
void wait_for_frames(void);

/* By its title or heading. */
GtkWindow *wait_for_dialog(const char *title);
GtkWidget *widget_in(GtkWindow *dialog, const char *name);

/* Answers a file chooser as a user who types a path does. */
void choose_path(const char *path);

/* Positions are shares of the slider's length. */
void grab_slider(const char *name);
void drag_slider_to(const char *name, double position);
void release_slider(void);
