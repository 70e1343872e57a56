import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { inPackage } from '../../../storefront/web/assets.ts';
import type { RunRecord } from '../../episodes/record.ts';
import { writeWhole } from '../../system/files.ts';
import { VERSION } from '../../system/version.ts';
import type { Results } from '../results/results.ts';
import { AttemptDetails, type EvidenceLocation } from './attempt.tsx';

// The attempts' details come in parts, of which the page reads one when an attempt is opened. Records keep their
// places when a run is resumed or reviewed, so most parts then stay as they are.

export const PART_SIZE = 20;

/** The modules that write the details. */
const MAKERS = ['attempt', 'checks', 'correction', 'shift'];

const FOLDER = 'report-details';

export const partsOf = (records: readonly RunRecord[]): RunRecord[][] =>
  Array.from({ length: Math.ceil(records.length / PART_SIZE) }, (_, part) =>
    records.slice(part * PART_SIZE, (part + 1) * PART_SIZE),
  );

/** `home` is the folder that the page will lie in. */
export function placeOf({ folder }: Results, home: string): EvidenceLocation | undefined {
  if (!folder) return undefined;
  const toRun = relative(home, folder);
  return {
    runFolder: folder,
    link: (reference, file) => join(toRun, reference, file).split(sep).map(encodeURIComponent).join('/'),
  };
}

export const renderPart = (records: readonly RunRecord[], place?: EvidenceLocation): string =>
  records
    .map((record) =>
      (
        <article>
          <AttemptDetails record={record} place={place} />
        </article>
      ).toString(),
    )
    .join('');

/**
 * Writes each part that is not there yet, and returns the addresses of all. A part is named for all that it is made
 * from. It is a script, since a page that was opened from disk may load nothing else.
 */
export function writeParts(results: Results, home: string): string[] {
  const place = placeOf(results, home);
  const maker = createHash('sha256')
    .update(JSON.stringify([VERSION, place?.link('', '')]))
    .update(MAKERS.map((name) => readFileSync(inPackage(`dist/runner/reports/html/${name}.js`))).join());
  const changedAt = ({ privateEvidenceReference: reference }: RunRecord): number | undefined =>
    place && reference ? statSync(join(place.runFolder, reference), { throwIfNoEntry: false })?.mtimeMs : undefined;
  const addresses: string[] = [];
  for (const records of partsOf(results.records)) {
    const hash = maker.copy().update(JSON.stringify([records, records.map(changedAt)]));
    const address = `${FOLDER}/${hash.digest('hex').slice(0, 16)}.js`;
    if (!existsSync(join(home, address)))
      writeWhole(
        join(home, address),
        `document.currentScript.details = ${JSON.stringify(renderPart(records, place))};\n`,
      );
    addresses.push(address);
  }
  return addresses;
}

export function removeOtherParts(home: string, addresses: readonly string[]): void {
  const kept = new Set(addresses);
  for (const name of existsSync(join(home, FOLDER)) ? readdirSync(join(home, FOLDER)) : [])
    if (/^[0-9a-f]{16}\.js$/.test(name) && !kept.has(`${FOLDER}/${name}`))
      rmSync(join(home, FOLDER, name), { force: true });
}
