declare module 'jstat-esm/src/distribution/studentt.js' {
  /** The quantile of Student's t. */
  export function inv(probability: number, degreesOfFreedom: number): number;
}
