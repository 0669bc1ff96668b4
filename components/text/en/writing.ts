export const writingText = {
  'quantity-unknown': 'In “{formula}”, “{name}” is not a quantity of this problem. Use {allowed}.',
  'quantity-needs-test': '“{name}” needs held-out points. Set test or test-data.',
  'quantity-needs-points': '“{name}” needs points, and a landscape has none.',
  'quantity-predict':
    'In “{formula}”, predict needs one value in brackets for each feature, {count} in all.',
  'value-needs-quantity': 'A value needs a quantity, as in of="loss".',
  'value-no-figure': 'There is no figure in this document or shadow root for a value to follow.',
  'value-not-settable':
    '“{formula}” cannot be set. scrub takes a parameter, rate, step, lambda or degree.',
  'value-withheld': 'hidden until the question is answered',
  'set-syntax': 'In a step, “{text}” is not of the form “name: value” or “id.name: value”.',
  'set-no-element': 'A step sets “{name}”, but the figure has no element with the id “{id}”.',
  'set-no-attribute': 'A step sets “{name}”, which is no attribute that a step can set here.',
  'figure-steps': 'Steps',
  'figure-back': 'Back',
  'figure-next': 'Next',
  'figure-position': 'Step {step} of {count}.',
  'note-bad-place': 'at="{value}" is not a place in the plot. Write x and y, as in "2,3.5".',
  'note-needs-place': 'A note needs a place, as in at="2,3.5".',
};
