import type { FC } from 'hono/jsx';
import { derived } from '../../../server/engine/derived.ts';
import { get } from '../../../server/engine/transaction.ts';
import { searchActivity } from '../../../server/store/office/activity.ts';
import type { Order } from '../../../server/store/orders/records.ts';
import { ordersByDay } from '../../../server/store/reports/queries.ts';
import { type State, todayIn } from '../../../server/store/state.ts';
import { formatMoney, sum } from '../../../server/values/money.ts';
import { plural } from '../../../server/values/text.ts';
import { formatLongDate, shortDate } from '../../../server/values/time.ts';
import { Card, Columns, Empty, Figures, LinkButton, Prose } from '../../ui/content.tsx';
import { Icon } from '../../ui/icon.tsx';
import { rankedBy } from '../../web/admin-area.ts';
import type { Page } from '../../web/page.ts';
import { useVisit } from '../../web/visit.ts';
import { Layout } from './layout.tsx';
import { Timeline } from './record-layout.tsx';

const DAYS = 30;

const salesOf = (orders: readonly Order[]): number => sum(orders.map((order) => order.total));

/** The days shown, after as many to compare them with. */
const recentDays = (state: State) => derived(state, 'recent days', () => ordersByDay(state, 2 * DAYS));

const Performance: FC<{ state: State }> = ({ state }) => {
  const days = recentDays(state);
  const periods = [days.slice(DAYS), days.slice(0, DAYS)].map((period) => period.flatMap(({ orders }) => orders));
  const figure = (label: string, measure: (orders: Order[]) => number, format: (value: number) => string = String) => {
    const [now = 0, before = 0] = periods.map(measure);
    if (before === 0) return { label, value: format(now), note: `None in the ${DAYS} days before` };
    const change = Math.round((now / before - 1) * 100);
    return {
      label,
      value: format(now),
      note: `${change === 0 ? 'Level with' : `${change > 0 ? 'Up' : 'Down'} ${Math.abs(change)}% on`} the ${DAYS} days before`,
    };
  };
  return (
    <Figures
      items={[
        figure(`Sales, last ${DAYS} days`, salesOf, formatMoney),
        figure('Orders', (orders) => orders.length),
        figure('Average order', (orders) => Math.round(salesOf(orders) / (orders.length || 1)), formatMoney),
        figure('Units sold', (orders) => sum(orders.flatMap((order) => order.lines.map((line) => line.quantity)))),
      ]}
    />
  );
};

const DailySales: FC<{ state: State }> = ({ state }) => {
  const days = recentDays(state)
    .slice(DAYS)
    .map(({ date, orders }) => ({ date: shortDate(date), sales: salesOf(orders) }));
  const best = Math.max(...days.map((day) => day.sales));
  return (
    <Card title="Daily sales" hint={`With tax and shipping, before refunds. Best day: ${formatMoney(best)}`}>
      <div class="bar-chart" role="img" aria-label={`Sales on each of the last ${DAYS} days`}>
        {days.map(({ date, sales }) => (
          <span style={`height:${Math.round((sales / (best || 1)) * 100)}%`} title={`${date}: ${formatMoney(sales)}`} />
        ))}
      </div>
      <div class="spread subdued">
        <span>{days[0]?.date}</span>
        <span>{days.at(-1)?.date}</span>
      </div>
    </Card>
  );
};

const Attention: FC = () => {
  const { areas, state } = useVisit();
  const items = derived(state, 'attention', () =>
    rankedBy(areas, 'attention')
      .flatMap((area) => area.attention ?? [])
      .map((item) => ({ ...item, count: item.find(state).length }))
      .filter((item) => item.count > 0),
  );
  return (
    <Card title="Needs attention" flush>
      {items.length === 0 && <Empty icon="circle-check" title="Nothing is waiting" />}
      <div class="link-rows paired">
        {items.map(({ icon, count, noun, what, href }) => (
          <a href={href}>
            <Icon name={icon} />
            <span>
              <strong>{plural(count, noun)}</strong> {what}
            </span>
            <Icon name="chevron-right" />
          </a>
        ))}
      </div>
    </Card>
  );
};

export const homePage: Page = {
  path: '/admin',
  View: ({ state, store, episode: { assignment } }) => (
    <Layout
      title={`Good morning, ${get(state, 'staff', store.actor).name.split(' ')[0]}`}
      subtitle={formatLongDate(todayIn(state))}
    >
      {assignment && (
        <Card title="Your assignment" actions={<LinkButton href="/admin/assignment">Open and hand in</LinkButton>}>
          <Prose text={assignment.instruction} />
        </Card>
      )}
      <Performance state={state} />
      <Columns
        side={
          <Card title="Recent activity" actions={<a href="/admin/activity">View all</a>}>
            <Timeline
              events={searchActivity(store, { outcome: 'done' }, 6).map((line) => ({
                ...line,
                source: { activityId: line.id },
              }))}
            />
          </Card>
        }
      >
        <Attention />
        <DailySales state={state} />
      </Columns>
    </Layout>
  ),
};
