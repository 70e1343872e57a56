/** Products of three variants each, with stock. */
export function productFile(megabytes) {
  const lines = [
    'Handle,Title,Body (HTML),Option1 Name,Option1 Value,Variant SKU,Variant Inventory Tracker,Variant Inventory Qty,Variant Price\n',
  ];
  for (let [product, bytes] = [0, 0]; bytes < megabytes * 2 ** 20 - 2000; product++) {
    const first = `Item ${product},<p>${'A good thing for the home. '.repeat(8)}</p>,Color`;
    const rows = ['Red', 'Blue', 'Green'].map(
      (color, index) =>
        `item-${product},${index ? ',,' : first},${color},S-${product}-${index},shopify,${product % 40},19.50\n`,
    );
    bytes += rows.join('').length;
    lines.push(...rows);
  }
  return lines.join('');
}
