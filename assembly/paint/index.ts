// The pixel kernels. Whatever this file exports is a kernel of all three builds.
export {};
