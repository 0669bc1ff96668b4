/** What an `import()` becomes in one file. Its promise carries the module too, so that `need` never waits. */
export const atOnce = (module) => Object.assign(Promise.resolve(module), { module });
