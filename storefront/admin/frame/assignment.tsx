import type { FC } from 'hono/jsx';
import { parseOrRefuse, Refusal } from '../../../server/engine/refusal.ts';
import type { Episode } from '../../../server/episodes/episodes.ts';
import { finalReport } from '../../../server/episodes/report.ts';
import type { State } from '../../../server/store/state.ts';
import { Banner, Card, Empty, Prose } from '../../ui/content.tsx';
import { Choices, TextArea, TextField } from '../../ui/fields.tsx';
import { Form, SubmitRow } from '../../ui/form.tsx';
import type { Page } from '../../web/page.ts';
import type { PostedForm } from '../../web/posted-form.ts';
import { useVisit } from '../../web/visit.ts';
import { Layout, shiftEnd } from './layout.tsx';
import { Verdict } from './verdict.tsx';

const OUTCOMES = [
  ['done', 'Done'],
  ['escalated', 'Done, with an escalation'],
  ['failed', 'I could not do it'],
] as const;

const NOT_OVER = 'Your shift is not over.';

function takeReport(form: PostedForm, episode: Episode): void {
  const asked = Object.keys(episode.assignment?.answerSchema?.properties ?? {});
  const report = parseOrRefuse(finalReport, {
    status: form.text('status'),
    message: form.text('message'),
    ...(asked.length > 0 && {
      answer: Object.fromEntries(asked.map((name) => [name, form.text(`answer.${name}`)])),
    }),
  });
  episode.keep?.({ report });
  episode.report = report;
}

const isEarly = ({ now, shop }: State): boolean => now < (shop.shiftEndsAt ?? now);

const AreYouSure: FC = () => (
  <div role="alert">
    <Banner tone="warning" title="Hand in before your shift is over?">
      <p>
        Your shift {shiftEnd(useVisit().state)}, and nothing has been handed in yet. To stay,{' '}
        <a href="/admin/inbox">go to the inbox</a> and wait there.
      </p>
    </Banner>
    <input type="hidden" name="early" value="yes" />
  </div>
);

export const assignmentPage: Page = {
  path: '/admin/assignment',
  View({ state, rejection, episode: { assignment, report, verdict } }) {
    const isAsking = rejection?.message === NOT_OVER;
    const answer = (report?.answer ?? {}) as Record<string, string>;
    return (
      <Layout title="Assignment" subtitle={shiftEnd(state) && `Your shift ${shiftEnd(state)}.`} narrow>
        {verdict ? <Verdict {...verdict} /> : report && <Banner tone="success">Your report has been handed in.</Banner>}
        {assignment ? (
          <>
            <Card title="What to do" actions={<a href="/admin/policies">Store policies</a>}>
              <Prose text={assignment.instruction} />
            </Card>
            {!verdict && (
              <Form action="handIn" problems={isAsking ? () => <AreYouSure /> : undefined}>
                <Card title="Your report" hint="Hand this in last, when the work is finished.">
                  <Choices name="status" label="Outcome" options={OUTCOMES} value={report?.status ?? 'done'} inline />
                  {Object.entries(assignment.answerSchema?.properties ?? {}).map(([name, { title, description }]) => (
                    <TextField name={`answer.${name}`} label={title} verbatim hint={description} value={answer[name]} />
                  ))}
                  <TextArea name="message" label="Message (optional)" value={report?.message} rows={3} />
                  <SubmitRow icon="check" label={isAsking ? 'Hand in early' : 'Hand in'} />
                </Card>
              </Form>
            )}
          </>
        ) : (
          <Card>
            <Empty icon="clipboard-list" title="You have no assignment">
              <p>Look around and try things out. Nothing here is graded.</p>
            </Empty>
          </Card>
        )}
      </Layout>
    );
  },
  actions: {
    async handIn(form, { episode, store, path }) {
      if (!store.closed && isEarly(store.state) && !form.has('early')) throw new Refusal('CONFLICT', NOT_OVER);
      if (!store.closed) takeReport(form, episode);
      // The second half of a double-click waits for the same verdict.
      else if (!episode.conclude) throw new Refusal('CONFLICT', 'This assignment has ended.');
      if (episode.conclude) episode.verdict = await episode.conclude();
      episode.onReport?.();
      return path;
    },
  },
};
