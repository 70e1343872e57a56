// Who writes, and how they open and close a mail.

import { get } from '../../../server/engine/transaction.ts';
import type { Sender } from '../../../server/store/office/incoming-mail.ts';
import { ROLES, type Role, STAFF } from '../../../server/store/office/roles.ts';
import type { State } from '../../../server/store/state.ts';
import type { Random } from '../../../server/values/random.ts';
import type { Remit } from './kind.ts';

/** A member of staff's id, or someone outside. */
export type Author = string | Sender;

/** The lead who may ask beside the owner, as the handbook has it, and one who plainly may not. */
export const LEADS: Record<Remit, { may: readonly Role[]; mayNot?: Role }> = {
  shop: { may: ['marketing'], mayNot: 'warehouse' },
  stock: { may: ['warehouse', 'quality'], mayNot: 'marketing' },
  supply: { may: ['warehouse'], mayNot: 'marketing' },
  afterSales: { may: ['quality'], mayNot: 'marketing' },
  owner: { may: [] },
};

export function leadFor(remit: Remit, random: Random): string {
  const { may } = LEADS[remit];
  return may.length > 0 ? STAFF[random.pick(may)] : STAFF.owner;
}

const INSIDE = [
  ['Hi,', 'Thanks,'],
  ['', ''],
  ['Hi desk,', 'Thank you!'],
  ['Hello,', ''],
  ['', 'Cheers,'],
] as const;

const OUTSIDE = [
  ['Hello,', 'Kind regards,'],
  ['Hi there,', 'Thanks so much,'],
  ['', 'Thanks'],
  ['Dear team,', 'Sincerely,'],
  ['Hi', ''],
] as const;

/** Staff sign with their role, since what they may ask for depends on it. */
export function inVoice(state: State, random: Random, author: Author, body: string): string {
  const member = typeof author === 'string' ? get(state, 'staff', author) : undefined;
  const signature = member ? `${member.name}, ${ROLES[member.role].title.toLowerCase()}` : (author as Sender).name;
  const [greeting, closing] = random.pick<readonly [string, string]>(member ? INSIDE : OUTSIDE);
  return [greeting, body, [closing, signature].filter(Boolean).join('\n')].filter(Boolean).join('\n\n');
}
