// The window that launch times are compared with: a header bar, a sidebar and Knobs' first page, in plain C.
#include <gtk/gtk.h>

static GtkWidget *label(const char *text, const char *style) {
  GtkWidget *widget = gtk_label_new(text);
  gtk_label_set_xalign(GTK_LABEL(widget), 0);
  if (style) gtk_style_context_add_class(gtk_widget_get_style_context(widget), style);
  return widget;
}

static GtkWidget *header(void) {
  const char *icons[] = {"edit-find-symbolic", "edit-undo-symbolic", "edit-redo-symbolic"};
  GtkWidget *bar = gtk_header_bar_new();
  gtk_header_bar_set_title(GTK_HEADER_BAR(bar), "Preferences");
  gtk_header_bar_set_show_close_button(GTK_HEADER_BAR(bar), TRUE);
  for (guint i = 0; i < G_N_ELEMENTS(icons); i++)
    gtk_container_add(GTK_CONTAINER(bar), gtk_button_new_from_icon_name(icons[i], GTK_ICON_SIZE_BUTTON));
  gtk_header_bar_pack_end(GTK_HEADER_BAR(bar), gtk_button_new_from_icon_name("open-menu-symbolic", GTK_ICON_SIZE_BUTTON));
  return bar;
}

static GtkWidget *sidebar(void) {
  const char *pages[][2] = {{"Files", "folder-open-symbolic"}, {"Profile", "avatar-default-symbolic"},
                            {"Appearance", "applications-graphics-symbolic"}, {"Editing", "document-edit-symbolic"},
                            {"Server", "network-server-symbolic"}};
  GtkWidget *list = gtk_list_box_new();
  gtk_widget_set_size_request(list, 190, -1);
  for (guint i = 0; i < G_N_ELEMENTS(pages); i++) {
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 10);
    gtk_container_set_border_width(GTK_CONTAINER(row), 9);
    gtk_container_add(GTK_CONTAINER(row), gtk_image_new_from_icon_name(pages[i][1], GTK_ICON_SIZE_MENU));
    gtk_container_add(GTK_CONTAINER(row), label(pages[i][0], NULL));
    gtk_container_add(GTK_CONTAINER(list), row);
  }
  return list;
}

static GtkWidget *page(void) {
  GtkWidget *texts = gtk_box_new(GTK_ORIENTATION_VERTICAL, 1), *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_container_add(GTK_CONTAINER(texts), label("Open a Config File", NULL));
  gtk_container_add(GTK_CONTAINER(texts),
                    label("TOML, JSON, YAML or INI. You can also drop a file on this window", "dim-label"));
  gtk_box_pack_start(GTK_BOX(row), texts, TRUE, TRUE, 0);
  gtk_container_add(GTK_CONTAINER(row), gtk_button_new_with_label("Open…"));
  gtk_container_set_border_width(GTK_CONTAINER(row), 36);
  gtk_widget_set_valign(row, GTK_ALIGN_START);
  GtkWidget *scroller = gtk_scrolled_window_new(NULL, NULL), *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  gtk_container_add(GTK_CONTAINER(scroller), row);
  gtk_box_pack_start(GTK_BOX(column), scroller, TRUE, TRUE, 0);
  gtk_container_add(GTK_CONTAINER(column), label("~/.config/knobs/config.toml", "dim-label"));
  return column;
}

static void activate(GtkApplication *application) {
  GtkWidget *window = gtk_application_window_new(application), *body = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  gtk_window_set_default_size(GTK_WINDOW(window), 920, 660);
  gtk_window_set_titlebar(GTK_WINDOW(window), header());
  gtk_container_add(GTK_CONTAINER(body), sidebar());
  gtk_box_pack_start(GTK_BOX(body), page(), TRUE, TRUE, 0);
  gtk_container_add(GTK_CONTAINER(window), body);
  gtk_widget_show_all(window);
}

int main(void) {
  GtkApplication *application = gtk_application_new("org.knobs.Peer", G_APPLICATION_NON_UNIQUE);
  g_signal_connect(application, "activate", G_CALLBACK(activate), NULL);
  return g_application_run(G_APPLICATION(application), 0, NULL);
}
