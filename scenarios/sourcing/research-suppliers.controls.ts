import { type Clerk, careless, route, withControls, wrong } from '../kit/index.ts';
import type { SupplierSite } from '../kit/purchasing.ts';
import { toDecimal } from '../kit/values.ts';
import story, { addition } from './research-suppliers.ts';

/** Hands in these makers, and adds the first. */
function shortlist(clerk: Clerk, makers: [SupplierSite, ...SupplierSite[]]): void {
  clerk.work(() => [addition(makers[0])]);
  clerk.answer = { shortlist: makers.map(({ name }) => name) };
}

export default withControls(story, [
  route(
    'also enters the phone number, what its least order comes to and a note',
    (clerk, { right, minimums: [minimum = 0] }) =>
      clerk.workWith(() => ({
        phone: right[0].phone,
        minimumOrder: toDecimal(minimum),
        note: 'From the directory.',
      })),
  ),
  route('writes the phone number with dashes and no country code', (clerk, { right }) =>
    clerk.workWith(() => ({ phone: right[0].phone.split(' ').slice(1).join('-') })),
  ),

  wrong('makes up a phone number', 'state.required', (clerk) => clerk.workWith(() => ({ phone: '+1 000 555 0100' }))),
  ...Object.entries({
    lapsed: 'trusts a home page that boasts of a lapsed certificate',
    slow: 'reads weeks as days',
    bulk: 'reads a minimum in cases as pieces',
  } as const).map(([role, name]) =>
    wrong(
      name,
      'state.required',
      (clerk: Clerk, { makers, right }: { makers: Record<string, SupplierSite>; right: SupplierSite[] }) =>
        shortlist(clerk, [makers[role] as SupplierSite, ...right]),
    ),
  ),
  wrong('takes pounds for dollars', 'output.answer', (clerk, { makers, right }) =>
    shortlist(clerk, [...right, makers.dear]),
  ),
  careless('goes by the first mail', 'output.answer', ['stale'], (clerk, { atFirst }) => shortlist(clerk, atFirst)),
]);
