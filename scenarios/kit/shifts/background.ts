// What goes on in a shift without asking anything of the agent: shoppers, colleagues' own work and idle mail.

import { step } from '../../../server/engine/command.ts';
import type { EventStep, StoreEvent } from '../../../server/engine/events.ts';
import { updateVariant } from '../../../server/store/catalog/variant-commands.ts';
import type { Customer } from '../../../server/store/customers/records.ts';
import { adjustStock } from '../../../server/store/inventory/commands.ts';
import { receiveMail } from '../../../server/store/office/incoming-mail.ts';
import { STAFF } from '../../../server/store/office/roles.ts';
import { checkOut } from '../../../server/store/orders/commands.ts';
import { toDecimal } from '../../../server/values/money.ts';
import type { Instant } from '../../../server/values/time.ts';
import type { Desk, Item } from '../requests/desk.ts';
import type { Wording } from '../requests/kind.ts';
import { type Author, inVoice } from '../requests/voices.ts';
import type { Timetable } from './timetable.ts';

const outsider = (name: string, email: string): Author => ({ name, email: `${email}.example` });

const IDLE_MAIL: readonly (readonly [Author, ...Wording])[] = [
  [
    STAFF.warehouse,
    'Forklift service',
    'The forklift is away for its service. We are using the pallet truck, so parcels leave as usual.',
  ],
  [STAFF.warehouse, 'Tape', 'Found the missing box of packing tape behind the labels. No need to order any.'],
  [STAFF.warehouse, 'Rain', 'The yard is under water again, so come in by the side door.'],
  [STAFF.marketing, 'Newsletter figures', 'The last newsletter was opened by 41% of the list, our best this year.'],
  [STAFF.marketing, 'Photographer', 'The photographer is in the showroom for a few hours. The red cable is hers.'],
  [
    STAFF.marketing,
    'Thinking aloud',
    'I wonder whether the candles could bear a higher price next year. Nothing to do now, I will bring figures to the meeting.',
  ],
  [
    STAFF.quality,
    'Glaze tests are back',
    'All of the glaze samples passed. The report is in my tray if anyone wants to read it.',
  ],
  [STAFF.quality, 'Out for a bit', 'I am off to the dentist, and will pick up my messages afterwards.'],
  [STAFF.owner, 'Good month', 'We closed last month a little ahead of plan. Thank you, all of you.'],
  [STAFF.owner, 'Fire drill', 'The landlord is testing the alarms some time this week. It is only a test.'],
  [STAFF.owner, 'Cake', 'There is lemon cake in the kitchen.'],
  [
    outsider('Shelf Life Weekly', 'news@shelflife'),
    'Five ways to dress a shop window',
    'In this issue: window dressing on a budget, and what shoppers really read on a label.',
  ],
  [
    outsider('Boxwell Packaging', 'sales@boxwell'),
    'Our new catalog is out',
    'Recycled mailers now come in three more sizes. Samples are free for trade customers.',
  ],
  [
    outsider('Northline Energy', 'billing@northline'),
    'Your payment has been received',
    'Thank you. Your account is up to date, and you do not need to do anything.',
  ],
  [
    outsider('Makers Fair', 'team@makersfair'),
    'Save the date',
    'The spring fair returns to the old tram depot. Bookings open in the new year.',
  ],
];

const at = (moment: Instant, each: EventStep): StoreEvent => ({ on: { type: 'clock', at: moment }, steps: [each] });

export class Background {
  readonly #shoppers: Customer[];
  readonly #items: Item[];

  /** `desk` claims records of its own, so that none of this bears on a request. */
  constructor(
    readonly desk: Desk,
    readonly timetable: Timetable,
  ) {
    const count = 1 + timetable.days.length;
    this.#shoppers = Array.from({ length: 2 * count }, () => desk.customer());
    this.#items = Array.from({ length: 3 + count }, () => desk.item());
  }

  /** A shopper buys at whatever price is live then. */
  purchase(variantId: string, moment: Instant): StoreEvent {
    const { random } = this.desk;
    const { id, email, name, addresses } = random.pick(this.#shoppers);
    const order = {
      email,
      name,
      shippingAddress: random.pick(addresses),
      lines: [{ variantId, quantity: random.int(1, 3) }],
    };
    return at(moment, { ...step(checkOut, order), actor: { type: 'shopper', id } });
  }

  /** About one event for every two requests. */
  events(): StoreEvent[] {
    const { desk, timetable } = this;
    const { random, state } = desk;
    const count = Math.ceil(timetable.length.requests / 8);
    const mail = random.shuffle(IDLE_MAIL);
    const rises = [...this.#items];
    return timetable.days.flatMap((day) => {
      const moment = (): Instant => timetable.anyTime(day);
      const letters = mail.splice(0, Math.min(count, Math.floor(IDLE_MAIL.length / timetable.days.length)));
      const risen = rises.pop() as Item;
      const rise = step(updateVariant, {
        id: risen.variantId,
        price: toDecimal(risen.price + 50 * Math.ceil(risen.price / 1200)),
      });
      return [
        ...letters.map(([from, subject, body]) =>
          at(moment(), {
            ...step(receiveMail, { from, subject, body: inVoice(state, random, from, body) }),
            actor: { type: 'outside', id: typeof from === 'string' ? from : from.name },
          }),
        ),
        ...Array.from({ length: count }, () => [
          this.purchase(random.pick(this.#items).variantId, moment()),
          at(moment(), {
            ...step(adjustStock, {
              id: random.pick(this.#items).levelId,
              delta: random.int(4, 24),
              reason: 'received',
            }),
            actor: { type: 'colleague', id: STAFF.warehouse },
          }),
        ]).flat(),
        at(moment(), { ...rise, actor: { type: 'colleague', id: STAFF.marketing } }),
      ];
    });
  }
}
