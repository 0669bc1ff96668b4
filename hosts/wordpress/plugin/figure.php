<?php

// The markup of a block or shortcode. What an Author supplies only ever becomes text, or the value of
// one attribute; the script then checks that link as the embed page does.

namespace DescentElements;

/** WordPress looks for shortcodes in what a block returns, so a bracket is escaped too. */
function escape(string $text): string
{
    return str_replace('[', '&#091;', htmlspecialchars($text, ENT_QUOTES | ENT_SUBSTITUTE, 'UTF-8'));
}

function text_tag(string $tag, string $text): string
{
    return "<$tag>" . escape($text) . "</$tag>";
}

/** The part of a link after its #, with the escapes of editors and mail programs undone. */
function fragment(string $link): string
{
    $parts = explode('#', rawurldecode(html_entity_decode(trim($link), ENT_QUOTES)), 2);
    return end($parts);
}

function figure(array $attributes, string $wrapperAttributes): string
{
    $presets = settings()['presets'];
    $preset = trim($attributes['preset'] ?? '');
    $link = trim($attributes['link'] ?? '') ?: $presets[$preset]['link'] ?? '';
    if (!$link) {
        $names = implode(', ', array_keys($presets));
        $cause = $preset === '' ? '' : "There is no preset “{$preset}”. ";
        $content = text_tag('p', "{$cause}This figure needs a link from the builder, or one of these presets: $names.");
    } else {
        $fragment = fragment($link);
        $content = fallback($fragment);
        if (!is_feed()) {
            wp_enqueue_style('descent-elements');
            wp_enqueue_script('descent-elements-activity');
            $content = '<descent-activity link="#' . escape($fragment) . "\">$content</descent-activity>";
        }
    }
    return "<div $wrapperAttributes>$content</div>";
}
