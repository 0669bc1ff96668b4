/** A page's first number format has the browser read its locale data, which a task of its own can wait for. */
export function warmUpNumbers(): void {
  setTimeout(() => new Intl.NumberFormat('en').format(0.5));
}
