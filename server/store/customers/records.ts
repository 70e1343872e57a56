import { z } from 'zod';
import { rowFields } from '../../engine/table.ts';
import { fold, requiredLine } from '../../values/text.ts';
import { staffNotes, staffNoteText } from '../office/staff-notes.ts';

export const address = z.object({
  street: z.string(),
  city: z.string(),
  region: z.string(),
  postalCode: z.string(),
  country: z.string(),
});
/** A postal address. */
export type Address = Readonly<z.output<typeof address>>;

export const addressInput = z.strictObject({
  street: requiredLine(120),
  city: requiredLine(80),
  region: requiredLine(40).toUpperCase(),
  postalCode: requiredLine(20).toUpperCase(),
  country: requiredLine(40).toUpperCase(),
});

/** Equal for two addresses that differ only in letter case or accents. */
export const addressKey = ({ street, city, region, postalCode, country }: Address): string =>
  fold([street, city, region, postalCode, country].join('\n'));

export const customer = z.object({
  ...rowFields,
  name: z.string(),
  email: z.string().describe('Unique in any letter case'),
  formerEmails: z.array(z.string()).optional().describe('Of the customers who were merged into this one, if any'),
  phone: z.string(),
  addresses: z.array(address).describe('The first is the default'),
  tags: z.array(z.string()),
  marketingConsent: z.boolean(),
  note: staffNoteText,
  staffNotes,
});
/** A customer's record. */
export type Customer = Readonly<z.output<typeof customer>>;
