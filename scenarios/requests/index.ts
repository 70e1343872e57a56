import type { Scenario } from '../kit/index.ts';
import { CATALOG } from './catalog/index.ts';
import { INVENTORY } from './inventory/index.ts';
import { ORDERS } from './orders/index.ts';

export const REQUESTS: readonly Scenario[] = [CATALOG, INVENTORY, ORDERS].flat();
