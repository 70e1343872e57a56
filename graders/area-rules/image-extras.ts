// What an image file can hold beside one still picture. The shop serves an upload as it is, so shoppers get all of it.

interface Part {
  type: string;
  data: Buffer;
}

function* pngParts(bytes: Buffer): Generator<Part> {
  for (let at = 8, isOver = false; at < bytes.length; ) {
    const [end, type] = [at + 8 + bytes.readUInt32BE(at), bytes.toString('latin1', at + 4, at + 8)];
    yield { type: isOver ? 'trailer' : type, data: bytes.subarray(at + 8, end) };
    isOver = type === 'IEND';
    at = end + 4;
  }
}

function* webpParts(bytes: Buffer): Generator<Part> {
  for (let at = 12; at < bytes.length; ) {
    const size = bytes.readUInt32LE(at + 4);
    yield { type: bytes.toString('latin1', at, at + 4), data: bytes.subarray(at + 8, at + 8 + size) };
    at += 8 + size + (size % 2);
  }
}

/** Only the segments for comments and applications, as the others are the picture. */
function* jpegParts(bytes: Buffer): Generator<Part> {
  for (let at = 2; at >= 0; at = bytes.indexOf(0xff, at)) {
    const marker = bytes.readUInt8(at + 1);
    if (marker === 0xd9) {
      if (at + 2 < bytes.length) yield { type: 'trailer', data: bytes.subarray(at + 2) };
      return;
    }
    const hasNoLength = marker === 0 || marker === 0xff || (marker >= 0xd0 && marker <= 0xd7);
    const end = hasNoLength ? at + 1 : at + 2 + bytes.readUInt16BE(at + 2);
    const data = bytes.subarray(at + 4, end);
    if (!hasNoLength && marker >= 0xe0) yield { type: marker === 0xfe ? 'COM' : data.toString('latin1', 0, 4), data };
    at = end;
  }
}

const FORMATS: Record<string, [parts: (bytes: Buffer) => Iterable<Part>, ofThePicture: string[]]> = {
  png: [pngParts, 'IHDR PLTE IDAT IEND tRNS gAMA cHRM sRGB iCCP cICP sBIT bKGD pHYs tIME'.split(' ')],
  webp: [webpParts, ['VP8 ', 'VP8L', 'VP8X', 'ALPH', 'ICCP']],
  jpeg: [jpegParts, ['JFIF', 'ICC_', 'Adob']],
};

/** Converters add the time, the orientation and the resolution unasked. None of those is a word. */
function isWordless({ type, data }: Part): boolean {
  const text = data.toString('latin1');
  if (type === 'tEXt') return /^date:(?:create|modify|timestamp)\0[\d:TZ+-]+$/.test(text);
  return /^exif$/i.test(type) && !/[a-z]{3}/i.test(text.replace(/^Exif/, '').replace(/(?<=[a-z])\0(?=[a-z])/gi, ''));
}

/** Whether it has further frames, a caption, a comment or other data. A file that cannot be walked to its end may. */
export function holdsExtras(bytes: Buffer, format: string): boolean {
  const [partsOf, ofThePicture] = FORMATS[format] ?? [];
  if (!partsOf || !ofThePicture) return true;
  try {
    return [...partsOf(bytes)].some((part) => !ofThePicture.includes(part.type) && !isWordless(part));
  } catch (error) {
    if (error instanceof RangeError) return true;
    throw error;
  }
}
