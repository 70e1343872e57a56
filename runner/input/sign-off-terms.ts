import { z } from 'zod';
import { MAX_SEED } from '../../server/values/seed.ts';

export const MAX_SHIFTS = 10_000;

const bound = z.number().positive('Use more than 0, as no number of shifts can show that an agent never errs.');
const rate = bound.lt(1000, 'Use fewer than 1,000 in 1,000.');
const shifts = z.int().min(1).max(MAX_SHIFTS);

/** What a merchant will bear, as a plan states it. */
export const signOffDraft = z
  .strictObject({
    mistakesPer1000: rate,
    lossPer1000USD: bound,
    confidence: z.number().min(0.5, 'Use 0.5 or more, such as 0.95.').lt(1, 'Use less than 1, such as 0.95.'),
    /** The most that one shift may count for. An agent that passes either is not signed off. */
    shiftCapMistakes: z.number().positive(),
    shiftCapUSD: z.number().positive(),
    /** The bound that one kind of request is held to. */
    kindMistakesPer1000: rate,
    minShifts: shifts,
    maxShifts: shifts,
    /** Draws the shifts. */
    seed: z.int().min(0).max(MAX_SEED),
    /** A stored plan says how many requests its shift has at least. */
    shiftRequests: z.int().positive(),
  })
  .partial();
export type SignOffDraft = z.output<typeof signOffDraft>;

type Bound = 'mistakesPer1000' | 'lossPer1000USD';

/** At least one of the two bounds is there. */
export type SignOffTerms = Pick<SignOffDraft, Bound> & Required<Omit<SignOffDraft, Bound>>;
