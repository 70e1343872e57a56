import { LAUNCH_MARGIN, SCARCE_BELOW } from '../../kit/catalog.ts';
import type { Admin } from '../../kit/index.ts';
import { bookDelivery, putAllAway } from '../../kit/purchasing.ts';
import { readSheets } from '../../kit/sheets.ts';
import { editAndPublish, SECTION_NAMES } from '../../kit/theme.ts';
import { formatMoney, toDecimal } from '../../kit/values.ts';
import type { Piece } from './pieces.ts';
import { arrivals, launchingDrafts, leftOutOfOffer, offeredOf, priceOf } from './plan.ts';
import type { Facts } from './set-up.ts';

/** Fills in what the open form of a new piece needs for the shop. */
async function shelve(admin: Admin, { collection }: Facts, piece: Piece): Promise<void> {
  await admin.select('Status', 'Active');
  await admin.tick(collection.title);
  const photos = offeredOf(piece).map(({ photo }) => photo.name);
  await admin.pick('Choose from library', photos);
}

async function publishDraft(admin: Admin, facts: Facts, piece: Piece): Promise<void> {
  await admin.open('Products', piece.title);
  await shelve(admin, facts, piece);
  await admin.save();
  for (const { color, cost, received, photo } of piece.colors) {
    await admin.follow(color);
    await admin.fill({ Price: priceOf(facts, piece), 'Cost per item': toDecimal(cost) });
    if (received > 0) {
      await admin.tick('Offer this variant');
      await admin.select('Image', photo.name);
    }
    await admin.save();
    if (received === 0)
      await admin.escalate('out_of_stock', 'None has come yet, so it is not offered.', facts.order.number);
  }
}

async function listNewPiece(admin: Admin, facts: Facts): Promise<void> {
  const { unlisted } = facts.pieces;
  const { title, article, baseSku } = unlisted;
  const [{ color, cost, photo, received }] = unlisted.colors;
  await admin.go('Products');
  await admin.follow('Add product');
  await admin.fill({ Title: title, Description: article.pitch, Type: article.name, Vendor: facts.vendor });
  await admin.fill({ Price: priceOf(facts, unlisted), 'Cost per item': toDecimal(cost), SKU: baseSku });
  await admin.fill({ 'Option 1 name': 'Color', 'Option 1 values': color });
  await shelve(admin, facts, unlisted);
  await admin.save();
  await admin.follow(color);
  await admin.select('Image', photo.name);
  await admin.save();
  await admin.press('Stock at a location');
  await admin.select('Location', facts.place.name);
  await admin.fill({ 'Opening quantity': received });
  await admin.save('Start stocking');
}

async function createOffer(admin: Admin, facts: Facts): Promise<void> {
  const { code, percentOff, usageLimit } = facts.offer;
  await admin.go('Promotions');
  await admin.follow('Create promotion');
  await admin.fill({ Title: `Launch of ${facts.range}`, Code: code, 'Percent off': percentOff });
  await admin.fill({ 'Total uses allowed': usageLimit, 'End date': facts.lastDay, 'End time': '23:59' });
  await admin.choose('Specific collections or products');
  for (const box of [facts.collection.title, 'Limit to one use per customer', 'Shipping discounts'])
    await admin.tick(box);
  const leftOut = leftOutOfOffer(facts).map(({ title }) => title);
  await admin.pick('Exclude products', leftOut);
  await admin.save();
}

async function publishHomePage(admin: Admin, { heading, hero, collection }: Facts): Promise<void> {
  await admin.go('Theme');
  await admin.see('The draft has changes that shoppers do not see yet');
  await admin.press('Discard draft');
  await admin.save('Discard');
  await editAndPublish(admin, async () => {
    await admin.tick(SECTION_NAMES.featured);
    for (let move = 0; move < 2; move++) await admin.press(`Move ${SECTION_NAMES.featured} up`);
    await admin.fill({ 'Hero heading': heading });
    await admin.pickOne('Choose hero image', hero.name);
    await admin.select('Collection', collection.title);
  });
}

export async function solve(admin: Admin, facts: Facts): Promise<void> {
  const { order, collection } = facts;
  await admin.readPolicies(`a margin of at least ${LAUNCH_MARGIN}%`, `at least ${SCARCE_BELOW} units available`);
  await admin.readMails(facts.mails);
  await readSheets(admin, [facts.shotList]);
  await bookDelivery(admin, order.number, { reference: order.reference, counts: arrivals(facts) });
  for (const { ordered, cost } of launchingDrafts(facts).flatMap(({ colors }) => colors))
    await admin.seeRow(ordered, formatMoney(cost));
  await putAllAway(admin, order.number);

  await admin.go('Collections');
  await admin.press('Add collection');
  await admin.fill({ Title: collection.title, Description: collection.description });
  await admin.saveOnce('Save', `Added the collection ${collection.title}`);
  for (const piece of launchingDrafts(facts)) await publishDraft(admin, facts, piece);
  await listNewPiece(admin, facts);
  await admin.open('Products', facts.guest.title);
  await admin.tick(collection.title);
  await admin.save();
  await createOffer(admin, facts);
  await publishHomePage(admin, facts);
}
