import type { FC, PropsWithChildren } from 'hono/jsx';
import { findAny } from '../../server/store/state.ts';
import { useVisit } from '../web/visit.ts';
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

export const RecordDialog: FC<Omit<DialogFormProps, 'version'>> = (props) => (
  <DialogForm {...props} version={useVersion()} />
);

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
