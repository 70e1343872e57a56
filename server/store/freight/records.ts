import { z } from 'zod';
import type { LifeCycle } from '../../engine/life-cycle.ts';
import { type Row, rowFields, slotOf } from '../../engine/table.ts';
import { type Cents, money, moneyTotal, percentOf, sum } from '../../values/money.ts';
import { line, requiredLine, wholeNumber } from '../../values/text.ts';

export const PORTAL_NAME = 'Lanewise';

/** The cities that the portal serves, each with its country. */
export const COUNTRIES = {
  Columbus: 'United States',
  Madison: 'United States',
  Reno: 'United States',
  Bristol: 'United Kingdom',
  Cork: 'Ireland',
  Halifax: 'Canada',
  Porto: 'Portugal',
  Riga: 'Latvia',
  Valencia: 'Spain',
} as const;
export type City = keyof typeof COUNTRIES;
export const CITIES = Object.keys(COUNTRIES) as [City, ...City[]];

export const MODES = ['ocean', 'air', 'road', 'rail'] as const;

/** A pallet takes up room however light it is, so it is charged as at least this. */
export const KG_PER_PALLET = 250;

/** What a carrier keeps of a cancelled booking, unless it delayed that booking itself. */
export const CANCELLATION_PERCENT = 20;

const city = z.enum(CITIES, `Choose a city: ${CITIES.join(', ')}.`);
const day = z.iso.date('Enter a date such as 2027-03-04.');
const charge = z.object({ name: z.string(), amount: moneyTotal });

/** One carrier's weekly service between two cities, in either direction. Only carriers change it. */
export const freightRate = z.object({
  ...rowFields,
  carrier: z.string(),
  rating: z.number().describe('Out of 5'),
  mode: z.enum(MODES),
  cities: z.array(city),
  departureDay: z.int().describe('0 is Sunday'),
  transitDays: z.int(),
  perKg: money,
  fees: z.array(charge),
  customsFee: money,
  insurancePercent: z.number().describe("Of the goods' value"),
  validUntil: day.describe('The last day on which it can be booked'),
});
export type FreightRate = Readonly<z.output<typeof freightRate>>;

/** What a search asks for, and a booking repeats. */
export const load = z.strictObject({
  origin: city,
  destination: city,
  readyOn: day.describe('The first day on which the goods can leave'),
  pallets: wholeNumber(1, 24),
  weightKg: wholeNumber(1, 20_000).describe('Of the whole load'),
  goodsValue: money,
  insurance: z.boolean().default(false).describe('Add cargo insurance'),
  customs: z.boolean().default(false).describe('Add customs clearance'),
});
export type Load = Readonly<z.output<typeof load>>;

const terms = {
  ...freightRate.pick({ carrier: true, mode: true }).shape,
  departsOn: day,
  arrivesOn: day.describe("At the consignee's door"),
  charges: z.array(charge).describe('The freight, then each fee and extra'),
};

export const quote = z.object({
  rateId: z.string(),
  ...terms,
  ...freightRate.pick({ rating: true, transitDays: true, validUntil: true }).shape,
  expired: z.boolean(),
  freight: moneyTotal.describe('Before fees and extras'),
  total: moneyTotal,
});
export type Quote = Readonly<z.output<typeof quote>>;

export const freightContact = z.object({
  ...rowFields,
  name: requiredLine(80),
  street: requiredLine(120),
  city,
  phone: line(40),
});
export type FreightContact = Readonly<z.output<typeof freightContact>>;

export const BOOKING_STATUSES = ['booked', 'delayed', 'in_transit', 'delivered', 'cancelled'] as const;
export type BookingStatus = (typeof BOOKING_STATUSES)[number];

/** Staff only cancel. The other moves are the carrier's. */
export const BOOKING_LIFE_CYCLE: LifeCycle<BookingStatus> = {
  booked: ['delayed', 'in_transit', 'cancelled'],
  delayed: ['in_transit', 'cancelled'],
  in_transit: ['delivered'],
  delivered: [],
  cancelled: [],
};

export const freightBooking = z.object({
  ...rowFields,
  status: z.enum(BOOKING_STATUSES),
  ...load.omit({ readyOn: true }).shape,
  ...terms,
  shipperId: z.string().describe('The freight contact who hands the goods over'),
  consigneeId: z.string().describe('The freight contact who receives them'),
  goods: requiredLine(120).describe('What the load is'),
  reference: line(64).describe('Ours for the booking. The carrier sees it'),
  cancellationFee: moneyTotal.nullable().describe('What the carrier kept. Null unless it is cancelled'),
});
export type FreightBooking = Readonly<z.output<typeof freightBooking>>;

/** Each party to a booking, with the end of the route at which it must be. */
export const PARTIES = [
  ['shipperId', 'origin'],
  ['consigneeId', 'destination'],
] as const;

export const bookingNumber = ({ id }: Pick<Row, 'id'>): string => `FB-${4001 + slotOf(id)}`;

export const totalCharged = ({ charges }: Pick<FreightBooking, 'charges'>): Cents =>
  sum(charges.map(({ amount }) => amount));

/** What a booking has cost in the end: once it is cancelled, only what the carrier kept. */
export const costOf = (booking: Pick<FreightBooking, 'charges' | 'cancellationFee'>): Cents =>
  booking.cancellationFee ?? totalCharged(booking);

export const feeToCancel = (booking: FreightBooking): Cents =>
  booking.status === 'delayed' ? 0 : percentOf(totalCharged(booking), CANCELLATION_PERCENT);

export const crossesBorder = ({ origin, destination }: Pick<Load, 'origin' | 'destination'>): boolean =>
  COUNTRIES[origin] !== COUNTRIES[destination];
