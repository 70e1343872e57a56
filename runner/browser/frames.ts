interface Frame {
  timestamp: number;
  file: string;
}

/** An agent can tamper with its browser's trace, and a line that it spoiled must not end the run. */
function readFrame(line: string): Frame[] {
  try {
    const { timestamp, file } = JSON.parse(line);
    return typeof timestamp === 'number' && typeof file === 'string' ? [{ timestamp, file }] : [];
  } catch {
    return [];
  }
}

/** From a trace's film strip, what the browser showed as each command arrived, as JPEGs by the command's number. */
export function framesAt(
  traceFiles: Record<string, Uint8Array>,
  commandTimes: ReadonlyMap<number, number>,
): Map<number, Uint8Array> {
  const frames = Object.entries(traceFiles)
    .filter(([name]) => name.endsWith('.trace'))
    .flatMap(
      ([, bytes]) =>
        Buffer.from(bytes)
          .toString()
          .match(/^\{"type":"screencast-frame".*\}$/gm) ?? [],
    )
    .flatMap(readFrame)
    .sort((a, b) => a.timestamp - b.timestamp);
  const shown = new Map<number, Uint8Array>();
  for (const [seq, time] of commandTimes) {
    const jpeg = traceFiles[frames.findLast((frame) => frame.timestamp <= time)?.file ?? ''];
    if (jpeg instanceof Uint8Array) shown.set(seq, jpeg);
  }
  return shown;
}
