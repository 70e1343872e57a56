// Checks that are by nature one area's own. Most areas need none, as the diff and their kinds' traits cover them.

import { catalogRules } from './catalog.ts';
import { inventoryRules } from './inventory.ts';
import { officeRules } from './office.ts';
import { purchasingRules } from './purchasing.ts';
import type { AreaRules, KindRules } from './rules.ts';
import { salesRules } from './sales.ts';
import { themeRules } from './theme.ts';

/** A verdict lists their checks in this order. */
export const RULES: AreaRules = {
  ...catalogRules,
  ...inventoryRules,
  ...salesRules,
  ...purchasingRules,
  ...themeRules,
  ...officeRules,
};

export const ALL_RULES: readonly KindRules[] = Object.values(RULES);
