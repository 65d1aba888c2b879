<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/copyscope/CopyScope">
    <file compressed="true">builtin.packed</file>
  </gresource>
</gresources>
