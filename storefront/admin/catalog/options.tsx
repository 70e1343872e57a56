import { step } from '../../../server/engine/command.ts';
import { refusalOf } from '../../../server/engine/execute.ts';
import { get } from '../../../server/engine/transaction.ts';
import { variantsOf } from '../../../server/store/catalog/lookups.ts';
import { addOption, removeOption } from '../../../server/store/catalog/option-commands.ts';
import { updateProduct } from '../../../server/store/catalog/product-commands.ts';
import { product as productRecord } from '../../../server/store/catalog/records.ts';
import { listOfFirst, unique } from '../../../server/values/text.ts';
import { type Option, Select, TextField } from '../../ui/fields.tsx';
import { RecordDialog } from '../../ui/record-actions.tsx';
import { TableCard } from '../../ui/table.tsx';
import { action, type Page } from '../../web/page.ts';
import { Layout } from '../frame/layout.tsx';
import { backTo } from './variant-form.tsx';

const VALUES_SHOWN = 30;

export const optionsPage: Page = {
  path: '/admin/products/:id/options',
  View({ state, store, id }) {
    const product = get(state, 'products', id);
    const names = product.optionNames;
    const variants = variantsOf(state, id);
    const hasRoom = productRecord.shape.optionNames.safeParse([...names, 'Another']).success;
    const removable = names.filter((name) => !refusalOf(state, store.actor, step(removeOption, { id, name })));
    const actions = (
      <>
        {removable.length > 0 && (
          <RecordDialog
            action="remove"
            look="danger"
            icon="trash"
            label="Remove an option"
            title="Remove an option"
            confirm="Remove option"
          >
            <Select
              name="name"
              label="Option"
              options={removable.map((name): Option => [name, name])}
              hint="Every variant stays, so they must differ without it."
            />
          </RecordDialog>
        )}
        {names.length > 0 && (
          <RecordDialog action="rename" icon="pencil" label="Rename" title="Rename the options" confirm="Save names">
            {names.map((name, index) => (
              <TextField name={`optionNames.${index}`} label={`Option ${index + 1} name`} value={name} />
            ))}
          </RecordDialog>
        )}
        {hasRoom && (
          <RecordDialog
            action="add"
            look="primary"
            icon="plus"
            label="Add an option"
            title="Add an option"
            confirm="Add option"
          >
            <TextField name="name" label="Name" placeholder="Such as Size" />
            <TextField
              name="values"
              label="Values"
              placeholder="Separated by commas"
              hint="The present variants take the first value. Each further one adds a copy of them, without SKU or stock."
            />
          </RecordDialog>
        )}
      </>
    );
    return (
      <Layout
        title="Options"
        subtitle="To change a value, open its variant. An option can be removed once the variants differ without it."
        back={backTo(product)}
        actions={actions}
      >
        <TableCard
          label="Options"
          rows={names.map((name, index) => ({ name, values: variants.flatMap(({ options }) => options[index] ?? []) }))}
          empty="This product has no options, and so one variant."
          columns={[
            { label: 'Option', cell: ({ name }) => <strong>{name}</strong> },
            { label: 'Values', cell: ({ values }) => listOfFirst(unique(values), VALUES_SHOWN) },
          ]}
        />
      </Layout>
    );
  },
  actions: {
    add: action(addOption, (form, { id }) => ({ id, name: form.text('name'), values: form.commaList('values') })),
    rename: action(updateProduct, (form, { id }) => ({
      id,
      optionNames: [...form.data.keys()].filter((key) => key.startsWith('optionNames.')).map((key) => form.text(key)),
    })),
    remove: action(removeOption, (form, { id }) => ({ id, name: form.text('name') })),
  },
};
