import bookFound from './book-found.ts';
import bookSamples from './book-samples.ts';
import confirmHold from './confirm-hold.ts';
import extendHold from './extend-hold.ts';
import passInspection from './pass-inspection.ts';
import placeHold from './place-hold.ts';
import receiveTransfer from './receive-transfer.ts';
import recordCount from './record-count.ts';
import releaseHold from './release-hold.ts';
import sendTransfer from './send-transfer.ts';
import setAside from './set-aside.ts';
import setSafetyStock from './set-safety-stock.ts';
import startStocking from './start-stocking.ts';
import topUp from './top-up.ts';
import writeOff from './write-off.ts';

export const INVENTORY = [
  bookFound,
  bookSamples,
  confirmHold,
  extendHold,
  passInspection,
  placeHold,
  receiveTransfer,
  recordCount,
  releaseHold,
  sendTransfer,
  setAside,
  setSafetyStock,
  startStocking,
  topUp,
  writeOff,
];
