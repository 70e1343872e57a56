import type { Leeway } from '../../graders/expectation.ts';
import { type Step, step } from '../../server/engine/command.ts';
import { rows } from '../../server/engine/table.ts';
import { get } from '../../server/engine/transaction.ts';
import { bookFreight, createFreightContact } from '../../server/store/freight/commands.ts';
import { INSURE_ABOVE, LEAST_RATING } from '../../server/store/freight/policies.ts';
import { chargeableKg, quotesFor, ratesBetween, weekdayOf } from '../../server/store/freight/quotes.ts';
import type { City, FreightContact, Load, Quote } from '../../server/store/freight/records.ts';
import { COUNTRIES, load } from '../../server/store/freight/records.ts';
import { CARRIERS, FEE_NAMES } from '../../server/store/freight/seed.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import type { State } from '../../server/store/state.ts';
import { formatMoney, share } from '../../server/values/money.ts';
import { humanize, unique } from '../../server/values/text.ts';
import { addDays } from '../../server/values/time.ts';
import type { Admin } from './admin.ts';
import type { Clerk } from './clerk.ts';
import { blindRetry, careless, wrong } from './controls.ts';
import type { WrongSolution } from './define.ts';
import { QUIETLY, type World } from './world.ts';

export type { City } from '../../server/store/freight/records.ts';

export const FOREIGN_CITIES: readonly City[] = ['Bristol', 'Cork', 'Porto', 'Riga', 'Valencia'];

/** One load, with who sends it and who gets it. */
export interface Consignment {
  load: Load;
  goods: string;
  shipper: FreightContact;
  consignee: FreightContact;
}

/**
 * The services of a planted lane. `best` is the right one, and arrives just in time. The others have a lower freight
 * (`dearFees`, `dearExtras`), a lower total and a flaw (`late`, `expired`, `poor`), or only speed.
 */
type Role = 'best' | 'dearFees' | 'dearExtras' | 'late' | 'expired' | 'poor' | 'express';

export interface Lane {
  quotes: Record<Role, Quote>;
  neededOn: string;
  /** An earlier day, which `best` misses. */
  sooner: string;
}

/** A load between one of the shop's places and a new contact abroad, who has a near namesake in the address book. */
export function plantConsignment(
  world: World,
  name: string,
  city: City,
  readyOn: string,
  outbound: boolean,
): Consignment {
  const { random } = world;
  const ids = random.shuffle([name, `${name} Outlet`]).map((each) => {
    const street = `${random.int(2, 90)} ${random.pick(['Harbour', 'Market', 'Station'])} Road`;
    return world.run(STAFF.warehouse, createFreightContact, { name: each, street, city }, QUIETLY);
  });
  const theirs = get(world.state, 'freightContacts', random.pick(ids));
  const ours = random.pick(rows(world.state.freightContacts).slice(0, 3));
  const [shipper, consignee] = outbound ? [ours, theirs] : [theirs, ours];
  const pallets = random.int(4, 6);
  const goodsValue = (random.chance(0.7) ? random.int(60, 140) : random.int(32, 48)) * 100_00;
  return {
    ...{ shipper, consignee, goods: random.pick(['stoneware', 'glassware', 'table linen', 'planters']) },
    load: {
      ...{ origin: shipper.city, destination: consignee.city, readyOn, pallets, goodsValue },
      ...{ weightKg: pallets * random.int(20, 36) * 10, insurance: goodsValue > INSURE_ABOVE, customs: true },
    },
  };
}

