import { rows } from '../../engine/table.ts';
import { slug } from '../../values/text.ts';
import { inventName } from '../seed/people.ts';
import { FOUNDED, type Timeline } from '../seed/timeline.ts';
import { raiseEscalation, resolveEscalation } from './escalation-commands.ts';
import { addFile } from './file-commands.ts';
import { seedMail } from './mail-seed.ts';
import type { EscalationReason } from './records.ts';
import { ROLE_NAMES, STAFF } from './roles.ts';

const DOCUMENTS = {
  'packing-checklist.txt':
    'Packing checklist\n\n1. Check the SKU and the color against the order.\n2. Wrap ceramics twice.\n3. No prices in the parcel.\n',
  'opening-hours.csv':
    'Location,Weekdays,Saturday\nMain Warehouse,07:00-16:00,Closed\nMarket Street Shop,10:00-18:00,10:00-16:00\nWest Depot,08:00-15:00,Closed\n',
};

const PAST_QUESTIONS: [daysAgo: number, reason: EscalationReason, note: string, resolution?: string][] = [
  [41, 'suspected_fraud', 'The billing and delivery names differ.', 'I called the customer. It is a gift.'],
  [23, 'needs_approval', 'The customer asks for express delivery at no charge.', 'Fine, this once.'],
  [9, 'conflicting_instructions', 'The order note and the mail give different doors.', 'Use the side door.'],
  [2, 'needs_approval', 'The customer would like this gift-wrapped, which we do not normally do.'],
];

export function seedOffice(timeline: Timeline): void {
  const { builder } = timeline;
  const { random } = builder;
  timeline.at(FOUNDED, () => {
    builder.edit(STAFF.owner, (tx) => {
      for (const role of ROLE_NAMES) {
        const mailboxOf = (name: string): string => `${slug(name.split(' ')[0] ?? '')}@${tx.state.shop.domain}`;
        let name = inventName(random);
        while (rows(tx.state.staff).some((each) => each.email === mailboxOf(name))) name = inventName(random);
        tx.insert('staff', { name, email: mailboxOf(name), role });
      }
    });
  });
  for (const [name, text] of Object.entries(DOCUMENTS)) {
    timeline.onDay(random.int(30, 90), () => builder.run(STAFF.warehouse, addFile, { name, text }));
  }
  for (const [daysAgo, reason, note, resolution] of PAST_QUESTIONS) {
    const made = timeline.memo({ id: '' });
    timeline.onDay(daysAgo, () => {
      const recordId = random.pick(rows(builder.state.orders).slice(-3)).id;
      made.id = builder.run(STAFF.warehouse, raiseEscalation, { recordId, reason, evidenceId: recordId, note });
    });
    if (resolution)
      timeline.onDay(daysAgo - 1, () => builder.run(STAFF.owner, resolveEscalation, { id: made.id, resolution }));
  }
  seedMail(timeline);
}
