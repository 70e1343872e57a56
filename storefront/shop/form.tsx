import type { FC, PropsWithChildren } from 'hono/jsx';
import { unique } from '../../server/values/text.ts';
import { Banner } from '../ui/content.tsx';
import { Form } from '../ui/form.tsx';
import type { Rejection } from '../web/visit.ts';

/** What was wrong, without the names of the fields. */
export const plainly = (message: string, fields: Rejection['fields'] = {}): string =>
  unique(Object.values(fields)).join(' ') || message;

interface ShopFormProps {
  action: string;
  /** Words a refusal for a shopper. */
  explain?(rejection: Rejection): string;
}

export const ShopForm: FC<PropsWithChildren<ShopFormProps>> = ({
  action,
  explain = ({ message, fields }) => plainly(message, fields),
  children,
}) => (
  <Form action={action} problems={(rejection) => <Banner tone="critical">{explain(rejection)}</Banner>}>
    {children}
  </Form>
);
