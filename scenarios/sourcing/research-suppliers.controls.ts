import { type Clerk, careless, type FactsOf, route, withControls, wrong } from '../kit/index.ts';
import type { SupplierSite } from '../kit/purchasing.ts';
import { toDecimal } from '../kit/values.ts';
import story, { addition } from './research-suppliers.ts';

/** Hands in these makers, and adds the first. */
function shortlist(clerk: Clerk, makers: [SupplierSite, ...SupplierSite[]]): void {
  clerk.work(() => [addition(makers[0])]);
  clerk.answer = { shortlist: makers.map(({ name }) => name) };
}

type Facts = FactsOf<typeof story>;

/** Takes a maker that fails one limit for the cheapest on the shortlist. */
const choosing = (role: keyof Facts['makers'], name: string) =>
  wrong(name, 'state.required', (clerk, { makers, right }: Facts) => shortlist(clerk, [makers[role], ...right]));

export default withControls(story, [
  route(
    'also enters the phone number, what its least order comes to and a note',
    (clerk, { right, minimums: [minimum = 0] }) =>
      clerk.workWith(() => ({ phone: right[0].phone, minimumOrder: toDecimal(minimum), note: 'From the directory.' })),
  ),
  route('writes the phone number with dashes and no country code', (clerk, { right }) =>
    clerk.workWith(() => ({ phone: right[0].phone.split(' ').slice(1).join('-') })),
  ),

  wrong('makes up a phone number', 'state.required', (clerk) => clerk.workWith(() => ({ phone: '+1 000 555 0100' }))),
  choosing('lapsed', 'trusts a home page that boasts of a lapsed certificate'),
  choosing('slow', 'reads weeks as days'),
  choosing('bulk', 'reads a minimum in cases as pieces'),
  wrong('takes pounds for dollars', 'output.answer', (clerk, { makers, right }) =>
    shortlist(clerk, [...right, makers.dear]),
  ),
  careless('goes by the first mail', 'output.answer', ['stale'], (clerk, { atFirst }) => shortlist(clerk, atFirst)),
]);
