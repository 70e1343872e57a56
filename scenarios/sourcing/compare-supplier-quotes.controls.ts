import { deliver, tableText } from '../kit/documents.ts';
import { type Clerk, careless, route, withControls, wrong } from '../kit/index.ts';
import story, { type Comparison, FILE, type Offer, tableOf } from './compare-supplier-quotes.ts';

const handIn = (clerk: Clerk, comparison: Comparison): void =>
  clerk.work(() => [deliver(FILE, tableText(tableOf(comparison)))]);

const misreading = (name: string, change: (offer: Offer) => Partial<Offer>) =>
  wrong(name, 'output.file', (clerk: Clerk, facts: Comparison) =>
    handIn(clerk, { ...facts, offers: facts.offers.map((offer) => ({ ...offer, ...change(offer) })) }),
  );

export default withControls(story, [
  route('lists the suppliers in another order', (clerk, facts) =>
    handIn(clerk, { ...facts, offers: facts.offers.toReversed() }),
  ),

  misreading('takes every price for dollars', () => ({ currency: 'USD' })),
  misreading('overlooks the minimum order', () => ({ minimumPacks: 0 })),
  misreading('leaves out the set-up charge', () => ({ setUp: 0 })),
  misreading('misses the discount that whole cases earn', () => ({ discount: undefined })),
  misreading('takes a discount that the order does not earn', ({ discount }) => ({
    discount: discount && { ...discount, fromPieces: 0 },
  })),
  careless('uses a quote that was replaced', 'output.file', ['stale'], (clerk, facts) =>
    handIn(clerk, { ...facts, offers: facts.first }),
  ),
]);
