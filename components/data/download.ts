/** Offers a file to save. Its address outlives the click, since a browser may first ask where to. */
export async function download(file: Blob | Promise<Blob>, name: string): Promise<void> {
  const href = URL.createObjectURL(await file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
