<?xml version="1.0"?>
<ruleset name="descent-elements">
  <file>plugin</file>
  <arg name="extensions" value="php"/>
  <rule ref="PSR12"/>
  <rule ref="Generic.PHP.Syntax"/>
  <rule ref="Generic.CodeAnalysis.UnusedFunctionParameter"/>
</ruleset>
