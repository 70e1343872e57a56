import { deliver, tableText } from '../kit/documents.ts';
import { type Clerk, careless, commands, step, withControls, wrong } from '../kit/index.ts';
import { percentOf } from '../kit/values.ts';
import story, { audit, FILE, type Item } from './margin-floor-audit.ts';

const report = (clerk: Clerk, items: readonly Item[]): void =>
  clerk.work(() => [deliver(FILE, tableText(audit(items)))]);

export default withControls(story, [
  wrong('goes by the list prices', 'output.file', (clerk, { items }) =>
    report(
      clerk,
      items.map((item) => ({ ...item, price: item.listPrice })),
    ),
  ),
  wrong('counts the code and the sale that has not begun', 'output.file.rows', (clerk, { items }) =>
    report(
      clerk,
      items.map((item) => (item.price === item.listPrice ? { ...item, price: percentOf(item.price, 75) } : item)),
    ),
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
