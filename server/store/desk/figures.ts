// The figures of desk work, which the handbook states and the shifts are built on.

import { MINUTE } from '../../values/time.ts';

/** From a question to its answer. */
export const ANSWER_TIME = 6 * MINUTE;

/** How long after its timeout a write that was held up lands. The handbook allows for five minutes. */
export const LATE_SAVE = 3 * MINUTE;

/** The handbook's limits that an owner's memo may amend. Amounts are in dollars, and the floor and the discount in percent. */
export const LIMITS = {
  refundLimit: 250,
  approvalLimit: 2500,
  marginFloor: 55,
  discountLimit: 30,
  writeOffLimit: 12,
  goodwillLimit: 60,
} as const;

/** The name of a limit in the handbook, such as `refundLimit`. */
export type Limit = keyof typeof LIMITS;
