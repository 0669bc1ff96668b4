import { need } from '../on-demand.js';

export const loadSearches = () => import('./index.js');

export const searches = () => need(loadSearches);
