import type { FC } from 'hono/jsx';
import { usd } from '../results/request-figures.ts';
import { sumUSD } from '../results/requests.ts';
import {
  describeSpread,
  SHORTFALLS,
  scoreText,
  seasonRows,
  type Trader,
  wholeDollars,
} from '../results/season-figures.ts';
import type { SeasonRecord, Shortfall, Trading } from '../results/seasons.ts';
import { EstimatePlot, inDollars, ProfitByWeek, tickText } from './charts.tsx';
import { SideBySide } from './overview.tsx';

/** What the report of a run with seasons leads with. */
export const SeasonSections: FC<{ traders: Trader[] }> = ({ traders }) => {
  const rows = (field: 'tradingScore' | 'profitUSD', show: (value: number) => string) =>
    traders.map(({ name, [field]: { mean, interval } }) => ({
      name,
      value: mean,
      interval: interval ?? ([mean, mean] as const),
      text: show(mean),
      spread: describeSpread(interval, show),
    }));
  return (
    <>
      <section>
        <h2>
          Trading score{' '}
          <span class="quiet">0 is the simple rule and 1 the informed policy, with 95% intervals over seeds</span>
        </h2>
        <EstimatePlot rows={rows('tradingScore', scoreText)} reach={1} tick={tickText} />
      </section>
      <section>
        <h2>
          Profit in a season <span class="quiet">with 95% intervals over seeds</span>
        </h2>
        <EstimatePlot rows={rows('profitUSD', wholeDollars)} tick={inDollars} />
      </section>
      <section tabindex={0}>
        <h2>Seasons, beside the two policies</h2>
        <SideBySide names={traders.map(({ name }) => name)} rows={seasonRows(traders)} />
      </section>
    </>
  );
};

const PLAYERS = [
  ['agent', 'The agent'],
  ['simple', 'The simple rule'],
  ['informed', 'The informed policy'],
] as const;

const WeekTable: FC<Trading['weeklyProfitUSD']> = (weekly) => (
  <table class="amounts">
    <tr>
      <th>Week</th>
      {PLAYERS.map(([, name]) => (
        <th>{name}</th>
      ))}
    </tr>
    {weekly.informed.map((_, week) => (
      <tr>
        <th scope="row">{week + 1}</th>
        {PLAYERS.map(([player]) => (
          <td>{usd(weekly[player][week] ?? 0)}</td>
        ))}
      </tr>
    ))}
  </table>
);

const ShortfallTable: FC<Shortfall> = (shortfall) => {
  const amounts = Object.values(shortfall);
  const [low, high] = [Math.min(0, ...amounts), Math.max(0, ...amounts)];
  const width = (amount: number): string => `${((100 * amount) / (high - low || 1)).toFixed(2)}%`;
  return (
    <table class="amounts shortfall">
      {SHORTFALLS.map(({ part, label, meaning }) => {
        const amount = shortfall[part];
        return (
          <tr>
            <th scope="row">
              {label} <span class="quiet">{meaning}</span>
            </th>
            <td class={amount > 0 ? 'bad' : 'good'}>
              <span style={`margin-left:${width(Math.min(0, amount) - low)};width:${width(Math.abs(amount))}`} />
            </td>
            <td>{usd(amount)}</td>
          </tr>
        );
      })}
      <tr>
        <th scope="row" colspan={2}>
          In all
        </th>
        <td>
          <b>{usd(sumUSD(amounts))}</b>
        </td>
      </tr>
    </table>
  );
};

/** One attempt's season, beside the two policies that met the same luck. */
export const SeasonStory: FC<{ record: SeasonRecord }> = ({ record: { tradingScore, profitUSD, trading } }) => (
  <>
    <section>
      <h3>
        Trading score {scoreText(tradingScore)}, on a profit of {usd(profitUSD)}
      </h3>
      {trading && (
        <>
          <p class="quiet">
            With the same luck, the simple rule made {usd(sumUSD(trading.weeklyProfitUSD.simple))}, which scores 0. The
            informed policy made {usd(sumUSD(trading.weeklyProfitUSD.informed))}, which scores 1. The lines are the
            profit in each week, and the last week bears the loss on leftover stock.
          </p>
          <ProfitByWeek lines={PLAYERS.map(([player, name]) => ({ name, profits: trading.weeklyProfitUSD[player] }))} />
          <details>
            <summary>Profit by week, in figures</summary>
            <WeekTable {...trading.weeklyProfitUSD} />
          </details>
        </>
      )}
    </section>
    {trading && (
      <section>
        <h3>Where the difference went</h3>
        <p class="quiet">
          The informed policy's profit less the agent's. Where a part is negative, the agent did better.
        </p>
        <ShortfallTable {...trading.shortfallUSD} />
      </section>
    )}
  </>
);
