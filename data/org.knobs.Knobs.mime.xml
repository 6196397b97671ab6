<?xml version="1.0" encoding="UTF-8"?>
<!--
  A desktop opens a file with a program for its own type, or else for the nearest type that it is a kind of. Knobs is
  named only two steps away, so the text editor, at one step, stays the default. Any other claim on a name outweighs these.
-->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-knobs-config">
    <comment>Config file</comment>
    <sub-class-of type="text/plain"/>
    <sub-class-of type="application/x-knobs-settings"/>
    <generic-icon name="text-x-generic"/>
    <glob pattern="*.ini" weight="20"/>
    <glob pattern="*.conf" weight="20"/>
    <glob pattern="*.cfg" weight="20"/>
    <glob pattern="*.jsonc" weight="20"/>
    <glob pattern="*.env" weight="20"/>
  </mime-type>
  <mime-type type="application/x-knobs-settings">
    <comment>Settings</comment>
    <sub-class-of type="application/x-knobs"/>
  </mime-type>
  <mime-type type="application/x-knobs">
    <comment>File that Knobs can open</comment>
  </mime-type>
</mime-info>
