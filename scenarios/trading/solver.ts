// Plays a policy in the browser, on the season's sheets.

import type { Step } from '../../server/engine/command.ts';
import type { Store } from '../../server/engine/store.ts';
import { bulkUpdateVariants } from '../../server/store/catalog/variant-commands.ts';
import { waitForEvent } from '../../server/store/desk/commands.ts';
import { labelOf } from '../../server/store/labels.ts';
import { cashIn } from '../../server/store/trading/accounts.ts';
import { orderStock, planPromotions } from '../../server/store/trading/commands.ts';
import { formatMoney } from '../../server/values/money.ts';
import type { Admin } from '../kit/admin.ts';
import type { Reply } from '../kit/clerk.ts';
import type { Policy } from './policies/index.ts';
import type { Trade } from './trade.ts';
import { playThrough } from './trader.ts';

/** For each command: its sheet, the label and the input of a row's field, and its button. */
const SHEETS: Record<string, readonly [tab: string, label: string, field: string, button: string]> = {
  [bulkUpdateVariants.name]: ['Set prices', 'New price', 'price', 'Save prices'],
  [planPromotions.name]: ['Plan promotions', 'Percent off', 'percentOff', 'Save promotions'],
  [orderStock.name]: ['Order stock', 'Units', 'quantity', 'Send and pay'],
};

async function make(admin: Admin, { state }: Store, { command, input }: Step): Promise<Reply> {
  if (command === waitForEvent.name && input.minutes) return admin.wait(input.minutes as number).then(() => 'saved');
  await admin.go('Season');
  await admin.see(formatMoney(cashIn(state)));
  const sheet = SHEETS[command];
  if (!sheet) return admin.submit('Finish the week');
  const [tab, label, field, button] = sheet;
  await admin.follow(tab);
  for (const row of (input.items ?? input.lines) as Record<string, string>[])
    await admin.fill({ [`${label}: ${labelOf(state, row.variantId ?? row.id ?? '')}`]: row[field] ?? '' });
  return admin.submit(button);
}

export const playOnScreen = (admin: Admin, trade: Trade, store: Store, policy: Policy): Promise<void> =>
  playThrough(trade.movesOf(store, policy), (step) => make(admin, store, step));
