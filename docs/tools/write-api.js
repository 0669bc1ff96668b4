import { writeFileSync } from 'node:fs';
import { path, reference } from './api.js';

writeFileSync(path, await reference());
