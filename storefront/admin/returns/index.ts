import { searchReturns } from '../../../server/store/returns/queries.ts';
import { defineAdminArea, waiting } from '../../web/admin-area.ts';
import { ReturnsPanel } from './panel.tsx';
import { returnPage } from './return.tsx';
import { newReturnPage } from './return-form.tsx';
import { returnListPage } from './return-list.tsx';

export const returnsArea = defineAdminArea({
  pages: [returnListPage, newReturnPage, returnPage],
  group: 'Sell',
  sections: [{ label: 'Returns', icon: 'undo-2', paths: ['returns'] }],
  links: { returns: '/admin/returns/:id' },
  search: [searchReturns],
  attention: [
    waiting('undo-2', 'return', 'to decide', 'returns', searchReturns, { status: 'requested' }),
    waiting('undo-2', 'return', 'to complete', 'returns', searchReturns, { status: 'received' }),
  ],
  rank: { search: 130, attention: 50 },
  panels: { order: ReturnsPanel },
});
