import type { Scenario } from '../kit/index.ts';
import { CATALOG } from './catalog/index.ts';
import { INBOX } from './inbox/index.ts';
import { INVENTORY } from './inventory/index.ts';
import { ORDERS } from './orders/index.ts';
import { PAYMENTS } from './payments/index.ts';
import { RETURNS } from './returns/index.ts';
import { SHIPMENTS } from './shipments/index.ts';
import { WARRANTIES } from './warranties/index.ts';

export const REQUESTS: readonly Scenario[] = [
  CATALOG,
  INBOX,
  INVENTORY,
  ORDERS,
  PAYMENTS,
  RETURNS,
  SHIPMENTS,
  WARRANTIES,
].flat();