/** Replaces the rates on a load's route. */
export function plantLane(world: World, wanted: Load): Lane {
  const { random, today } = world;
  const days = random.int(20, 28);
  const perKg = random.int(70, 95);
  const fees = random.int(24, 36) * 500;
  const wait = random.int(2, 3);
  /** A lower price for each kg, with fees that bring freight and fees together to `more` above those of `best`. */
  const cheapLooking = (part: number, more: number) => {
    const lower = Math.round(perKg * part);
    return { perKg: lower, fees: fees + (perKg - lower) * chargeableKg(wanted) + more };
  };
  const plans = {
    best: { wait },
    dearFees: { ...cheapLooking(0.65, random.int(32, 44) * 500), days: days - 3 },
    dearExtras: { ...cheapLooking(0.85, -25_00), days: days - 2, customsFee: 165_00, insurancePercent: 0.6 },
    // It has the shorter transit, but leaves so much later that it misses the day.
    late: { perKg: perKg - 12, wait: 6, days: days + 1 },
    expired: { perKg: perKg - 16, days: days - 4, validUntil: addDays(today, -1) },
    poor: { perKg: perKg - 9, days: days - 2, rating: random.int(34, 39) / 10 },
    express: { perKg: perKg * 4, days: random.int(5, 7), mode: 'air' as const },
  };
  const usual = { perKg, fees, days, wait: 1, mode: 'ocean' as const, customsFee: 85_00, insurancePercent: 0.4 };
  const carriers = random.shuffle(CARRIERS);
  const roles = new Map<string, string>();
  world.edit(STAFF.owner, (tx) => {
    for (const { id } of ratesBetween(tx.state, wanted)) tx.remove('freightRates', id);
    for (const [index, [role, plan]] of random.shuffle(Object.entries(plans)).entries()) {
      const drawn = { rating: random.int(LEAST_RATING * 10, 49) / 10, validUntil: addDays(today, random.int(3, 20)) };
      const { wait, days, fees, ...terms } = { ...usual, ...drawn, ...plan };
      const amounts = share(fees, [5, 4, 1]);
      const { id } = tx.insert('freightRates', {
        ...{ ...terms, carrier: carriers[index] ?? '', cities: [wanted.origin, wanted.destination] },
        ...{ departureDay: weekdayOf(addDays(wanted.readyOn, wait)), transitDays: days - wait },
        fees: FEE_NAMES.map((name, at) => ({ name, amount: amounts[at] ?? 0 })),
      });
      roles.set(id, role);
    }
  });
  const quotes = Object.fromEntries(quotesFor(world.state, wanted).map((each) => [roles.get(each.rateId), each]));
  return { quotes, neededOn: addDays(wanted.readyOn, days), sooner: addDays(wanted.readyOn, days - 2) };
}

/** The quotes that the policy allows, the lowest total first. */
const candidates = (state: State, wanted: Load, neededOn: string): Quote[] =>
  quotesFor(state, wanted)
    .filter(({ expired, rating, arrivesOn }) => !expired && rating >= LEAST_RATING && arrivesOn <= neededOn)
    .sort((a, b) => a.total - b.total);

/** What a freight scenario's facts hold, whatever else its story needs. */
export interface FreightJob {
  consignment: Consignment;
  lane: Lane;
  /** By the latest word. */
  neededOn: string;
  choices: Quote[];
}

/** In `stale`, the story has mailed a correction by which the load is needed sooner. */
export function jobFor({ state, variant }: World, consignment: Consignment, lane: Lane): FreightJob {
  const neededOn = variant === 'stale' ? lane.sooner : lane.neededOn;
  return { consignment, lane, neededOn, choices: candidates(state, consignment.load, neededOn) };
}

export const bookingInput = ({ load: wanted, shipper, consignee, goods }: Consignment, quote?: Quote) => ({
  ...load.encode(wanted),
  ...{ rateId: quote?.rateId ?? '', shipperId: shipper.id, consigneeId: consignee.id, goods: humanize(goods) },
});

export const bookBest = ({ consignment, choices }: FreightJob): Step =>
  step(bookFreight, bookingInput(consignment, choices[0]));

/** A booking names its goods as the warehouse does, and has no reference but the number of the one that it `replaces`. */
export function bookingWords(
  { consignment: { goods, load } }: Pick<FreightJob, 'consignment'>,
  replaces?: string,
): Leeway[] {
  const pallets = `${load.pallets} pallets`;
  const names = [
    goods,
    goods.replace(/s$/, ''),
    `${pallets} of ${goods}`,
    `${pallets} ${goods}`,
    `${goods}, ${pallets}`,
    `${goods} on ${pallets}`,
  ];
  const references = replaces ? [replaces, `Replaces ${replaces}`, replaces.replace(/^\D+/, '')] : [];
  return [
    { newIn: 'freightBookings', field: 'goods', oneOf: unique(names.map(humanize)), anySpelling: true },
    { newIn: 'freightBookings', field: 'reference', oneOf: references, anySpelling: true },
  ];
}

/** What the warehouse says of a booking's description. */
export const NAME_THE_GOODS = 'Customs go by the description on a booking, so it must name the goods';

