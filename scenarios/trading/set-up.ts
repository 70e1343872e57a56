// A season has a small store of its own, so that every record in it bears on the profit.

import { idAt, type Row, rows } from '../../server/engine/table.ts';
import { get } from '../../server/engine/transaction.ts';
import { createCollection } from '../../server/store/catalog/collection-commands.ts';
import { createProduct } from '../../server/store/catalog/product-commands.ts';
import { VENDORS } from '../../server/store/catalog/sample-products.ts';
import { createCustomer } from '../../server/store/customers/commands.ts';
import { startLevel } from '../../server/store/inventory/movements.ts';
import { LOCATIONS } from '../../server/store/inventory/seed.ts';
import { deliverMail } from '../../server/store/office/incoming-mail.ts';
import { STAFF } from '../../server/store/office/roles.ts';
import { addSupplier } from '../../server/store/purchasing/seed.ts';
import { emptyState } from '../../server/store/registry.ts';
import { Builder } from '../../server/store/seed/builder.ts';
import { inventAddress } from '../../server/store/seed/people.ts';
import { type State, todayIn } from '../../server/store/state.ts';
import { momentIn, mondayIn, OPENING_TIME } from '../../server/store/trading/calendar.ts';
import { drawSeason, SEASON_WEEKS, type Season, YEAR_WEEKS } from '../../server/store/trading/demand/index.ts';
import { at } from '../../server/store/trading/demand/lists.ts';
import { handbookFor } from '../../server/store/trading/handbook.ts';
import { toDecimal } from '../../server/values/money.ts';
import type { Random } from '../../server/values/random.ts';
import { unique } from '../../server/values/text.ts';
import { addDays, fromLocal, mondayOf } from '../../server/values/time.ts';
import { QUIETLY } from '../kit/world.ts';
import { forecast, welcome } from './mail.ts';
import { type Choice, pickRange } from './range.ts';

const SUPPLIERS = 4;

const fieldsOf = <T extends Row>({ id: _id, version: _version, createdAt: _at, updatedAt: _since, ...fields }: T) =>
  fields;

/** The seeded store's staff and warehouse. One customer stands for all shoppers, whose orders are booked together. */
function addPeople(builder: Builder, seeded: State): void {
  builder.edit(STAFF.owner, (tx) => {
    for (const member of rows(seeded.staff))
      tx.insert('staff', { ...fieldsOf(member), ...(member.id === STAFF.associate && { role: 'buyer' }) });
    tx.insert('locations', fieldsOf(get(seeded, 'locations', LOCATIONS.warehouse)));
    createCustomer.run(tx, {
      name: 'Shoppers',
      email: `shoppers@${seeded.shop.domain}`,
      addresses: [inventAddress(builder.random)],
    });
  });
}

function addRange(builder: Builder, seeded: State, picks: readonly Choice[], { terms, openingStock }: Season): void {
  for (const { name, leadWeeks, minimumOrder } of terms.suppliers) {
    const own = { leadTimeDays: 7 * leadWeeks, minimumOrder: toDecimal(minimumOrder) };
    addSupplier(builder, { name, currency: 'USD', paymentTerms: 'prepaid', ...own });
  }
  const collections = new Map(
    unique(picks.map(({ group }) => group)).map((title) => [
      title,
      builder.run(STAFF.owner, createCollection, { title }, QUIETLY),
    ]),
  );
  for (const [place, { product, variant, name: title, group }] of picks.entries()) {
    const { id: variantId, supplier, unitCost, casePack } = at(terms.products, place);
    const { id: supplierId, name: vendor } = at(terms.suppliers, supplier);
    const photo = variant.imageId ?? product.imageIds[0];
    const imageIds = photo
      ? [builder.edit(STAFF.owner, (tx) => tx.insert('files', fieldsOf(get(seeded, 'files', photo))).id)]
      : [];
    const { sku, price, weightGrams } = variant;
    const listing = {
      ...{ title, vendor, imageIds, description: product.description, productType: product.productType },
      collectionIds: [collections.get(group) as string],
      variants: [{ sku, weightGrams, price: toDecimal(price), cost: toDecimal(unitCost) }],
    };
    builder.run(STAFF.marketing, createProduct, { ...listing, status: 'active' }, QUIETLY);
    builder.edit(STAFF.warehouse, (tx) => {
      tx.insert('supplierItems', { supplierId, variantId, unitCost, casePack, reorderPoint: null, targetStock: null });
      startLevel(tx, variantId, LOCATIONS.warehouse, at(openingStock, place));
    });
  }
}

/** Last year's sales, and its mail, which has been archived. */
function addPast(builder: Builder, season: Season): void {
  const { products } = season.terms;
  builder.edit(STAFF.owner, (tx) => {
    for (const [place, sales] of season.history.entries()) {
      const lines = sales.map((each, product) => ({ variantId: at(products, product).id, ...each }));
      const week = place - YEAR_WEEKS;
      tx.insert('salesWeeks', { week, startsOn: mondayIn(builder.state, week), lines, holding: 0 });
    }
  });
  for (const story of season.news.filter(({ week }) => week <= 0)) {
    builder.setClock(momentIn(builder.state, story.week, 0, '07:00'));
    const { threadId } = deliverMail(builder, forecast(builder.state, story));
    if (story.week < 0) builder.edit(STAFF.owner, (tx) => tx.update('threads', threadId, { archived: true }));
  }
}

/** Draws a season on some of the seeded store's products, and gives its store on the first Monday. */
export function setUpSeason(seeded: State, random: Random): { season: Season; start: State } {
  const { timeZone } = seeded.shop;
  const startsOn = addDays(mondayOf(todayIn(seeded)), 7);
  const opening = (week: number): string => fromLocal(addDays(startsOn, 7 * week), OPENING_TIME, timeZone);
  const shop = { ...seeded.shop, taxPercent: 0, shippingRate: 0, shiftEndsAt: opening(SEASON_WEEKS) };
  const builder = new Builder(emptyState(shop, opening(-YEAR_WEEKS - 1)), random);
  const { variants, suppliers } = builder.state;

  const picks = pickRange(seeded, random);
  const goods = picks.map(({ name, group, variant: { price, cost } }, place) => ({
    ...{ id: idAt(variants, place), name, group },
    ...{ price, cost, supplier: place % SUPPLIERS },
  }));
  const sellers = random.sample(VENDORS, SUPPLIERS).map((name, place) => ({ id: idAt(suppliers, place), name }));
  const season = drawSeason(random, goods, sellers);

  addPeople(builder, seeded);
  builder.edit(STAFF.owner, (tx) => {
    tx.insert('seasons', { startsOn, terms: season.terms, deliveries: season.deliveries });
    for (const policy of handbookFor(season.terms)) tx.insert('policies', policy);
  });
  addRange(builder, seeded, picks, season);
  addPast(builder, season);
  builder.setClock(opening(0));
  deliverMail(builder, welcome(builder.state));
  return { season, start: builder.state };
}
