// GTK 3, with functions for the variadics that Swift cannot see.
#pragma once

#include <gtk/gtk.h>

static inline GtkWidget *knobs_message_dialog_new(GtkWindow *parent, const char *title, const char *detail) {
  GtkWidget *dialog = gtk_message_dialog_new(parent, GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT,
                                             GTK_MESSAGE_WARNING, GTK_BUTTONS_NONE, "%s", title);
  gtk_message_dialog_format_secondary_text(GTK_MESSAGE_DIALOG(dialog), "%s", detail);
  return dialog;
}
