// What is really on the screen, whichever styles put it there.

/** The luminance of each pixel in a box of the page, by rows, as WCAG defines it. */
export async function luminances(page, box) {
  const png = await page.screenshot({ clip: box, caret: "initial" });
  return page.evaluate(async (bytes) => {
    const image = await globalThis.createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const canvas = new globalThis.OffscreenCanvas(image.width, image.height).getContext("2d");
    canvas.drawImage(image, 0, 0);
    const linear = (value) => (value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4);
    return Array.from({ length: image.height }, (_, y) =>
      Array.from({ length: image.width }, (_, x) => {
        const [red, green, blue] = canvas.getImageData(x, y, 1, 1).data;
        return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
      }),
    );
  }, [...png]);
}

export function middle(rows) {
  const row = rows[Math.floor(rows.length / 2)];
  return row[Math.floor(row.length / 2)];
}

/** The contrast of the lightest pixel with the darkest. */
export function contrast(rows) {
  return (Math.max(...rows.flat()) + 0.05) / (Math.min(...rows.flat()) + 0.05);
}

/** The share of the pixels that differ plainly between two pictures of one box. */
export function difference(one, other) {
  const before = one.flat();
  return other.flat().filter((now, index) => contrast([[now, before[index]]]) > 1.15).length / before.length;
}
