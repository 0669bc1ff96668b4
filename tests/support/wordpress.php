<?php
// Filters a post from standard input with WordPress's own code, which needs no database for that.
// Usage: php wordpress.php <WordPress folder> <administrator|author>
define('ABSPATH', $argv[1] . '/');
define('WPINC', 'wp-includes');

function get_option($name) {
    return $name === 'blog_charset' ? 'UTF-8' : false;
}
function _x($text) {
    return $text;
}
function __($text) {
    return $text;
}
function wp_allowed_protocols() {
    return ['http', 'https'];
}

foreach (['plugin', 'formatting', 'shortcodes', 'kses'] as $file) {
    require ABSPATH . WPINC . "/$file.php";
}

$post = stream_get_contents(STDIN);
if ($argv[2] === 'author') {
    $post = wp_kses_post($post);
}
echo wpautop(wptexturize($post));
