import { expect, test } from 'vitest';
import { readSheetFile } from '../../../runner/input/sheet-file.ts';
import { UsageError } from '../../../runner/system/errors.ts';
import { fileWith } from '../records.ts';

test.each([
  ['Handle,Price\na,5\nb,five\n', /has 1 error:\n {2}Row 3, Price: "five" is not a number/],
  ['Email,Phone\na,b\n', /: The columns are in no known layout.*--column/],
])("a merchant's file with a fault is wrong input, and the message names the cause: %j", (content, message) => {
  const path = fileWith(content);
  expect(() => readSheetFile(path)).toThrow(UsageError);
  expect(() => readSheetFile(path)).toThrow(message);
});
