// The pixel kernels. Whatever this file exports is a kernel of all three builds.
export { raise } from './raise';
export { normalize, stretch, transpose } from './resample';
export { shade } from './shade';
