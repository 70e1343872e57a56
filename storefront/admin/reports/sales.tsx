import { z } from 'zod';
import { find, rows } from '../../../server/engine/table.ts';
import { labelOf } from '../../../server/store/labels.ts';
import { CHART_SIZE, type Chart, renderChart } from '../../../server/store/pictures/chart.ts';
import { GROUPINGS, isByTime, PERIODS, salesFilter, salesOf } from '../../../server/store/reports/queries.ts';
import { formatMoney } from '../../../server/values/money.ts';
import { formatLongDate, MONTHS } from '../../../server/values/time.ts';
import type { Option } from '../../ui/fields.tsx';
import type { Filter } from '../../ui/filters.ts';
import { FilterList } from '../../ui/list.tsx';
import type { Page } from '../../web/page.ts';
import { filterFrom, here, type Visit } from '../../web/visit.ts';
import { Layout } from '../frame/layout.tsx';

export const CHART_PATH = '/admin/reports/chart';

const MEASURES = { sales: 'Sales', units: 'Units sold', orders: 'Orders' };
const MAX_RANKED = 10;

const view = salesFilter.extend({ measure: z.enum(['sales', 'units', 'orders']).default('sales') });

const count = (value: number): string => value.toLocaleString('en-US');

/** As in a list, a setting that names nothing is no filter. */
function reportFor(visit: Visit) {
  const { state } = visit;
  const { measure = 'sales', weeks = 12, by = 'week', collectionId = '', locationId = '' } = filterFrom(visit, view);
  const within = {
    collectionId: find(state.collections, collectionId)?.id,
    locationId: find(state.locations, locationId)?.id,
  };
  const report = salesOf(state, { weeks, by, ...within });
  const ranked = !isByTime(by) && report.groups.length > MAX_RANKED ? `, top ${MAX_RANKED}` : '';
  const subtitle = [
    within.collectionId ? labelOf(state, collectionId) : 'All collections',
    within.locationId ? labelOf(state, locationId) : 'All locations',
    `${formatLongDate(report.from)} to ${formatLongDate(report.through)}`,
  ].join(' · ');
  return { ...report, measure, by, title: `${MEASURES[measure]} by ${by}${ranked}`, subtitle };
}

function dayLabel(date: string): string[] {
  const [year, month = 1, day] = date.split('-').map(Number);
  return [`${MONTHS[month - 1]?.slice(0, 3)} ${day}`, String(year)];
}

/** Every figure is in the picture, since even totals in the page's text would give the weeks away. The API has them as data. */
export async function chartResponse(visit: Visit): Promise<Response> {
  const { total, groups, measure, by, title, subtitle } = reportFor(visit);
  const bars = groups.map((group) => ({
    label: isByTime(by) ? dayLabel(group.label) : [group.label],
    value: group[measure],
  }));
  const format = measure === 'sales' ? formatMoney : count;
  const chart: Chart = {
    ...{ title, subtitle, format, summary: `Total ${format(total[measure])}` },
    ...(isByTime(by)
      ? { layout: 'columns', bars }
      : { layout: 'rows', bars: bars.sort((a, b) => b.value - a.value).slice(0, MAX_RANKED) }),
  };
  return new Response(new Uint8Array(await renderChart(chart)), { headers: { 'Content-Type': 'image/png' } });
}

export const salesReportPage: Page = {
  path: '/admin/reports',
  View(visit) {
    const { state, path } = visit;
    const { title, subtitle } = reportFor(visit);
    const everyOrOne = (all: string, records: readonly { id: string }[]): Option[] => [
      ['', all],
      ...records.map(({ id }): Option => [id, labelOf(state, id)]),
    ];
    const filters: Filter[] = [
      { name: 'measure', label: 'Measure', options: Object.entries(MEASURES) },
      { name: 'by', label: 'Group by', options: GROUPINGS.map((each) => [each, `By ${each}`]) },
      {
        name: 'weeks',
        label: 'Period',
        options: PERIODS.map((each) => [`${each}`, each > 1 ? `Last ${each} weeks` : 'Last week']),
      },
      { name: 'collectionId', label: 'Collection', options: everyOrOne('All collections', rows(state.collections)) },
      { name: 'locationId', label: 'Location', options: everyOrOne('All locations', rows(state.locations)) },
    ];
    return (
      <Layout title="Sales report">
        <div class="card list">
          <form class="filter-bar" action={path} aria-label="Filters">
            {filters.map((filter) => (
              <FilterList {...filter} />
            ))}
          </form>
          <img
            class="chart"
            src={here({ ...visit, path: CHART_PATH })}
            alt={`Bar chart: ${title}. ${subtitle}`}
            {...CHART_SIZE}
          />
        </div>
        <p class="subdued">
          Sales are after discounts, and before tax, shipping and refunds. An order counts on the day that it was
          placed, unless it was cancelled. Weeks run from Monday to Sunday.
        </p>
      </Layout>
    );
  },
};
