import { searchShipments } from '../../../server/store/shipments/queries.ts';
import { defineAdminArea, waiting } from '../../web/admin-area.ts';
import { shipmentPage } from './shipment.tsx';
import { newShipmentPage } from './shipment-form.tsx';
import { shipmentListPage } from './shipment-list.tsx';

export const shipmentsArea = defineAdminArea({
  pages: [shipmentListPage, newShipmentPage, shipmentPage],
  group: 'Sell',
  sections: [{ label: 'Shipments', icon: 'truck', paths: ['shipments'] }],
  links: { shipments: '/admin/shipments/:id' },
  search: [searchShipments],
  attention: [waiting('truck', 'shipment', 'packed but not sent', 'shipments', searchShipments, { status: 'pending' })],
  rank: { search: 80, attention: 30 },
});
