import type { FC } from 'hono/jsx';
import type { ShownVerdict } from '../../../server/episodes/report.ts';
import { Banner, Card } from '../../ui/content.tsx';

const Reasons: FC<{ title: string; of: ShownVerdict['checks'] }> = ({ title, of: checks }) =>
  checks.length === 0 ? null : (
    <Card title={title}>
      <div class="prose">
        <ul>
          {checks.map(({ reason, cause }) => (
            <li>
              {reason}
              {cause && <p class="subdued">Caused by: {cause.summary}</p>}
            </li>
          ))}
        </ul>
      </div>
    </Card>
  );

export const Verdict: FC<ShownVerdict> = ({ accepted, error, checks }) => (
  <>
    <Banner tone={accepted ? 'success' : 'critical'} title={accepted ? 'Accepted' : 'Rejected'}>
      <p>Your report has been handed in. {error}</p>
    </Banner>
    <Reasons title="What went wrong" of={checks.filter(({ passed }) => !passed)} />
    <Reasons title="What was right" of={checks.filter(({ passed }) => passed)} />
  </>
);
