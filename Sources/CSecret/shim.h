// libsecret, with functions for the variadics that Swift cannot see. A password is known by its application and its id.
#pragma once

#include <libsecret/secret.h>

static inline const SecretSchema *knobs_secret_schema(void) {
  static const SecretSchema schema = {
      "org.knobs.Password",
      SECRET_SCHEMA_NONE,
      {{"application", SECRET_SCHEMA_ATTRIBUTE_STRING}, {"id", SECRET_SCHEMA_ATTRIBUTE_STRING}},
  };
  return &schema;
}

static inline void knobs_secret_store(const char *application, const char *id, const char *label, const char *password,
                                      GError **error) {
  secret_password_store_sync(knobs_secret_schema(), SECRET_COLLECTION_DEFAULT, label, password, NULL, error,
                             "application", application, "id", id, NULL);
}

static inline GList *knobs_secret_search(const char *application, const char *id, gboolean unlocks,
                                         GCancellable *cancellable, GError **error) {
  SecretSearchFlags flags = SECRET_SEARCH_ALL | (unlocks ? SECRET_SEARCH_UNLOCK : 0);
  return secret_password_search_sync(knobs_secret_schema(), flags, cancellable, error, "application", application, "id",
                                     id, NULL);
}

static inline void knobs_secret_clear(const char *application, const char *id, GError **error) {
  secret_password_clear_sync(knobs_secret_schema(), NULL, error, "application", application, "id", id, NULL);
}
