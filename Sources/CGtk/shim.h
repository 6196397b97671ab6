// GTK 3, with functions for the variadics that Swift cannot see.
#pragma once

#include <dlfcn.h>
#include <gtk/gtk.h>

#ifdef GDK_WINDOWING_X11
// Declared here, because gdkx.h would bring all of Xlib's names with it.
GType gdk_x11_window_get_type(void);
guint32 gdk_x11_get_server_time(GdkWindow *window);
#endif

static inline guint32 knobs_server_time(GdkWindow *window) {
#ifdef GDK_WINDOWING_X11
  if (G_TYPE_CHECK_INSTANCE_TYPE(window, gdk_x11_window_get_type())) return gdk_x11_get_server_time(window);
#endif
  return GDK_CURRENT_TIME;
}

// GDK answers a lost X server with _exit, which cuts off what other threads are writing. Xlib's own handler calls exit.
static inline void knobs_exit_when_display_is_lost(void) {
  void *(*set_handler)(void *) = dlsym(dlopen(NULL, RTLD_LAZY), "XSetIOErrorHandler");
  if (set_handler) set_handler(NULL);
}

static inline GtkWidget *knobs_message_dialog_new(GtkWindow *parent, const char *title, const char *detail) {
  GtkWidget *dialog = gtk_message_dialog_new(parent, GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT,
                                             GTK_MESSAGE_WARNING, GTK_BUTTONS_NONE, "%s", title);
  gtk_message_dialog_format_secondary_text(GTK_MESSAGE_DIALOG(dialog), "%s", detail);
  return dialog;
}

static inline void knobs_list_store_append_text(GtkListStore *store, const char *text) {
  gtk_list_store_insert_with_values(store, NULL, -1, 0, text, -1);
}

static inline void knobs_tree_store_set_text(GtkTreeStore *store, GtkTreeIter *row, const char *text) {
  gtk_tree_store_set(store, row, 0, text, -1);
}

static inline void knobs_tree_store_set_flag(GtkTreeStore *store, GtkTreeIter *row, gint column, gboolean flag) {
  gtk_tree_store_set(store, row, column, flag, -1);
}

static inline char *knobs_tree_model_text(GtkTreeModel *model, GtkTreeIter *row) {
  char *text = NULL;
  gtk_tree_model_get(model, row, 0, &text, -1);
  return text;
}

static inline gint knobs_spin_button_zero(GtkSpinButton *button, gdouble *value, gpointer data) {
  *value = 0;
  return TRUE;
}

static inline void knobs_spin_button_read_as_zero(GtkSpinButton *button) {
  g_signal_connect(button, "input", G_CALLBACK(knobs_spin_button_zero), NULL);
}
