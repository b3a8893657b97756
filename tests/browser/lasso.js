/** Selects everything in a panel with a lasso. */
export async function drawAroundAll(page, canvas) {
  await canvas.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await canvas.boundingBox();
  await page.keyboard.down("Shift");
  await page.mouse.move(x + 2, y + 2);
  await page.mouse.down();
  await page.mouse.move(x + width - 2, y + 2);
  await page.mouse.move(x + width - 2, y + height - 2);
  await page.mouse.move(x + 2, y + height - 2);
  await page.mouse.up();
  await page.keyboard.up("Shift");
}
