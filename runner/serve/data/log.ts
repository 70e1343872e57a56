import { ftruncateSync, readFileSync, writeSync } from 'node:fs';
import { sha256 } from '../../../server/engine/hash.ts';
import { withFile, writeWhole } from '../../system/files.ts';

const SUM_LENGTH = 16;

/** Each sum covers the one before, so a line that is missing or out of place shows too. */
const sumOf = (previous: string, json: string): string => sha256(previous + json).slice(0, SUM_LENGTH);

function lineFor(previous: string, record: unknown): Buffer {
  const json = JSON.stringify(record);
  return Buffer.from(`${sumOf(previous, json)} ${json}\n`);
}

function isSound(previous: string, line: string): boolean {
  return line.startsWith(`${sumOf(previous, line.slice(SUM_LENGTH + 1))} `);
}

/** A file of JSON records that only grows. Each is a line, after its checksum. */
export class Log<T> {
  #size: number;
  #sum: string;

  private constructor(
    readonly path: string,
    size: number,
    sum: string,
  ) {
    this.#size = size;
    this.#sum = sum;
  }

  static create<T>(path: string, first: T): Log<T> {
    const line = lineFor('', first);
    writeWhole(path, line, { durable: true });
    return new Log(path, line.length, line.toString('utf8', 0, SUM_LENGTH));
  }

  /** Changes nothing. `torn` says that the last record was never finished, and so never acknowledged. */
  static read<T>(path: string): { log: Log<T>; records: T[]; torn: boolean } {
    const bytes = readFileSync(path);
    const records: T[] = [];
    const damaged = (): Error => new Error(`line ${records.length + 1} does not match its checksum`);
    let [size, sum] = [0, ''];
    for (let end = bytes.indexOf('\n'); end >= 0; end = bytes.indexOf('\n', size)) {
      const line = bytes.toString('utf8', size, end);
      if (!isSound(sum, line)) throw damaged();
      records.push(JSON.parse(line.slice(SUM_LENGTH + 1)));
      [size, sum] = [end + 1, line.slice(0, SUM_LENGTH)];
    }
    const torn = size < bytes.length;
    // A whole record that ends in something other than a line break was not cut short.
    if (torn && bytes.at(-1) !== 0 && isSound(sum, bytes.toString('utf8', size, bytes.length - 1))) throw damaged();
    return { log: new Log<T>(path, size, sum), records, torn };
  }

  /** Drops whatever follows the last whole record. */
  trim(): void {
    withFile(this.path, 'r+', (descriptor) => ftruncateSync(descriptor, this.#size));
  }

  /** Returns once the disk has the record. If it throws, the log is as it was. */
  append(record: T): void {
    const line = lineFor(this.#sum, record);
    try {
      withFile(this.path, 'r+', (descriptor) => {
        // In case that the trim after an earlier failure failed too.
        ftruncateSync(descriptor, this.#size);
        for (let done = 0; done < line.length; )
          done += writeSync(descriptor, line, done, line.length - done, this.#size + done);
      });
    } catch (error) {
      this.trim();
      throw error;
    }
    this.#size += line.length;
    this.#sum = line.toString('utf8', 0, SUM_LENGTH);
  }
}
