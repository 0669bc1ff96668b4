// The block in the editor: the live figure, and under it the choice of a link or a preset.
const { blockEditor, blocks, components, element } = window.wp;
const { createElement: h } = element;
const { presets, scripts } = window.descentElementsEditor;

const loaded = new WeakSet();

/** The editor may keep its blocks in an iframe, which has custom elements of its own. */
function loadScriptsFor(node) {
  const page = node?.ownerDocument;
  if (!page || loaded.has(page)) return;
  loaded.add(page);
  for (const src of scripts) {
    page.head.append(Object.assign(page.createElement('script'), { src, async: false }));
  }
}

function Choice({ attributes: { link, preset }, setAttributes }) {
  const options = Object.entries(presets).map(([value, { title }]) => ({ value, label: title }));
  return h(
    components.Placeholder,
    { icon: 'chart-line', label: 'Descent figure', isColumnLayout: true },
    h(components.TextControl, {
      label: 'Paste a link from the builder',
      value: link,
      onChange: (link) => setAttributes({ link, preset: '' }),
    }),
    h(components.SelectControl, {
      label: 'Or pick a preset',
      value: preset,
      options: [{ value: '', label: 'None' }, ...options],
      onChange: (preset) => setAttributes({ preset, link: '' }),
    }),
  );
}

function Edit(props) {
  const link = props.attributes.link.trim() || presets[props.attributes.preset]?.link;
  return h(
    'div',
    blockEditor.useBlockProps(),
    link && h('descent-activity', { link, key: link, ref: loadScriptsFor }),
    (!link || props.isSelected) && h(Choice, props),
  );
}

// The rest of its description comes from block.json, through the server.
blocks.registerBlockType('descent-elements/figure', { edit: Edit, save: () => null });
