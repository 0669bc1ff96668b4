<?php

// Usage, in WordPress's folder: php install-wordpress.php <database socket> <password>

[, $socket, $password] = $argv;
(new mysqli('localhost', 'wordpress', '', '', 0, $socket))->query('CREATE DATABASE wordpress');

define('WP_INSTALLING', true);
require 'wp-load.php';
require 'wp-admin/includes/upgrade.php';

add_filter('pre_wp_mail', '__return_false');
wp_install('Test', 'administrator', 'administrator@example.com', false, '', $password);
wp_insert_user(['user_login' => 'author', 'user_pass' => $password, 'role' => 'author']);
update_option('show_avatars', false);
update_option('default_pingback_flag', false);
