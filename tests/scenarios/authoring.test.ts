import { expect, test } from 'vitest';
import { commands, step } from '../../scenarios/authoring/index.ts';

test('an unknown command is named, with those about the same thing', () => {
  expect(() => commands.editCustomer).toThrow(
    /no commands.editCustomer. Did you mean .*createCustomer, .*updateCustomer/,
  );
  expect(() => commands.frobnicate).toThrow('adjustStock');
});

test('a step with a wrong field says which, and what the command takes', () => {
  const update = (fields) => () => step(commands.updateCustomer, { id: 'cus_1', ...fields });
  expect(update({ acceptsMarketing: false })).toThrow(
    /customers.update .*"acceptsMarketing".* takes .*marketingConsent/,
  );
  expect(update({ marketingConsent: 'no' })).toThrow('wrong at marketingConsent');
  expect(() => step(commands.adjustStock, { id: 'inv_1', reason: 'damaged' })).toThrow('wrong at delta');
});

test('a value that the store will refuse is still a step, for a wrong solution to send', () => {
  const input = { id: 'cus_1', email: 'nobody' };
  expect(step(commands.updateCustomer, input)).toEqual({ command: 'customers.update', input });
});
