import { defineArea } from '../area.ts';
import { labelOf } from '../labels.ts';
import { purchasingInvariants } from './invariants.ts';
import * as purchaseCommands from './order-commands.ts';
import { PURCHASING_POLICIES } from './policies.ts';
import { purchaseOrders, receipts, supplierItems, suppliers } from './queries.ts';
import * as receiptCommands from './receipt-commands.ts';
import { type PurchaseOrder, purchaseNumber, type Receipt, type Supplier, type SupplierItem } from './records.ts';
import { seedPurchasing } from './seed.ts';
import * as supplierCommands from './supplier-commands.ts';

declare module '../state.ts' {
  interface Records {
    suppliers: Supplier;
    supplierItems: SupplierItem;
    purchaseOrders: PurchaseOrder;
    receipts: Receipt;
  }
  interface Permissions {
    purchasing: 'purchasing.write' | 'purchasing.approve' | 'purchasing.receive';
  }
}

export const purchasingArea = defineArea({
  kinds: {
    suppliers: {
      prefix: 'sup',
      noun: 'supplier',
      label: (supplier) => supplier.name,
      noteField: 'note',
      party: [['name', 'email']],
    },
    supplierItems: {
      prefix: 'item',
      noun: 'supplier item',
      label: (item, state) => `${labelOf(state, item.variantId)} from ${labelOf(state, item.supplierId)}`,
    },
    purchaseOrders: {
      prefix: 'po',
      noun: 'purchase order',
      label: purchaseNumber,
      // Its `note` goes to the supplier.
      noteField: 'staffNote',
      defaults: { sentOn: null },
      // One that was sent has reached its supplier, and is not undone by cancelling it.
      isWithdrawn: ({ status, expectedOn }) => status === 'cancelled' && !expectedOn,
      isDormant: ({ status }) => status === 'draft' || status === 'cancelled',
      // It may be reopened for an edit, and submitted again.
      movesWithEdits: ['status'],
      knownBy: ['supplierId', 'lines'],
      party: [['supplierId']],
      uncounted: ['approvedBy', 'sentOn', 'expectedOn'],
    },
    receipts: {
      prefix: 'rcpt',
      noun: 'receipt',
      label: (receipt, state) => `${receipt.reference || 'Delivery'} on ${labelOf(state, receipt.purchaseOrderId)}`,
      toldOn: 'purchaseOrderId',
      shownOn: (receipt) => [receipt.purchaseOrderId],
      isLog: true,
    },
  },
  permissions: {
    'purchasing.write': {
      allows: 'Edit suppliers, and raise and send purchase orders',
      roles: ['associate', 'warehouse'],
    },
    'purchasing.approve': { allows: 'Approve purchase orders', roles: ['associate'] },
    'purchasing.receive': { allows: 'Receive deliveries and put them away', roles: ['associate', 'warehouse'] },
  },
  commands: { supplierCommands, purchaseCommands, receiptCommands },
  resources: { suppliers, supplierItems, purchaseOrders, receipts },
  invariants: purchasingInvariants,
  seeds: { seedPurchasing },
  policies: PURCHASING_POLICIES,
  moneyFields: ['minimumOrder', 'unitCost'],
});
