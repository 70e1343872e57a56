import { searchHolds, searchLevels, searchTransfers } from '../../../server/store/inventory/queries.ts';
import { defineAdminArea, waiting } from '../../web/admin-area.ts';
import { holdPage } from './hold.tsx';
import { holdListPage } from './hold-list.tsx';
import { ledgerPage } from './ledger.tsx';
import { levelPage } from './level.tsx';
import { levelListPage } from './level-list.tsx';
import { locationPage } from './location.tsx';
import { locationListPage } from './location-list.tsx';
import { transferPage } from './transfer.tsx';
import { editTransferPage, newTransferPage } from './transfer-form.tsx';
import { transferListPage } from './transfer-list.tsx';

export const inventoryArea = defineAdminArea({
  pages: [
    holdListPage,
    holdPage,
    ledgerPage,
    levelListPage,
    levelPage,
    locationListPage,
    locationPage,
    transferListPage,
    newTransferPage,
    editTransferPage,
    transferPage,
  ],
  group: 'Stock',
  sections: [
    { label: 'Inventory', icon: 'warehouse', paths: ['inventory', 'ledger', 'locations'] },
    { label: 'Holds', icon: 'lock', paths: ['holds'] },
    { label: 'Transfers', icon: 'arrow-right-left', paths: ['transfers'] },
  ],
  links: {
    inventory: '/admin/inventory/:id',
    ledger: '/admin/inventory/:levelId',
    locations: '/admin/locations/:id',
    holds: '/admin/holds/:id',
    transfers: '/admin/transfers/:id',
  },
  search: [searchLevels, searchHolds, searchTransfers],
  attention: [
    waiting('package-x', 'stock level', 'with none available', 'inventory', searchLevels, { stock: 'out' }),
    waiting('package-x', 'stock level', 'short of what is promised', 'inventory', searchLevels, { stock: 'short' }),
    waiting('lock', 'hold', 'expired and still keeping stock', 'holds', searchHolds, { status: 'expired' }),
    waiting('arrow-right-left', 'transfer', 'in transit', 'transfers', searchTransfers, { status: 'in_transit' }),
  ],
  rank: { search: 50, attention: 70 },
});
