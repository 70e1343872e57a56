import { slug } from '../../values/text.ts';
import { STAFF } from '../office/roles.ts';
import { inventAddress, inventName, inventPhone, MAIL_HOSTS } from '../seed/people.ts';
import type { Timeline } from '../seed/timeline.ts';

const CUSTOMERS = 400;
const NOTES = ['Prefers delivery to the side door.', 'Buys for a small café.', 'Asked for no packing slip in gifts.'];

export function seedCustomers(timeline: Timeline): void {
  const { builder } = timeline;
  const { random } = builder;
  const memo = timeline.memo({ taken: new Set<string>() });
  for (let index = 0; index < CUSTOMERS * Math.max(1, timeline.scale); index++) {
    // The first fifty are there before the first order is.
    timeline.at(index < 50 ? 100 + random.next() * 90 : 1 + random.next() * 180, () => {
      const name = inventName(random);
      let mailbox = slug(name).replaceAll('-', '.');
      if (memo.taken.has(mailbox)) mailbox += index;
      memo.taken.add(mailbox);
      builder.edit(STAFF.owner, (tx) =>
        tx.insert('customers', {
          name,
          email: `${mailbox}@${random.pick(MAIL_HOSTS)}`,
          phone: random.chance(0.7) ? inventPhone(random) : '',
          addresses: Array.from({ length: random.chance(0.15) ? 2 : 1 }, () => inventAddress(random)),
          tags: ['vip', 'trade'].filter(() => random.chance(0.08)),
          marketingConsent: random.chance(0.55),
          note: random.chance(0.06) ? random.pick(NOTES) : '',
        }),
      );
    });
  }
}
