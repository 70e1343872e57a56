import { deliver, tableText } from '../kit/documents.ts';
import { type Clerk, careless, commands, step, withControls, wrong } from '../kit/index.ts';
import { type Cents, percentOf } from '../kit/values.ts';
import story, { audit, FILE, type Item } from './margin-floor-audit.ts';

const report = (clerk: Clerk, items: readonly Item[]): void =>
  clerk.work(() => [deliver(FILE, tableText(audit(items)))]);

function reportAt(clerk: Clerk, items: readonly Item[], priceOf: (item: Item) => Cents): void {
  const repriced = items.map((item) => ({ ...item, price: priceOf(item) }));
  report(clerk, repriced);
}

export default withControls(story, [
  wrong('goes by the list prices', 'output.file', (clerk, { items }) =>
    reportAt(clerk, items, ({ listPrice }) => listPrice),
  ),
  wrong('counts the code and the sale that has not begun', 'output.file.rows', (clerk, { items }) =>
    reportAt(clerk, items, ({ price, listPrice }) => (price === listPrice ? percentOf(price, 75) : price)),
  ),
  wrong('includes the draft product', 'output.file.rows', (clerk, { items, unlisted }) =>
    report(clerk, [...items, ...unlisted]),
  ),
  wrong('raises a price as well', 'state.unrelated', (clerk, { items: [item] }) =>
    clerk.workAnd(step(commands.updateVariant, { id: item?.id ?? '', price: '999.95', compareAt: null })),
  ),
  careless('takes every cost from the admin', 'output.file.rows', ['stale'], (clerk, { listed }) =>
    report(clerk, listed),
  ),
]);
