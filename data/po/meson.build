i18n.gettext('knobs')
