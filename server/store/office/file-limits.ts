const MEGABYTE = 1024 * 1024;

/** For a picture or a PDF, which is only ever passed on as it is. */
export const MAX_PICTURE_BYTES = 20 * MEGABYTE;

/** For any other file, as pages show its text and graders read it. */
export const MAX_FILE_BYTES = MEGABYTE;

export const PICTURE_LIMIT = `${MAX_PICTURE_BYTES / MEGABYTE} MB`;

export const FILE_LIMITS = `A picture or a PDF can have up to ${PICTURE_LIMIT}, and any other file up to ${MAX_FILE_BYTES / MEGABYTE} MB.`;

export const FILE_TOO_LARGE = `The file is too large. ${FILE_LIMITS}`;
