/** Mistakes in an element's attributes. */
export const settingsText = {
  'bad-number': '{name}="{value}" is not allowed: give a number, such as 0.5.',
  'bad-positive': '{name}="{value}" is not allowed: give a number above 0.',
  'bad-whole': '{name}="{value}" is not allowed: give a whole number from {least} to {most}.',
  'bad-choice': '{name}="{value}" is not allowed: choose from {allowed}.',
  'bad-name': '{name}="{value}" is not allowed: choose from {allowed}, or write a formula.',
  'bad-range':
    '{name}="{value}" is not allowed: give two numbers, the lower first, such as "0 10".',
  'bad-pair': '{name}="{value}" is not allowed: give w, then b, such as "1,0.5".',
  'bad-marks': '{name}="{value}" is not allowed: give labelled pairs, such as "A:1,0 B:1,1".',
  'bad-slice':
    '{name}="{value}" is not allowed: give w, b, gradient or a direction such as "1,-2.5".',
  'bad-levels': '{name}="{value}" is not allowed: give a count or a list of losses, up to 100.',
  'bad-data':
    'data cannot be read at "{value}": give pairs of finite numbers, such as "1,1.5 2,3.5".',
  'uneven-data': 'data has {x} values of x but {y} of y: give one of each per point.',
  'oversized-data': 'data has more than the limit of {limit} points.',
  'no-owner': '{name}="{id}" names no element of the right kind in this document or shadow root.',
  'link-loop': '{name}="{id}" leads round in a circle: one element must stand alone.',
  'follower-setting': 'This element follows "{id}", so set {name} on "{id}" instead.',
  'needs-data': 'A landscape has no points to draw: show it in a <loss-surface>.',
  'image-not-laid-out': 'An image can only be made of an element that is displayed in a page.',
  'image-too-large': 'The browser cannot make an image of this size: try a smaller scale.',
  unexpected: 'Something went wrong: {reason}',
};
