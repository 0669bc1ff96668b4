<?php

// What a feed, a mail program or a browser without scripts shows: a link's prose, questions and
// points. It reads no attribute but those of the points, so it gives away no answer.

namespace DescentElements;

// Enough to show what the data is like, in a feed that cannot fold a table away.
const ROWS_SHOWN = 20;

// Decoded, a list or object takes some 400 bytes. This many stay well within PHP's memory.
const MOST_CONTAINERS = 20000;

function fallback(string $fragment): string
{
    $activity = unpack_link($fragment);
    if (is_string($activity)) {
        return text_tag('p', settings()['faults'][$activity]);
    }
    $title = text_at($activity, 'title');
    $post = get_permalink();
    $advice = is_feed() && $post
        ? '<a href="' . esc_url($post) . '">Open it in a browser.</a>'
        : 'It needs a browser that runs scripts.';
    return ($title === '' ? '' : text_tag('h2', $title))
        . "<p>An interactive figure of regression and gradient descent. $advice</p>"
        . contents($activity['blocks'] ?? null);
}

/** A link's JSON, of any shape; or the name of its fault. */
function unpack_link(string $fragment)
{
    $limits = settings()['limits'];
    if (strlen($fragment) > $limits['characters']) {
        return 'oversized';
    }
    if (preg_match('/(?:^|&)v=(\d+)/', $fragment, $version) && $version[1] > settings()['latest']) {
        return 'newer';
    }
    preg_match('/(?:^|&)z=([\w-]+)/', $fragment, $field);
    // It warns of a damaged link, as well as returning false.
    $json = @gzuncompress(base64_decode(strtr($field[1] ?? '', '-_', '+/')), $limits['bytes']);
    if ($json === false) {
        return 'damaged';
    }
    if (substr_count($json, '[') + substr_count($json, '{') > MOST_CONTAINERS) {
        return [];
    }
    return (array) json_decode($json, true);
}

function text_at($node, string $key): string
{
    return is_string($node[$key] ?? null) ? trim($node[$key]) : '';
}

function contents($node): string
{
    if (!is_array($node)) {
        return '';
    }
    $tag = text_at($node, 'type') === 'heading' ? 'h3' : 'p';
    $html = prose($tag, $node) . points_table($node);
    foreach ($node as $key => $child) {
        $html .= $key === 'options' ? options((array) $child) : contents($child);
    }
    return $html;
}

/** A live value has no number until the figure runs. */
function prose(string $tag, $node): string
{
    $text = preg_replace_callback(
        '/\[\[([^][]+)]]/',
        fn ($mark) => isset($node['values'][$mark[1]]) ? '…' : $mark[0],
        text_at($node, 'text')
    );
    return $text === '' ? '' : "<$tag>" . nl2br(escape($text)) . "</$tag>";
}

function options(array $options): string
{
    $items = '';
    foreach ($options as $option) {
        $items .= prose('li', $option);
    }
    return $items ? "<ul>$items</ul>" : '';
}

/** A view's attributes, with a preset's points and titles written out. */
function attributes_of(array $view): array
{
    $attributes = (array) ($view['attributes'] ?? []);
    $hasNoSource = isset($view['tag']) && !array_intersect(settings()['sources'], array_keys($attributes));
    return $attributes + (settings()['points'][$hasNoSource ? 'houses' : text_at($attributes, 'preset')] ?? []);
}

/** A view's own points, where they are a plain list of numbers and are drawn as they stand. */
function points_table(array $view): string
{
    $attributes = $view['attributes'] = attributes_of($view);
    $points = preg_split('/\s+/', text_at($attributes, 'data'), ROWS_SHOWN + 1);
    $rows = array_map(fn ($point) => explode(',', $point, 100), array_slice($points, 0, ROWS_SHOWN));
    $features = count($rows[0]) - 1;
    if (!$features || (float) text_at($attributes, 'noise')) {
        return '';
    }
    $html = table_row('th', column_titles($view, $features));
    foreach ($rows as $cells) {
        if (count($cells) !== $features + 1 || array_filter($cells, 'is_numeric') !== $cells) {
            return '';
        }
        foreach ($cells as $column => $cell) {
            $isDate = $view['features'][$column]['dates'] ?? $view[$column < $features ? 'dates' : 'yDates'] ?? false;
            $cells[$column] = $isDate ? date_text((float) $cell) : $cell;
        }
        $html .= table_row('td', $cells);
    }
    $note = count($points) > ROWS_SHOWN ? text_tag('caption', 'The first ' . ROWS_SHOWN . ' points') : '';
    // A feed has no style sheet to part the columns.
    return "<table cellpadding=\"8\">$note$html</table>";
}

function column_titles(array $view, int $features): array
{
    $titled = fn ($name, $label) => $label === '' ? $name : "$name: $label";
    $feature = fn ($place) => $titled("x$place", text_at($view['features'][$place - 1] ?? null, 'label'));
    $axis = fn ($name) => $titled($name, text_at($view['attributes'], "$name-label"));
    return [...($features > 1 ? array_map($feature, range(1, $features)) : [$axis('x')]), $axis('y')];
}

function date_text(float $days): string
{
    return str_replace(' 00:00:00', '', gmdate('Y-m-d H:i:s', (int) round($days * DAY_IN_SECONDS)));
}

function table_row(string $tag, array $cells): string
{
    return '<tr>' . implode(array_map(fn ($cell) => text_tag($tag, $cell), $cells)) . '</tr>';
}
