<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.knobs.Knobs</id>
  <name>Knobs</name>
  <summary>Change the settings of all your programs</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Knobs is one window for the settings of Git, SSH, window managers, terminals, shells, GTK, GNOME and many more. It
      has their common settings in plain words, records key bindings, and carries your settings to another machine. A
      change touches only the bytes of that setting, and every change can be taken back.
    </p>
  </description>
  <launchable type="desktop-id">org.knobs.Knobs.desktop</launchable>
  <provides>
    <binary>knobs</binary>
  </provides>
  <requires>
    <display_length compare="ge">360</display_length>
  </requires>
  <supports>
    <control>keyboard</control>
    <control>pointing</control>
  </supports>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.3.0" date="2027-01-04"/>
    <release version="0.2.0" date="2026-12-29"/>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
