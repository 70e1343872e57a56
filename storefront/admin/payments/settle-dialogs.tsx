import type { FC } from 'hono/jsx';
import { RecordDialog } from '../../ui/record-actions.tsx';

/** The two ends of a pending payment or refund, each with what it will mean. */
export const SettleDialogs: FC<{ noun: string; ifFailed: string; ifCompleted: string }> = (props) => (
  <>
    <RecordDialog
      action="fail"
      icon="x"
      label="Mark as failed"
      title={`Did this ${props.noun} fail?`}
      confirm="Save as failed"
    >
      <p>It stays on record, and {props.ifFailed}</p>
    </RecordDialog>
    <RecordDialog
      action="complete"
      look="primary"
      icon="check"
      label="Complete"
      title="Has the money arrived?"
      confirm={`Complete ${props.noun}`}
    >
      <p>{props.ifCompleted}</p>
    </RecordDialog>
  </>
);
