import type { FC, PropsWithChildren } from 'hono/jsx';
import { refusalOf } from '../../server/engine/execute.ts';
import { findAny } from '../../server/store/state.ts';
import { thisRecord } from '../web/page.ts';
import { useVisit } from '../web/visit.ts';
import { Banner } from './content.tsx';
import { DialogForm, type DialogFormProps, Form, Submit } from './form.tsx';

// Forms that act on the page's own record. Each sends the version that the page shows, so none can skip a conflict.

export function useVersion(): number | undefined {
  const { state, id } = useVisit();
  return findAny(state, id)?.version;
}

/** Acts at once, with nothing to ask. */
export const RecordButton: FC<{ action: string; label: string; icon?: string }> = ({ action, label, icon }) => (
  <Form action={action} version={useVersion()}>
    <Submit icon={icon}>{label}</Submit>
  </Form>
);

/** An action that asks for nothing can be tried ahead of time, so that the page and the store's rules cannot disagree. */
function useRefusal(name: string): { reason: string; isDeletion: boolean } | undefined {
  const { actions, state, store, id, rejection } = useVisit();
  const action = actions?.[name];
  // A form that was just refused says why by itself.
  if (typeof action !== 'object' || action.input !== thisRecord || rejection?.action === name) return undefined;
  const refusal = refusalOf(state, store.actor, { command: action.command.name, input: { id } });
  if (!refusal) return undefined;
  const reason = Object.values(refusal.details.fields ?? {})[0] ?? refusal.message;
  return { reason, isDeletion: action.command.route.method === 'DELETE' };
}

/** A deletion that the store would refuse is not offered. Any other dialog says what stands in its way. */
export const RecordDialog: FC<Omit<DialogFormProps, 'version'>> = (props) => {
  const refusal = useRefusal(props.action);
  if (refusal?.isDeletion) return null;
  return (
    <DialogForm {...props} version={useVersion()}>
      {refusal && (
        <Banner tone="warning" title="This cannot be done now">
          <p>{refusal.reason}</p>
        </Banner>
      )}
      {props.children}
    </DialogForm>
  );
};

/** Holds the fields of the page's `save` action. */
export const EditDialog: FC<PropsWithChildren<{ title: string; confirm?: string }>> = (props) => (
  <RecordDialog action="save" icon="pencil" label="Edit" confirm="Save" {...props} />
);

/** Asks before the page's `remove` action runs. */
export const DeleteButton: FC<{ noun: string; name: string }> = ({ noun, name }) => (
  <RecordDialog
    action="remove"
    look="danger"
    icon="trash"
    label="Delete"
    title={`Delete this ${noun}?`}
    confirm={`Delete ${noun}`}
  >
    <p>
      <strong>{name}</strong> will be deleted for good.
    </p>
  </RecordDialog>
);
