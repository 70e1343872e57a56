import type { Action, Command } from '../engine/command.ts';
import type { Query, Resource } from '../engine/query.ts';
import { Refusal } from '../engine/refusal.ts';
import * as collectionCommands from './catalog/collection-commands.ts';
import * as productCommands from './catalog/product-commands.ts';
import { collections, products, variants } from './catalog/queries.ts';
import * as variantCommands from './catalog/variant-commands.ts';
import * as customerCommands from './customers/commands.ts';
import { customers } from './customers/queries.ts';
import * as freightCommands from './freight/commands.ts';
import { freightBookings, freightContacts, searchQuotes } from './freight/queries.ts';
import * as inventoryCommands from './inventory/commands.ts';
import * as holdCommands from './inventory/hold-commands.ts';
import * as locationCommands from './inventory/location-commands.ts';
import { holds, inventory, ledger, locations, transfers } from './inventory/queries.ts';
import * as transferCommands from './inventory/transfer-commands.ts';
import * as billCommands from './manufacturing/bill-commands.ts';
import { billsOfMaterials, workOrders } from './manufacturing/queries.ts';
import * as workCommands from './manufacturing/work-commands.ts';
import { listActivity } from './office/activity.ts';
import * as escalationCommands from './office/escalation-commands.ts';
import * as fileCommands from './office/file-commands.ts';
import { receiveMail } from './office/incoming-mail.ts';
import * as mailCommands from './office/mail-commands.ts';
import * as policyCommands from './office/policy-commands.ts';
import { escalations, files, getShop, messages, policies, staff, threads } from './office/queries.ts';
import { listSavedReplies } from './office/saved-replies.ts';
import * as orderCommands from './orders/commands.ts';
import { orders } from './orders/queries.ts';
import * as paymentCommands from './payments/commands.ts';
import { getBalance, payments, refunds } from './payments/queries.ts';
import * as promotionCommands from './promotions/commands.ts';
import { promotions, quoteBasket } from './promotions/queries.ts';
import * as purchaseCommands from './purchasing/order-commands.ts';
import { purchaseOrders, receipts, supplierItems, suppliers } from './purchasing/queries.ts';
import * as receiptCommands from './purchasing/receipt-commands.ts';
import * as supplierCommands from './purchasing/supplier-commands.ts';
import { reportSales } from './reports/sales.ts';
import * as returnCommands from './returns/commands.ts';
import { returns } from './returns/queries.ts';
import * as importCommands from './sheets/commands.ts';
import { exportInventory, exportProducts, previewImport } from './sheets/queries.ts';
import * as shipmentCommands from './shipments/commands.ts';
import { shipments } from './shipments/queries.ts';
import type { Kind } from './state.ts';
import * as themeCommands from './theme/commands.ts';
import { themes } from './theme/queries.ts';
import * as claimCommands from './warranties/commands.ts';
import { claims, getWarranties } from './warranties/queries.ts';

const isCommand = (value: unknown): value is Command =>
  typeof value === 'object' && value !== null && 'permission' in value;

export const COMMAND_FILES = [
  productCommands,
  variantCommands,
  collectionCommands,
  importCommands,
  inventoryCommands,
  holdCommands,
  transferCommands,
  locationCommands,
  customerCommands,
  promotionCommands,
  orderCommands,
  shipmentCommands,
  supplierCommands,
  purchaseCommands,
  receiptCommands,
  billCommands,
  workCommands,
  freightCommands,
  mailCommands,
  paymentCommands,
  returnCommands,
  claimCommands,
  themeCommands,
  fileCommands,
  escalationCommands,
  policyCommands,
] as const;

/** Every command that those files export. */
export const COMMANDS: readonly Command[] = COMMAND_FILES.flatMap((file) =>
  Object.values<unknown>(file).filter(isCommand),
);

export const RESOURCES: readonly Resource[] = [
  products,
  variants,
  collections,
  locations,
  inventory,
  ledger,
  holds,
  transfers,
  promotions,
  customers,
  orders,
  shipments,
  suppliers,
  supplierItems,
  purchaseOrders,
  receipts,
  billsOfMaterials,
  workOrders,
  freightBookings,
  freightContacts,
  threads,
  payments,
  refunds,
  returns,
  claims,
  themes,
  messages,
  files,
  policies,
  escalations,
  staff,
];

export const QUERIES: readonly Query[] = [
  getShop,
  ...RESOURCES.flatMap((each) => each.queries),
  previewImport,
  exportProducts,
  exportInventory,
  quoteBasket,
  getBalance,
  getWarranties,
  searchQuotes,
  listSavedReplies,
  listActivity,
  reportSales,
];

const COMMANDS_BY_NAME = new Map(COMMANDS.map((command) => [command.name, command]));

export function commandNamed(name: string): Command {
  const command = COMMANDS_BY_NAME.get(name);
  if (!command) throw new Refusal('NOT_FOUND', `There is no command called ${name}.`);
  return command;
}

export const actionNamed = (name: string): Action => (name === receiveMail.name ? receiveMail : commandNamed(name));

export function resourceFor(kind: Kind): Resource {
  const resource = RESOURCES.find((each) => each.kind === kind);
  if (!resource) throw new Error(`No resource is registered for ${kind}.`);
  return resource;
}
