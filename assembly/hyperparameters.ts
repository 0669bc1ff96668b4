// The adaptive optimizers' fixed settings, which are PyTorch's defaults. The step table imports this file.

/** How much of Adam's average slope, and of its average square, a step keeps. */
export const BETA1 = 0.9;
export const BETA2 = 0.999;
/** How much of RMSProp's average square a step keeps. */
export const RHO = 0.99;
/** Added to a root, so that nothing is divided by zero. */
export const EPSILON = 1e-8;
export const ADAGRAD_EPSILON = 1e-10;
