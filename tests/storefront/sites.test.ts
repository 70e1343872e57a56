import { expect, test } from 'vitest';
import { find, rows } from '../../server/engine/table.ts';
import { seedStore } from '../../server/store/seed/seed-store.ts';
import { addFreight } from '../server/freight-store.ts';
import { SMALL } from '../server/small-store.ts';
import { openVisitor } from './visitor.ts';

const state = addFreight(SMALL);
const SEARCH = { origin: 'Porto', destination: 'Columbus', pallets: '2', weightKg: '1,000', goodsValue: '$6,000' };
const PARTIES = { goods: 'Jugs', shipperId: 'party_1', consigneeId: 'party_2' };

async function quoteFrom({ open }, rateId) {
  const results = await (await open('/sites/freight')).submit('search', SEARCH);
  return open(results.path.replace('?', `/quotes/${rateId}?`));
}

test('a search shows quotes and leaves no trace in the store', async () => {
  const visitor = openVisitor({ state });
  expect((await quoteFrom(visitor, 'rate_1')).text).toMatch(/Total\s+\$825\.00/);
  expect((await quoteFrom(visitor, 'rate_2')).text).toContain('cannot be booked');
  expect([visitor.store.state === state, visitor.store.journal]).toEqual([true, []]);
});

test('a bad search comes back as it was typed', async () => {
  const form = await openVisitor({ state }).open('/sites/freight');
  const page = await form.submit('search', { ...SEARCH, readyOn: '2027-02-01' });
  expect([page.status, page.form('search').values.weightKg]).toEqual([400, ['1,000']]);
  expect(page.text).toContain('Enter a day from 2027-03-02 to 2027-05-31.');
});

test('a booking form that is sent twice books once, and the booking can be cancelled', async () => {
  const visitor = openVisitor({ state });
  const quote = await quoteFrom(visitor, 'rate_1');
  await quote.submit('book', PARTIES);
  const booking = await quote.submit('book', PARTIES);
  expect(booking.text).toContain('already saved');
  expect((await booking.submit('cancel')).text).toMatch(
    /The carrier kept \$165\.00.*Refunded \S\$660\.00 Total \$165\.00/s,
  );
  expect((await visitor.open('/sites/freight/bookings')).text).not.toContain('$825.00');
  expect(rows(visitor.store.state.freightBookings)).toMatchObject([{ status: 'booked' }, PARTIES]);
});

test("a lost reply looks like the portal's own, and leads to its bookings", async () => {
  const visitor = openVisitor({ state, faults: [{ type: 'lost_reply', target: 'freightBookings' }] });
  const { status, text } = await (await quoteFrom(visitor, 'rate_1')).submit('book', PARTIES);
  expect([status, /Lanewise took too long.*View bookings/s.test(text)]).toEqual([504, true]);
});

test('the address book takes a contact, and deletes an unused one', async () => {
  const { open, store } = openVisitor({ state });
  const page = await (await open('/sites/freight/address-book')).submit('remove');
  await page.submit('create', { name: 'Yard', street: '2 Quay', city: 'Cork' });
  expect(['party_3', 'party_4'].map((id) => find(store.state.freightContacts, id)?.name)).toEqual([undefined, 'Yard']);
});

test("a maker's site serves its photos, and no others", async () => {
  const { open } = openVisitor({ state: seedStore(1) });
  const photo = (index) => open(`/sites/suppliers/holloway-reed/photo?product=${index}`);
  expect((await photo(0)).headers.get('Content-Type')).toBe('image/webp');
  for (const index of [99, -1, 'length', '']) expect((await photo(index)).status).toBe(404);
});