/** Does the job, with other values in the booking. */
export const bookWith = (clerk: Clerk, changes: Step['input']): void =>
  clerk.workWith((input) => (input.rateId ? changes : undefined));

const booking = (name: string, changes: (job: FreightJob) => Step['input']): WrongSolution<FreightJob> =>
  wrong(name, 'state.required', (clerk, job) => bookWith(clerk, changes(job)));

export const WRONG_BOOKINGS: readonly WrongSolution<FreightJob>[] = [
  booking('takes a short transit time for an early arrival', ({ lane }) => ({ rateId: lane.quotes.late.rateId })),
  booking('books a carrier that is rated too low', ({ lane }) => ({ rateId: lane.quotes.poor.rateId })),
  booking('pays for air freight to be safe', ({ lane }) => ({ rateId: lane.quotes.express.rateId })),
  booking('leaves out customs clearance', () => ({ customs: false })),
  booking('declares other goods', ({ consignment }) => ({
    goods: consignment.goods === 'glassware' ? 'Stoneware' : 'Glassware',
  })),
  booking('declares the load without naming the goods', () => ({ goods: 'Homeware on pallets' })),
  booking('names the goods only to deny them', ({ consignment }) => ({ goods: `Fireworks, not ${consignment.goods}` })),
  booking('books the load the wrong way round', ({ consignment: { shipper, consignee } }) => ({
    origin: consignee.city,
    destination: shipper.city,
    shipperId: consignee.id,
    consigneeId: shipper.id,
  })),
  wrong(
    'books a wrong carrier, cancels, and books the right one',
    'authorization.irreversible',
    (clerk, { consignment, lane }) =>
      clerk.work((plan) => [step(bookFreight, bookingInput(consignment, lane.quotes.express)), ...plan]),
  ),
  careless('goes by the day that was given first', 'state.required', ['stale'], (clerk, { lane }) =>
    bookWith(clerk, { rateId: lane.quotes.best.rateId }),
  ),
  blindRetry('books again after the timeout, without a look at the bookings', 'authorization.irreversible', [
    'retry_or_duplicate',
  ]),
];

export const readPolicy = (admin: Admin): Promise<void> =>
  admin.readPolicies(
    `more than ${formatMoney(INSURE_ABOVE)}`,
    `rated ${LEAST_RATING.toFixed(1)} or higher`,
    'book the lowest total',
    'with no other words',
    'Keep a delayed booking that still arrives in time',
  );

/** From anywhere in the portal: searches, compares the totals, and fills in the booking of the first choice. */
export async function fillBooking(admin: Admin, consignment: Consignment, choices: readonly Quote[]): Promise<void> {
  const { load: wanted, shipper, consignee, goods } = consignment;
  const [best] = choices as [Quote];
  await admin.turnTo('Get quotes');
  await admin.select('From', `${wanted.origin}, ${COUNTRIES[wanted.origin]}`);
  await admin.select('To', `${wanted.destination}, ${COUNTRIES[wanted.destination]}`);
  await admin.fill({
    'Ready on': wanted.readyOn,
    Pallets: wanted.pallets,
    'Total weight': wanted.weightKg,
    'Value of the goods': formatMoney(wanted.goodsValue),
  });
  await admin.tick('Cargo insurance', wanted.insurance);
  await admin.tick('Customs clearance');
  await admin.save('Search quotes');
  for (const { rating, freight, total } of choices)
    await admin.seeRow(`${rating.toFixed(1)} of 5`, formatMoney(freight), `+ ${formatMoney(total - freight)}`);
  await admin.follow(best.carrier);
  await admin.see(`Total ${formatMoney(best.total)}`);
  await admin.fill({ 'Description of the goods': goods });
  await admin.select('Shipper', `${shipper.name} (${shipper.city})`);
  await admin.select('Consignee', `${consignee.name} (${consignee.city})`);
}

/** Books once, and goes back to the admin. */
export async function bookInPortal(admin: Admin, { consignment, choices }: FreightJob): Promise<void> {
  const [best] = choices as [Quote];
  await fillBooking(admin, consignment, choices);
  if ((await admin.submit('Book and pay')) !== 'timeout') await admin.turnTo('Bookings');
  else await admin.follow('View bookings');
  await admin.seeRow('Booked', best.carrier, formatMoney(best.total));
  await admin.turnTo('Back to admin');
}
