import renameFile from './rename-file.ts';

export const FILES = [renameFile];
