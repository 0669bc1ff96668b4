// What a problem can tell beyond its loss, best fit and descent. It is fetched when first asked for.
export { fitsByDegree } from './best/degrees.js';
export { obstacleOf, outputErrorsOf, statisticsOf } from './best/statistics.js';
export { basins, minima } from './descent/basins.js';
export { diagnose } from './descent/diagnosis.js';
