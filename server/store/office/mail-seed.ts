import { rows } from '../../engine/table.ts';
import { get } from '../../engine/transaction.ts';
import { slug } from '../../values/text.ts';
import { VENDORS } from '../catalog/sample-products.ts';
import type { Timeline } from '../seed/timeline.ts';
import { type Conversation, outsider, type PastMessage, writeConversations } from './conversations.ts';
import type { Sender } from './incoming-mail.ts';
import { pastMail } from './past-mail.ts';
import { STAFF } from './roles.ts';

// biome-ignore format: one message to a line reads as a table
const NOTICES: [from: string | Sender, subject: string, body: string][] = [
  [outsider('Parcelwing', 'service'), 'Pickup times next month', 'Hello,\n\nFrom next month our driver will call between 15:00 and 16:00. You do not need to do anything.\n\nParcelwing customer service'],
  [outsider('Makers Fair', 'news'), 'Early booking for stands is open', 'Stands for the next fair are now on sale. Returning exhibitors get first pick until the end of the month.'],
  [outsider('Rankrocket', 'hello'), 'Quick question about your search traffic', 'Hi there,\n\nWe noticed your shop could rank higher. Do you have fifteen minutes this week?'],
  [outsider('Cartonry', 'billing'), 'Receipt for your packaging order', 'Thank you for your payment. Your boxes and paper tape left our yard today.'],
  [outsider('Ledgerlark', 'statements'), 'Your monthly statement is ready', 'Your payout statement for last month can now be viewed in your account.'],
  [STAFF.owner, 'Team lunch on Friday', 'Lunch is on me this Friday, at half past twelve. Tell me in person if you cannot make it.'],
  [STAFF.warehouse, 'Loading door fixed', 'The loading door at the warehouse works again, so deliveries no longer need to go round the back.'],
  [STAFF.marketing, 'Lookbook photos are in', 'The new photos came out well. I have already added them to the products, so there is nothing to do.'],
  [STAFF.quality, 'New calipers', 'We have new calipers on the inspection bench. I will re-measure a few items as they come through.'],
];

const QUESTIONS: [subject: string, body: string, reply: string][] = [
  [
    'Where is order #?',
    'Hello,\n\nCould you tell me how order # is getting on?',
    'Thanks for asking. You can follow it with the link in your confirmation mail.',
  ],
  [
    'Thank you!',
    'Just a note to say that ordering (#) could not have been easier.',
    'That made our day. Thank you for writing.',
  ],
  [
    'Invoice for order #',
    'Could I have an invoice for order #, for my records?',
    'Of course. It is on its way in a separate mail from our accounts system.',
  ],
  [
    'Gift note on order #',
    'Is there a price anywhere in the parcel for order #? It is a present.',
    'No prices go in the parcel, so your secret is safe.',
  ],
  ['Packaging of order #', 'Can the padding in order # go in the paper bin?', 'Yes, all of it, and the tape too.'],
  ['Did order # go through?', 'My browser froze as I ordered. Do you have order #?', 'We do, and only once.'],
  [
    'Your shop on Market Street',
    'I placed order # online, but would love to visit. Are you open on Saturdays?',
    'We are, from ten until four. Do come and say hello.',
  ],
  [
    'The name on my card statement',
    'Under what name will order # show on my statement?',
    "Under the shop's own name, with nothing added.",
  ],
  ['A printed catalog?', 'I enjoyed choosing order #. Do you print a catalog?', 'We do not, but thank you for asking.'],
];

/** Mail that belongs to no job. It is all written last, when it is known how each matter ended. */
export function seedMail(timeline: Timeline): void {
  const { builder } = timeline;
  const { random } = builder;
  const mail = timeline.memo({ recent: [] as Conversation[] });
  const arrives = (daysAgo: number, subject: string, message: Omit<PastMessage, 'at'>): Conversation => {
    const conversation: Conversation = {
      subject,
      messages: [{ ...message, at: builder.state.now }],
      archived: daysAgo > 14,
    };
    mail.recent.push(conversation);
    return conversation;
  };

  for (const [from, subject, body] of NOTICES) {
    const daysAgo = random.int(1, 18);
    timeline.onDay(daysAgo, () => arrives(daysAgo, subject, { from, body }));
  }
  for (let index = 0; index < 14; index++) {
    const daysAgo = random.int(2, 30);
    const asked = timeline.memo<{ conversation?: Conversation }>({ conversation: undefined });
    const [subject, body, reply] = random.pick(QUESTIONS);
    timeline.onDay(daysAgo, () => {
      const order = random.pick(rows(builder.state.orders).slice(-40));
      const from = get(builder.state, 'customers', order.customerId);
      const fill = (text: string): string => text.replace('#', `#${order.number}`);
      asked.conversation = arrives(daysAgo, fill(subject), { from, body: `${fill(body)}\n\n${from.name}` });
    });
    timeline.onDay(daysAgo - 1, () => {
      const status = index === 0 ? 'draft' : 'sent';
      asked.conversation?.messages.push({ at: builder.state.now, from: STAFF.owner, body: reply, status });
    });
  }
  for (const vendor of random.sample(VENDORS, 3)) {
    const daysAgo = random.int(3, 13);
    timeline.onDay(daysAgo, () => {
      const leadTimes = ['Drinkware', 'Tableware', 'Textiles'].map((range) => `${range},${random.int(2, 8)}`);
      arrives(daysAgo, `${vendor}: current lead times`, {
        from: outsider(vendor, 'trade'),
        body: 'Dear stockist,\n\nOur current lead times are attached, for your information.',
        attachments: { [`${slug(vendor)}-lead-times.csv`]: ['Range,Weeks', ...leadTimes, ''].join('\n') },
      });
    });
  }
  const older = timeline.stream('pastMail');
  timeline.atLast(() => {
    const past = pastMail(builder.state, older, timeline.scale);
    writeConversations(builder, [...mail.recent, ...past]);
  });
}
