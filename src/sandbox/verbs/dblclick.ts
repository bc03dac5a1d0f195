import { clickVerb } from './click';

export const dblclick = clickVerb('dblclick', 2);
