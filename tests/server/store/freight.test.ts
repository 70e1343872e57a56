import { expect, test } from 'vitest';
import { rows } from '../../../server/engine/table.ts';
import { freightBookings, searchQuotes } from '../../../server/store/freight/queries.ts';
import { seedStore } from '../../../server/store/seed/seed-store.ts';
import { siteOf } from '../../../server/store/sourcing/lookups.ts';
import { addFreight, BOOKING, LOAD } from '../freight-store.ts';
import { edited, MARKETING, openStore, SMALL } from '../small-store.ts';

const state = addFreight(SMALL);

const search = (changes) =>
  searchQuotes.output.encode(searchQuotes.run({ state }, searchQuotes.input.parse({ ...LOAD, ...changes }))).quotes;

function withStatus(status) {
  return openStore({ state: edited(state, 'freightBookings', 'frt_1', { status }) });
}

test('a quote waits for the weekly departure, and is good through its last day', () => {
  expect(search({})).toMatchObject([
    { carrier: 'Tern', departsOn: '2027-03-02', arrivesOn: '2027-03-22', expired: true },
    { carrier: 'Auk', departsOn: '2027-03-08', arrivesOn: '2027-03-28', expired: false },
  ]);
});

test.each([
  [{}, '400.00', '425.00'],
  [{ weightKg: 501 }, '400.80', '425.80'],
  [{ insurance: true }, '400.00', '455.01'],
  [{ customs: true, origin: 'Columbus', destination: 'Porto' }, '400.00', '515.00'],
])('two pallets with %j cost %s in freight and %s in all', (changes, freight, total) => {
  expect(search(changes)[1]).toMatchObject({ freight, total });
});

test.each([
  [{ readyOn: '2027-03-01' }, 'readyOn'],
  [{ readyOn: '2027-06-01' }, 'readyOn'],
  [{ destination: 'Porto' }, 'destination'],
  [{ origin: 'Reno', customs: true }, 'customs'],
  [{ origin: 'Cork' }, 'rateId'],
  [{ goodsValue: '0.00' }, 'goodsValue'],
  [{ consigneeId: 'party_1' }, 'consigneeId'],
  [{ consigneeId: 'party_3' }, 'consigneeId'],
  [{ shipperId: 'party_2', consigneeId: 'party_1' }, 'shipperId'],
  [{ shipperId: 'party_9' }, 'shipperId'],
])('a booking with %j is refused for its %s', (changes, field) => {
  const { refusal } = openStore({ state }).send('freightBookings.create', { ...BOOKING, ...changes });
  expect(Object.keys(refusal.details.fields)).toEqual([field]);
});

test('booking is irreversible, and needs a live quote and the permission', () => {
  const { codeOf, store } = openStore({ state });
  expect(codeOf('freightBookings.create', { ...BOOKING, rateId: 'rate_2' })).toBe('CONFLICT');
  expect(codeOf('freightBookings.create', BOOKING)).toBe('ok');
  expect(store.journal.at(-1).irreversible).toBe(true);
  expect(openStore({ state, actor: MARKETING }).codeOf('freightBookings.create', BOOKING)).toBe('FORBIDDEN');
});

test.each([
  ['booked', 'ok', 8500],
  ['delayed', 'ok', 0],
  ['in_transit', 'CONFLICT', null],
])('cancelling a booking that is %s is %s, with a fee of %s cents', (status, code, fee) => {
  const { codeOf, row } = withStatus(status);
  expect([codeOf('freightBookings.cancel', { id: 'frt_1' }), row('freightBookings', 'frt_1').cancellationFee]).toEqual([
    code,
    fee,
  ]);
});

test('a cancelled booking costs what the carrier kept', () => {
  const { must, store } = openStore({ state });
  must('freightBookings.cancel', { id: 'frt_1' });
  expect(freightBookings.present(store.state, 'frt_1')).toMatchObject({ total: '85.00', refunded: '340.00' });
});

test('a contact has a name of its own, and stays while a booking names it', () => {
  const { codeOf } = openStore({ state });
  expect(codeOf('freightContacts.create', { name: 'porto dock', street: 'x', city: 'Cork' })).toBe('VALIDATION');
  expect(['party_2', 'party_3'].map((id) => codeOf('freightContacts.delete', { id }))).toEqual(['CONFLICT', 'ok']);
});

test("a seeded supplier's site agrees with its record, and other makers have sites too", () => {
  const seeded = seedStore(1);
  for (const { name, email, phone, currency, leadTimeDays } of rows(seeded.suppliers))
    expect(siteOf(seeded, name)).toMatchObject({ email, phone, currency, leadTimeDays });
  expect(rows(seeded.supplierSites).length - rows(seeded.suppliers).length).toBe(5);
});
