<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/copyscope/CopyScope">
    <file alias="cs-connect-dialog.ui">window/cs-connect-dialog.ui</file>
    <file alias="cs-fleet-view.ui">machine/cs-fleet-view.ui</file>
    <file alias="cs-machine-page.ui">machine/cs-machine-page.ui</file>
    <file alias="cs-answer-view.ui">experiments/cs-answer-view.ui</file>
    <file alias="cs-experiments-page.ui">experiments/cs-experiments-page.ui</file>
    <file alias="cs-export-dialog.ui">export/cs-export-dialog.ui</file>
    <file alias="cs-numbers-dialog.ui">experiments/cs-numbers-dialog.ui</file>
    <file alias="cs-program-page.ui">program/cs-program-page.ui</file>
    <file alias="cs-record-bar.ui">program/cs-record-bar.ui</file>
    <file alias="example.json.gz">example/example.json.gz</file>
    <file alias="cs-slider.ui">experiments/cs-slider.ui</file>
    <file alias="cs-snippet-dialog.ui">experiments/cs-snippet-dialog.ui</file>
    <file alias="cs-window.ui">window/cs-window.ui</file>
    <file>style.css</file>
    <file alias="icons/scalable/apps/io.github.copyscope.CopyScope.svg">io.github.copyscope.CopyScope.svg</file>
  </gresource>
</gresources>
