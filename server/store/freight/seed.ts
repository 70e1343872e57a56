import { rows } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import type { Random } from '../../values/random.ts';
import { addDays } from '../../values/time.ts';
import { STAFF } from '../office/roles.ts';
import type { Builder } from '../seed/builder.ts';
import type { Timeline } from '../seed/timeline.ts';
import { todayIn } from '../state.ts';
import { bookFreight, cancelFreight } from './commands.ts';
import { quotesFor } from './quotes.ts';
import { CITIES, type City, COUNTRIES, crossesBorder, type FreightRate, load } from './records.ts';

export const CARRIERS = [
  'Auklet Lines',
  'Brightwake Cargo',
  'Corriden Freight',
  'Dunlin Express',
  'Eastmere Logistics',
  'Farrowgate Shipping',
  'Gannet & Holt',
  'Harrowmast Transport',
] as const;

/** The shop's own addresses come first, in the order of its locations. */
const OWN_PLACES: [string, City][] = [
  ['Main Warehouse', 'Columbus'],
  ['Market Street Shop', 'Madison'],
  ['West Depot', 'Reno'],
];

// biome-ignore format: a table
const PARTNERS: [name: string, street: string, City][] = [
  ['Lurrow Export Packing', '8 Tallow Wharf', 'Bristol'], ['Kerrigale Trading', '21 Cooper Quay', 'Cork'],
  ['Spindrift Mercantile', '340 Capstan Road', 'Halifax'], ['Varzim Armazens', 'Rua do Tear 57', 'Porto'],
  ['Ozolmark Baltic', 'Enkura iela 12', 'Riga'], ['Almenara Envases', 'Calle del Horno 9', 'Valencia'],
];

const SERVICES = {
  ocean: { perKg: [55, 95], days: [16, 28] },
  air: { perKg: [280, 420], days: [2, 5] },
  road: { perKg: [38, 60], days: [2, 6] },
  rail: { perKg: [26, 40], days: [6, 11] },
} as const;

export const FEE_NAMES = ['Terminal handling', 'Fuel surcharge', 'Documents'] as const;

function openPortal(builder: Builder, random: Random, present: string): void {
  const ratings = new Map(CARRIERS.map((carrier) => [carrier, random.int(35, 49) / 10]));
  const home = OWN_PLACES.map(([, city]) => city);
  const lanes = home.flatMap((from) => CITIES.slice(CITIES.indexOf(from) + 1).map((to): City[] => [from, to]));
  builder.edit(STAFF.owner, (tx) => {
    for (const [name, city] of OWN_PLACES) {
      const street = `${random.int(10, 900)} ${random.pick(['Foundry', 'Granary', 'Junction'])} Road`;
      tx.insert('freightContacts', { name: `${tx.state.shop.name}, ${name}`, street, city, phone: '' });
    }
    for (const [name, street, city] of PARTNERS) tx.insert('freightContacts', { name, street, city, phone: '' });
    const [lapsed, ...ahead] = [-3, 6, 13, 20, 27].map((days) => addDays(present, days)) as [string, ...string[]];
    for (const cities of lanes) {
      const overland = cities.every((city) => ['United States', 'Canada'].includes(COUNTRIES[city]));
      const modes: FreightRate['mode'][] = overland ? ['road', 'road', 'rail'] : ['ocean', 'ocean', 'ocean'];
      for (const [index, carrier] of random.sample(CARRIERS, 4).entries()) {
        const mode = modes[index] ?? 'air';
        const { perKg, days } = SERVICES[mode];
        tx.insert('freightRates', {
          ...{ carrier, rating: ratings.get(carrier) ?? 4, mode, cities, departureDay: random.int(1, 5) },
          transitDays: random.int(days[0], days[1]),
          perKg: random.int(perKg[0], perKg[1]),
          fees: FEE_NAMES.slice(random.int(0, 1)).map((name) => ({ name, amount: random.int(5, 30) * 500 })),
          customsFee: random.int(15, 30) * 500,
          insurancePercent: random.int(3, 8) / 10,
          validUntil: index === 1 && random.chance(0.3) ? lapsed : random.pick(ahead),
        });
      }
    }
  });
}

/** Books a load into the warehouse, with a carrier whose quote is still good at present. */
function bookInbound(builder: Builder, random: Random, present: string, readyOn: string): string {
  const [warehouse, ...others] = rows(builder.state.freightContacts);
  const shipper = random.pick(others);
  const pallets = random.int(1, 5);
  const route = { origin: shipper.city, destination: 'Columbus' } as const;
  const dollars = random.int(15, 90) * 100;
  const wanted = {
    ...{ ...route, readyOn, pallets, weightKg: pallets * random.int(18, 42) * 10, goodsValue: `${dollars}.00` },
    ...{ insurance: dollars > 5000, customs: crossesBorder(route) },
  };
  const [quote] = quotesFor(builder.state, load.parse(wanted)).filter((each) => each.validUntil >= present);
  return builder.run(STAFF.warehouse, bookFreight, {
    ...{ ...wanted, rateId: quote?.rateId ?? '', shipperId: shipper.id, consigneeId: warehouse?.id ?? '' },
    goods: random.pick(['Stoneware', 'Glassware', 'Table linen', 'Gift boxes', 'Baskets', 'Shop fittings']),
  });
}

export function seedFreight(timeline: Timeline): void {
  const { builder } = timeline;
  // A sequence of its own, so that the portal's data and the store's do not shift each other.
  const random = timeline.stream('freight', `${builder.state.shop.name}:${builder.state.now}`);
  const present = todayIn(builder.state);
  timeline.at(118, () => openPortal(builder, random, present));
  for (const daysAgo of [96, 74, 58, 41, 19, 11, 2]) {
    timeline.at(daysAgo - 0.1, () => {
      const id = bookInbound(builder, random, present, addDays(present, 4 - daysAgo));
      const { departsOn, arrivesOn } = get(builder.state, 'freightBookings', id);
      if (daysAgo === 58) builder.run(STAFF.warehouse, cancelFreight, { id });
      else if (departsOn < present) {
        const status = arrivesOn < present ? 'delivered' : 'in_transit';
        builder.edit(STAFF.owner, (tx) => tx.update('freightBookings', id, { status }));
      }
    });
  }
}
