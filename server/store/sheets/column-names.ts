import { z } from 'zod';
import { caseless } from '../../values/text.ts';

/** For a file in a layout of its own: its name for a column, and a known layout's name for the same. Blank leaves it out. */
export const columnNames = z.record(z.string().max(200), z.string().max(200));
export type ColumnNames = z.output<typeof columnNames>;

export const headerKey = (name: string): string => caseless(name.trim());

/** Gives the name that a column is read by. */
export function renamer(names: ColumnNames = {}): (name: string) => string {
  const wanted = new Map(Object.entries(names).map(([own, known]) => [headerKey(own), known]));
  return (name) => wanted.get(headerKey(name)) ?? name;
}

/** From `Preis=Price`, as a flag or an address gives it. No known name holds an equals sign. */
export function splitNaming(text: string): [own: string, known: string] | undefined {
  const at = text.lastIndexOf('=');
  return at < 1 ? undefined : [text.slice(0, at), text.slice(at + 1).trim()];
}
