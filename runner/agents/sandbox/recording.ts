import type { Readable } from 'node:stream';
import { isTraceFile } from '../../browser/playwright-internals.ts';
import type { Recording } from '../../browser/session.ts';
import { TRACE_LOST } from './places.ts';

const MAX_PRINTED_BYTES = 340 * 1024 * 1024;
const MAX_FILES = 60_000;
const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');

/**
 * Reads what the sandboxed browser's host prints as it leaves. The agent has had its hands on that process, so no path
 * is opened here, only a trace's own names are kept, and reading stops at the limit.
 */
export async function readRecording(printed: Readable, maxBytes: number = MAX_PRINTED_BYTES): Promise<Recording> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of printed) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= maxBytes) break;
  }
  const recording: Recording = { traceFiles: {} };
  const text = Buffer.concat(chunks, Math.min(size, maxBytes)).toString('latin1');
  // What follows the last line break was cut off.
  const lines = text.split('\n', MAX_FILES + 1);
  if (lines.pop() || size >= maxBytes) recording.traceLost = true;
  for (const line of lines) {
    const [name = '', content = ''] = line.split(' ', 2);
    if (name === TRACE_LOST) recording.traceLost = true;
    const bytes = Buffer.from(content, 'base64');
    if (name === 'final.png' && bytes.subarray(0, 8).equals(PNG_SIGNATURE)) recording.screenshot = bytes;
    else if (isTraceFile(name) && /^([a-z]+\/)?\w[\w@.+-]{0,200}$/.test(name)) recording.traceFiles[name] = bytes;
  }
  return recording;
}
