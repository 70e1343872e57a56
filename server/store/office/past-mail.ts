// Old mail about the store's own records. It is written from how each matter ended, so all of it is closed and true.

import { rows } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { formatMoney } from '../../values/money.ts';
import type { Random } from '../../values/random.ts';
import { DAY, HOUR, type Instant, later } from '../../values/time.ts';
import { labelOf } from '../labels.ts';
import type { Order } from '../orders/records.ts';
import { paymentsOf } from '../payments/lookups.ts';
import { receiptsOn } from '../purchasing/lookups.ts';
import { purchaseNumber } from '../purchasing/records.ts';
import { shipmentsOf } from '../shipments/lookups.ts';
import type { State } from '../state.ts';
import { type Conversation, inOfficeHours, outsider, type PastMessage } from './conversations.ts';
import type { Sender } from './incoming-mail.ts';
import { PAST_NOTICES } from './past-notices.ts';
import { STAFF } from './roles.ts';

/** A matter is written about only if it ended at least this long ago. */
const SETTLED = 3 * DAY;

const closed = (subject: string, ...messages: Conversation['messages']): Conversation => ({
  subject,
  messages,
  archived: true,
});

class PastMail {
  readonly #settledBy: Instant;

  constructor(
    readonly state: State,
    readonly random: Random,
    readonly scale: number,
  ) {
    this.#settledBy = later(state.now, -SETTLED);
  }

