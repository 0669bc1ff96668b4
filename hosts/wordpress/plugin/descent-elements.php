<?php

/**
 * Plugin Name: Descent Elements
 * Description: Interactive figures of regression and gradient descent, as a block and the [descent] shortcode.
 * Version: {version}
 * Requires at least: 6.1
 * Requires PHP: 7.4
 * License: MIT
 * Update URI: false
 */

namespace DescentElements;

defined('ABSPATH') || exit;

require_once __DIR__ . '/scripts.php';
require_once __DIR__ . '/figure.php';
require_once __DIR__ . '/fallback.php';

add_action('init', function () {
    register_scripts();
    register_block_type(__DIR__, [
        'render_callback' => fn ($attributes) => figure($attributes, get_block_wrapper_attributes()),
    ]);
    add_shortcode('descent', fn ($attributes) => figure((array) $attributes, 'class="descent-elements"'));
});

add_action('enqueue_block_editor_assets', __NAMESPACE__ . '\set_up_editor');
