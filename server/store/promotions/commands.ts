import { z } from 'zod';
import { defineCommand } from '../../engine/command.ts';
import { invalid, Refusal } from '../../engine/refusal.ts';
import { ROW_KEYS } from '../../engine/table.ts';
import { type Fields, given, type Transaction } from '../../engine/transaction.ts';
import { plural, unique } from '../../values/text.ts';
import { labelOf } from '../labels.ts';
import { promotionsWithCode } from './lookups.ts';
import { DISCOUNT_CLASSES, promotion, statusAt } from './records.ts';

type Terms = Fields<'promotions'>;

const editable = promotion.omit({ ...ROW_KEYS, usedCount: true }).partial();

function valueProblems({ type, percentOff, amountOff, buyQuantity, getQuantity }: Terms): Record<string, string> {
  const problems: Record<string, string> = {};
  if (type === 'buy_x_get_y') {
    if (buyQuantity === null) problems.buyQuantity = 'Enter how many the shopper buys.';
    if (getQuantity === null) problems.getQuantity = 'Enter how many the shopper gets.';
    if (percentOff === null) problems.percentOff = 'Enter the discount on those items; 100 makes them free.';
    if (amountOff !== null) problems.amountOff = 'Buy X get Y takes a percentage.';
    return problems;
  }
  if (buyQuantity !== null || getQuantity !== null) problems.buyQuantity = 'Only buy X get Y has these quantities.';
  if (type === 'free_shipping') {
    if (percentOff !== null || amountOff !== null) problems.percentOff = 'Free shipping has no percentage or amount.';
  } else if ((percentOff === null) === (amountOff === null)) {
    problems.percentOff = 'Give either a percentage or a fixed amount.';
  } else if (amountOff === 0) problems.amountOff = 'Enter an amount above 0.00.';
  return problems;
}

function checkedTerms(tx: Transaction, terms: Terms, ownId?: string): Terms {
  tx.checkExist('collections', 'collectionIds', terms.collectionIds);
  tx.checkExist('products', 'productIds', terms.productIds);
  tx.checkExist('products', 'excludedProductIds', terms.excludedProductIds);
  const problems = valueProblems(terms);
  const twin = terms.code && promotionsWithCode(tx.state, terms.code).find((each) => each.id !== ownId);
  if (twin) problems.code = `${twin.title} already has this code.`;
  if (terms.endsAt !== null && terms.endsAt <= terms.startsAt) problems.endsAt = 'The end must come after the start.';
  if (terms.usageLimit !== null && terms.usageLimit < terms.usedCount) {
    problems.usageLimit = `It has already been used ${plural(terms.usedCount, 'time')}.`;
  }
  if (Object.keys(problems).length > 0) throw invalid(problems);
  return {
    ...terms,
    // Sorted, so that the same choice in another order is no change.
    collectionIds: unique(terms.collectionIds).sort(),
    productIds: unique(terms.productIds).sort(),
    excludedProductIds: unique(terms.excludedProductIds).sort(),
    combinesWith: DISCOUNT_CLASSES.filter((each) => terms.combinesWith.includes(each)),
  };
}

const BLANK = {
  code: null,
  percentOff: null,
  amountOff: null,
  buyQuantity: null,
  getQuantity: null,
  collectionIds: [],
  productIds: [],
  excludedProductIds: [],
  minimumSubtotal: null,
  minimumQuantity: null,
  customerTag: null,
  usageLimit: null,
  oncePerCustomer: false,
  combinesWith: [],
  endsAt: null,
  usedCount: 0,
} satisfies Partial<Terms>;

export const createPromotion = defineCommand({
  name: 'promotions.create',
  description:
    'Create a promotion. Unless told otherwise it is automatic, starts now, never ends and combines with nothing.',
  permission: 'promotions.write',
  route: { method: 'POST', path: '/promotions' },
  kind: 'promotions',
  creates: true,
  input: z.strictObject({ ...editable.shape, title: promotion.shape.title, type: promotion.shape.type }),
  run: (tx, terms) =>
    tx.insert('promotions', checkedTerms(tx, { ...BLANK, startsAt: tx.state.now, ...given(terms) })).id,
  summarize: ({ title }) => `Created the promotion ${title}`,
});

export const updatePromotion = defineCommand({
  name: 'promotions.update',
  description: 'Change the given terms of a promotion and leave the others alone.',
  permission: 'promotions.write',
  route: { method: 'PATCH', path: '/promotions/:id' },
  kind: 'promotions',
  versioned: 'record',
  input: z.strictObject({ id: z.string(), ...editable.shape }),
  run: (tx, { id, ...edits }) =>
    tx.update('promotions', id, checkedTerms(tx, { ...tx.get('promotions', id), ...given(edits) }, id)).id,
  summarize: ({ id }, state) => `Edited the promotion ${labelOf(state, id)}`,
});

export const endPromotion = defineCommand({
  name: 'promotions.end',
  description: 'End an active promotion now.',
  permission: 'promotions.write',
  route: { method: 'POST', path: '/promotions/:id/end' },
  kind: 'promotions',
  versioned: 'record',
  input: z.strictObject({ id: z.string() }),
  run(tx, { id }) {
    const { now } = tx.state;
    const current = tx.get('promotions', id);
    const status = current.startsAt === now ? 'scheduled' : statusAt(current, now);
    if (status !== 'active') {
      const advice = status === 'scheduled' ? 'has not started. Delete it or change its dates' : 'has already ended';
      throw new Refusal('CONFLICT', `This promotion ${advice}.`);
    }
    return tx.update('promotions', id, { endsAt: now }).id;
  },
  summarize: ({ id }, state) => `Ended the promotion ${labelOf(state, id)}`,
});

export const deletePromotion = defineCommand({
  name: 'promotions.delete',
  description: 'Delete a promotion that has never been used.',
  permission: 'promotions.write',
  route: { method: 'DELETE', path: '/promotions/:id' },
  kind: 'promotions',
  versioned: 'record',
  input: z.strictObject({ id: z.string() }),
  run(tx, { id }) {
    const { usedCount } = tx.get('promotions', id);
    if (usedCount > 0) {
      throw new Refusal('CONFLICT', `This promotion was used ${plural(usedCount, 'time')}, so it can only be ended.`);
    }
    tx.remove('promotions', id);
    return null;
  },
  summarize: ({ id }, state) => `Deleted the promotion ${labelOf(state, id)}`,
});
