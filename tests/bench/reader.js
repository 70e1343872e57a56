// Reads a URL at a steady rate, whether or not the last read was answered, so that a stall shows in all the reads that meet it.
// Each message from its parent is answered with the milliseconds that the reads since the last one took.
import { Agent, get } from 'node:http';

const agent = new Agent({ keepAlive: true });
let reads = [];

const read = () =>
  new Promise((resolve, reject) => {
    const start = performance.now();
    get(process.argv[2], { agent }, (response) => {
      if (response.statusCode !== 200) reject(new Error(`A read got ${response.statusCode}.`));
      response.resume().on('end', () => resolve(performance.now() - start));
    }).on('error', reject);
  });

setInterval(() => reads.push(read()), 5);

process.on('message', async (atLeast) => {
  while (reads.length < atLeast) await new Promise((resolve) => setTimeout(resolve, 50));
  const done = reads;
  reads = [];
  process.send(await Promise.all(done));
});
process.on('disconnect', () => process.exit());
