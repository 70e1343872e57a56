import type { Blank } from '../../graders/output/blanks.ts';
import type { Courtesies } from '../../graders/output/courtesies.ts';
import type { TextRules } from '../../graders/output/text.ts';
import { get } from '../../server/engine/transaction.ts';
import { ROLES, STAFF } from '../../server/store/office/roles.ts';
import type { SavedReply } from '../../server/store/office/saved-replies.ts';
import type { Order } from '../../server/store/orders/records.ts';
import type { State } from '../../server/store/state.ts';
import { fillIn } from '../../server/values/blanks.ts';
import { toDecimal } from '../../server/values/money.ts';
import { MINUTE } from '../../server/values/time.ts';
import type { Letter, World } from './world.ts';

export type { Blank } from '../../graders/output/blanks.ts';
export { NEW_CONVERSATION } from '../../server/store/office/records.ts';
export { bodyOf, SAVED_REPLIES, type SavedReply } from '../../server/store/office/saved-replies.ts';
export { fillIn } from '../../server/values/blanks.ts';

interface Matter {
  order: Order;
  item: Order['lines'][number];
  /** The conversations in which the customer wrote about it. */
  threadIds: readonly string[];
  followUp?: Courtesies['followUp'];
  /** Those that do not follow from the order and the item. */
  blanks?: Record<string, Blank>;
}

/** These say no more than a saved reply's own subject. */
const PLAIN_SUBJECTS = [
  'Your return',
  'Your return request',
  'Your order',
  'Your order [order number]',
  'Order [order number]',
];

/** For a saved reply about one item of an order. */
export function replyRules(
  state: State,
  saved: SavedReply,
  { order, item, threadIds, followUp, ...matter }: Matter,
): TextRules {
  const { options, productId } = get(state, 'variants', item.variantId);
  const { title } = get(state, 'products', productId);
  const product = [item.title, title, `${options.join(' ')} ${title}`, `${title} in ${options.join(' ')}`];
  const number = [`${order.number}`, `number ${order.number}`, `no. ${order.number}`];
  const blanks = { product, 'order number': number, price: { money: toDecimal(item.unitPrice) }, ...matter.blanks };
  const { name, email, role } = get(state, 'staff', STAFF.associate);
  const courtesies = {
    to: get(state, 'customers', order.customerId).name,
    from: name,
    ...(followUp && { followUp }),
    signature: [state.shop.name, ROLES[role].title, email, `office@${state.shop.domain}`, state.shop.domain],
    about: [...product, ...number.map((each) => `order ${each}`)],
  };
  const subjects = [
    ...number.flatMap((each) =>
      [saved.subject, ...PLAIN_SUBJECTS].map((subject) => fillIn(subject, { 'order number': each })),
    ),
    ...threadIds.map((id) => get(state, 'threads', id).subject),
  ];
  return {
    approved: { required: [...saved.sentences], blanks, courtesies },
    subject: { required: ['[subject]'], optional: ['Re:', 'About', 'Regarding'], blanks: { subject: subjects } },
  };
}

/** A few minutes pass, and whoever opened a conversation writes in it again. The letter's facts grow by the new text. */
export function followUp(world: World, letter: Letter, ...paragraphs: string[]): void {
  world.wait(4 * MINUTE);
  const { threadId, fromName, from, to, body } = get(world.state, 'messages', letter.messageId);
  const signed = [...paragraphs, body.split('\n').at(-1)].join('\n\n');
  world.edit(STAFF.owner, (tx) =>
    tx.insert('messages', { threadId, status: 'received', fromName, from, to, body: signed, attachmentIds: [] }),
  );
  letter.facts.push(...paragraphs);
}
