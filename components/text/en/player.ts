export const playerText = {
  play: 'Play',
  pause: 'Pause',
  'step-back': 'Step back',
  'step-forward': 'Step forward',
  rewind: 'Back to the start',
  step: 'step',
  'step-of': 'step {step} of {last}',
  'step-report': 'Step {step}: {values}.',
  speed: 'Playback speed: {speed}×',
  rate: 'learning rate',
  'type-rate': 'Type a number above 0.',
  'zigzag-mark': 'zigzags {rate}',
  'diverge-mark': 'diverges {rate}',
  optimizer: 'optimizer',
  scaling: 'scaling',
  'scaling-none': 'none',
  'scaling-center': 'centre x',
  'scaling-standardize': 'standardize x',
  'offer-scaling': 'Standardize x',
  'log-loss-axis': '{loss} (log scale)',
  'curve-description':
    'The loss at each step: {first} at the start and {final} after {last} steps.',
  'show-steps': 'The steps as a table',
  'steps-table': 'The steps of the run',
  'scaled-note': 'The table is in scaled units.',
  'scaled-column': 'scaled {name}',
  'update-title': 'From step {step} to the next:',
  'update-sgd': 'The gradient here is from this step’s batch alone, not the table’s.',
  'update-sequential':
    'The second gradient is taken after the first move, so it is not the table’s.',
  withheld: 'The run stays hidden until the question is answered.',
  'at-minimum': 'Already at a minimum: the gradient is zero, so a step changes nothing.',
  'no-steps': 'No steps were taken.',
  'converged-at-once': 'Converged in a single step.',
  converged: 'Converged in {steps} steps.',
  'converged-within': 'Converged within the {steps} steps.',
  'converged-zigzag':
    'Converged within {steps} steps, zigzagging across the valley; a lower rate would go straighter.',
  'diverged-limit':
    'Diverging: each step overshoots further, because the rate is above {limit}, so try one below that.',
  diverged: 'Diverging: each step overshoots further, so try a lower rate.',
  oscillating: 'Bouncing around a minimum without getting closer, so try a lower rate.',
  jittering:
    'Jittering around the minimum, as each step sees only some points; try a lower rate or a larger batch.',
  staggering:
    'Not there by step {steps}, as each step sees only some points, so try more steps or a larger batch.',
  zigzagging: 'Still zigzagging across the valley at step {steps}, so try a lower rate.',
  'valley-scale':
    'Not there by step {steps}: it is crawling along a long, narrow valley, which scaling x makes round.',
  valley:
    'Not there by step {steps}: it is crawling over nearly level ground, so try more steps or another optimizer.',
  slow: 'Not there by step {steps}, however small the steps look, so try a higher rate or more steps.',
  unfinished: 'Not there by step {steps}, so try more steps.',
  cornered:
    'Stuck on a corner of the loss, where neither parameter can lower it alone, so try another optimizer.',
  saddle: 'Stuck where the ground is level but is no minimum, so try another start.',
  singular:
    'Stopped at step {steps}: the curvature gives no Newton step here, so try another optimizer or start.',
  'left-formula':
    'Stopped at step {steps}: the formula is undefined beyond it, so try a lower rate or another start.',
  'no-minimum': 'This loss has no lowest point, so no rate or number of steps will converge.',
};
