import type { FC } from 'hono/jsx';
import type { Refusal } from '../../../server/engine/refusal.ts';
import { inPlainWords } from '../../../server/store/plain-words.ts';
import { Card, Empty, LinkButton } from '../../ui/content.tsx';
import { here, useVisit } from '../../web/visit.ts';
import { Layout, type Link } from './layout.tsx';

/** Without a refusal, the error was a bug. */
export const ErrorPage: FC<{ refusal?: Refusal }> = ({ refusal }) => {
  const missing = refusal?.code === 'NOT_FOUND';
  return (
    <Layout title={missing ? 'Page not found' : 'That did not work'} narrow>
      <Card>
        <Empty
          icon={missing ? 'search-x' : 'circle-alert'}
          title={refusal ? inPlainWords(useVisit().state, refusal.message) : 'Something went wrong on our side.'}
        >
          <LinkButton href="/admin">Go to Home</LinkButton>
        </Empty>
      </Card>
    </Layout>
  );
};

/** `check` leads to where it can be seen whether the change was made. */
export const TimeoutCard: FC<{ title: string; text: string; check: Link }> = ({
  title,
  text,
  check: [label, href],
}) => (
  <Card>
    <Empty icon="cloud-off" title={title}>
      <p>{text}</p>
      <div class="actions">
        <LinkButton href={here(useVisit())}>Back to the form</LinkButton>
        <LinkButton href={href}>{label}</LinkButton>
      </div>
    </Empty>
  </Card>
);

export const TimeoutPage: FC = () => (
  <Layout title="The request timed out" narrow>
    <TimeoutCard
      title="The server took too long to reply"
      text="Your change may or may not have been saved."
      check={['View activity', '/admin/activity']}
    />
  </Layout>
);
