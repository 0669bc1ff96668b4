/** The elements in the reference's order, each with the page that teaches it and an example. */
export const elements = {
  'fit-line': {
    guide: '[Models](models.md)',
    example: '<fit-line data="1,1.5 2,3.5 3,3.5 4,5.5" w="1" show="+squares" editable></fit-line>',
  },
  'loss-surface': {
    guide: '[The loss surface](surface.md)',
    example: '<loss-surface preset="outlier" loss="huber" view="3d"></loss-surface>',
  },
  'descent-player': {
    guide: '[Descent](descent.md#the-player)',
    example: '<descent-player optimizer="momentum" rate="0.02" show="+table"></descent-player>',
  },
  'descent-curve': {
    guide: '[Descent](descent.md#curves)',
    example: '<descent-curve against="rate" of="steps"></descent-curve>',
  },
  'descent-task': {
    guide: '[Tasks](tasks.md)',
    example: '<descent-task w="1" b="1" ask="loss" attempts="3">What is the loss?</descent-task>',
  },
  'descent-figure': {
    guide: '[Writing](writing.md#layout)',
    example: `<descent-figure>
  <fit-line></fit-line>
  <loss-surface></loss-surface>
  <figcaption>Four houses.</figcaption>
</descent-figure>`,
  },
  'descent-step': {
    guide: '[Writing](writing.md#steps)',
    example: `<descent-figure>
  <fit-line w="1"></fit-line>
  <descent-step><p>This line is too low.</p></descent-step>
  <descent-step set="b: 1"><p>Lift it.</p></descent-step>
</descent-figure>`,
  },
  'descent-value': {
    guide: '[Writing](writing.md#live-numbers)',
    example: `<fit-line id="houses" w="1"></fit-line>
<p>The loss is <descent-value for="houses" of="loss">1.25</descent-value>.</p>`,
  },
  'descent-note': {
    guide: '[Writing](writing.md#notes)',
    example: '<fit-line><descent-note at="2,3.5">Sold at auction</descent-note></fit-line>',
  },
};
