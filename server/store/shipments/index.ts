import { defineArea } from '../area.ts';
import { labelOf } from '../labels.ts';
import * as shipmentCommands from './commands.ts';
import { shipmentInvariants } from './invariants.ts';
import { positionOf } from './lookups.ts';
import { SHIPMENT_POLICIES } from './policies.ts';
import { shipments } from './queries.ts';
import type { Shipment } from './records.ts';

declare module '../state.ts' {
  interface Records {
    shipments: Shipment;
  }
  interface Permissions {
    shipments: 'shipments.write';
  }
}

export const shipmentsArea = defineArea({
  kinds: {
    shipments: {
      prefix: 'shp',
      noun: 'shipment',
      label: (shipment, state) => `${labelOf(state, shipment.orderId)}-S${positionOf(state, shipment)}`,
      belongsTo: 'orderId',
      knownBy: ['orderId', 'trackingNumber'],
      party: [['orderId']],
      uncounted: ['orderId', 'shippedAt', 'deliveredAt'],
    },
  },
  permissions: {
    'shipments.write': { allows: 'Ship orders and book deliveries', roles: ['associate', 'warehouse'] },
  },
  commands: { shipmentCommands },
  resources: { shipments },
  invariants: shipmentInvariants,
  policies: SHIPMENT_POLICIES,
});
