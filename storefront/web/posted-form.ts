import type { z } from 'zod';
import { invalid } from '../../server/engine/refusal.ts';
import { addDays, fromLocal, type Instant, toLocal } from '../../server/values/time.ts';
import { Mistyped, readAmount, readDate, readInteger, readPercent, readTime } from '../../server/values/typed.ts';

/** Reads a form's fields as a command's input, collecting every mistake so that all are shown at once. */
export class PostedForm {
  readonly mistakes: Record<string, string> = {};

  constructor(readonly data: FormData) {}

  text(name: string): string {
    const value = this.data.get(name);
    return typeof value === 'string' ? value : '';
  }

  /** Fields that the command takes as they were typed, under the same names. */
  texts<Name extends string>(...names: Name[]): Record<Name, string> {
    return Object.fromEntries(names.map((name) => [name, this.text(name)])) as Record<Name, string>;
  }

  /** A count of units, which is none where the field was left blank. */
  units(name: string): number {
    return this.optional('integer', name) ?? 0;
  }

  /** For a field whose options are the command's own; the command checks the value. */
  choice<T extends string>(name: string): T {
    return this.text(name) as T;
  }

  /** The id of the one record that a list or a picker must name. */
  chosen(name: string): string {
    if (this.text(name) === '') this.mistakes[name] = 'Choose one.';
    return this.text(name);
  }

  all<T extends string = string>(name: string): T[] {
    return this.data.getAll(name).filter((value) => typeof value === 'string') as T[];
  }

  has(name: string): boolean {
    return this.data.has(name);
  }

  commaList(name: string): string[] {
    return this.text(name)
      .split(',')
      .map((each) => each.trim())
      .filter(Boolean);
  }

  amount(name: string): string {
    return this.#read(name, readAmount) ?? '1';
  }

  integer(name: string): number {
    return this.#read(name, readInteger) ?? 1;
  }

  percent(name: string): number {
    return this.#read(name, readPercent) ?? 1;
  }

  date(name: string): string {
    return this.#read(name, readDate) ?? '2000-01-01';
  }

  /** Null where the field was left blank. */
  optional<R extends 'text' | 'amount' | 'integer' | 'percent'>(
    reader: R,
    name: string,
  ): ReturnType<PostedForm[R]> | null {
    return this.text(name).trim() === '' ? null : (this[reader](name) as ReturnType<PostedForm[R]>);
  }

  /**
   * From the fields `<name>` (a date) and `<name>Time`. While they still show `current` it is kept, seconds and all,
   * so that saving a form unchanged changes nothing.
   */
  instant(name: string, timeZone: string, current?: Instant | null): Instant | undefined {
    const [date, time] = [this.#read(name, readDate), this.#read(`${name}Time`, readTime)];
    if (!date || !time) return undefined;
    const shown = current && toLocal(current, timeZone);
    if (shown && shown.date === date && shown.time === time) return current;
    try {
      return time === '24:00' ? fromLocal(addDays(date, 1), '00:00', timeZone) : fromLocal(date, time, timeZone);
    } catch (error) {
      this.mistakes[`${name}Time`] = (error as RangeError).message;
      return undefined;
    }
  }

  /** The variants chosen in a picker with quantities. */
  lines(name: string): { variantId: string; quantity: number }[] {
    const typed = this.all(`${name}Quantity`);
    return this.all(name).map((variantId, index) => ({
      variantId,
      quantity: this.#read(name, () => readInteger(typed[index] ?? '')) ?? 1,
    }));
  }

  /** The rows ticked in a list, each with the version that the list showed. */
  selection(): { id: string; version: number }[] {
    return this.all('selected').map((value) => {
      const [id = '', version] = value.split(':');
      return { id, version: Number(version) };
    });
  }

  /** Refuses with every mistake so far, and with what the schema finds wrong with `input` besides. */
  check(schema: z.ZodType, input: unknown): void {
    const issues = (schema.safeParse(input).error?.issues ?? []).map(({ path, message }) => [path.join('.'), message]);
    const fields = { ...Object.fromEntries(issues), ...this.mistakes };
    if (Object.keys(fields).length > 0) throw invalid(fields);
  }

  #read<T>(name: string, reader: (typed: string) => T): T | undefined {
    try {
      return reader(this.text(name));
    } catch (error) {
      if (!(error instanceof Mistyped)) throw error;
      this.mistakes[name] = error.message;
      return undefined;
    }
  }
}
