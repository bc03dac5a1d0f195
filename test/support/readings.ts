import { readFileSync } from 'node:fs';
import { NO_MASK } from '../../src/shared/secrets/mask';
import { Look } from '../../src/sandbox/snapshot/look';
import { treeOf } from '../../src/sandbox/snapshot/tree';

export const lookAt = (reading: any, mask = NO_MASK) =>
  new Look(treeOf(reading).roots, [reading], mask);

/** The `Look`s that scripts/record-readings.mjs recorded for a page in test/fixtures/readings. */
export const recorded = (name: string): Look[] =>
  JSON.parse(readFileSync(`test/fixtures/readings/${name}.json`, 'utf8')).map((reading) =>
    lookAt(reading),
  );
