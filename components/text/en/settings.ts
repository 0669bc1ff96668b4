/** Mistakes in an element's attributes. */
export const settingsText = {
  'bad-number': '{name}="{value}" is not allowed: give a number, such as 0.5.',
  'bad-positive': '{name}="{value}" is not allowed: give a number above 0.',
  'bad-whole': '{name}="{value}" is not allowed: give a whole number from {least} to {most}.',
  'bad-choice': '{name}="{value}" is not allowed: choose from {allowed}.',
  'bad-name': '{name}="{value}" is not allowed: choose from {allowed}, or write a formula.',
  'bad-camera':
    '{name}="{value}" is not allowed: give a turn and an elevation from 0 to 90, in degrees, such as "-25 30".',
  'bad-range':
    '{name}="{value}" is not allowed: give two numbers, the lower first, such as "0 10".',
  'bad-slice':
    '{name}="{value}" is not allowed: give w, b, gradient or a direction such as "1,-2.5".',
  'bad-axes':
    '{name}="{value}" is not allowed: name two different parameters, such as "w1 w2", or give path.',
  'bad-colormap':
    '{name}="{value}" is not allowed: choose from default, viridis, magma and gray, or give two or more colours.',
  'bad-levels': '{name}="{value}" is not allowed: give a count or a list of losses, up to 100.',
  'bad-negative': '{name}="{value}" is not allowed: give a number that is 0 or more.',
  'bad-share': '{name}="{value}" is not allowed: give a share, such as "30%" or 0.3.',
  'bad-columns':
    '{name}="{value}" is not allowed: give names or positions with commas between, such as "size, bedrooms".',
  'bad-line':
    '{name}="{value}" is not allowed: give a number for each parameter, such as "1,0.5" or "w:1 b:0.5".',
  'bad-path':
    '{name}="{value}" is not allowed: give a finite start and then each step, with a number for each parameter, such as "0,0 0.6,0.05".',
  'path-too-long': 'path has more than the limit of {limit} steps.',
  'bad-marks':
    '{name}="{value}" is not allowed: give labels with a number for each parameter, such as "A:1,0 B:1,1".',
  'bad-parameters':
    '{name}="{value}" is not allowed: name each parameter once, with any start after a colon, such as "a:2 k:0.1 c".',
  'bad-symbols':
    '{name}="{value}" is not allowed: give each name once with its symbol, such as "w:φ₁ b:φ₀ loss:RSS".',
  'no-parameter': '{name} names “{parameter}”, but the model’s parameters are {allowed}.',
  'parameter-count': '{name} must give one number for each of {allowed}, but gives {count}.',
  'two-sources': '{first} and {second} are both set. Keep one of them.',
  'test-takes-all':
    'test holds out every point ({count} of {count}), which leaves none to fit. Give a smaller share, or more points.',
  'test-data-shape':
    'Each row of test-data must have {count} numbers, with y last, as the points do.',
  'generate-undefined':
    'generate="{formula}" has no value at x = {x}. Change the formula or generate-range.',
  'generate-not-chance':
    'For a logistic model, generate is the chance that y is 1, but "{formula}" is not from 0 to 1 at x = {x}. Try sigmoid(2*x-6).',
  'noise-on-labels':
    'noise cannot be added to the labels of a logistic model. Use generate, which draws them at random.',
  'noise-rounded-away': 'The noise changed no point, since y keeps the decimals that it has.',
  'bad-data':
    'data cannot be read at "{value}": give rows of finite numbers, all of one length, such as "1,1.5 2,3.5".',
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