  cancellations(): Conversation[] {
    const cancelled = rows(this.state.orders).filter(({ status }) => status === 'cancelled');
    return this.#some(cancelled, 10).map((order, index) => {
      const [from, number] = [this.#buyer(order), `#${order.number}`];
      const subject = this.random.pick([`Cancelling ${number}`, `Please stop order ${number}`, `Order ${number}`]);
      const request = this.random.pick([
        `Could you cancel order ${number}? Sorry for the trouble.`,
        `If ${number} has not left yet, please do not send it.`,
        `I would like to call off my order ${number}.`,
      ]);
      const chasers = index % 3 === 0 ? [this.#says(from, order.createdAt, 6, 'Did you get my mail about this?')] : [];
      const done = `Order ${number} is cancelled. Anything that you paid goes back the way it came.`;
      const asked = this.#says(from, order.createdAt, 1, request);
      return closed(subject, asked, ...chasers, this.#answers(order.updatedAt, done));
    });
  }

  parcels(): Conversation[] {
    const delivered = rows(this.state.orders).filter(({ status }) => status === 'delivered');
    const isSplit = ({ id }: Order): boolean => shipmentsOf(this.state, id).length > 1;
    const chosen = new Set([...this.#some(delivered.filter(isSplit), 3), ...this.#some(delivered, 9)]);
    return [...chosen].map((order) => {
      const [from, number] = [this.#buyer(order), `#${order.number}`];
      const parcels = shipmentsOf(this.state, order.id);
      const left = parcels.reduce((last, { shippedAt }) => (shippedAt && shippedAt > last ? shippedAt : last), '');
      const tracking = parcels.map(({ carrier, trackingNumber }) => `${carrier} ${trackingNumber}`).join(' and ');
      const [subject, question] = isSplit(order)
        ? [`Two notices for ${number}`, `I have had two shipping notices for ${number}. Is that right?`]
        : this.random.pick([
            [`Any news of ${number}?`, `I have not seen order ${number} yet. Has it left?`],
            [`Tracking for ${number}`, `I deleted your mail with the tracking number of ${number}. What was it?`],
            [`Who is bringing ${number}?`, `Which carrier has order ${number}? I want to warn the neighbors.`],
          ] as const);
      const thanks = this.random.pick(['It has come. Thank you.', 'Got it, thanks.', 'The neighbors took it in.']);
      const asked = this.#says(from, left, 3, question);
      const answer = `It is on its way${isSplit(order) ? ' in two parcels' : ''}, with ${tracking}.`;
      return closed(subject, asked, this.#answers(asked.at, answer), this.#says(from, order.updatedAt, 4, thanks));
    });
  }

  breakages(): Conversation[] {
    const given = rows(this.state.refunds).filter(
      ({ note, status }) => status === 'completed' && note.endsWith('arrived damaged'),
    );
    return this.#some(given, 4).map(({ paymentId, createdAt, amount, note }) => {
      const order = get(this.state, 'orders', get(this.state, 'payments', paymentId).orderId);
      const complaint = this.#says(this.#buyer(order), createdAt, 0, `${note}. What can you do?`);
      const answer = `We are sorry. We have refunded ${formatMoney(amount)}, and you need not send it back.`;
      const halfway = (Date.parse(order.deliveredAt ?? createdAt) - Date.parse(createdAt)) / 2;
      const at = later(createdAt, Math.round(halfway / 1000) * 1000);
      return closed(`A mishap with #${order.number}`, { ...complaint, at }, this.#answers(createdAt, answer));
    });
  }

  afterSales(): Conversation[] {
    const { state } = this;
    const isDone = ({ status }: { status: string }): boolean => status === 'completed';
    const chase = (
      { id, orderId, updatedAt }: { id: string; orderId: string; updatedAt: Instant },
      questions: readonly string[],
      answer: string,
    ): Conversation => {
      const asked = this.#says(this.#buyer(get(state, 'orders', orderId)), updatedAt, -30, this.random.pick(questions));
      return closed(`Any word on ${labelOf(state, id)}?`, asked, this.#answers(updatedAt, answer));
    };
    const aboutReturns = ['Has my parcel reached you?', 'I posted my return some days ago, and have heard nothing.'];
    const aboutClaims = ['How is my claim getting on?', 'It has been over a week. Is there any news?'];
    return [
      ...this.#some(rows(state.returns).filter(isDone), 7).map((each) =>
        chase(each, aboutReturns, 'It is here, and we have completed your return.'),
      ),
      ...this.#some(rows(state.claims).filter(isDone), 3).map((each) =>
        chase(each, aboutClaims, 'The repair is done, and your claim is closed. Thank you for your patience.'),
      ),
    ];
  }

  transfers(): Conversation[] {
    const { state } = this;
    const booked = rows(state.payments).filter(
      ({ method, orderId }) => method === 'bank_transfer' && get(state, 'orders', orderId).status === 'delivered',
    );
    return this.#some(booked, 9).map(({ orderId, amount, reference, createdAt }) => {
      const order = get(state, 'orders', orderId);
      const [first, second] = paymentsOf(state, orderId);
      if (first?.reference === reference && second) {
        const text = `I have sent ${formatMoney(amount)} toward #${order.number}, and the rest follows tomorrow.`;
        const answer = this.#answers(second.createdAt, 'Both parts have arrived, so the order is paid in full.');
        const told = { ...this.#says(this.#buyer(order), createdAt, 0, text), at: createdAt };
        return closed(`Paying #${order.number} in two parts`, told, answer);
      }
      const advice = `${formatMoney(amount)} from ${this.#buyer(order).name} has been credited to your account, as ${reference}.`;
      return closed(`Credit advice ${reference}`, this.#says(outsider('Ledgerlark', 'advices'), createdAt, 0, advice));
    });
  }

  purchases(): Conversation[] {
    const { state } = this;
    const ended = rows(state.purchaseOrders).filter(({ status }) => status === 'received' || status === 'cancelled');
    return this.#some(ended, 16).map((order) => {
      const { name, email } = get(state, 'suppliers', order.supplierId);
      const [from, number, [receipt]] = [{ name, email }, purchaseNumber(order), receiptsOn(state, order.id)];
      const items = order.lines.map(({ variantId, quantity }) => `${quantity} x ${labelOf(state, variantId)}`);
      const thanks = this.random.pick([
        `Thank you for ${number}. Our acknowledgement is attached.`,
        `We have ${number}, and have attached what we understood it to be.`,
        `${number} is in our books, as attached.`,
      ]);
      const messages: Conversation['messages'] = [
        {
          ...this.#says(from, order.createdAt, 3, thanks),
          attachments: { [`acknowledgement-${number}.txt`]: `${name}\nYour order ${number}\n\n${items.join('\n')}\n` },
        },
      ];
      if (!receipt) {
        messages.push(this.#says(from, order.updatedAt, 2, 'We have noted that you cancelled. There is no charge.'));
        return closed(`Acknowledgement of ${number}`, ...messages);
      }
      const { reference, createdAt, lines } = receipt;
      messages.push(this.#says(from, createdAt, -50, `It left us today, with delivery note ${reference}.`));
      for (const { variantId, short, damaged } of lines) {
        const item = labelOf(state, variantId);
        const amends = `We should have said that we were ${short} short of ${item}. They will not follow.`;
        if (short > 0) messages.push(this.#says(from, createdAt, -26, amends));
        if (damaged > 0)
          messages.push(this.#answers(createdAt, `${damaged} of ${item} came damaged, as we have booked.`));
      }
      return closed(`Acknowledgement of ${number}`, ...messages);
    });
  }

  /** Colleagues' requests that the warehouse booked long ago. */
  samples(): Conversation[] {
    const { state } = this;
    const longAgo = later(state.now, -21 * DAY);
    const lines = rows(state.ledger).filter(
      ({ reason, eventId, createdAt }) => eventId && (reason === 'sample' || reason === 'sold') && createdAt < longAgo,
    );
    return this.#some(lines, 7).map(({ levelId, reason, eventId, createdAt }, index) => {
      const level = get(state, 'inventory', levelId);
      const [item, place] = [labelOf(state, level.variantId), labelOf(state, level.locationId)];
      const from = reason === 'sold' ? STAFF.owner : this.random.pick([STAFF.marketing, STAFF.quality]);
      const isMiscounted = index % 3 === 0;
      const units = `${isMiscounted ? 2 : 1} of ${item}`;
      const [subject, text] =
        reason === 'sold'
          ? [`Sold at the door: ${item}`, `I sold ${units} at ${place}, with no order. Please book it.`]
          : [`A sample of ${item}`, `I have taken ${units} from ${place} as a sample. Could someone book that?`];
      return closed(
        subject,
        this.#says(from, createdAt, -46, text),
        ...(isMiscounted ? [this.#says(from, createdAt, -24, 'Sorry, it was only one in the end.')] : []),
        this.#says(STAFF.warehouse, createdAt, 0, `Booked, as ${eventId}.`),
      );
    });
  }

  offers(): Conversation[] {
    const ended = rows(this.state.promotions).filter(({ endsAt }) => endsAt && endsAt < this.#settledBy);
    return this.#some(ended, 6).map(({ title, endsAt, usedCount }) => {
      const orders = `${usedCount} ${usedCount === 1 ? 'order' : 'orders'}`;
      const text = this.random.pick([
        `It ended as planned, and was used on ${orders}.`,
        `That is over now: ${orders}.`,
      ]);
      return closed(`How it went: ${title}`, this.#says(STAFF.marketing, endsAt ?? '', 9, text));
    });
  }

  notices(): Conversation[] {
    return PAST_NOTICES.map(([from, subject, body, { next, answer, attachments } = {}]) => {
      const first = { ...this.#says(from, this.state.now, -this.random.int(8 * 24, 170 * 24), body), attachments };
      const second = next ? [this.#says(from, first.at, answer ? 26 : 2, next)] : [];
      return closed(subject, first, ...second, ...(answer ? [this.#answers((second[0] ?? first).at, answer)] : []));
    });
  }

  /** A few of the records that have not changed lately. A small store has fewer. */
  #some<T extends { updatedAt: Instant }>(records: readonly T[], count: number): T[] {
    const settled = records.filter(({ updatedAt }) => updatedAt < this.#settledBy);
    return this.random.shuffle(settled).slice(0, Math.ceil(count * Math.min(1, this.scale)));
  }

  #buyer({ customerId }: Order): Sender {
    return get(this.state, 'customers', customerId);
  }

  /** A signed message, in the hour that begins so many `hours` after a moment. Staff write only in office hours. */
  #says(from: PastMessage['from'], moment: Instant, hours: number, text: string): PastMessage {
    const at = later(moment, hours * HOUR + this.random.int(60, 3599) * 1000);
    if (typeof from !== 'string') return { at, from, body: `${text}\n\n${from.name}` };
    const [firstName] = labelOf(this.state, from).split(' ');
    return { at: inOfficeHours(at, this.state.now), from, body: `${text}\n\n${firstName}` };
  }

  #answers(moment: Instant, text: string): PastMessage {
    return { ...this.#says(STAFF.owner, moment, 0, text), status: 'sent' };
  }
}

/** Months of conversations that agree with this store, all archived. `scale` is the timeline's. */
export function pastMail(state: State, random: Random, scale: number): Conversation[] {
  const mail = new PastMail(state, random, scale);
  return [
    ...[...mail.cancellations(), ...mail.parcels(), ...mail.breakages(), ...mail.afterSales(), ...mail.transfers()],
    ...[...mail.purchases(), ...mail.samples(), ...mail.offers(), ...mail.notices()],
  ];
}
