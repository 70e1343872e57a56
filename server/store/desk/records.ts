import { z } from 'zod';
import { rowFields } from '../../engine/table.ts';
import { paragraphs, requiredLine } from '../../values/text.ts';

export const NEEDS = ['which_record', 'which_location', 'how_many', 'what_price', 'approval', 'other'] as const;
/** What a question asks for, such as `how_many`. */
export type Need = (typeof NEEDS)[number];

export const question = z.object({
  ...rowFields,
  aboutId: requiredLine(40).describe('The id of the conversation or record that it is about'),
  need: z.enum(NEEDS, `Choose what you need: ${NEEDS.join(', ')}.`),
  text: paragraphs(2000).describe('The question in your own words'),
  toName: z.string(),
  to: z.string(),
  askedBy: z.string(),
});
export type Question = Readonly<z.output<typeof question>>;
