import { commands, defineRequest, levelsOf, step } from '../../kit/index.ts';
import { listing, setStatus } from './listings.ts';

export default defineRequest({
  name: 'archive-product',
  title: 'Archive a product',
  from: 'shop',
  effect: 'sets',
  plant: (desk) => ({
    product: listing(desk, (each) =>
      desk.world.variantsOf(each).every(({ id }) => levelsOf(desk.state, id).every(({ committed }) => committed === 0)),
    ),
  }),
  about: ({ product }) => `archiving the ${product.title}`,
  wordings: ({ product: { title } }) => [
    ['End of the line', `We are dropping the ${title}. Please archive it.`],
    [title, `Could you archive the ${title}? Whatever stock is left goes to the seconds fair, so leave that as it is.`],
    [
      'Range review',
      `We went through the whole range over lunch, and argued about most of it. The one thing that we agreed on is that the ${title} has had its day. Set it to archived, please.`,
    ],
    ['One for the archive', `The ${title} is not in the new range, so its listing can be archived.`],
  ],
  steps: ({ product }) => [step(commands.updateProduct, { id: product.id, status: 'archived' })],
  milestone: ({ product }) => `the ${product.title} has been archived`,
  solve: (admin, { product }) => setStatus(admin, product, 'Archived'),
});
