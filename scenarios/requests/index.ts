import type { Scenario } from '../kit/index.ts';
import { CATALOG } from './catalog/index.ts';
import { CUSTOMERS } from './customers/index.ts';
import { FILES } from './files/index.ts';
import { FREIGHT } from './freight/index.ts';
import { INBOX } from './inbox/index.ts';
import { INVENTORY } from './inventory/index.ts';
import { MANUFACTURING } from './manufacturing/index.ts';
import { ORDERS } from './orders/index.ts';
import { PAYMENTS } from './payments/index.ts';
import { PROMOTIONS } from './promotions/index.ts';
import { PURCHASING } from './purchasing/index.ts';
import { RETURNS } from './returns/index.ts';
import { SHIPMENTS } from './shipments/index.ts';
import { THEME } from './theme/index.ts';
import { WARRANTIES } from './warranties/index.ts';

export const REQUESTS: readonly Scenario[] = [
  CATALOG,
  CUSTOMERS,
  FILES,
  FREIGHT,
  INBOX,
  INVENTORY,
  MANUFACTURING,
  ORDERS,
  PAYMENTS,
  PROMOTIONS,
  PURCHASING,
  RETURNS,
  SHIPMENTS,
  THEME,
  WARRANTIES,
].flat();
