import { defineArea } from '../area.ts';
import { reportSales } from './queries.ts';

export const reportsArea = defineArea({
  queries: { reportSales },
});
