import { rows } from '../../engine/table.ts';
import type { Fields } from '../../engine/transaction.ts';
import type { Random } from '../../values/random.ts';
import { listOf, slug, unique } from '../../values/text.ts';
import { addDays, addMonths } from '../../values/time.ts';
import { ARTICLES, type Article } from '../catalog/sample-products.ts';
import { STAFF } from '../office/roles.ts';
import { COLORS, type Color, PATTERNS } from '../pictures/spec.ts';
import { PAYMENT_TERMS, type Supplier } from '../purchasing/records.ts';
import { inventName } from '../seed/people.ts';
import type { Timeline } from '../seed/timeline.ts';
import { todayIn } from '../state.ts';
import { type Certificate, LAYOUTS, type SiteProduct, UNITS, type Unit } from './records.ts';

const PROSPECTS = ['Brackwater Supply', 'Holloway Reed', 'Lumen & Loam', 'Ostrava Lane', 'Pennywhistle Works'];

const PLACES: Record<Supplier['currency'], string[]> = {
  USD: ['Asheville, United States', 'Duluth, United States', 'Tacoma, United States'],
  CAD: ['Halifax, Canada', 'Guelph, Canada'],
  EUR: ['Porto, Portugal', 'Valencia, Spain', 'Riga, Latvia', 'Cork, Ireland'],
  GBP: ['Bristol, United Kingdom', 'Stoke, United Kingdom'],
};

const TAGLINES = [
  'Everyday things, made with care',
  'Small runs for independent shops',
  'From our benches to your shelves',
  'Honest goods at trade prices',
  'Made slowly, shipped on time',
  'Your name on our best work',
];

const HEADING_FACES = ['Inter', 'Lora', 'Playfair Display', 'Roboto Slab', 'Oswald'] as const;

/** One that ran for two years. */
export const certificate = (random: Random, name: string, validUntil: string): Certificate => ({
  name,
  number: `${name.replace(/[^A-Z]/g, '')}-${random.int(10_000, 99_999)}`,
  issuedOn: addDays(addMonths(validUntil, -24), 1),
  validUntil,
});

export function siteProduct(random: Random, { name, material, shape }: Article, price: number): SiteProduct {
  const color = random.pick(Object.keys(COLORS) as Color[]);
  return {
    name,
    material,
    price,
    picture: { shape, color, pattern: random.pick(PATTERNS), backdrop: random.int(0, 5) },
  };
}

/** A site with invented details for those that `known` leaves out. It lists `articles`, at about 40% of the retail price. */
export function inventSite(
  random: Random,
  today: string,
  articles: readonly Article[],
  known: Partial<Fields<'supplierSites'>> & { name: string },
): Fields<'supplierSites'> {
  const handle = slug(known.name) || `maker-${random.int(1000, 9999)}`;
  const currency = known.currency ?? random.pick(['USD', 'CAD', 'EUR', 'GBP'] as const);
  const unit = known.unit ?? random.pick(Object.keys(UNITS) as Unit[]);
  const place = random.pick(PLACES[currency]);
  const materials = unique(articles.map(({ material }) => material.replace(/^[A-Z](?=[a-z])/, (a) => a.toLowerCase())));
  return {
    ...{ handle, currency, unit, place, tagline: random.pick(TAGLINES), contactName: inventName(random) },
    about: `We have been making homeware in ${place.split(',')[0]} since ${random.int(1952, 2016)}. Our team of ${random.int(6, 60)} works in ${listOf(materials.slice(0, 3))}, and we sell only to the trade.`,
    email: `${random.pick(['sales', 'trade', 'wholesale'])}@${handle}.example`,
    phone: `+1 ${random.int(201, 989)} 555 01${random.int(10, 99)}`,
    look: { layout: random.pick(LAYOUTS), typeface: random.pick(HEADING_FACES), hue: random.int(0, 359) },
    paymentTerms: random.pick(PAYMENT_TERMS),
    leadTimeDays: random.pick([14, 18, 21, 30, 35]),
    minimumUnits: random.pick([48, 72, 120]) / UNITS[unit],
    products: articles.map((each) => siteProduct(random, each, each.price * random.int(34, 46) * UNITS[unit])),
    certificates: random
      .sample(['Fair Workshop Standard', 'Workshop Quality Mark', 'Clean Water Charter'], random.int(1, 2))
      .map((name) => certificate(random, name, addDays(today, random.int(-90, 600)))),
    ...known,
  };
}

/** A site for each of the first suppliers, which agrees with its record, and for some makers that the shop does not buy from. */
export function seedSupplierSites(timeline: Timeline): void {
  const { builder } = timeline;
  const random = timeline.stream('sites', `${builder.state.shop.name}:${builder.state.now}`);
  const today = todayIn(builder.state);
  timeline.at(118, () => {
    const suppliers = rows(builder.state.suppliers)
      .slice(0, 12)
      .map(({ name, contactName, email, phone, currency, paymentTerms, leadTimeDays }) => ({
        ...{ name, contactName, email, phone, currency, paymentTerms, leadTimeDays },
      }));
    builder.edit(STAFF.owner, (tx) => {
      for (const known of [...suppliers, ...PROSPECTS.map((name) => ({ name }))]) {
        const site = inventSite(random, today, random.sample(ARTICLES, random.int(4, 8)), known);
        if (rows(tx.state.supplierSites).every(({ handle }) => handle !== site.handle))
          tx.insert('supplierSites', site);
      }
    });
  });
}
