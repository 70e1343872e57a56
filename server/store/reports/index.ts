import { defineArea } from '../area.ts';
import { reportSales } from './sales.ts';

export const reportsArea = defineArea({
  queries: { reportSales },
});
