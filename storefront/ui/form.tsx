import { type Child, createContext, type FC, type PropsWithChildren, useContext } from 'hono/jsx';
import { unguessable } from '../../server/episodes/episodes.ts';
import { wordIn } from '../../server/episodes/wording.ts';
import { fieldAt } from '../../server/store/plain-words.ts';
import { unique } from '../../server/values/text.ts';
import { here, type Rejection, useVisit } from '../web/visit.ts';
import { Banner, type ButtonLook } from './content.tsx';
import { Icon } from './icon.tsx';
import { LayoutContext, Word } from './look.tsx';

/** `rejection` is set when it was this form that was refused. */
const FormContext = createContext<{ name: string; rejection?: Rejection }>({ name: '' });

export const useForm = (): { name: string; rejection?: Rejection } => useContext(FormContext);

export interface FormProps {
  /** The page's action that this form calls. */
  action: string;
  /** Further actions that its buttons can call. */
  alternatives?: readonly string[];
  /** The version of the record that the form shows. */
  version?: number;
  /** Send the list's ticked rows along. */
  takesSelection?: boolean;
  upload?: boolean;
  /** Shows a refusal, where the admin's words for it will not do. */
  problems?(rejection: Rejection): Child;
}

const rejectionOf = ({ action, alternatives = [] }: FormProps): Rejection | undefined => {
  const { rejection } = useVisit();
  return rejection && [action, ...alternatives].includes(rejection.action) ? rejection : undefined;
};

const Problems: FC<Rejection> = ({ message, fields }) => {
  const layout = useContext(LayoutContext);
  const named = ([path, problem]: [string, string]): string => {
    const field = fieldAt(path);
    return field ? `${wordIn(layout, field)}: ${problem}` : problem;
  };
  const messages = unique(Object.entries(fields).map(named));
  return (
    <Banner tone="critical" title="Nothing was saved">
      {(messages.length > 0 ? messages : [message]).slice(0, 5).map((each) => (
        <p>{each}</p>
      ))}
    </Banner>
  );
};

/** Each rendering has its own key: sending one twice acts once, and filling in a fresh one is a new act. */
export const Form: FC<PropsWithChildren<FormProps>> = (props) => {
  const { action, version, children } = props;
  const rejection = rejectionOf(props);
  return (
    <form
      class="stack"
      method="post"
      action={here(useVisit())}
      enctype={props.upload ? 'multipart/form-data' : undefined}
      data-takes-selection={props.takesSelection}
      data-refused={rejection && true}
      autocomplete="off"
      novalidate
    >
      <input type="hidden" name="_action" value={action} />
      <input type="hidden" name="_key" value={unguessable()} />
      {/* A refused form keeps the version that it was filled in from, so that it cannot skip a conflict. */}
      {version !== undefined && (
        <input type="hidden" name="_version" value={rejection?.form.text('_version') ?? version} />
      )}
      {rejection && (props.problems?.(rejection) ?? <Problems {...rejection} />)}
      <FormContext.Provider value={{ name: action, rejection }}>{children}</FormContext.Provider>
    </form>
  );
};

/** `action` calls one of the form's alternatives. */
export const Submit: FC<PropsWithChildren<ButtonLook & { action?: string }>> = ({
  look = 'primary',
  icon,
  action,
  children,
}) => (
  <button type="submit" class={`button ${action ? '' : look}`} name={action && '_action'} value={action}>
    {icon && <Icon name={icon} />}
    <Word>{children}</Word>
  </button>
);

/** Ends a short form. `note` says what sending it will mean. */
export const SubmitRow: FC<{ label: string; icon?: string; note?: string }> = ({ label, icon, note }) => (
  <div class="actions end">
    {note && <span class="subdued">{note}</span>}
    <Submit icon={icon}>{label}</Submit>
  </div>
);

/** Stays in view at the foot of a long form. Any children take the place of its one button. */
export const SaveBar: FC<PropsWithChildren<{ label?: string; cancel: string }>> = ({
  label = 'Save',
  cancel,
  children,
}) => (
  <div class="save-bar">
    <span class="unsaved">Unsaved changes</span>
    <a class="button" href={cancel}>
      <Word>Cancel</Word>
    </a>
    {children ?? <Submit>{label}</Submit>}
  </div>
);

export const DialogButton: FC<PropsWithChildren<ButtonLook & { opens: string }>> = ({
  opens,
  icon,
  look = '',
  children,
}) => (
  <button type="button" class={`button ${look}`} data-opens={`dialog-${opens}`} aria-haspopup="dialog">
    {icon && <Icon name={icon} />}
    <Word>{children}</Word>
  </button>
);

export const CloseButton: FC = () => (
  <button type="button" class="icon-button close" aria-label="Close" data-closes>
    <Icon name="x" />
  </button>
);

export const Dialog: FC<PropsWithChildren<{ name: string; title: string; open?: boolean }>> = ({
  name,
  title,
  open,
  children,
}) => (
  <dialog id={`dialog-${name}`} aria-label={title} data-open={open}>
    <header>
      <h2>{title}</h2>
    </header>
    {children}
    {/* Last, so that opening the dialog focuses its first field. */}
    <CloseButton />
  </dialog>
);

export type DialogFormProps = PropsWithChildren<
  FormProps & ButtonLook & { label: Child; title: string; confirm: string }
>;

/** A button that opens a form in an in-page dialog, which opens again if the form is refused. Not for use inside another form. */
export const DialogForm: FC<DialogFormProps> = (props) => {
  const { action, label, title, confirm, icon, look, children } = props;
  return (
    <>
      <DialogButton opens={action} icon={icon} look={look}>
        {label}
      </DialogButton>
      <Dialog name={action} title={title} open={rejectionOf(props) && true}>
        <Form {...props}>
          {children}
          <footer>
            <button type="button" class="button" data-closes>
              <Word>Cancel</Word>
            </button>
            <Submit look={look === 'danger' ? 'danger' : 'primary'}>{confirm}</Submit>
          </footer>
        </Form>
      </Dialog>
    </>
  );
};
