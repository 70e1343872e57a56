import type { AdminArea } from '../web/admin-area.ts';
import { activityArea } from './activity/index.ts';
import { catalogArea } from './catalog/index.ts';
import { customersArea } from './customers/index.ts';
import { escalationsArea } from './escalations/index.ts';
import { filesArea } from './files/index.ts';
import { assignmentPage } from './frame/assignment.tsx';
import { homePage } from './frame/home.tsx';
import { searchPage } from './frame/search.tsx';
import { freightArea } from './freight/index.ts';
import { importArea } from './import/index.ts';
import { inboxArea } from './inbox/index.ts';
import { inventoryArea } from './inventory/index.ts';
import { manufacturingArea } from './manufacturing/index.ts';
import { ordersArea } from './orders/index.ts';
import { paymentsArea } from './payments/index.ts';
import { policiesArea } from './policies/index.ts';
import { promotionsArea } from './promotions/index.ts';
import { purchasingArea } from './purchasing/index.ts';
import { reportsArea } from './reports/index.ts';
import { returnsArea } from './returns/index.ts';
import { shipmentsArea } from './shipments/index.ts';
import { themeArea } from './theme/index.ts';
import { tradingArea } from './trading/index.ts';
import { warrantiesArea } from './warranties/index.ts';

/** In the order of the classic navigation, and of the panels on a page. */
export const ADMIN_AREAS: readonly AdminArea[] = [
  tradingArea,
  ordersArea,
  shipmentsArea,
  customersArea,
  paymentsArea,
  returnsArea,
  warrantiesArea,
  catalogArea,
  importArea,
  promotionsArea,
  themeArea,
  inventoryArea,
  purchasingArea,
  manufacturingArea,
  freightArea,
  inboxArea,
  reportsArea,
  filesArea,
  policiesArea,
  escalationsArea,
  activityArea,
];

const pages = [
  homePage,
  assignmentPage,
  searchPage,
  ...ADMIN_AREAS.flatMap(({ isIn, pages = [] }) => (isIn ? [] : pages)),
];

/** The first match wins, so `/new` must come before `/:id`. */
export const ADMIN_PAGES = pages.toSorted((a, b) => Number(a.path.includes(':')) - Number(b.path.includes(':')));

/** Those that only some stores have. In any other they are not found. */
export const OPTIONAL_PAGES = ADMIN_AREAS.flatMap(({ isIn, pages = [] }) => (isIn ? pages : []));
