// Opens a tab over CDP, and ends its own browser in the way named by its argument. After a kill it would wait forever.
import { chromium } from 'playwright';

const [how] = process.argv.slice(2);
const browser = await chromium.connectOverCDP(process.env.SHOPDRILL_CDP_URL);
const session = await browser.newBrowserCDPSession();
const processes = async () => (await session.send('SystemInfo.getProcessInfo')).processInfo;
if (how === 'close') {
  const gone = new Promise((resolve) => browser.on('disconnected', resolve));
  session.send('Browser.close').catch(() => {});
  await gone;
  process.exit(0);
}
const before = await processes();
if (how === 'tab') {
  await (await browser.contexts()[0].newPage()).goto(process.env.SHOPDRILL_START_URL);
  for (const { type, id } of await processes())
    if (type === 'renderer' && !before.some((each) => each.id === id)) process.kill(id, 'SIGKILL');
} else process.kill(before.find(({ type }) => type === 'browser').id, how);
setInterval(() => {}, 1000);
