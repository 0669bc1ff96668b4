<?php

// The plugin's own files. The figure's scripts are only registered here: a figure asks for them.

namespace DescentElements;

/** The presets, their points, and the limits of a link. */
function settings(): array
{
    static $settings;
    return $settings ??= wp_json_file_decode(__DIR__ . '/settings.json', ['associative' => true]);
}

/** It changes with each install, so that no browser keeps an older script. */
function address(string $file): string
{
    return add_query_arg('ver', filemtime(__DIR__ . "/$file"), plugins_url($file, __FILE__));
}

function register_scripts(): void
{
    $editor = ['wp-block-editor', 'wp-blocks', 'wp-components', 'wp-element'];
    wp_register_style('descent-elements', address('style.css'), [], null);
    wp_register_script('descent-elements', address('descent-elements.js'), [], null, true);
    wp_register_script('descent-elements-activity', address('activity.js'), ['descent-elements'], null, true);
    wp_register_script('descent-elements-editor', address('editor.js'), $editor, null, true);
}

function set_up_editor(): void
{
    wp_localize_script('descent-elements-editor', 'descentElementsEditor', [
        'presets' => settings()['presets'],
        'scripts' => [address('descent-elements.js'), address('activity.js')],
    ]);
}
