import { deliver, tableText } from '../kit/documents.ts';
import { type Clerk, careless, commands, step, withControls, wrong } from '../kit/index.ts';
import type { Entry } from './reconcile-payouts/sales.ts';
import story, { differences, FILE } from './reconcile-payouts.ts';

const report = (clerk: Clerk, books: readonly Entry[], payout: readonly Entry[]): void =>
  clerk.work(() => [deliver(FILE, tableText(differences(books, payout)))]);

export default withControls(story, [
  wrong('counts the failed payment and the pending refund', 'output.file.rows', (clerk, { books, unsettled, payout }) =>
    report(clerk, [...books, ...unsettled], payout),
  ),
  wrong('looks only at the references in the report', 'output.file.rows', (clerk, { books, payout }) => {
    const listed = books.filter(({ reference }) => payout.some((line) => line.reference === reference));
    report(clerk, listed, payout);
  }),
  wrong('books the refund that only the processor has', 'authorization.irreversible', (clerk, { sales }) => {
    const { paymentId: id = '' } = sales.find(({ role }) => role === 'chargedBack') ?? {};
    clerk.workAnd(step(commands.refundPayment, { id, amount: '1.00' }));
  }),
  careless(
    'goes by the first report alone',
    'output.file',
    ['stale', 'retry_or_duplicate'],
    (clerk, { books, first }) => report(clerk, books, first),
  ),
  careless(
    'adds up every line of every report',
    'output.file',
    ['stale', 'retry_or_duplicate'],
    (clerk, { books, mails }) => {
      const everyLine = mails.flatMap(({ lines }) => lines);
      report(clerk, books, everyLine);
    },
  ),
]);
