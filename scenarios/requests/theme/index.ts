import changeAnnouncement from './change-announcement.ts';

export const THEME = [changeAnnouncement];
