import { fieldName } from '../../../server/store/changes.ts';
import { discardDraftTheme, publishTheme, updateTheme } from '../../../server/store/theme/commands.ts';
import { draftTheme, unpublishedSettings } from '../../../server/store/theme/lookups.ts';
import { THEMES } from '../../../server/store/theme/records.ts';
import { listOf } from '../../../server/values/text.ts';
import { Badge, Banner, LinkButton } from '../../ui/content.tsx';
import { DialogForm, Form, SaveBar, Submit } from '../../ui/form.tsx';
import { action, type Page } from '../../web/page.ts';
import { Layout } from '../frame/layout.tsx';
import { AskAndEscalate, OpenEscalations } from '../frame/record-layout.tsx';
import { Preview } from './preview.tsx';
import { draftFrom } from './settings.ts';
import { ThemeFields } from './theme-form.tsx';

export const themePage: Page = {
  path: '/admin/theme',
  View({ state }) {
    const draft = draftTheme(state);
    const waiting = unpublishedSettings(state).map((name) => fieldName(name).toLowerCase());
    const actions = (
      <>
        <LinkButton href={`/admin/activity?recordId=${draft.id}`} icon="clock">
          History
        </LinkButton>
        <AskAndEscalate id={draft.id} />
        {waiting.length > 0 && (
          <DialogForm
            action="discard"
            version={draft.version}
            look="danger"
            icon="undo-2"
            label="Discard draft"
            title="Discard the draft?"
            confirm="Discard"
          >
            <p>The draft goes back to what shoppers see now. Its changes are lost, and so are any unsaved ones.</p>
          </DialogForm>
        )}
      </>
    );
    const badge = waiting.length > 0 ? <Badge tone="info">Draft</Badge> : <Badge tone="success">Published</Badge>;
    return (
      <Layout title="Theme" badge={badge} actions={actions}>
        <OpenEscalations id={draft.id} />
        {waiting.length > 0 && (
          <Banner tone="info">The draft has changes that shoppers do not see yet: {listOf(waiting)}.</Banner>
        )}
        <Form action="save" alternatives={['publish']} version={draft.version}>
          <div class="theme-editor">
            <ThemeFields draft={draft} />
            <Preview />
          </div>
          <SaveBar cancel={themePage.path}>
            <Submit action="save">Save draft</Submit>
            <button type="submit" class="button primary" name="_action" value="publish">
              Publish
            </button>
          </SaveBar>
        </Form>
      </Layout>
    );
  },
  actions: {
    save: action(updateTheme, draftFrom),
    publish: action(publishTheme, draftFrom),
    discard: action(discardDraftTheme, () => ({ id: THEMES.draft })),
  },
};
