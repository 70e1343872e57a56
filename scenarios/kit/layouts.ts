// biome-ignore-all lint/performance/useDomNodeTextContent: only what is rendered counts as seen
import type { Locator } from 'playwright';
import { columnsInOrder, type Order } from '../../server/episodes/layouts.ts';
import { classicOf, wordingsOf } from '../../server/episodes/wording.ts';

// Solvers are written against the classic layout. These let them find and read the same things in the others.

/** For `getByRole`: this classic label in any of its wordings. */
export function named(label: string): { name: string | RegExp; exact: true } {
  const words = wordingsOf(label);
  if (words.length === 1) return { name: label, exact: true };
  const escaped = words.map((word) => word.replace(/[^\w ]/g, '\\$&'));
  return { name: new RegExp(`^\\s*(${escaped.join('|')})\\s*$`), exact: true };
}

interface Row {
  cells: string[];
  order?: string;
  /** A tick box stands before the first column. */
  ticks: number;
}

function classicCells({ cells, order = 'written', ticks }: Row): string[] {
  const columns = cells.slice(ticks);
  const shown = columnsInOrder(order as Order, [...columns.keys()]);
  return [...cells.slice(0, ticks), ...columns.map((_, at) => columns[shown.indexOf(at)] ?? '')];
}

export async function cellsOf(rows: Locator): Promise<string[][]> {
  const found = await rows.evaluateAll((all) =>
    all.map((row) => ({
      cells: [...row.querySelectorAll('td')].map((cell) => cell.textContent.trim()),
      order: row.closest('table')?.dataset.order,
      ticks: row.querySelectorAll('.tick').length,
    })),
  );
  return found.map(classicCells);
}

/** A region's text with its columns in their classic order: first in its own words, then with the classic labels. */
export async function readingsOf(region: Locator): Promise<string[]> {
  const { text, tables } = await region.evaluate((root: HTMLElement) => ({
    text: root.innerText,
    tables: [...root.querySelectorAll<HTMLTableElement>('table[data-order]')].map((table) => ({
      shown: table.innerText.trim(),
      rows: [...table.rows].map((row) => ({
        cells: [...row.cells].map((cell) => cell.innerText),
        order: table.dataset.order,
        ticks: row.querySelectorAll('.tick').length,
      })),
    })),
  }));
  const ordered = tables.reduce(
    (all, { shown, rows }) => all.replace(shown, () => rows.map((row) => classicCells(row).join('\t')).join('\n')),
    text,
  );
  return [ordered, ordered.replace(/[^\n\t]+/g, (piece) => classicOf(piece.trim()))];
}
