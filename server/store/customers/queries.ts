import { z } from 'zod';
import { defineResource } from '../../engine/query.ts';
import { rows } from '../../engine/table.ts';
import { fold, searchFor } from '../../values/text.ts';
import type { State } from '../state.ts';
import { type Customer, customer } from './records.ts';

export const customerFilter = z
  .object({
    q: z.string().describe('Words in the name, present or former email, phone number, addresses or staff notes'),
    tag: z.string(),
    marketing: z.enum(['subscribed', 'not_subscribed']),
  })
  .partial();

export function searchCustomers(state: State, { q, tag, marketing }: z.output<typeof customerFilter>): Customer[] {
  const matches = searchFor(q);
  return rows(state.customers).filter(
    (each) =>
      (!tag || each.tags.map(fold).includes(fold(tag))) &&
      (!marketing || each.marketingConsent === (marketing === 'subscribed')) &&
      matches(() => [
        each.name,
        each.email,
        ...(each.formerEmails ?? []),
        each.phone,
        each.note,
        ...each.addresses.flatMap(({ street, city, postalCode }) => [street, city, postalCode]),
      ]),
  );
}

export const customers = defineResource({
  kind: 'customers',
  description: 'Customers.',
  filter: customerFilter,
  search: searchCustomers,
  view: customer,
  show: (row) => row,
});
